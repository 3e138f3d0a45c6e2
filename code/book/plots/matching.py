"""Two partitions of the stations, held against each other station by station."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.colors import LinearSegmentedColormap, to_hex
from numpy.typing import ArrayLike

from book.plots.canvas import EDGE, POINTS, new_figure, sheet, write
from book.plots.lettering import shorten, widest
from book.plots.marks import (
    DASHED,
    FRAME,
    boxes,
    caption,
    cluster_entries,
    cluster_mark,
    ink_on,
    key,
    scatter_clusters,
)
from book.plots.tables import named_labels
from book.plots.theme import ACCENT, CONTRAST, INK, LARGE, MUTED, SMALL, TINT, WIDTH, Plot
from lessonbook.ledger.formats import format_number

_SHADES = LinearSegmentedColormap.from_list("counts", ["#f4f7f9", TINT, ACCENT])


def waffles(
    first: ArrayLike, second: ArrayLike, names: Sequence[str], stations: Sequence[str], titles: Sequence[str]
) -> Plot:
    """A mark a station, at the same place in both grids. `second` is already matched to `first`."""
    first, second = np.asarray(first), np.asarray(second)
    moved = first != second
    left, gutter, gap = widest(names, SMALL) + 0.14, 0.22, 0.06
    width = (WIDTH - EDGE - left - gutter) / 2
    columns = max(20, int(np.ceil(np.sqrt(len(first) * 1.6))))
    cell = width / columns

    sizes = np.bincount(first, minlength=len(names))
    depths = np.maximum(np.ceil(sizes / columns) * cell, 0.26) + gap  # room for a name and a count
    height = depths.sum() + 0.54
    tops = height - 0.3 - (np.cumsum(depths) - depths)
    place = np.lexsort((second, moved, first)).argsort() - (np.cumsum(sizes) - sizes)[first]
    x, y = (place % columns + 0.5) * cell, tops[first] - (place // columns + 0.5) * cell

    figure = new_figure(height)
    page = sheet(figure)
    for start, labels, title in zip((left, left + width + gutter), (first, second), titles, strict=True):
        write(page, start, height - 0.13, shorten(title, width, LARGE, bold=True), size=LARGE, weight="bold")
        scatter_clusters(page, start + x, y, labels, cell * POINTS * 0.72)
    corners = left + width + gutter + x[moved] - cell / 2, y[moved] - cell / 2
    boxes(page, *corners, cell, cell, facecolors="none", edgecolors=INK, linewidths=0.8)
    for name, size, top in zip(names, sizes, tops, strict=True):
        write(page, left - 0.08, top - 0.06, name, ha="right", size=SMALL)
        write(page, left - 0.08, top - 0.21, f"{format_number(size)}곳", ha="right", size=SMALL, color=MUTED)
    key(page, left, 0.12, [*cluster_entries(names), (FRAME, f"무리가 달라진 역 {format_number(moved.sum())}곳")])
    records = zip(stations, named_labels(first, names), named_labels(second, names), moved, strict=True)
    return Plot(figure, pd.DataFrame(list(records), columns=["역", *titles, "무리가 달라짐"]))


def cross_table(
    counts: ArrayLike, row_names: Sequence[str], column_names: Sequence[str], matches: ArrayLike, titles: Sequence[str]
) -> Plot:
    """Stations by both methods' clusters. `matches[row]` is the row's matched column; `titles` name rows, columns."""
    counts = np.asarray(counts)
    rows, columns = np.indices(counts.shape)
    matched = columns == np.asarray(matches)[:, None]
    strayed = ~matched & (counts > 0)
    left, tall = widest(row_names) + 0.34, 0.32
    wide = (WIDTH - 1.95 - left) / counts.shape[1]
    right, top = left + wide * counts.shape[1], 0.28 + tall * len(counts)
    x, y = np.array([left + columns * wide, top - (rows + 1) * tall])

    figure = new_figure(top + 0.48)
    page = sheet(figure)
    write(page, EDGE, top + 0.12, shorten(titles[0], left - EDGE, bold=True), weight="bold")
    write(page, (left + right) / 2, top + 0.36, titles[1], ha="center", weight="bold")
    fills = [to_hex(_SHADES(count / counts.max())) for count in counts.flat]
    boxes(page, x.ravel() + 0.02, y.ravel() + 0.02, wide - 0.04, tall - 0.04, facecolors=fills)
    style: dict[str, Any]
    for count, across, up, fill in zip(counts.flat, x.flat, y.flat, fills, strict=True):
        style = {"color": ink_on(fill), "weight": "bold"} if count else {"color": MUTED}
        write(page, across + wide / 2, up + tall / 2, format_number(count), ha="center", size=LARGE, **style)

    for row, name in enumerate(row_names):
        caption(page, EDGE, y[row, 0] + tall / 2, cluster_mark(row), name)
        write(page, right + 0.22, y[row, 0] + tall / 2, format_number(counts[row].sum()), ha="center", color=MUTED)
    for column, name in enumerate(column_names):
        write(page, x[0, column] + wide / 2, top + 0.12, shorten(name, wide), ha="center")
        write(page, x[0, column] + wide / 2, 0.14, format_number(counts[:, column].sum()), ha="center", color=MUTED)
    write(page, right + 0.22, top + 0.12, "합", ha="center", color=MUTED)
    write(page, EDGE + 0.15, 0.14, "합", color=MUTED)
    write(page, right + 0.22, 0.14, format_number(counts.sum()), ha="center", color=MUTED)

    notes = ((matched, INK, 1.8, "solid", "짝지은 칸"), (strayed, CONTRAST, 1.0, DASHED, "그 밖의 칸"))
    for i, (cells, colour, width, dashes, text) in enumerate(notes):
        up = top - (i + 0.5) * tall
        style = {"facecolors": "none", "edgecolors": colour, "linewidths": width, "linestyles": dashes}
        boxes(page, x[cells] + 0.02, y[cells] + 0.02, wide - 0.04, tall - 0.04, **style)
        boxes(page, right + 0.62, up - 0.07, 0.2, 0.14, **style)
        write(page, right + 0.89, up, f"{text} {format_number(counts[cells].sum())}곳", size=SMALL)
    records = zip(
        named_labels(rows.ravel(), row_names),
        named_labels(columns.ravel(), column_names),
        counts.flat,
        matched.flat,
        strict=True,
    )
    return Plot(figure, pd.DataFrame(list(records), columns=[*titles, "역 수", "짝지은 칸"]))
