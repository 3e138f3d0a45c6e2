"""Figures and panels laid out in inches. Fixed margins draw several times faster than a layout engine."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from book.plots.theme import WIDTH, apply_theme
from lessonbook.ledger.formats import format_number

POINTS = 72  # in an inch
EDGE = 0.04  # inches kept clear at the sides of a figure


def new_figure(height: float) -> Figure:
    apply_theme()
    return Figure(figsize=(WIDTH, height))


def panel(figure: Figure, left: float, bottom: float, width: float, height: float) -> Axes:
    full = figure.get_figheight()
    return figure.add_axes((left / WIDTH, bottom / full, width / WIDTH, height / full))


def panels(figure: Figure, count: int, left: float, bottom: float, height: float, gap: float = 0.16) -> list[Axes]:
    """Equal panels side by side, from `left` to the right margin."""
    width = (WIDTH - 0.12 - left - gap * (count - 1)) / count
    return [panel(figure, left + i * (width + gap), bottom, width, height) for i in range(count)]


def sheet(figure: Figure, *, behind: bool = False) -> Axes:
    """An invisible panel over the whole figure whose coordinates are inches, for diagrams, keys and headings."""
    axes = panel(figure, 0, 0, WIDTH, figure.get_figheight())
    axes.set(xlim=(0, WIDTH), ylim=(0, figure.get_figheight()))
    axes.set_axis_off()
    axes.set_zorder(-1 if behind else 1)
    return axes


def inches(axes: Axes, x: float, y: float) -> tuple[float, float]:
    """Where a panel's data point lies on the sheet. The panel's limits must be final."""
    across, up = axes.transData.transform((x, y)) / axes.figure.dpi
    return float(across), float(up)


def padded(values: ArrayLike, share: float = 0.05) -> tuple[float, float]:
    """Limits that hold all the values with a little room."""
    low, high = float(np.asarray(values).min()), float(np.asarray(values).max())
    room = (high - low or abs(high) or 1) * share
    return low - room, high + room


def equal_scale(axes: Axes, points: ArrayLike) -> None:
    """Show all the points with one scale on both axes, so that distances on the page are true."""
    (left, right), (bottom, top) = (padded(column, 0.07) for column in np.asarray(points).T)
    width, height = axes.bbox.size
    half = max((right - left) / width, (top - bottom) / height) / 2
    axes.set_xlim((left + right) / 2 - half * width, (left + right) / 2 + half * width)
    axes.set_ylim((bottom + top) / 2 - half * height, (bottom + top) / 2 + half * height)


def number_ticks(axis: Axis, most: int = 5, *, percent: bool = False, labelled: bool = True) -> None:
    """Put round numbers, in the book's format, within the axis's limits."""
    low, high = axis.get_view_interval()
    ticks = np.asarray(MaxNLocator(most, steps=[1, 2, 5, 10]).tick_values(low, high))
    step = (ticks[1] - ticks[0]) * (100 if percent else 1)
    digits = max(0, -int(np.floor(np.log10(step) + 1e-9)))
    ticks = ticks[(ticks >= low - 1e-12) & (ticks <= high + 1e-12)]
    axis.set_ticks(ticks, [format_number(tick, digits, percent=percent) if labelled else "" for tick in ticks])


def log_ticks(axis: Axis) -> None:
    """The same for counts on a logarithmic axis, written out in full rather than as powers of ten."""
    low, high = axis.get_view_interval()
    ticks = [m * 10**power for power in range(int(np.log10(high)) + 1) for m in (1, 2, 5)]
    ticks = [tick for tick in ticks if low <= tick <= high]
    ticks = ticks[:: 1 if len(ticks) < 10 else 3]
    axis.set_ticks(ticks, [format_number(tick) for tick in ticks])
    axis.set_ticks([], minor=True)


def rule_grid(axes: Axes) -> None:
    """Faint horizontal rules in place of the left spine."""
    hide_spines(axes, ["left"])
    axes.tick_params(axis="y", length=0)
    axes.grid(axis="y")


def hide_spines(axes: Axes, sides: Iterable[str]) -> None:
    for side in sides:
        axes.spines[side].set_visible(False)


def write(axes: Axes, x: float, y: float, text: str, **style: Any) -> None:
    """Text that is centred on its line, as nearly all of ours is."""
    axes.text(x, y, text, **{"va": "center_baseline", **style})
