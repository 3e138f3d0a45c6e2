// Values and claims. The book shows them as plain text; review.pdf adds a mark to each, and an index of the marks.

#import "base.typ": alarm, joiner, muted, say

#let for-review = "review" in sys.inputs
#let ledger = if for-review { json("/.lessonbook/marks.json") }

// Framed, so that nobody takes it for an exponent.
#let framed(label) = box(stroke: 0.3pt + alarm, radius: 1.5pt, inset: 1pt, text(size: 6pt, fill: alarm, weight: "regular", label))

#let mark(kind, key) = {
  [#metadata((kind, key))<used>]
  // The word joiners keep the mark with its value and the particle after it.
  joiner + box(inset: (x: 0.7pt), move(dy: -0.35em, framed(ledger.at(kind).at(key).mark))) + joiner
}

// A formula may hold several values.
#let value(keys, body) = body + if for-review { keys.split(" ").map(key => mark("values", key)).join() }
#let formula-values(keys, body) = if for-review {
  let marked = keys.split(" ").dedup().map(key => ledger.values.at(key).shown + mark("values", key))
  block(sticky: true, width: 100%, body)
  block(above: 1em, width: 100%, align(center, text(size: 8.5pt, fill: muted)[#say("print.in-formula") #marked.join(h(0.8em))]))
} else { body }
#let claim(id, body) = if for-review { underline(stroke: 0.4pt + alarm, offset: 2.5pt, body) + mark("claims", id) } else { body }
#let failed(body) = highlight(fill: rgb("#ffd9d4"), text(fill: alarm, weight: "bold")[#body #say("failed")])

#let review-index() = {
  show table: set text(size: 8pt)
  set table(inset: (x: 4pt, y: 3.5pt))
  let listing(kind, widths, header, cells) = context {
    let pages = (:)
    for use in query(<used>).filter(use => use.value.first() == kind) {
      let key = use.value.last()
      pages.insert(key, pages.at(key, default: ()) + (use.location(),))
    }
    let linked(places) = places.dedup(key: at => at.page()).map(at => link(at, str(at.page()))).join(", ")
    table(
      columns: widths,
      table.header(..("print.mark", ..header, "print.page").map(say)),
      ..for (key, entry) in ledger.at(kind) {
        (text(fill: alarm, entry.mark), ..cells(key, entry), if key in pages { linked(pages.at(key)) } else [–])
      },
    )
  }
  heading(level: 1, numbering: none, say("print.values"))
  say("print.values-help")
  listing("values", (auto, auto, 25mm, 1fr, 22mm), ("term.key", "term.value", "term.meaning"), (key, entry) => (key, entry.shown, entry.meaning))
  heading(level: 1, numbering: none, say("print.claims"))
  say("print.claims-help")
  let ground(each) = block(spacing: 0.6em, {
    each.text
    for part in each.parts { block(spacing: 0.6em, inset: (left: 1em), ground(part)) }
  })
  listing("claims", (auto, 1fr, 3fr, 12mm), ("print.wording", "term.grounds"), (_, entry) => (
    entry.text,
    ground(entry.grounds) + block(above: 0.7em, text(fill: muted, entry.verdict)),
  ))
}
