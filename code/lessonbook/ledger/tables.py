"""A Markdown table in which every number is a ledger value."""

import re
from collections.abc import Iterator, Sequence

from lessonbook.ledger.constants import Declared
from lessonbook.ledger.journal import Verdict
from lessonbook.ledger.korean import fit_particle, word_after
from lessonbook.ledger.markup import escape, plain_text, replace_spans, span
from lessonbook.ledger.values import Value


def _fitted(before: object, part: object) -> object:
    if isinstance(before, Value) and type(part) is str and (after := word_after(part, 0)):
        return replace_spans(part, {after.span: fit_particle(before.shown, after.word)})
    return part


def _cell(cell: object) -> str:
    if isinstance(cell, Value):
        return span(escape(cell.shown), "value", key=cell.key)
    if isinstance(cell, (list, tuple)):
        return "".join(_cell(_fitted(before, part)) for before, part in zip([None, *cell], cell, strict=False))
    if isinstance(cell, Declared) or (isinstance(cell, str) and not any(map(str.isdecimal, cell))):
        return " " * cell.startswith(" ") + escape(cell) + " " * cell.endswith(" ")
    if isinstance(cell, Verdict):
        raise TypeError("`table(…)` takes no claim. Type this table in Markdown, with the claim inline in its cell.")
    raise TypeError(
        f"The table cell {cell!r} is not in the ledger. Make it with `number(…)` or `name(…)`; "
        "declare a true constant with `constant(…)`; put words and values together as a list; "
        "and give a DataFrame `dtype=object`."
    )


def pipe_table(header: Sequence[object], rows: list[Sequence[object]]) -> str:
    """The table, with its numeric columns set right."""
    if not rows or any(len(row) != len(header) for row in rows):
        raise ValueError(f"A table needs a header and at least one row, each row with {len(header)} cells.")
    rule = [
        "--:" if all(isinstance(cell, (int, float)) or cell == "" for cell in column) else ":--"
        for column in zip(*rows, strict=True)
    ]
    lines = [[_cell(cell) for cell in row] for row in (header, *rows)]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in (lines[0], rule, *lines[1:]))


def keys_by_row(table: str) -> Iterator[tuple[str, str]]:
    """Each key in a table that `pipe_table` made, with the row that shows it."""
    for row in table.split("\n"):
        yield from ((key, plain_text(row).strip("| ")) for key in re.findall(r'\{\.value key="([^"]+)"', row))
