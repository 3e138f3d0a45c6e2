// Values and claims. The book shows them as plain text; review.pdf adds a mark to each, and an index of the marks.

#import "base.typ": accent, alarm, muted

#let for-review = "review" in sys.inputs
#let ledger = if for-review { json("/.lessonbook/marks.json") }

#let mark(kind, key) = {
  let label = ledger.at(kind).at(key).mark
  [#metadata((kind, key))<used>]
  // The word joiner keeps the mark on its value's line.
  sym.wj + box(move(dy: -0.45em, text(size: 6pt, fill: alarm, weight: "regular", label)))
}

// A formula may hold several values.
#let value(keys, body) = body + if for-review { keys.split(" ").map(key => mark("values", key)).join(h(1pt)) }
#let claim(id, body) = if for-review { underline(stroke: 0.4pt + alarm, offset: 2.5pt, body) + mark("claims", id) } else { body }
#let failed(body) = highlight(fill: rgb("#ffd9d4"), text(fill: alarm, weight: "bold")[#body (확인 필요)])

#let review-index() = {
  show heading.where(level: 1, numbering: none): it => pagebreak(weak: true) + block(below: 1em, text(size: 20pt, it.body))
  show table: set text(size: 8pt)
  set table(inset: (x: 4pt, y: 3.5pt))
  let listing(kind, widths, header, cells) = context {
    let pages = (:)
    for use in query(<used>).filter(use => use.value.first() == kind) {
      let key = use.value.last()
      pages.insert(key, pages.at(key, default: ()) + (use.location().page(),))
    }
    table(
      columns: widths,
      table.header(..header),
      ..for (key, entry) in ledger.at(kind) {
        (text(fill: alarm, entry.mark), ..cells(key, entry), pages.at(key, default: ("–",)).dedup().map(str).join(", "))
      },
    )
  }
  heading(level: 1, numbering: none)[값 찾아보기]
  [값 옆의 작은 번호를 여기서 찾습니다. 쪽이 ‘–’인 값은 그림 설명이나 활동지, 웹 판에만 쓰였거나 검산에만 쓰였습니다.]
  listing("values", (auto, auto, 17mm, 1fr, 19mm), ([표시], [키], [값], [뜻], [쪽]), (key, entry) => (key, entry.shown, entry.meaning))
  heading(level: 1, numbering: none)[주장 찾아보기]
  [밑줄 친 말은 아래 조건으로 검사했습니다.]
  listing("claims", (auto, 2fr, 3fr, 12mm), ([표시], [말], [조건], [쪽]), (_, entry) => (entry.text, entry.predicate))
}
