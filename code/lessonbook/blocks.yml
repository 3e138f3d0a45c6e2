# Each kind of block: a div with one of these classes. Python, the Lua filters and the site's scripts all read this.
#
# box       It is drawn as a box. Its default title is `block.KIND` in words/.
# asks      It may hold an answer, which the answers appendix and the teacher's copy then collect.
# groups    The blocks in it are collected one by one, under its title.
# id        It needs an id. So does each block that takes input, whose answer is saved under it.
# input     On the site: `submit` (fields and a button), `tick`, or `own` (it saves by itself).
# audience  Who sees it, if not everyone: `answer` (those who may see model answers) or `teacher`.
# within    It stands inside a block that asks.
# media     Where it appears, if not everywhere: the `site`, the printed `book`, the work`sheet`.

objectives: {box: true}
principle: {box: true}
aside-note: {box: true}
recall: {box: true}
failures: {box: true} # only a draft has it

mission: {box: true, asks: true, groups: true, id: true}
task: {box: true, asks: true}
predict: {box: true, asks: true, input: submit}
question: {box: true, asks: true, input: submit}
exercise: {box: true, asks: true, input: submit}
sentence: {box: true, asks: true, input: submit}
scorecard: {box: true, asks: true, input: submit}
checkpoint: {box: true, asks: true, input: tick}
runnable: {box: true, asks: true, input: own}
simulator: {box: true, asks: true, input: own, media: [site]}

answer: {audience: answer, within: true}
short: {audience: teacher, within: true}
rubric: {audience: teacher, within: true}
teacher: {audience: teacher}

screen: {media: [site]}
downloads: {media: [site]}
paper: {media: [book, sheet]}
sheet-only: {media: [sheet]}
