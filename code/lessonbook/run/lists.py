"""Series of values as words in a sentence."""

from collections.abc import Mapping, Sequence
from typing import Any

from lessonbook.ledger.journal import Phrase
from lessonbook.ledger.phrases import filled, joined
from lessonbook.ledger.values import Value
from lessonbook.run.entering import is_many
from lessonbook.run.items import label_text


def _labels(column: Any) -> list[Any]:
    """None for items that are only numbered."""
    labels = list(column.keys()) if hasattr(column, "keys") else []
    return [] if str(labels) == str([*range(1, len(labels) + 1)]) else labels


def _cells(column: Any, labels: list[Any]) -> list[Any]:
    """In the order of `labels`, if it has labels itself."""
    if labels and (own := _labels(column)) and own != labels:
        if len({*labels}) < len(labels) or {*own} != {*labels}:
            shown = [", ".join(map(label_text, each)) for each in (labels, own)]
            raise ValueError(f"One series has {shown[0]}, and another {shown[1]}. To pair them by place, give list(…).")
        return [column[label] for label in labels]
    return [*column.values()] if isinstance(column, Mapping) else [*column]


def listed(columns: Sequence[Any], each: str, between: str, empty: str) -> Phrase:
    if not columns or not all(map(is_many, columns)):
        raise TypeError("`listing` takes series or lists of values. Name its other arguments: each=, between=.")
    labels = _labels(columns[0])
    cells = [_cells(column, labels) for column in columns]
    if len({len(column) for column in cells}) > 1:
        raise ValueError(f"The lists of `listing` must be equally long, and are {[len(column) for column in cells]}.")
    for cell in (cell for column in cells for cell in column if not isinstance(cell, Value)):
        if not isinstance(cell, str) or any(map(str.isdecimal, cell)):
            raise TypeError(f"{cell!r} is not in the ledger. List what `number(…)` or `name(…)` returned.")
    if not cells[0] and not empty:
        raise ValueError('There is nothing to list. Say what to print then, with empty="…".')
    template = each or " ".join(["{label}"] * bool(labels) + ["{}"] * len(cells))
    words = [label if isinstance(label, Value) else label_text(label) for label in labels]
    rows = zip(words or range(1, len(cells[0]) + 1), zip(*cells, strict=True), strict=True)
    return joined([piece for row in rows for piece in (between, *filled(template, *row))][1:] or [empty])
