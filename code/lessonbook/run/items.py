"""Series and frames in the ledger: a key and a meaning for each item."""

import math
import numbers
import re
import unicodedata
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from lessonbook.ledger.constants import Declared
from lessonbook.ledger.phrases import Label
from lessonbook.ledger.records import Item
from lessonbook.ledger.tables import MISSING, OMITTED
from lessonbook.ledger.values import Value

type Labels = Mapping[Any, Any] | Iterable[Any] | None
type Whole = pd.Series[Any] | pd.DataFrame


class Cell(NamedTuple):
    key: str
    result: Any
    meaning: str
    item: Item
    column: Hashable  # its label along the last axis
    place: int  # along that axis


def _plain(label: Any) -> Hashable:
    """A label that another chapter's kernel can load."""
    if isinstance(label, tuple):
        return tuple(map(_plain, label))
    if isinstance(label, numbers.Real) and not isinstance(label, bool):
        return int(float(label)) if isinstance(label, numbers.Integral) else float(label)
    return str.__str__(label) if isinstance(label, str) else label_text(label)


def label_text(label: Any) -> str:
    if isinstance(label, tuple):
        return " ".join(filter(None, map(label_text, label)))
    if isinstance(label, list | np.ndarray | pd.api.extensions.ExtensionArray):  # a cell of `agg(list)` or `unique()`
        return ", ".join(map(label_text, label))
    return str(label).removesuffix(" 00:00:00")


def _words(labels: Iterable[Any]) -> list[str]:
    """The labels as parts of keys. If they do not tell the items apart, their places do."""
    words = [re.sub(r"[^\w-]+", "_", unicodedata.normalize("NFC", label_text(label))).strip("_") for label in labels]
    return words if len({*words, ""}) > len(words) else [str(place) for place in range(1, len(words) + 1)]


def _axis(key: str, own: pd.Index | None, count: int, given: Labels) -> tuple[list[str], pd.Index]:
    """Each item's word in its key, and its label."""
    if given is None:
        labels = pd.RangeIndex(1, count + 1) if own is None else own
        return _words(labels), labels
    named = dict(given) if isinstance(given, Mapping) else {label: label for label in given}
    words = {label: word for word, label in named.items()} | {word: word for word in named}
    if own is not None and (not own.equals(pd.RangeIndex(count)) or set(own) <= words.keys()):
        if strangers := [label for label in own if label not in words]:
            raise ValueError(f"{key} has an item {strangers[0]!r}, which is not among {', '.join(map(str, named))}.")
        named = {words[label]: named[words[label]] for label in own}
    if len(named) != count:
        raise ValueError(f"{key} has {count} items, and there are {len(named)} labels for them.")
    return _words(named), pd.Index(list(named.values()), name=None if own is None else own.name)


def _put(template: str, parts: Sequence[str], otherwise: str) -> str:
    """Parts for which the template has no `{}` follow it, in the form `otherwise`."""
    first, *rest = template.split("{}", len(parts))
    filled = first + "".join(part + after for part, after in zip(parts, rest, strict=False))
    return filled + "".join(otherwise.format(part) for part in parts[len(rest) :])


def entered(key: str, results: Any, meaning: str, by: Labels, columns: Labels, enter: Callable[[Cell], Any]) -> Whole:
    """`results` with each item replaced by what `enter` makes of it."""
    if isinstance(results, Mapping):
        results = pd.Series(list(results.values()), list(results), dtype=object)
    is_labelled = isinstance(results, pd.Series | pd.DataFrame)
    cells = np.array(results.astype(object) if is_labelled else list(results), dtype=object)
    if cells.ndim > 2:
        raise TypeError(f"{key} has {cells.ndim} dimensions. Enter a series or a table.")
    own = results.axes if is_labelled else [None, None]
    axes = [_axis(key, *each) for each in zip(own, cells.shape, (by, columns), strict=False)]
    name = getattr(results, "name", None) if cells.ndim == 1 else None
    titles = [axis[1].names for axis in axes] + [[name]] * (cells.ndim == 1)
    plain_titles = tuple(tuple(None if each is None else _plain(each) for each in axis) for axis in titles)
    for place in np.ndindex(cells.shape):
        words, labels = zip(*((axis[0][at], axis[1][at]) for axis, at in zip(axes, place, strict=True)), strict=True)
        said = _put(meaning, list(map(label_text, labels)), " · {}") if meaning.strip() else ""
        item = Item(key, tuple(map(_plain, labels)), place, plain_titles)
        cells[place] = enter(Cell(_put(key, words, ".{}"), cells[place], said, item, labels[-1], place[-1]))
    if cells.ndim == 1:
        return pd.Series(cells, axes[0][1], dtype=object, name=name)
    return pd.DataFrame(cells, axes[0][1], axes[1][1], dtype=object)


