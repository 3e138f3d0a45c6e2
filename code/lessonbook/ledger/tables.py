"""A Markdown table in which every number is a ledger value."""

import re
from collections.abc import Iterator, Sequence

from lessonbook.ledger.constants import Declared
from lessonbook.ledger.journal import Phrase, Verdict
from lessonbook.ledger.markup import plain_text
from lessonbook.ledger.phrases import Label, as_markdown, joined
from lessonbook.ledger.values import Value

MISSING, OMITTED = "NaN", "…"


def _pieces(cell: object) -> list[object]:
    if isinstance(cell, (list, tuple)):
        return [piece for part in cell for piece in _pieces(part)]
    if isinstance(cell, Value | Declared | Label) or (isinstance(cell, str) and not any(map(str.isdecimal, cell))):
        return [cell]
    if isinstance(cell, Verdict):
        raise TypeError("`table(…)` takes no claim. Type this table in Markdown, with the claim inline in its cell.")
    raise TypeError(
        f"The table cell {cell!r} is not in the ledger. Make it with `number(…)` or `name(…)`; "
        "declare a true constant with `constant(…)`; put words and values together as a list."
    )


def _cell(cell: object) -> str:
    return as_markdown(cell if isinstance(cell, Phrase) else joined(_pieces(cell)))


def pipe_table(header: Sequence[object], rows: list[Sequence[object]]) -> str:
    """The table, with its numeric columns set right."""
    if not rows or any(len(row) != len(header) for row in rows):
        raise ValueError(f"A table needs a header and at least one row, each row with {len(header)} cells.")
    rule = [
        "--:" if all(isinstance(cell, (int, float)) or cell in ("", MISSING, OMITTED) for cell in column) else ":--"
        for column in zip(*rows, strict=True)
    ]
    lines = [[_cell(cell) for cell in row] for row in (header, *rows)]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in (lines[0], rule, *lines[1:]))


def keys_by_row(table: str) -> Iterator[tuple[str, str]]:
    """Each key in a table that `pipe_table` made, with the row that shows it."""
    for row in table.split("\n"):
        yield from ((key, plain_text(row).strip("| ")) for key in re.findall(r'\{\.value key="([^"]+)"', row))
