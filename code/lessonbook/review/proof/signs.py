"""What belongs to a number and is no digit: a minus or `<` before it, and a percent sign or 만 after it."""

import re

from lessonbook.review.proof.stream import Stream

_DASHES = "-‐‑‒–—−"
_LEAD = re.compile(rf"[{_DASHES}~∼〜\s]*$")
# A dash that follows a number makes a range, and one that follows a word is a hyphen.
_MINUS = re.compile(rf"(?:(?<![\d%)])−|(?<![\w%)])[{_DASHES}])$")
_MULTIPLIER = re.compile("[백천만억](?![큼으을이은의도])")  # 만 is a particle too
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


def _multiplier(stream: Stream, token: int) -> str:
    found = _MULTIPLIER.match(stream.text, stream.end(token))
    return found[0] if found else ""


def same_signs(ours: Stream, token: int, theirs: Stream, first: int, last: int) -> bool:
    right, printed = _before(ours, token), _before(theirs, first)
    if _MINUS.search(right) or right.rstrip().endswith("−"):
        agrees = _dashes(printed) >= _dashes(right) and printed.rstrip().endswith(tuple(_DASHES))
    else:
        agrees = _dashes(right) > 0 or not _MINUS.search(printed)
    keeps_bound = printed.rstrip().endswith("<") or not right.rstrip().endswith("<")
    is_multiplied = _multiplier(theirs, last) and not ours.text.startswith(_multiplier(theirs, last), ours.end(token))
    return agrees and keeps_bound and not is_multiplied and _percent(ours, token) == _percent(theirs, last)


def with_signs(stream: Stream, first: int, last: int, text: str) -> str:
    """`text` is these tokens' own."""
    minus = first in stream.numbers and _MINUS.search(_before(stream, first))
    percent = last in stream.numbers and _PERCENT.match(stream.text, stream.end(last))
    times = _multiplier(stream, last) if last in stream.numbers else ""
    return (minus[0] if minus else "") + text + (percent[0].strip() if percent else times)