def gathered(items: Sequence[tuple[Item, Value]]) -> Whole:
    """Another chapter's series or frame, from its items. A frame's missing cells have none."""
    first = items[0][0]
    items = [each for each in items if len(each[0].at) == len(first.at)]
    axes = [
        sorted({(item.at[n], item.labels[n]) for item, _ in items}, key=itemgetter(0)) for n in range(len(first.at))
    ]
    places = [{each: place for place, each in enumerate(axis)} for axis in axes]
    cells = np.full([*map(len, axes)], np.nan, dtype=object)
    for item, value in items:
        cells[*(axis[each] for axis, each in zip(places, zip(item.at, item.labels, strict=True), strict=True))] = value
    labels = [pd.Index([label for _, label in axis]) for axis in axes]
    labels = [
        axis.set_names(list(names)) if axis.nlevels == len(names) else axis
        for axis, names in zip(labels, first.titles, strict=False)
    ]
    if cells.ndim == 1:
        return pd.Series(cells, labels[0], dtype=object, name=first.titles[1][0])
    return pd.DataFrame(cells, labels[0], labels[1], dtype=object)


def holds_values(frame: pd.DataFrame) -> bool:
    """Whether an author made it of ledger values, alone or in a list with words."""
    cells = frame.to_numpy(dtype=object).flat
    return any(
        isinstance(part, Value | Declared) for cell in cells for part in (cell if type(cell) is list else [cell])
    )


def is_missing(cell: object) -> bool:
    return cell is None or cell is pd.NA or cell is pd.NaT or (isinstance(cell, float) and math.isnan(cell))


def style_as_pandas(column: Iterable[object]) -> dict[str, Any]:
    """The digits that pandas would show of a column."""
    floats = [cell for cell in column if isinstance(cell, float | np.floating) and math.isfinite(cell)]
    most = pd.get_option("display.precision")
    if any(0 < abs(float(cell)) < 10**-most for cell in floats):
        return {"digits": most, "significant": True, "grouping": False}
    needed = max((len(f"{cell:.{most}f}".rstrip("0").partition(".")[2]) for cell in floats), default=None)
    return {"grouping": False} | ({} if needed is None else {"digits": max(needed, min(most, 1))})


def abridged(frame: pd.DataFrame) -> tuple[pd.DataFrame, list[int | None]]:
    """The part that pandas would show of a large frame, and where its rows and its columns have a gap."""
    gaps: list[int | None] = [None, None]
    for axis, (limit, kept) in enumerate((("max_rows", "min_rows"), ("max_columns", "max_columns"))):
        count = frame.shape[axis]
        if (most := int(pd.get_option(f"display.{limit}") or 0)) and count > most:
            half = gaps[axis] = max(min(most, pd.get_option(f"display.{kept}") or most) // 2, 1)
            frame = frame.take([*range(half), *range(count - half, count)], axis=1 if axis else 0)
    return frame, gaps


def as_rows(frame: pd.DataFrame, *, index: bool, gaps: Sequence[int | None] = (None, None)) -> list[list[object]]:
    """The header, then the rows."""

    def label(each: object) -> object:
        return each if isinstance(each, Value) else Label(label_text(each))

    levels = frame.index.nlevels * index
    rows = [[label(name or "") for name in frame.index.names][:levels] + [label(name) for name in frame.columns]]
    if levels and (across := " ".join(str(name) for name in frame.columns.names if name is not None)):
        rows[0][levels - 1] = Label(f"{rows[0][levels - 1]} \\ {across}".strip(" \\"))  # a cross table's corner
    for labels, cells in zip(frame.index, frame.to_numpy(dtype=object), strict=True):
        heads = [*map(label, labels if frame.index.nlevels > 1 else [labels])][:levels]
        rows.append(heads + [MISSING if is_missing(cell) else cell for cell in cells])
    for row in rows if gaps[1] else ():
        row.insert(levels + (gaps[1] or 0), OMITTED)
    if gaps[0]:
        rows.insert(gaps[0] + 1, [OMITTED] * len(rows[0]))
    return rows
