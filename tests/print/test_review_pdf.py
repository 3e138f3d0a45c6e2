"""From a mark beside a value, through the index, to its key, meaning and pages."""

import re

from support.printed import BOOK, REVIEW, bodies, results, squashed


def parts(book):
    """The marked pages, and the text of the two indexes."""
    pages = bodies(book / REVIEW)
    values, claims = (
        next(number for number, page in enumerate(pages) if opening in page)
        for opening in ("값 옆의 네모", "밑줄 친 말은")
    )
    return pages[:values], "\n".join(pages[values:claims]), "\n".join(pages[claims:])


def indexed(index, entry):
    """The mark and the pages that the index gives for a ledger entry, after its value and meaning."""
    between = r"\s*".join(map(re.escape, "".join((entry.shown + entry.meaning).split())))
    row = re.search(rf"(?m)^(\d+) {re.escape(entry.key)}\s+{between}\s*(–|\d+(?:,\s+\d+)*)", index)
    assert row, entry.key
    return row[1], [int(page) for page in re.findall(r"\d+", row[2])]


def test_every_value_has_a_mark_of_its_own_that_is_on_each_page_listed(edition):
    pages, index, _ = parts(edition)
    rows = {key: indexed(index, entry) for key, entry in results(edition).ledger.entries.items()}
    assert len({mark for mark, _ in rows.values()}) == len(rows)
    assert sum(bool(listed) for _, listed in rows.values()) > len(rows) * 0.8
    for key, (mark, listed) in rows.items():
        for page in listed:
            assert mark in pages[page - 1], key


def test_the_index_lists_just_the_pages_where_a_value_stands_with_its_mark(edition):
    pages, index, _ = parts(edition)
    for key in ("agreement.rand", "agreement.ari", "pairs.total", "pairs.apart", "random.rand"):
        entry = results(edition).ledger.entries[key]
        mark, listed = indexed(index, entry)
        marked = re.compile(rf"{re.escape(entry.shown)}\s*{mark}(?!\d)")
        assert listed
        assert listed == [number for number, page in enumerate(pages, 1) if marked.search(page)]


def test_claims_are_indexed_with_their_numbers_and_meanings(november):
    pages, _, index = parts(november)
    lines = [line for claim in results(november).ledger.claims for line in claim.grounds.lines()]
    assert [line for line in lines if squashed(line) not in squashed(index)] == []
    mark, page = re.search(r"(?s)(C\d+) 낮아져 0.588 < 0.833 → 참.*?맞습니다\.\s+(\d+)", index).groups()
    assert f"낮아져{mark}" in squashed(pages[int(page) - 1])


def test_the_book_itself_has_no_marks(november):
    assert re.search(r"[가-힣]\s*C\d+", "".join(bodies(november / REVIEW)))
    assert not re.search(r"[가-힣]\s*C\d+|찾아보기", "".join(bodies(november / BOOK)))
