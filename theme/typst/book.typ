// The book: cover, contents, chapters and appendices.

#import "base.typ": *
#import "marks.typ": for-review, review-index

#let in-appendix = state("in-appendix", false)

#let chapter-number() = numbering(if in-appendix.get() { "A" } else { "1" }, counter(heading).get().first())
#let by-chapter(n) = [#chapter-number().#n]

// In the language's own order, where Typst would put the word first.
#let heading-name(it) = if it.numbering != none {
  let number = numbering(it.numbering, ..counter(heading).at(it.location()))
  let kind = if in-appendix.at(it.location()) { "appendix" } else if it.level == 1 { "chapter" } else { "section" }
  say("reference." + kind, number: number)
}

// Quarto's output calls these by name.
#let equation-numbering = n => [(#by-chapter(n))]
#let callout-numbering = by-chapter
#let subfloat-numbering(n, sub) = [#by-chapter(n)#numbering("(a)", sub)]
#let part(title) = heading(level: 1, numbering: none, title)
#let appendices(_, hide-parent: true, body) = {
  in-appendix.update(true)
  counter(heading).update(0)
  set heading(numbering: "A.1")
  set text(size: 10pt)
  set par(leading: 0.8em, spacing: 1.25em)
  set table(inset: (x: 6pt, y: 4.5pt))
  // Quarto puts an empty chapter before the appendices, which would be a page with one word on it.
  show heading.where(level: 1, numbering: none): set heading(outlined: false, bookmarked: false)
  show heading.where(level: 1, numbering: none): none
  body
}

// The book's own file may define `series`, the words above the title, and `art`, which goes under it.
#let own-cover = if theme.cover == none { (:) } else {
  import "/" + theme.cover as own
  dictionary(own)
}

#let cover(title, subtitle, author) = page(header: none, footer: footer(none, numbered: false), {
  set par(justify: false, leading: 0.55em)
  show std.title: set text(size: 36pt)
  v(18%)
  let above = (own-cover.at("series", default: none), if for-review { say("print.for-review") })
  text(fill: accent, weight: "bold", size: 13pt, above.filter(part => part != none).join([ · ]))
  block(width: 85%, above: 10mm, below: 10mm, std.title(title))
  text(size: 16pt, fill: muted, subtitle)
  v(22mm)
  pdf.artifact(own-cover.at("art", default: line(length: 100%, stroke: 1.5pt + accent)))
  v(1fr)
  text(size: 12pt, author)
  parbreak()
  text(fill: muted, say("print.recomputed"))
  v(4%)
})

#let running-head = context {
  let opens(it) = it.location().page() == here().page() and it.location().position().y < 40mm
  let chapters = query(heading.where(level: 1).before(here()))
  if chapters != () and not query(heading.where(level: 1)).any(opens) {
    set text(size: 8.5pt, fill: muted)
    let name = heading-name(chapters.last())
    let head = if name != none { strong(name) + h(0.7em) } + chapters.last().body
    block(width: 100%, stroke: (bottom: 0.4pt + rule-grey), inset: (bottom: 5pt), head)
  }
}

#let contents = {
  set text(size: 10pt)
  set par(leading: 0.75em)
  show link: set text(fill: ink)
  set outline.entry(fill: text(fill: rule-grey, repeat(gap: 0.3em)[.]))
  show outline.entry.where(level: 1): set outline.entry(fill: none)
  show outline.entry.where(level: 1): set text(weight: "bold")
  show outline.entry.where(level: 1): set block(above: 1.3em)
  show outline.entry: it => context if it.level == 1 or not in-appendix.at(it.element.location()) {
    let prefix = if it.level == 1 { text(fill: accent, heading-name(it.element)) } else { it.prefix() }
    let indent = calc.max(14mm, measure(strong(say("reference.appendix", number: "W"))).width + 1mm)
    let entry = it.body() + box(width: 1fr, inset: (x: 0.5em), it.fill) + box(width: 1.2em, align(right, it.page()))
    link(it.element.location(), it.indented(box(width: indent, prefix), entry, gap: 0pt))
  }
  outline(title: say("print.contents"), depth: 2, indent: 0pt)
}

#let book(title: none, subtitle: none, author: none, body) = {
  set document(title: title)
  show: base
  set page(margin: (x: 25mm, top: 24mm, bottom: 22mm), header: running-head, footer: footer(if for-review { say("print.for-review") }))
  set par(justify: true, leading: 0.88em, spacing: 1.4em)
  set figure(numbering: by-chapter, gap: 0.8em)
  show figure: set block(spacing: 1.7em)

  set heading(numbering: "1.1")
  show heading: set par(justify: false)
  show heading.where(level: 1): it => {
    // Appendices are short, and follow one another on the page.
    let opens-page = not in-appendix.get() or counter(heading).get().first() <= 1 or it.numbering == none
    if opens-page { pagebreak(weak: true) }
    for kind in ("quarto-float-fig", "quarto-float-tbl", "quarto-float-lst") {
      counter(figure.where(kind: kind)).update(0)
    }
    counter(math.equation).update(0)
    block(above: if opens-page { 0pt } else { 3em }, below: 1.3em, sticky: true, width: 100%, stroke: (bottom: 1.5pt + accent), inset: (bottom: 12pt), {
      if it.numbering != none {
        text(size: 12pt, fill: accent, heading-name(it))
        linebreak()
      }
      text(size: 22pt, it.body)
    })
  }
  show heading.where(level: 2): set text(size: 14pt, fill: accent)
  show heading.where(level: 2, outlined: false): set text(size: 12pt)
  show heading.where(level: 2): set block(above: 1.9em, below: 1em)
  show heading.where(level: 3): set text(size: 11.5pt)
  show heading.where(level: 3): set block(above: 1.7em, below: 1em)

  show ref: it => {
    let name = if it.element != none and it.element.func() == heading { heading-name(it.element) }
    if name == none { it } else { link(it.target, name) }
  }

  cover(title, subtitle, author)
  contents
  body
  if for-review { review-index() }
}
