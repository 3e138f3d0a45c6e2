"""Where the stations lie that change cluster from one half sample to the next."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from book.plots.canvas import (
    equal_scale,
    inches,
    log_ticks,
    new_figure,
    number_ticks,
    padded,
    panel,
    rule_grid,
    sheet,
    write,
)
from book.plots.lettering import Labeller, spread, widest
from book.plots.marks import (
    DASHED,
    RING,
    boxes,
    caption,
    cluster_entries,
    cluster_mark,
    ink_on,
    key,
    scatter_clusters,
)
from book.plots.tables import station_table
from book.plots.theme import INK, MUTED, SMALL, WASH, WIDTH, Plot
from lessonbook.ledger.formats import format_number

_WOBBLE = "흔들림"
_LEFT, _RIGHT = 0.6, WIDTH - 0.38  # the threshold's value stands in the right margin


def component_map(
    points: ArrayLike,
    labels: ArrayLike,
    names: Sequence[str],
    stations: Sequence[str],
    explained: ArrayLike,
    wobble: ArrayLike | None = None,
    threshold: float | None = None,
    named: Sequence[str] = (),
) -> Plot:
    """Stations on two principal components, which hold the shares `explained` of the variance.

    With `wobble`, those at or above the `threshold` get a ring. The stations in `named` are labelled.
    """
    points = np.asarray(points)
    x, y = points.T
    titles = ("첫 주성분", "둘째 주성분")
    table = station_table(stations, labels, names, dict(zip(titles, (x, y), strict=True)))
    figure = new_figure(2.9 if wobble is None else 3.12)
    axes = panel(figure, 0.24, 0.24, WIDTH - 0.3, 2.6)
    axes.set(xticks=[], yticks=[])
    for axis, title, share in zip((axes.xaxis, axes.yaxis), titles, np.asarray(explained), strict=True):
        axis.set_label_text(f"{title}(흩어짐의 {format_number(share, percent=True)})")
    equal_scale(axes, points)
    scatter_clusters(axes, x, y, labels, 5)
    if wobble is not None and threshold is not None:
        table[_WOBBLE] = np.asarray(wobble)
        shaky = np.asarray(wobble) >= threshold
        RING.draw(axes, x[shaky], y[shaky], 8.5)
        key(sheet(figure), 0.24, 3.0, [(RING, f"{_WOBBLE} {format_number(threshold, percent=True)} 이상인 역")])
    labeller = Labeller(axes, points)
    _name_stations(labeller, x, y, stations, named)
    for cluster, name in enumerate(names):
        across, up = np.median(points[np.asarray(labels) == cluster], axis=0)
        colour = cluster_mark(cluster).colour
        chip = {"boxstyle": "round,pad=0.28", "facecolor": colour, "linewidth": 0}
        labeller.put(across, up, name, leader=False, weight="bold", color=ink_on(colour), bbox=chip, zorder=4)
    return Plot(figure, table)


def band(
    direction: ArrayLike,
    labels: ArrayLike,
    names: Sequence[str],
    stations: Sequence[str],
    wobble: ArrayLike,
    cuts: ArrayLike,
    reach: int,
    threshold: float,
    named: Sequence[str] = (),
) -> Plot:
    """Stations in a line by commute direction, above their wobble. Ranks within `reach` of the `cuts` are shaded."""
    ranks = np.argsort(direction, kind="stable").argsort()
    cuts, wobble = np.asarray(cuts), np.asarray(wobble)
    figure = new_figure(3.0)
    page = sheet(figure)
    upper, lower = (panel(figure, _LEFT, bottom, _RIGHT - _LEFT, tall) for bottom, tall in ((1.75, 0.95), (0.42, 1.2)))
    limits = (-2, len(ranks) + 1)
    upper.set(xlim=limits, ylim=padded(direction, 0.08), xticks=[], ylabel="출근 방향")
    upper.spines["bottom"].set_visible(False)
    number_ticks(upper.yaxis, 4)
    rule_grid(upper)
    scatter_clusters(upper, ranks, direction, labels, 3.8)
    lower.set_xlim(limits)
    lower.set_xticks([0, *cuts], [format_number(rank) for rank in (0, *cuts)])
    line = _wobble_axis(lower, page, wobble, threshold)
    colours = [cluster_mark(label).colour for label in np.asarray(labels)[wobble > 0]]
    boxes(lower, ranks[wobble > 0] - 0.45, 0, 0.9, wobble[wobble > 0], facecolors=colours, zorder=3, snap=False)

    backdrop = sheet(figure, behind=True)
    for cut in cuts:
        start, middle, end = (inches(lower, np.clip(cut + step, *limits), 0)[0] for step in (-reach, 0, reach))
        boxes(backdrop, start, 0.42, end - start, 2.28, facecolors=WASH, alpha=0.75)
        backdrop.plot([middle, middle], [0.42, 2.7], color=INK, linewidth=0.6)
    widths = [widest([name]) + 0.25 for name in names]
    wanted = [inches(lower, np.median(ranks[np.asarray(labels) == i]), 0)[0] for i in range(len(names))]
    for cluster, centre in enumerate(spread(wanted, widths, _LEFT, WIDTH)):
        caption(page, centre - widths[cluster] / 2 + 0.05, 2.85, cluster_mark(cluster), names[cluster])
    bars = np.column_stack([np.repeat(ranks, 12), np.outer(wobble, np.linspace(0, 1, 12)).ravel()])
    _name_stations(Labeller(lower, bars, line), ranks, wobble, stations, named)
    lower.set_xlabel(f"출근 방향으로 줄 세운 순위 · 세로선은 칼자리, 회색 띠는 그 앞뒤 {format_number(reach)}칸")

    near = (np.abs(ranks[:, None] - cuts) <= reach).any(axis=1)
    columns = {"순위": ranks, "출근 방향": direction, _WOBBLE: wobble, "칼자리 근처": near}
    return Plot(figure, station_table(stations, labels, names, columns).sort_values("순위", ignore_index=True))


def margin_against_wobble(
    margin: ArrayLike,
    wobble: ArrayLike,
    labels: ArrayLike,
    names: Sequence[str],
    stations: Sequence[str],
    threshold: float,
    named: Sequence[str] = (),
) -> Plot:
    """Each station's wobble against how much farther its second-nearest centre is than its nearest."""
    figure, axes = _scatter_panel("여유(둘째로 가까운 중심이 가장 가까운 중심보다 더 먼 비율)")
    axes.set_xlim(padded(np.append(margin, 0), 0.02))
    number_ticks(axes.xaxis, 8)
    _scatter_wobble(figure, axes, margin, wobble, labels, names, stations, threshold, named)
    return Plot(figure, station_table(stations, labels, names, {"여유": margin, _WOBBLE: wobble}))


