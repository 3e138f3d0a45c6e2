// The worksheet, for students and, with answers, for the teacher.

#import "base.typ": *

#let field(label, width) = label + h(0.3em) + box(width: width, height: 1em, stroke: (bottom: 0.6pt + ink)) + h(0.9em)

#let worksheet(title: none, for-teacher: false, body) = {
  let label = if for-teacher [교사용 — 학생에게 나누어 주지 마세요] else [학생 활동지]
  set document(title: [#title (#if for-teacher [교사용] else [학생 활동지])])
  show: base.with(size: 10pt)
  set page(margin: (x: 17mm, top: 15mm, bottom: 18mm), footer: footer(label))
  set par(leading: 0.75em, spacing: 1.2em)
  set table(inset: (x: 5pt, y: 4.5pt))
  set figure(gap: 0.6em)
  set raw(theme: none) // a copier turns coloured code grey
  show heading: set text(fill: accent)
  show heading.where(level: 1): set text(size: 14pt)
  show heading.where(level: 1): set block(above: 1.4em, below: 0.9em)
  show heading.where(level: 2): set text(size: 11.5pt)
  show heading.where(level: 2): set block(above: 1.4em, below: 0.9em)
  show std.title: set text(size: 16pt)

  block(width: 100%, stroke: (bottom: 1.5pt + ink), inset: (bottom: 8pt), below: 1em, {
    std.title(title)
    v(2mm)
    strong(if for-teacher [교사용] else [학생 활동지])
    h(1fr)
    field([반], 14mm) + field([번호], 14mm) + field([이름], 35mm)
  })
  body
}

// Pages are the author's to fill, so that a prediction and its answer never drift onto the same one.
#let sheet-page(number, body) = {
  if number > 1 { pagebreak(weak: true) }
  body
  context assert(
    here().page() <= number or edition.draft,
    message: "Page " + str(number) + " of the worksheet overflows. Move one of its blocks to another `sheet=`, or shorten it.",
  )
}

#let teacher-part(body) = {
  pagebreak(weak: true)
  set par(leading: 0.85em, spacing: 1.3em)
  body
}
