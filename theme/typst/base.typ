// What the book and the handouts share: type, colour, tables, code and the footer.

#let ink = rgb("#1f2933")
#let muted = rgb("#4d5965")
#let accent = rgb("#1d5c7a")
#let rule-grey = rgb("#9aa5b1")
#let wash = rgb("#eff3f5")
#let alarm = rgb("#b3261e")
#let typeface = "Noto Sans CJK JP"

// The build writes these: the edition's name, and whether a check failed.
#let edition = json("/.lessonbook/edition.json")
#let theme = json("/.lessonbook/theme.json")
#let say(key, ..fields) = theme.words.at(key).replace(regex("\\{(\\w+)\\}"), field => fields.at(field.captures.first()))

// Forbids a line break. In a style of its own it is shaped alone, and so stays out of the text that readers search and copy.
#let joiner = text(kerning: false, sym.wj)

#let footer(label, numbered: true) = context {
  set text(size: 8pt, fill: muted)
  if label != none [#label · ]
  edition.name
  h(1fr)
  if numbered { text(size: 9pt, weight: "bold", fill: ink, counter(page).display()) }
}

#let draft-stamp = if edition.draft {
  place(top + center, dy: 5mm, box(
    fill: white,
    stroke: 1pt + alarm,
    inset: (x: 8pt, y: 4pt),
    text(fill: alarm, weight: "bold", size: 10pt, say("draft")),
  ))
}

#let base(size: 10.5pt, body) = {
  set page(paper: "a4", background: draft-stamp)
  set text(font: typeface, size: size, lang: theme.language, fill: ink, cjk-latin-spacing: none)
  // Typst breaks Korean after any syllable. Boxed, a word moves to the next line whole.
  // The parts of a word in several styles are held together by word joiners, which must stay outside the boxes.
  // Boxing the bare text lets Typst lay out each distinct word once; a lone syllable needs no box.
  show regex("[^\s\u{2060}]+\p{Hangul}[^\s\u{2060}]*|\p{Hangul}[^\s\u{2060}]+"): word => box(word.text)
  set list(indent: 0.3em, marker: text(fill: accent)[•])
  set enum(indent: 0.3em)
  show link: set text(fill: accent)
  show quote.where(block: true): set block(spacing: 1.2em)
  show quote.where(block: true): it => block(width: 100%, stroke: (y: 0.4pt + rule-grey), inset: 8pt, it.body)
  show math.equation: set text(font: ((name: typeface, covers: regex("[\p{Hangul}0-9A-Za-z.,%]")), "New Computer Modern Math"))
  show math.equation.where(block: true): it => {
    // Hangul fills its line, and would touch a fraction's bar.
    show regex("[0-9A-Za-z]*\p{Hangul}[\p{Hangul}0-9A-Za-z]*"): box.with(inset: (y: 0.22em), baseline: 0.22em)
    it
  }

  set raw(theme: "code.tmTheme")
  show raw: set text(font: ("DejaVu Sans Mono", typeface), size: 0.88em / 0.8)
  show raw.where(block: true): set text(size: 8.8pt)
  show raw.where(block: true): set par(justify: false, leading: 0.55em)
  show raw.where(block: true): set block(fill: wash, inset: 7pt, radius: 2pt, width: 100%)

  set table(
    inset: (x: 6pt, y: 5.5pt),
    stroke: (_, y) => (top: if y == 0 { 0.9pt + ink } else { 0.3pt + rule-grey }, bottom: 0.9pt + ink),
    fill: (_, y) => if y == 0 { wash },
  )
  set table.hline(stroke: 0.5pt + ink)
  show table: set text(size: 10pt)
  show table: set par(justify: false, leading: 0.6em)
  show table.cell.where(y: 0): set text(weight: "bold")
  show figure.where(kind: table): set block(breakable: true)

  show figure.caption: it => {
    set text(size: 10pt, fill: muted)
    set par(leading: 0.65em)
    let label = text(weight: "bold", fill: accent)[#it.supplement #context it.counter.display(it.numbering)]
    block(width: 100%, align(left, label + h(0.6em) + it.body))
  }
  body
}

// Spreads a table over the line, by widening its cells' margins: the columns keep the proportions of their content.
#let full-width(columns, breakable: false, body) = block(width: 100%, breakable: breakable, layout(space => {
  let (left: margin, top: padding, ..) = table.inset
  let share = calc.max(0pt, space.width - measure(body).width - 0.01pt) / (2 * columns - 1)
  set table(inset: (x, _) => (left: margin + if x > 0 { share } else { 0pt }, right: margin + share, y: padding))
  body
}))

#let formula(alt, body) = {
  set math.equation(alt: alt)
  body
}
