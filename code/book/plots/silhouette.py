"""Silhouettes: how well each point sits in its cluster."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from book.plots.canvas import (
    EDGE,
    equal_scale,
    hide_spines,
    inches,
    new_figure,
    number_ticks,
    panel,
    panels,
    rule_grid,
    sheet,
    write,
)
from book.plots.marks import DASHED, RING, Mark, cluster_mark, dots, neutral_mark, value_above
from book.plots.tables import named_labels
from book.plots.theme import ACCENT, GREY, INK, LARGE, MUTED, PAPER, SMALL, WASH, WIDTH, Plot
from lessonbook.ledger.formats import format_number

type Partitions = Mapping[int, tuple[ArrayLike, ArrayLike]]  # k: each point's silhouette, and its label

_LETTERS = "가나다라마바사아자차카타파하"  # for clusters without a name
_HEADING = 0.18  # inches above each cluster's bars
_LEFT, _GAP = 0.12, 0.24


def silhouettes(partitions: Partitions, names: Mapping[int, Sequence[str]] | None = None) -> Plot:
    """A silhouette plot for each of up to four k. A k that has `names` is drawn in the clusters' colours."""
    height = 1.35 + _HEADING * max(partitions)
    figure = new_figure(height + 0.7)
    return Plot(figure, _silhouette_row(figure, sheet(figure), partitions, names or {}, height, height + 0.57))


def generated_example(points: ArrayLike, partitions: Partitions) -> Plot:
    """Generated points in the plane, split in up to three ways, each above its silhouette plot."""
    points = np.asarray(points)
    height = 0.7 + _HEADING * max(partitions)
    figure = new_figure(height + 2.3)
    page = sheet(figure)
    write(page, _LEFT, height + 2.2, "설명을 위해 컴퓨터로 만든 자료(실제 자료가 아님)", size=SMALL, color=MUTED)
    table = _silhouette_row(figure, page, partitions, {}, height, height + 1.98)
    row = panels(figure, len(partitions), _LEFT, height + 0.5, 1.35, _GAP)
    for axes, (k, (_, labels)) in zip(row, partitions.items(), strict=True):
        axes.set(xticks=[], yticks=[])
        axes.spines[:].set(visible=True, color=WASH)
        equal_scale(axes, points)
        for cluster in range(k):
            members = points[np.asarray(labels) == cluster]
            dots(axes, members[:, 0], members[:, 1], neutral_mark(cluster).colour, 2.4)
            x, y = np.median(members, axis=0)
            disc = {"boxstyle": "circle,pad=0.1", "facecolor": PAPER, "linewidth": 0}
            write(axes, x, y, _LETTERS[cluster], ha="center", size=SMALL, weight="bold", bbox=disc)
    table[["가로", "세로"]] = np.tile(points, (len(partitions), 1))
    return Plot(figure, table)


def silhouette_by_k(ks: ArrayLike, means: ArrayLike, chosen: int) -> Plot:
    """The mean silhouette for each k, with a ring on the `chosen` one."""
    ks, means = np.asarray(ks), np.asarray(means)
    figure = new_figure(2.0)
    axes = panel(figure, 0.52, 0.42, WIDTH - 0.64, 1.5)
    axes.set(xlim=(ks.min() - 0.5, ks.max() + 0.5), ylim=(min(0, means.min() * 1.2), means.max() * 1.25))
    axes.set(xlabel="무리 수 k", ylabel="평균 실루엣")
    axes.set_xticks(ks, [format_number(k) for k in ks])
    number_ticks(axes.yaxis, 4)
    rule_grid(axes)
    axes.plot(ks, means, color=ACCENT)
    Mark(ACCENT, "circle").draw(axes, ks, means, 6)
    for k, mean in zip(ks, means, strict=True):
        value_above(axes, k, mean, format_number(mean, 3))
        if k == chosen:
            RING.draw(axes, [k], [mean], 11)
            axes.annotate("이 책의 k", (k, mean), (0, -17), textcoords="offset points", ha="center", weight="bold")
    return Plot(figure, pd.DataFrame({"무리 수": ks, "평균 실루엣": means}))


def _silhouette_row(
    figure: Figure, page: Axes, partitions: Partitions, names: Mapping[int, Sequence[str]], height: float, title: float
) -> pd.DataFrame:
    """Draw the panels at the foot of the figure, with their titles at the height `title`."""
    lowest = min(-0.1, *(np.asarray(values).min() - 0.02 for values, _ in partitions.values()))
    row = panels(figure, len(partitions), _LEFT, 0.42, height, _GAP)
    tables = []
    for axes, (k, (values, labels)) in zip(row, partitions.items(), strict=True):
        titles = names.get(k, list(_LETTERS[:k]))
        axes.set(xlim=(lowest, 1), ylim=(height, 0), yticks=[])  # y counts inches from the top
        hide_spines(axes, ["left"])
        number_ticks(axes.xaxis, 4)
        _draw_bars(axes, values, labels, titles, cluster_mark if k in names else neutral_mark)
        left, right = inches(axes, lowest, 0)[0], inches(axes, 1, 0)[0]
        write(page, left, title, f"k = {format_number(k)}", size=LARGE, weight="bold")
        write(page, right, title, f"평균 {format_number(np.mean(np.asarray(values)), 3)}", ha="right", weight="bold")
        tables.append(pd.DataFrame({"무리 수": k, "무리": named_labels(labels, titles), "실루엣": np.asarray(values)}))
    note = "실루엣 s(i) · 오른쪽 수는 무리별 평균, 점선은 전체 평균"
    page.text(WIDTH / 2, EDGE, note, ha="center", va="bottom", size=SMALL, color=MUTED)
    return pd.concat(tables, ignore_index=True)


def _draw_bars(
    axes: Axes, values: ArrayLike, labels: ArrayLike, titles: Sequence[str], mark: Callable[[int], Mark]
) -> None:
    values = np.asarray(values)
    thickness = (axes.get_ylim()[0] - 0.04 - _HEADING * len(titles)) / len(values)
    spans = []
    top = _HEADING
    for cluster, title in enumerate(titles):
        bars = np.sort(values[np.asarray(labels) == cluster])[::-1]
        edges = top + thickness * np.arange(len(bars) + 1)
        outline = np.concatenate([[0], np.repeat(bars, 2), [0]]), np.repeat(edges, 2)
        axes.fill(*outline, color=mark(cluster).colour, linewidth=0, snap=False)
        write(axes, 0, top - 0.08, title, size=SMALL)
        write(axes, 1, top - 0.08, format_number(bars.mean(), 2), ha="right", size=SMALL)
        spans.append((top, edges[-1]))
        top = edges[-1] + _HEADING
    starts, ends = np.transpose(spans)
    axes.vlines(np.zeros(len(spans)), starts, ends, color=GREY, linewidth=0.6)
    mean = np.full(len(spans), values.mean())
    axes.vlines(mean, starts, ends, color=PAPER, linewidth=0.9)  # shows between the dashes on a dark cluster
    axes.vlines(mean, starts, ends, color=INK, linewidth=0.9, linestyles=DASHED)
