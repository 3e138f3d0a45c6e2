// The worksheet, for students and, with answers, for the teacher.

#import "base.typ": *

#let margin = (x: 17mm, top: 15mm, bottom: 18mm)

#let has-pages = state("has-pages", false)

#let subfloat-numbering(n, sub) = [#n#numbering("(a)", sub)]

#let field(key, width) = say(key) + h(0.3em) + box(width: width, height: 1em, stroke: (bottom: 0.6pt + ink)) + h(0.9em)

#let worksheet(title: none, for-teacher: false, body) = {
  let name = say(if for-teacher { "sheet.teacher" } else { "sheet.student" })
  let label = if for-teacher { say("sheet.teacher-only") } else { name }
  set document(title: [#title (#name)])
  show: base.with(size: 10pt)
  set page(margin: margin, footer: footer(label))
  set par(leading: 0.75em, spacing: 1.2em)
  set table(inset: (x: 5pt, y: 4.5pt))
  set figure(gap: 0.7em)
  show heading: set text(fill: accent)
  show heading.where(level: 1): set text(size: 14pt)
  show heading.where(level: 2): set text(size: 11.5pt)
  show heading.where(level: 2): set block(above: 1.8em, below: 0.9em)
  show std.title: set text(size: 16pt)

  block(width: 100%, stroke: (bottom: 1.5pt + ink), inset: (bottom: 8pt), below: 1em, {
    std.title(title)
    v(2mm)
    strong(name)
    h(1fr)
    field("who.class", 14mm) + field("who.number", 14mm) + field("who.name", 35mm)
  })
  body
}

#let sheet-heading(body) = block(sticky: true, text(size: 11.5pt, weight: "bold", fill: accent, body))

// Pages are the author's to fill, so that a prediction and its answer never drift onto the same one.
// The space between blocks gives way, so that longer names in another month's data still fit.
// `sheet` and `places` say where the page's blocks were written.
#let sheet-page(number, sheet, places, body) = {
  if number > 1 { pagebreak(weak: true) }
  has-pages.update(true)
  context {
    let used = if number == 1 { here().position().y + 1em.to-absolute() } else { margin.top }
    let spaced(spacing) = {
      set par(spacing: spacing)
      body
    }
    let excess(spacing) = {
      used + measure(spaced(spacing), width: page.width - 2 * margin.x).height + margin.bottom + 1mm - page.height
    }
    let spacings = (1.8em, 1.5em, 1.3em, 1.1em, 0.9em)
    let fits = spacings.find(spacing => excess(spacing) <= 0pt)
    let first-page = here().page()
    spaced(if fits == none { spacings.last() } else { fits })
    context assert(
      (fits != none and here().page() == first-page) or edition.draft,
      message: "The blocks with sheet=" + sheet + " overflow their page of the worksheet"
        + if fits == none { " by " + str(calc.ceil(excess(spacings.last()).mm())) + " mm" }
        + ". Shorten one, or move it to another `sheet=`: " + places,
    )
  }
}

#let teacher-part(body) = {
  set par(leading: 0.8em, spacing: 1.25em)
  show heading.where(level: 1): it => {
    if has-pages.get() { pagebreak(weak: true) } else { v(1em) }
    block(width: 100%, stroke: (bottom: 1.5pt + ink), inset: (bottom: 8pt), below: 1em, text(size: 16pt, fill: ink, it.body))
  }
  body
}
