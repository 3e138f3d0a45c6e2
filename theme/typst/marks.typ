// Values and claims. The book shows them as plain text; review.pdf adds a mark to each, and an index of the marks.

#import "base.typ": alarm, joiner, muted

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
  block(above: 1em, width: 100%, align(center, text(size: 8.5pt, fill: muted)[식에 든 값: #marked.join(h(0.8em))]))
} else { body }
#let claim(id, body) = if for-review { underline(stroke: 0.4pt + alarm, offset: 2.5pt, body) + mark("claims", id) } else { body }
#let failed(body) = highlight(fill: rgb("#ffd9d4"), text(fill: alarm, weight: "bold")[#body (확인 필요)])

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
      table.header(..header),
      ..for (key, entry) in ledger.at(kind) {
        (text(fill: alarm, entry.mark), ..cells(key, entry), if key in pages { linked(pages.at(key)) } else [–])
      },
    )
  }
  heading(level: 1, numbering: none)[값 찾아보기]
  [값 옆의 네모 안 번호를 여기서 찾습니다. 쪽은 이 검토용 판의 쪽입니다. 쪽이 ‘–’인 값은 그림의 대체 글이나 활동지, 웹 판에만 쓰였거나 검산에만 쓰였습니다.]
  listing("values", (auto, auto, 25mm, 1fr, 22mm), ([표시], [키], [값], [뜻], [쪽]), (key, entry) => (key, entry.shown, entry.meaning))
  heading(level: 1, numbering: none)[주장 찾아보기]
  [밑줄 친 말은 아래 조건으로 검사했습니다. 쪽이 ‘–’인 말은 그림의 대체 글이나 활동지, 웹 판에만 있습니다.]
  listing("claims", (auto, 2fr, 3fr, 12mm), ([표시], [말], [조건], [쪽]), (_, entry) => (entry.text, entry.predicate))
}
