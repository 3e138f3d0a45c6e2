"""Clusters side by side on one measure."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from book.plots.canvas import (
    EDGE,
    hide_spines,
    inches,
    new_figure,
    number_ticks,
    padded,
    panel,
    sheet,
    write,
)
from book.plots.lettering import Labeller, shorten, widest
from book.plots.marks import DASHED, boxes, caption, cluster_mark, scatter_clusters
from book.plots.tables import station_table
from book.plots.theme import ACCENT, GREY, INK, MUTED, PAPER, SMALL, WASH, WIDTH, Plot
from lessonbook.ledger.formats import format_number

_GOLDEN = (5**0.5 - 1) / 2
_MOST_RESULTS = 10  # rows; rarer results are summed in one line


def weekend_ratios(ratios: ArrayLike, labels: ArrayLike, names: Sequence[str], stations: Sequence[str]) -> Plot:
    """Every station's weekend ratio, a row a cluster, with the medians."""
    table = station_table(stations, labels, names, {"주말 비율": ratios})
    medians = table.groupby("무리")["주말 비율"].median().reindex(list(names))
    table["무리의 중앙값"] = table["무리"].map(medians)
    figure, axes, page = _strips(ratios, labels, names, medians.to_numpy(), padded(np.append(ratios, 1)))
    axes.set_xlabel("주말 비율(쉬는 날 이용객 ÷ 평일 이용객)")
    axes.axvline(1, color=GREY, linewidth=0.8, linestyle=DASHED)
    write(page, inches(axes, 1, 0)[0], page.get_ylim()[1] - 0.12, "평일과 같음", ha="center", size=SMALL, color=MUTED)
    highest = int(np.argmax(ratios))  # readers ask which station that is
    points = np.column_stack([ratios, _scattered(ratios, labels)])
    Labeller(axes, points).put(points[highest, 0], points[highest, 1], stations[highest])
    for cluster, median in enumerate(medians):
        _summary(page, axes, cluster, f"중앙값 {format_number(median, 2)}")
    return Plot(figure, table)


def station_distances(
    distances: ArrayLike, labels: ArrayLike, names: Sequence[str], stations: Sequence[str], station: str
) -> Plot:
    """The distances from `station` to all the others, a row a cluster, with a(i) and b(i) among the rows' means."""
    index = list(stations).index(station)
    own = int(np.asarray(labels)[index])
    table = station_table(stations, labels, names, {"거리": distances}).drop(index=index).reset_index(drop=True)
    means = table.groupby("무리")["거리"].mean().reindex(list(names))
    table["무리의 평균 거리"] = table["무리"].map(means)
    nearest = list(names).index(str(means.drop(names[own]).idxmin()))
    limits = (0, padded(table["거리"])[1])
    figure, axes, page = _strips(table["거리"], np.delete(labels, index), names, means.to_numpy(), limits)
    axes.set_xlabel("다른 역까지의 거리")
    title = f"i = {shorten(station, 3, bold=True)}"
    caption(page, EDGE, page.get_ylim()[1] - 0.12, cluster_mark(own), title, weight="bold")
    for cluster, mean in enumerate(means):
        symbol = {own: "a(i) =", nearest: "b(i) ="}.get(cluster)
        if np.isfinite(mean):  # a station alone in its cluster has no a(i)
            _summary(page, axes, cluster, f"{symbol or '평균'} {format_number(mean, 3)}", strong=symbol is not None)
    return Plot(figure, table)


