# Each word that the engine prints for a reader, in English. A {field} is filled in.

# In every output
draft: "DRAFT: this edition is not final. Do not hand it out."
period: Data of {period}
edition: Edition {fingerprint}
figure: Figure
table: Table
blank: (blank)
failed: (to be checked)
withheld: This edition has no model answers. Check yours with your teacher.
blank-word: "The missing name:"
rubric: Marking guide
recall-on-paper: Look back at your prediction
office-font: Calibri

# A claim's test in words. A `function.` is one that a test may call
verdict.holds: The test is true, so the data bear these words out.
verdict.fails: The test is false, so the data do not bear these words out.
verdict.first: "The test is true, so these words were taken. If it were false: “{other}”"
verdict.second: "The test is false, so these words were taken. If it were true: “{other}”"
grounds.and: Are all of these true
grounds.or: Is one of these true
grounds.not: Is this false
grounds.all: Is it true of every item
grounds.any: Is it true of any item
grounds.threshold: the author's threshold
grounds.unnamed: "a value with no meaning given ({code})"
function.abs: size
function.min: least
function.max: greatest
function.sum: sum
function.mean: mean
function.median: median
function.len: count
function.round: rounded
function.idxmin: which is least
function.idxmax: which is greatest

# The comments in a marked proof
proof.changed: "Correct: {printed} → {right}"
proof.not-found: "Not found: {right}. The manuscript has: {sentence}"
proof.extra: "Not in the manuscript: {printed}"

# A block's default title, and a task's by its `level=`
block.objectives: Objectives
block.principle: Remember
block.aside-note: Note
block.predict: Predict first
block.recall: My prediction
block.checkpoint: Checkpoint
block.mission: Mission
block.task: Task
block.runnable: Code
block.sentence: Complete the sentence
block.scorecard: Scorecard
block.exercise: By hand
block.question: Question
block.simulator: Simulator
block.failures: Failed checks
level.basic: Basic
level.challenge: Challenge
level.inquiry: Inquiry

# References. `quartos` are the words that Quarto puts before these numbers, which are replaced
reference.chapter: "Chapter\u00a0{number}"
reference.section: "Section\u00a0{number}"
reference.appendix: "Appendix\u00a0{number}"
reference.quartos: Section Chapter Appendix

# With authors' names: what pandoc writes, and what is printed instead
cite.pandocs-and: and
cite.and: and
cite.pandocs-others: et al.
cite.others: et al.

# Who a student is
who.class: Class
who.number: No.
who.name: Name
who.in-class: Class {number}
who.numbered: No. {number}
who.nameless: No name

# The printed book, and review.pdf
print.contents: Contents
print.recomputed: The numbers and figures in this book are computed from the data each time it is made.
print.for-review: For review
print.in-formula: "In this formula:"
print.values: Index of values
print.values-help: Look up the boxed number beside a value here. Pages are those of this copy. A value with ‘–’ is used only in alt text, on a worksheet, on the site or in a cross-check.
print.claims: Index of claims
print.claims-help: Underlined words were tested as below. Those with ‘–’ are only in alt text, on a worksheet or on the site.
print.mark: Mark
print.wording: Words
print.page: Page

# Terms of the ledger: in review.pdf, numbers.xlsx and the site's review switch
term.key: Key
term.value: Value
term.shown: Shown
term.full: Full value
term.meaning: Meaning
term.kind: Kind
term.claim: Claim
term.verdict: Verdict
term.test: The test as code
term.grounds: Test

# A formula in words, for its alt text. `tex.NAME` is what \NAME reads as
spoken.fraction: ({above}) over ({below})
spoken.binomial: "{all} choose {some}"
tex.times: " times "
tex.cdot: " times "
tex.div: " divided by "
tex.max: max
tex.min: min
tex.sum: " sum "
tex.cap: " and "
tex.cup: " or "
tex.to: " to "
tex.rightarrow: " to "
tex.approx: " about "
tex.rho: " rho "
tex.sqrt: " square root of "

# Handouts
sheet.student: Worksheet
sheet.teacher: Teacher’s copy
sheet.teacher-only: "Teacher’s copy: not for students"
sheet.notes: Notes
sheet.answers: Model answers and marking guides
sheet.guidance: Teaching notes
notebook.how-to: Run the cells in order from the top (Shift+Enter). `{blank}` in the code is for you to fill in. Double-click a text cell to write your answer. The data are inside this file.
notebook.unpack: "Unpack the data: run this once, first, as it is"
notebook.unpack-where: into an empty folder, so that no file of yours is replaced
notebook.answer: "My answer:"
in-book.fig: the figure in the book
in-book.tbl: the table in the book
in-book.sec: that section of the book
in-book.eq: the formula in the book
in-book.lst: the code in the book
download.book.pdf: The whole book (PDF)
download.book.docx: The whole book (Word)
download.student.pdf: Worksheet (PDF)
download.student.docx: Worksheet (Word)
download.lesson.ipynb: Mission notebook (Jupyter, Colab)