def size_against_wobble(
    passengers: ArrayLike,
    wobble: ArrayLike,
    labels: ArrayLike,
    names: Sequence[str],
    stations: Sequence[str],
    threshold: float,
    named: Sequence[str] = (),
) -> Plot:
    """Each station's wobble against its weekday passengers, on a logarithmic axis."""
    figure, axes = _scatter_panel("평일 하루 이용객(명, 로그 눈금)")
    axes.set(xscale="log", xlim=np.exp(padded(np.log(np.asarray(passengers)))))
    log_ticks(axes.xaxis)
    _scatter_wobble(figure, axes, passengers, wobble, labels, names, stations, threshold, named)
    return Plot(figure, station_table(stations, labels, names, {"평일 이용객": passengers, _WOBBLE: wobble}))


def _scatter_panel(title: str) -> tuple[Figure, Axes]:
    figure = new_figure(2.4)
    axes = panel(figure, _LEFT, 0.42, _RIGHT - _LEFT, 1.7)
    axes.set_xlabel(title)
    return figure, axes


def _scatter_wobble(
    figure: Figure,
    axes: Axes,
    x: ArrayLike,
    wobble: ArrayLike,
    labels: ArrayLike,
    names: Sequence[str],
    stations: Sequence[str],
    threshold: float,
    named: Sequence[str],
) -> None:
    page = sheet(figure)
    line = _wobble_axis(axes, page, wobble, threshold, below=0.04)
    scatter_clusters(axes, x, wobble, labels)
    key(page, _LEFT, 2.28, cluster_entries(names))
    _name_stations(Labeller(axes, np.column_stack([x, wobble]), line), x, wobble, stations, named)


def _wobble_axis(axes: Axes, page: Axes, wobble: ArrayLike, threshold: float, below: float = 0) -> ArrayLike:
    """Set up the vertical axis and draw the threshold. Returns points on that line, for labels to avoid."""
    top = max(np.asarray(wobble).max(), threshold) * 1.25
    axes.set(ylim=(-below * top, top), ylabel=_WOBBLE)
    number_ticks(axes.yaxis, 5, percent=True)
    rule_grid(axes)
    axes.axhline(threshold, color=MUTED, linewidth=0.8, linestyle=DASHED)
    height = inches(axes, axes.get_xlim()[1], threshold)[1]
    write(page, _RIGHT + 0.04, height + 0.07, "기준", size=SMALL, color=MUTED)
    write(page, _RIGHT + 0.04, height - 0.07, format_number(threshold, percent=True), size=SMALL, color=MUTED)
    shares = np.linspace(0, 1, 60)
    across = axes.transData.inverted().transform(axes.transAxes.transform(np.column_stack([shares, shares])))[:, 0]
    return np.column_stack([across, np.full(len(across), threshold)])


def _name_stations(
    labeller: Labeller, x: ArrayLike, y: ArrayLike, stations: Sequence[str], named: Sequence[str]
) -> None:
    for station in named:
        index = list(stations).index(station)
        labeller.put(np.asarray(x)[index], np.asarray(y)[index], station, zorder=4)
