"""Measuring, shortening and placing text, so that no position depends on one month's data."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path
from numpy.typing import ArrayLike, NDArray

from book.plots.canvas import POINTS
from book.plots.theme import MUTED, NORMAL, SMALL
from lessonbook import fonts

_GAPS = (8, 13, 19, 26, 34, 44, 56, 72, 92)  # points between a label and what it names
_ANGLES = np.radians(90 - np.arange(0, 360, 22.5))  # above comes first, and so wins a tie


@lru_cache(maxsize=1024)
def text_width(text: str, size: float = NORMAL, bold: bool = False) -> float:
    """In points."""
    font = FontProperties(fname=fonts.BOLD if bold else fonts.REGULAR, size=size)
    return float(text_to_path.get_text_width_height_descent(text, font, ismath=False)[0])


def widest(texts: Sequence[str], size: float = NORMAL) -> float:
    """In inches."""
    return max(text_width(text, size) for text in texts) / POINTS


def shorten(text: str, room: float, size: float = NORMAL, bold: bool = False) -> str:
    """The text, cut with an ellipsis if it is wider than `room` inches. The figure's table keeps it whole."""
    shown, kept = text, min(len(text), int(room * POINTS / size * 4))  # no letter is under a quarter em
    while kept > 0 and text_width(shown, size, bold) > room * POINTS:
        kept -= 1
        shown = text[:kept].rstrip() + "…"
    return shown


def spread(wanted: ArrayLike, sizes: ArrayLike, low: float, high: float) -> NDArray[np.float64]:
    """Centres near the wanted ones, for things of these sizes to stand in a line between two bounds without overlap."""
    centres = np.array(wanted, dtype=float)
    halves = np.broadcast_to(sizes, centres.shape) / 2
    order = np.argsort(centres, kind="stable")
    for i in order:
        centres[i] = max(centres[i], low + halves[i])
        low = centres[i] + halves[i]
    for i in order[::-1]:
        centres[i] = min(centres[i], high - halves[i])
        high = centres[i] - halves[i]
    return centres


def along(x: ArrayLike, y: ArrayLike, steps: int = 160) -> NDArray[np.float64]:
    """Points all along a line, for labels to keep off it."""
    corners = np.arange(np.size(x))
    at = np.linspace(0, corners[-1], steps)
    return np.column_stack([np.interp(at, corners, np.asarray(values, dtype=float)) for values in (x, y)])


def _within(places: NDArray[np.float64], things: NDArray[np.float64], reach: NDArray[np.float64]) -> NDArray[np.bool_]:
    """For each place and each thing, whether they are closer than `reach` both across and up."""
    across, up = (np.abs(places[..., i, None] - things[:, i]) < reach[..., i] for i in (0, 1))
    return np.asarray(across & up)


class Labeller:
    """Puts each label in the nearest clear spot of a panel whose limits are final."""

    def __init__(self, axes: Axes, *obstacles: ArrayLike) -> None:
        self._axes = axes
        self._scale = POINTS / axes.figure.dpi
        # One obstacle for each square of two points is as good as many, and much quicker.
        self._obstacles = np.unique((np.vstack([self._in_points(each) for each in obstacles]) / 2).round(), axis=0) * 2
        self._taken = np.empty((0, 4))  # centre and half size of the labels so far

    def _in_points(self, data: ArrayLike) -> NDArray[np.float64]:
        return np.asarray(self._axes.transData.transform(np.reshape(data, (-1, 2))) * self._scale)

    def put(self, x: float, y: float, text: str, *, leader: bool = True, **style: Any) -> None:
        size, bold = style.setdefault("size", SMALL), style.get("weight") == "bold"
        text = shorten(text, 1.4, size, bold)
        half = np.array([text_width(text, size, bold), size]) / 2 + (3 if "bbox" in style else 1)
        anchor = self._in_points((x, y))[0]

        directions = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
        to_edge = (half / np.maximum(np.abs(directions), 1e-9)).min(axis=1, keepdims=True)
        offsets = np.vstack([directions * (to_edge + gap) for gap in _GAPS])
        gaps = np.repeat(_GAPS, len(directions))
        centres = anchor + offsets

        low, high = self._axes.bbox.get_points() * self._scale
        outside = ((centres - half < low) | (centres + half > high)).any(axis=1)
        leaders = np.linspace(anchor, centres, 16, axis=1)
        taken = self._taken[:, :2], self._taken[:, 2:]
        covered = _within(centres, self._obstacles, half + 3.5).sum(axis=1)
        clashes = _within(centres, taken[0], taken[1] + half + 1).sum(axis=1)
        crossings = _within(leaders, taken[0], taken[1] + 1).any(axis=(1, 2)) * leader
        grazed = _within(leaders[:, 3::3], self._obstacles, np.full(2, 2.0)).any(axis=2).sum(axis=1) * leader
        best = np.argmin(outside * 1e6 + clashes * 1e4 + crossings * 120 + covered * 30 + grazed * gaps / 3 + gaps)

        line = None
        if leader:
            line = {"arrowstyle": "-", "color": MUTED, "linewidth": 0.5, "shrinkA": 0, "shrinkB": 2}
            self._obstacles = np.vstack([self._obstacles, leaders[best]])
            style["bbox"] = {"pad": 0.5, "facecolor": "none", "linewidth": 0}  # where the leader stops
        self._taken = np.vstack([self._taken, [*centres[best], *half]])
        self._axes.annotate(
            text, (x, y), offsets[best], textcoords="offset points", ha="center", va="center", arrowprops=line, **style
        )