# numbers.xlsx
ledger.numbers: Numbers
ledger.claims: Claims
ledger.constants: Constants
ledger.source: Source
ledger.used: Used
ledger.written: Written at
ledger.why: Reason or meaning
ledger.context: Line or key
ledger.number: Computed number
ledger.name: Name from the data
ledger.setting: Chosen setting
ledger.constant: Declared constant
ledger.term: Term of this book
ledger.notation: Part of a word or of notation
ledger.unclaimed: Unchecked sentences
ledger.sentence: A sentence that reads like a conclusion and has no test
ledger.true: "True"
ledger.false: "False"
ledger.yes: "Yes"
ledger.no: "No"
ledger.checked: Checked
ledger.checked-by: Checked by
ledger.checked-on: Checked on
ledger.note: Note
ledger.right: Right
ledger.wrong: Wrong
ledger.pending: Pending

# The workbook that `collect` writes
collect.answers: Answers
collect.revised: Revised answers
collect.code: Edited code
collect.duplicates: Duplicate files
collect.findings: Files to look at
collect.finding: To look at
collect.detail: Detail
collect.saved: Saved
collect.edition: Edition
collect.file: File
finding.damaged: Unreadable
finding.another book: Another book
finding.another edition: Another edition
finding.duplicate: Duplicate
finding.same number: Same number
finding.no name: No name
finding.too long: Answer too long

# The site: reading
site.close: Close
site.zoom: Enlarge
site.unzoom: Fit to screen
site.skip: Skip to the text

# The site: answering
answer.model: Model answer
answer.reveal: Try it first, then see the answer
answer.lock: Lock my prediction
answer.submit: Submit
answer.cannot-save: This browser cannot save. Before you leave, save a file under ‘My answers’.
answer.saving: Saved as you type.
answer.locked: Your prediction is locked.
answer.submitted: Submitted. If you revise it, your first answer is kept too.
answer.first: First submitted
answer.choose: Choose one first.
answer.write: Write your answer first.
answer.blanks-left: "Blanks still empty: {count}. Press again to submit as it is."
answer.go-predict: Go and predict
answer.no-prediction: You have made no prediction yet.
answer.blank: Blank {number}
answer.filled: "{lead} [{text}]"
answer.ticked: Checked
answer.tick: I have checked this
answer.mine: "{title}: my answer"

# The site: a student's records and hand-in file
desk.title: My answers
desk.count: "answers: {count}"
desk.resume: "Continue: {record}"
desk.whose: Whose answers shall we open?
desk.why-hidden: Answers are hidden in a new tab and after a pause. Nothing has been deleted.
desk.how-to-choose: If yours are below, choose them to continue. The latest come first. Otherwise, start afresh.
desk.start: Start afresh
desk.progress: You have answered {done} of {all}.
desk.remaining: See what is left
desk.other-edition: These answers were begun in another edition ({edition}). Its numbers may differ from those you see now.
desk.nothing-to-save: There is no answer, so no file was made. If you have earlier answers, open or load them first.
desk.saved: Find {file} in your downloads and hand it to your teacher.
desk.loaded: Loaded the answers in {file}.
desk.kept: Those that were open are in the list below.
desk.started: Starting afresh. The earlier answers are in the list below.
desk.confirm-erase: This deletes the open answers from this browser. Any that are not saved in a file are lost for good.
desk.erased: The answers are deleted.
desk.cannot-save: This browser cannot save. Save a file before you leave this page.
desk.save: Save an answer file
desk.load: Load an answer file
desk.private: Answers are kept in this browser only, and are never sent anywhere by themselves.
desk.shared: On a shared computer
desk.next-student: Start as a new student
desk.erase: Delete my answers
desk.own-device: Only I use this device (do not ask who I am)
desk.resumed: Continuing with these answers.
desk.reminder: Even submitted answers are only in this browser. To hand them in, save a file and give it to your teacher.
desk.hand-in: Make a file to hand in
desk.file-name: answers
desk.damaged: This is not an answer file, or it is damaged.
desk.other-format: This site cannot read an answer file of this format.
desk.other-book: This answer file is from another book ({title}).

# The site: running code
code.label: "{title}: Python code"
code.run: Run
code.stop: Stop
code.reset: Back to the book’s code
code.undo: Bring back my code
code.busy: Working
code.output: Output
code.built: The book’s output
code.unavailable: Python could not be loaded. Check the connection or the school’s settings. The book’s output is shown instead.
code.crashed: Python stopped. See whether the code takes too much memory, and run it again.
code.stopped: Stopped.
code.running: Running…
code.downloaded: "{amount} MB received"
code.hint: Hint
code.default-hint: Look again at the word that you put in the blank.
code.fill-first: Fill in the blank ({blank}) first.
code.loading: Getting Python ready. The first time takes a while…
code.error: There was an error. Read the message below from its last line.
code.same: Done. The output is the same as the book’s.
code.different: Done. The output differs from the book’s.
code.file: my code
code.cut: … The output is too long, and is cut here.

# The site: the review switch
review.switch: Review
review.figure-code: The figure’s code
review.figure-data: Plotted values (CSV)
review.number: A number computed from the data
review.name: A name from the data
review.setting: A setting that the author chose
review.missing: The review data were not found. Reload the page and try again.
review.code: Code
review.related: Related code ({count})
review.data: Data read
review.no-data: No data file was read.
review.uses: Appears in ({count})
review.on-paper: in print only
review.in-alt: alt text of a figure
review.place: Place
review.in-formula: Values in the formula
review.label: Label
