"""Clusters side by side on one measure."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from lessonbook.ledger.formats import format_number
from lessonbook.plots.canvas import (
    EDGE,
    hide_spines,
    inches,
    new_figure,
    number_ticks,
    padded,
    panel,
    rule_grid,
    sheet,
    write,
)
from lessonbook.plots.lettering import shorten, spread, widest
from lessonbook.plots.marks import DASHED, Mark, boxes, caption, cluster_mark, key, scatter_clusters
from lessonbook.plots.tables import station_table
from lessonbook.plots.theme import GREY, INK, MUTED, PAPER, SMALL, WASH, WIDTH, Plot

_GOLDEN = (5**0.5 - 1) / 2


def weekend_ratios(ratios: ArrayLike, labels: ArrayLike, names: Sequence[str], stations: Sequence[str]) -> Plot:
    """Every station's weekend ratio, a row a cluster, with the medians."""
    table = station_table(stations, labels, names, {"주말 비율": ratios})
    medians = table.groupby("무리")["주말 비율"].median().reindex(names)
    table["무리의 중앙값"] = table["무리"].map(medians)
    figure, axes, page = _strips(ratios, labels, names, medians.to_numpy(), padded(np.append(ratios, 1)))
    axes.set_xlabel("주말 비율(쉬는 날 이용객 ÷ 평일 이용객)")
    axes.axvline(1, color=GREY, linewidth=0.8, linestyle=DASHED)
    write(page, inches(axes, 1, 0)[0], page.get_ylim()[1] - 0.12, "평일과 같음", ha="center", size=SMALL, color=MUTED)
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
    means = table.groupby("무리")["거리"].mean().reindex(names)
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
    """The clusters' sizes (a row a seed) for each seed. Seeds that give the sizes of the `chosen` one are shaded."""
    seeds, sizes = np.asarray(seeds), np.asarray(sizes)
    same = (sizes == sizes[list(seeds).index(chosen)]).all(axis=1)
    figure = new_figure(2.4)
    page = sheet(figure)
    right = WIDTH - widest(names) - 0.3
    axes = panel(figure, 0.5, 0.42, right - 0.5, 1.68)
    axes.set(xlim=(seeds.min() - 1, seeds.max() + 1), ylim=(0, sizes.max() * 1.08), xlabel="시드", ylabel="역 수(곳)")
    number_ticks(axes.xaxis, min(10, len(seeds)))
    number_ticks(axes.yaxis)
    rule_grid(axes)
    boxes(axes, seeds[same] - 0.5, 0, 1, axes.get_ylim()[1], facecolors=WASH)
    heights = spread([inches(axes, 0, size)[1] for size in sizes[-1]], 0.17, 0.42, 2.1)
    for cluster, name in enumerate(names):
        mark = cluster_mark(cluster)
        axes.plot(seeds, sizes[:, cluster], color=mark.colour, linewidth=0.6)
        mark.draw(axes, seeds, sizes[:, cluster])
        caption(page, right + 0.07, heights[cluster], mark, name)
    key(page, 0.5, 2.28, [(Mark(WASH), f"책의 시드({format_number(chosen)}번)와 무리 크기가 같은 시드")])
    table = pd.DataFrame(sizes, columns=list(names))
    table.insert(0, "시드", seeds)
    return Plot(figure, table.assign(**{"책의 크기와 같음": same}))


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
    # Steps of the golden ratio keep neighbours apart, with no random draw.
    ranks = np.lexsort((values, labels)).argsort()
    scatter_clusters(axes, values, np.asarray(labels) + (ranks * _GOLDEN % 1 - 0.5) * 0.56, labels)
    for colour, width in ((PAPER, 3.4), (INK, 1.6)):
        axes.vlines(centres, rows - 0.42, rows + 0.42, color=colour, linewidth=width, zorder=4)
    for cluster, name in enumerate(names):
        caption(page, EDGE, inches(axes, 0, cluster)[1], cluster_mark(cluster), name)
    return figure, axes, page


def _summary(page: Axes, axes: Axes, row: int, text: str, *, strong: bool = True) -> None:
    style = {"weight": "bold"} if strong else {"color": MUTED}
    write(page, WIDTH - EDGE, inches(axes, 0, row)[1], text, ha="right", **style)