def sizes_across_seeds(seeds: ArrayLike, sizes: ArrayLike, names: Sequence[str], chosen: int) -> Plot:
    """Each distinct row of cluster `sizes` (a row a seed), and how many seeds gave it. The `chosen` one's is marked."""
    sizes = np.asarray(sizes)
    results, counts = np.unique(sizes, axis=0, return_counts=True)
    ours = (results == sizes[np.asarray(seeds).tolist().index(chosen)]).all(axis=1)
    table = pd.DataFrame(results, columns=list(names)).assign(**{"시드 수": counts, "이 책의 조합": ours})
    table = table.sort_values("시드 수", ascending=False, kind="stable", ignore_index=True)
    shown = table[(table.index < _MOST_RESULTS) | table["이 책의 조합"]]
    rest = table.drop(index=shown.index)

    top = 0.21 * (len(shown) + (len(rest) > 0)) + 0.06
    figure = new_figure(top + 0.26)
    page = sheet(figure)
    widths = np.array([widest([name]) + 0.34 for name in names])
    edges = EDGE + np.cumsum(widths)
    start = edges[-1] + 0.1
    scale = (WIDTH - start - 1.15) / counts.max()
    for cluster, name in enumerate(names):
        caption(page, edges[cluster] - widths[cluster] + 0.08, top + 0.13, cluster_mark(cluster), name, weight="bold")
    write(page, start, top + 0.13, "이 조합이 나온 시드의 수", weight="bold")
    page.plot([EDGE, WIDTH - EDGE], [top, top], color=GREY, linewidth=0.7)
    for row, (*result, count, is_ours) in enumerate(shown.itertuples(index=False)):
        y = top - 0.13 - 0.21 * row
        weight = "bold" if is_ours else "normal"
        if is_ours:
            boxes(page, EDGE, y - 0.1, WIDTH - 2 * EDGE, 0.2, facecolors=WASH)
            write(page, WIDTH - EDGE - 0.06, y, "이 책의 조합", ha="right", weight=weight)
        for size, x in zip(result, edges - widths / 2 + 0.05, strict=True):
            write(page, x, y, format_number(size), ha="center", weight=weight)
        boxes(page, start, y - 0.06, count * scale, 0.12, facecolors=ACCENT if is_ours else GREY)
        write(page, start + count * scale + 0.05, y, format_number(count), weight=weight)
    if len(rest):
        note = f"그 밖의 조합 {format_number(len(rest))}가지(시드 {format_number(rest['시드 수'].sum())}개)"
        write(page, EDGE + 0.08, 0.14, note, color=MUTED)
    return Plot(figure, table)


def _strips(
    values: ArrayLike, labels: ArrayLike, names: Sequence[str], centres: ArrayLike, limits: tuple[float, float]
) -> tuple[Figure, Axes, Axes]:
    """A row of stations for each cluster, with a stroke at its centre. Returns the figure, its panel and its sheet."""
    height = 0.36 * len(names)
    figure = new_figure(height + 0.66)
    page = sheet(figure)
    left = widest(names) + 0.32
    axes = panel(figure, left, 0.42, WIDTH - left - 0.95, height)
    axes.set(xlim=limits, ylim=(len(names) - 0.5, -0.5), yticks=[])
    hide_spines(axes, ["left"])
    number_ticks(axes.xaxis, 8)
    rows = np.arange(len(names))
    axes.hlines(rows, *limits, color=WASH, linewidth=0.6)
    scatter_clusters(axes, values, _scattered(values, labels), labels)
    for colour, width in ((PAPER, 3.4), (INK, 1.6)):
        axes.vlines(centres, rows - 0.42, rows + 0.42, color=colour, linewidth=width, zorder=4)
    for cluster, name in enumerate(names):
        caption(page, EDGE, inches(axes, 0, cluster)[1], cluster_mark(cluster), name)
    return figure, axes, page


def _scattered(values: ArrayLike, labels: ArrayLike) -> ArrayLike:
    """Heights about each station's row. Steps of the golden ratio keep neighbours apart, with no random draw."""
    ranks = np.lexsort((np.asarray(values), np.asarray(labels))).argsort()
    return np.asarray(np.asarray(labels) + (ranks * _GOLDEN % 1 - 0.5) * 0.56)


def _summary(page: Axes, axes: Axes, row: int, text: str, *, strong: bool = True) -> None:
    style = {"weight": "bold"} if strong else {"color": MUTED}
    write(page, WIDTH - EDGE, inches(axes, 0, row)[1], text, ha="right", **style)
