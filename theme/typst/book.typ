// The book: cover, contents, chapters and appendices.

#import "base.typ": *
#import "marks.typ": for-review, review-index

#let in-appendix = state("in-appendix", false)

#let chapter-number() = numbering(if in-appendix.get() { "A" } else { "1" }, counter(heading).get().first())
#let by-chapter(n) = [#chapter-number().#n]
#let chapter-name(n) = if in-appendix.get() [부록 #numbering("A", n)] else [#(n)장]

// Quarto's output calls these by name.
#let equation-numbering = n => [(#by-chapter(n))]
#let callout-numbering = by-chapter
#let subfloat-numbering(n, sub) = [#by-chapter(n)#numbering("a", sub)]
#let part(title) = heading(level: 1, numbering: none, title)
#let appendices(_, hide-parent: true, body) = {
  in-appendix.update(true)
  counter(heading).update(0)
  set heading(numbering: "A.1")
  // Quarto puts an empty chapter before the appendices, which would be a page with one word on it.
  show heading.where(level: 1, numbering: none): set heading(outlined: false, bookmarked: false)
  show heading.where(level: 1, numbering: none): none
  body
}

#let cover(title, subtitle, author) = page(header: none, footer: footer(none), {
  set par(justify: false, leading: 0.55em)
  v(22%)
  text(fill: accent, weight: "bold", size: 12pt, if for-review [검토용] else [데이터 과학])
  v(0.2em)
  block(width: 80%, text(size: 34pt, weight: "bold", std.title(title)))
  line(length: 3cm, stroke: 3pt + accent)
  v(0.4em)
  text(size: 15pt, fill: muted, subtitle)
  v(1fr)
  text(size: 12pt, author)
  parbreak()
  text(fill: muted)[이 책의 수치와 그림은 책을 만들 때마다 자료에서 다시 계산합니다.]
  v(8%)
})

#let running-head = context {
  let chapters = query(heading.where(level: 1)).filter(it => it.location().page() <= here().page())
  if chapters != () and chapters.last().location().page() < here().page() {
    align(right, text(size: 8.5pt, fill: muted, chapters.last().body))
  }
}

#let book(title: none, subtitle: none, author: none, body) = {
  set document(title: title)
  show: base
  set page(margin: (x: 25mm, top: 25mm, bottom: 24mm), header: running-head, footer: footer(if for-review [검토용]))
  set par(justify: true, leading: 0.92em, spacing: 1.35em)
  show std.title: set text(size: 34pt)
  set figure(numbering: by-chapter, gap: 0.8em)
  show figure: set block(spacing: 1.6em)

  set heading(numbering: "1.1")
  show heading: set par(justify: false)
  show heading.where(level: 1): it => {
    pagebreak(weak: true)
    for kind in ("quarto-float-fig", "quarto-float-tbl", "quarto-float-lst") {
      counter(figure.where(kind: kind)).update(0)
    }
    counter(math.equation).update(0)
    block(below: 1.1em, width: 100%, stroke: (bottom: 1.5pt + accent), inset: (bottom: 12pt), {
      if it.numbering != none {
        text(size: 12pt, fill: accent, chapter-name(counter(heading).get().first()))
        linebreak()
      }
      text(size: 22pt, it.body)
    })
  }
  show heading.where(level: 2): set text(size: 14pt, fill: accent)
  show heading.where(level: 2): set block(above: 1.9em, below: 1em)
  show heading.where(level: 3): set text(size: 11.5pt)
  show heading.where(level: 3): set block(above: 1.7em, below: 1em)

  // 5장 and 5.2절, as Korean has them, where Typst would put the word first.
  show ref: it => {
    let target = it.element
    if target == none or target.func() != heading or target.numbering == none { return it }
    let number = numbering(target.numbering, ..counter(heading).at(target.location()))
    let appendix = in-appendix.at(target.location())
    link(it.target, if appendix [부록 #number] else if target.level == 1 [#(number)장] else [#(number)절])
  }

  cover(title, subtitle, author)
  {
    set text(size: 10pt)
    set par(leading: 0.6em)
    show outline.entry.where(level: 1): set text(weight: "bold")
    show outline.entry.where(level: 1): set block(above: 1.1em)
    outline(title: [차례], depth: 2)
  }
  body
  if for-review { review-index() }
}
