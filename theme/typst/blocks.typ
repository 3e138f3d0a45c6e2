// The boxes. Line and weight tell them apart, not colour, so that they survive a copier.

#import "base.typ": *

#let line-height = 7.5mm
#let pen = rgb("#123f8c") // the teacher's answers

#let printout(body) = block(above: 0.5em, {
  show raw.where(block: true): set block(fill: none, stroke: (left: 1.5pt + rule-grey), radius: 0pt)
  body
})

#let tick-box = box(width: 0.85em, height: 0.85em, stroke: 0.7pt + ink, baseline: 0.08em)
#let choice(body) = box(tick-box + h(0.4em) + body) + h(1.8em)

// An answer never changes the size of its space, so the teacher's pages break where the students' do.
// It is bold, to stand out from the question in a grey copy. `words` is its plain text, for the error.
#let fitted(width, height, words, remedy, leading: 0.35em, body) = context {
  let at(size) = block(width: width, {
    set par(justify: false, leading: leading, spacing: leading)
    text(size: size, fill: pen, weight: "bold", body)
  })
  let sizes = (10pt, 9.5pt, 9pt, 8.5pt, 8pt, 7.5pt, 7pt)
  let fits = sizes.find(size => measure(at(size)).height <= height)
  assert(
    fits != none or edition.draft,
    message: "The answer “" + words + "” is too long for its space on page " + str(here().page())
      + " of the worksheet. Shorten it" + remedy + ".",
  )
  at(if fits == none { sizes.last() } else { fits })
}

#let blank(size, words, answer) = context {
  let width = calc.min(size * text.size, 145mm)
  box(width: width, height: 1.25em, baseline: 0.25em, stroke: (bottom: 0.6pt + ink), if answer != [] {
    place(bottom + center, dy: -0.25em, fitted(width, 1.1em.to-absolute(), words, ", or raise `size=`", answer))
  })
}

#let cell-blank(words, answer) = box(width: 100%, height: 17mm, if answer != [] {
  layout(space => place(top + left, fitted(space.width, space.height, words, "", answer)))
})

#let ruled(lines, words, short) = block(width: 100%, height: lines * line-height, above: 0.3em, {
  for index in range(lines) {
    place(top, dy: (index + 1) * line-height, line(length: 100%, stroke: 0.4pt + rule-grey))
  }
  if short != none {
    // Each line of the answer is as tall as a ruled one, whatever its type size.
    set text(top-edge: 3mm)
    let written = fitted.with(leading: line-height - 3mm)
    layout(space => place(top, dy: line-height - 4.5mm, written(space.width, space.height, words, ", or raise `lines=`", short)))
  }
})

#let badge(title) = box(stroke: 0.6pt + accent, radius: 2pt, inset: (x: 3pt), outset: (y: 2.5pt), title)

#let frames = (
  objectives: (fill: wash),
  principle: (fill: wash, stroke: (left: 3pt + accent)),
  aside-note: (stroke: (left: 1pt + rule-grey), inset: (left: 10pt, y: 3pt)),
  predict: (stroke: (paint: accent, thickness: 0.9pt, dash: "dashed"), radius: 4pt),
  checkpoint: (stroke: (y: 0.9pt + accent), inset: (x: 2pt, y: 8pt)),
  exercise: (stroke: 0.7pt + ink, radius: 4pt),
  sentence: (stroke: (left: 1.5pt + accent), inset: (left: 9pt, y: 3pt)),
  failures: (stroke: 1pt + alarm, breakable: true),
)
#let runs-in = ("task", "principle", "predict", "checkpoint", "recall", "sentence")

// `filled` is the word that the students' copy of the code leaves blank.
#let lesson-block(kind, title: none, lines: 0, short: none, short-words: "", filled: none, choices: none, body) = {
  if kind == "mission" {
    let head = text(weight: "bold", size: 1.15em, title)
    return block(sticky: true, width: 100%, above: 1.7em, below: 1em, stroke: (top: 1.5pt + ink), inset: (top: 7pt), head) + body
  }
  let head = text(weight: "bold", fill: accent, {
    if kind == "checkpoint" { tick-box + h(0.5em) }
    if kind == "task" { badge(title) } else { title }
  })
  let frame = if kind in frames { (inset: (x: 10pt, y: 9pt)) + frames.at(kind) } else { (:) }
  block(..(width: 100%, breakable: false) + frame, {
    set par(justify: false, spacing: 1.1em)
    set par(leading: 1.1em) if kind == "sentence"
    set text(size: 10pt) if kind == "exercise"
    set table(inset: (x: 5pt, y: 4.5pt)) if kind == "exercise"
    set table(stroke: 0.5pt + rule-grey) if kind in ("scorecard", "exercise")
    if kind in runs-in { box(head) + h(0.6em) } else { block(sticky: true, below: 0.8em, head) }
    if filled == none { body } else {
      show filled: word => underline(offset: 2pt, text(fill: pen, weight: "bold", word))
      body
    }
    if choices != none {
      let beside = if lines == 0 and short != none { box(place(bottom, fitted(85mm, 10pt, short-words, ", or add `lines=1`", short))) }
      block(above: 0.9em, choices + beside)
    }
    if lines > 0 { ruled(lines, short-words, short) }
  })
}

#let solved(title: none, answer: none, rubric: none, body) = block(width: 100%, above: 1.4em, {
  block(sticky: answer != none, breakable: false, text(weight: "bold", fill: accent, box(title)) + h(0.6em) + body)
  if answer != none {
    let bar = (stroke: (left: 1.5pt + accent), inset: (left: 9pt, y: 3pt))
    block(width: 100%, above: 0.9em, breakable: false, ..bar, answer)
  }
  if rubric != none {
    block(width: 100%, above: 0.9em, breakable: false, fill: wash, inset: 9pt, block(below: 0.8em, strong(say("rubric"))) + rubric)
  }
})
