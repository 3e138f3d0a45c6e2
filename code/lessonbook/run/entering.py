"""From what a chunk computed to ledger values: one at a time, or a whole series or frame."""

import math
import numbers
from collections.abc import Iterable, Mapping, Sequence
from itertools import permutations
from typing import TYPE_CHECKING, Any

import numpy as np

from lessonbook.ledger.formats import format_number, style_of
from lessonbook.ledger.journal import Fault, Made
from lessonbook.ledger.phrases import Label
from lessonbook.ledger.records import Item, Kind
from lessonbook.ledger.values import Value, as_recorded, as_value, same_value
from lessonbook.run.recorder import Recorder

if TYPE_CHECKING:
    import pandas as pd

    from lessonbook.run.items import Cell, Labels

type Format = str | Sequence[str] | Mapping[Any, str]  # one for all, or one for each column or item


def is_many(result: object) -> bool:
    return isinstance(result, Iterable) and not isinstance(result, str) and getattr(result, "ndim", 1) > 0


def _is_number(result: object) -> bool:
    return isinstance(result, numbers.Real) and not isinstance(result, bool | np.bool_)


def _raw(result: Any) -> float:
    return int(result) if isinstance(result, numbers.Integral) else float(result) + 0.0  # adding turns −0.0 into 0.0


def _formatted(key: str, result: object, style: dict[str, Any]) -> tuple[float, str]:
    if not _is_number(result):
        advice = " Enter text with `name(…)`." * isinstance(result, str)
        raise TypeError(f"{key} must be a number, not {type(result).__name__}.{advice}")
    raw, digits, is_share = _raw(result), style.get("digits"), style.get("percent")
    try:
        shown = format_number(raw, **style)
    except ValueError as error:
        raise ValueError(f"{key}: {error}") from None
    if digits is None and isinstance(raw, float) and round(raw * (100 if is_share else 1), 9) % 1:
        example = ".1%" if is_share else ".2f"
        raise ValueError(f'{key} is not a whole number. Say how to print it after its meaning, as in "{example}".')
    return round(raw) if digits is None and not is_share else raw, shown  # 4.0 is a count too, and can be spelled


def _one(
    recorder: Recorder, kind: Kind, key: str, result: Any, meaning: str, style: dict[str, Any], item: Item | None = None
) -> Value:
    raw: float | str
    if kind == "name" or (kind == "setting" and isinstance(result, str)):
        if not isinstance(result, str) or (kind == "name" and not result.strip()):
            raise TypeError(f"{key} must be text, not {result!r}.")
        raw = shown = str(result)
    else:
        raw, shown = _formatted(key, result, style)
    value = as_value(key, raw, shown)
    recorder.record(Made(key, kind, shown, raw, str(meaning), recorder.spot(f"`{kind}(…)`"), item), value)
    return value


def _format_of(cell: Cell, format_: Format) -> str:
    if isinstance(format_, str):
        return format_
    if isinstance(format_, Mapping):
        return format_.get(cell.column, "")
    if cell.place >= len(format_):
        raise ValueError(f"The list of formats ends before {cell.key}. Give one for each column or item.")
    return format_[cell.place]


def enter(
    recorder: Recorder,
    kind: Kind,
    key: str,
    result: Any,
    meaning: str,
    format_: Format = "",
    *,
    by: Labels = None,
    columns: Labels = None,
    **style: Any,
) -> Any:
    style = {name: given for name, given in style.items() if given is not None}
    if not is_many(result):
        return _one(recorder, kind, key, result, meaning, style_of(str(format_)) | style)
    from lessonbook.run import items

    def enter_cell(cell: Cell) -> object:
        in_table = len(cell.item.labels) > 1
        if in_table and items.is_missing(cell.result):
            return cell.result
        own = style_of(_format_of(cell, format_)) | style
        if in_table and isinstance(format_, str) and isinstance(cell.result, numbers.Integral):
            kept = own if own.get("percent") else ("grouping", "signed")  # a column of counts has no decimals
            own = {name: given for name, given in own.items() if name in kept}
        as_name = kind == "number" and isinstance(cell.result, str)
        return _one(recorder, "name" if as_name else kind, cell.key, cell.result, cell.meaning, own, cell.item)

    return recorder.keep_whole(key, items.entered(key, result, meaning, by, columns, enter_cell))


def enter_as_shown(recorder: Recorder, frame: pd.DataFrame) -> Any:
    """A frame that nobody named: its keys come from the table's label, and its digits are those of pandas."""
    from lessonbook.run import items

    styles = [items.style_as_pandas(column) for _, column in frame.items()]

    def enter_cell(cell: Cell) -> object:
        if items.is_missing(cell.result):
            return cell.result
        if _is_number(cell.result) and math.isfinite(cell.result):
            return _one(recorder, "number", cell.key, cell.result, cell.meaning, styles[cell.place], cell.item)
        if text := items.label_text(cell.result).strip():
            return _one(recorder, "name", cell.key, text, cell.meaning, {}, cell.item)
        return Label()

    meaning = str(recorder.chunk.options.get("tbl-cap") or recorder.chapter.words("table"))
    return items.entered(recorder.key_for_table(), frame, meaning, None, None, enter_cell)


class _UnlikeError(Exception):
    """Its arguments say what each side has."""


def _side_by_side(value: Any, result: Any) -> list[tuple[Any, Any]]:
    """Items are paired by their labels if both have the same ones, and otherwise by their places."""
    if not is_many(value) and not is_many(result):
        return [(value, result)]
    if not is_many(value) or not is_many(result) or len(value) != len(result):
        raise _UnlikeError(_size(value), _size(result))
    ours, theirs = (set(each.keys()) if hasattr(each, "keys") else set() for each in (value, result))
    if ours != theirs and any(isinstance(label, str) for label in ours & theirs):
        raise _UnlikeError(
            *(f"the label {min(map(str, one - other), default='')}" for one, other in permutations((ours, theirs)))
        )
    if ours and ours == theirs:
        pairs = [(value[label], result[label]) for label in list(value.keys())]
    else:
        pairs = list(zip(_in_order(value), _in_order(result), strict=True))
    return [pair for parts in pairs for pair in _side_by_side(*parts)]


def _in_order(many: Any) -> list[Any]:
    return list(many.values() if isinstance(many, Mapping) else many.to_numpy() if hasattr(many, "axes") else many)


def _size(result: Any) -> str:
    return f"{len(result)} items" if is_many(result) else "a single result"


def confirm(recorder: Recorder, value: Any, result: Any) -> Fault | None:
    spot = recorder.spot("`confirm(…)`")
    result = list(result) if is_many(result) and not hasattr(result, "__len__") else result
    try:
        pairs = _side_by_side(value, result)
    except _UnlikeError as unlike:
        return Fault("two values", f"This gives {unlike.args[1]}, where the book has {unlike.args[0]}.")
    for ours, theirs in pairs:
        if ours != ours and theirs != theirs:  # both miss this cell
            continue
        if not isinstance(ours, Value):
            raise TypeError(f"`confirm` takes a ledger value first, not {type(ours).__name__}: confirm(value, result).")
        found = _raw(theirs) if _is_number(theirs) else str(theirs)
        own = str(ours) if isinstance(ours, str) else _raw(ours)
        if not same_value(own, found):
            said = f"{ours.key} is {as_recorded(found)!r} here, but {ours.shown} ({as_recorded(own)!r}) in the book."
            return Fault("two values", f"{said} Find which is wrong.")
        recorder.journal.confirmed.append((ours.key, spot))
    return None
