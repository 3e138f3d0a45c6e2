"""`numbers.csv`: the ledger as a table that Korean Excel opens and `compare` reads back."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from lessonbook.ledger.records import Ledger, Use

COLUMNS = ("key", "shown", "value", "meaning", "source", "kind", "used")
USE_SEPARATOR = " ‖ "
_FORMULA = re.compile(r"'*(?![+-][\d,.]+(?:e[+-]?\d+)?%?$)[=+\-@\t\r]")


def protect(text: str) -> str:
    """Put the spreadsheets' text mark before what they would run as a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def unprotect(cell: str) -> str:
    """The text that `protect` was given."""
    return cell.removeprefix("'") if _FORMULA.match(cell) else cell


def csv_bytes(rows: Iterable[Sequence[object]]) -> bytes:
    """Excel takes a CSV for UTF-8 only if it starts with a byte-order mark."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([protect(str(cell)) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def quoted_uses(uses: Iterable[Use]) -> list[str]:
    """`file:line: sentence` for each sentence, once."""
    return list(dict.fromkeys(f"{use.place}: {' '.join(use.sentence.split())}" for use in uses))


def ledger_csv(ledger: Ledger) -> bytes:
    """One row a key, sorted by key."""
    rows = [
        (key, e.shown, e.value, e.meaning, e.source, e.kind, USE_SEPARATOR.join(quoted_uses(e.uses)))
        for key, e in sorted(ledger.entries.items())
    ]
    return csv_bytes([COLUMNS, *rows])
