"""What belongs to a number and is no digit: a minus or `<` before it, and a percent sign after it."""

import re

from lessonbook.review.proof.stream import Stream

_DASHES = "-‐‑‒–—−"
_LEAD = re.compile(rf"[{_DASHES}~∼〜\s]*$")
# A dash that follows a number makes a range, and one that follows a word is a hyphen.
_MINUS = re.compile(rf"(?:(?<![\d%)])−|(?<![\w%)])[{_DASHES}])$")
_PERCENT = re.compile(r"\s*(?:%|퍼센트|per ?cent)(\s*(?:p(?![a-z])|포인트|(?:age )?point))?", re.IGNORECASE)


def _before(stream: Stream, token: int) -> str:
    return stream.text[max(stream.starts[token] - 12, 0) : stream.starts[token]]


def _dashes(before: str) -> int:
    lead = _LEAD.search(before)
    return len("".join(lead[0].split())) if lead else 0


def _percent(stream: Stream, token: int) -> int:
    """None, a percentage, or percentage points."""
    found = _PERCENT.match(stream.text, stream.end(token))
    return 1 + bool(found[1]) if found else 0


def same_signs(ours: Stream, token: int, theirs: Stream, first: int, last: int) -> bool:
    right, printed = _before(ours, token), _before(theirs, first)
    if _MINUS.search(right) or right.rstrip().endswith("−"):
        agrees = _dashes(printed) >= _dashes(right) and printed.rstrip().endswith(tuple(_DASHES))
    else:
        agrees = _dashes(right) > 0 or not _MINUS.search(printed)
    keeps_bound = printed.rstrip().endswith("<") or not right.rstrip().endswith("<")
    return agrees and keeps_bound and _percent(ours, token) == _percent(theirs, last)


def with_signs(stream: Stream, first: int, last: int, text: str) -> str:
    """`text` is these tokens' own."""
    minus = first in stream.numbers and _MINUS.search(_before(stream, first))
    percent = last in stream.numbers and _PERCENT.match(stream.text, stream.end(last))
    return (minus[0] if minus else "") + text + (percent[0].strip() if percent else "")
