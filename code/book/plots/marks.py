"""What stands for a cluster, and the other marks that figures share."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_hex, to_rgb
from numpy.typing import ArrayLike

from book.plots.canvas import POINTS, write
from book.plots.lettering import text_width
from book.plots.theme import CLUSTER_COLOURS, CLUSTER_SHAPES, INK, MUTED, PAPER, SMALL

DASHED = (0, (3, 2))

# Each shape's marker, and the factor that makes the shapes look equally large.
_MARKERS = {"circle": ("o", 1.0), "square": ("s", 0.9), "triangle": ("^", 1.08), "diamond": ("D", 0.8)}
_MARKERS |= {"wedge": ("v", 1.08), "cross": ("P", 1.15)}
_NEUTRAL_COLOURS = (MUTED, "#9cc2d4", "#9a86a3", "#b5c29b")


class Mark(NamedTuple):
    colour: str
    shape: str = "square"
    hollow: bool = False

    def draw(self, axes: Axes, x: ArrayLike, y: ArrayLike, size: float = 4.6) -> None:
        marker, factor = _MARKERS[self.shape]
        pale = _is_pale(self.colour)  # a copier drops a pale fill, so it gets a darker rim
        rim = to_hex(tuple(0.62 * np.array(to_rgb(self.colour)))) if pale else PAPER
        axes.plot(
            x,
            y,
            linestyle="none",
            marker=marker,
            markersize=size * factor - 0.5 * pale,
            markerfacecolor="none" if self.hollow else self.colour,
            markeredgecolor=self.colour if self.hollow else rim,
            markeredgewidth=0.9 if self.hollow else 0.35 * (size >= 4),  # a rim would swamp a tiny mark
            clip_on=False,
            zorder=3,
        )


RING = Mark(INK, "circle", hollow=True)
FRAME = Mark(INK, "square", hollow=True)


def cluster_mark(index: int) -> Mark:
    """The book's colour and shape for a named cluster; any beyond the palette are neutral."""
    if index < len(CLUSTER_COLOURS):
        return Mark(CLUSTER_COLOURS[index], CLUSTER_SHAPES[index])
    return neutral_mark(index)


def neutral_mark(index: int) -> Mark:
    """For clusters that are not the book's named ones, and must not be taken for them."""
    return Mark(_NEUTRAL_COLOURS[index % len(_NEUTRAL_COLOURS)], CLUSTER_SHAPES[index % len(_NEUTRAL_COLOURS)])


def ink_on(colour: str) -> str:
    """The text colour that reads best on a fill."""
    return INK if _is_pale(colour) else PAPER


def _is_pale(colour: str) -> bool:
    return bool(np.dot(to_rgb(colour), (0.3, 0.59, 0.11)) > 0.55)


def scatter_clusters(axes: Axes, x: ArrayLike, y: ArrayLike, labels: ArrayLike, size: float = 4.6) -> None:
    for cluster in np.unique(labels):
        members = np.asarray(labels) == cluster
        cluster_mark(cluster).draw(axes, np.asarray(x)[members], np.asarray(y)[members], size)


def dots(axes: Axes, x: ArrayLike, y: ArrayLike, colour: str, size: float) -> None:
    """Very many dots as one path of tiny round strokes: a third of the SVG that markers would take."""
    across, up = np.unique(np.column_stack([x, y]).astype(float), axis=0).T
    gaps = np.full(len(up), np.nan)
    path = np.column_stack([across, across * (1 + 1e-4) + 1e-9, gaps]).ravel(), np.column_stack([up, up, gaps]).ravel()
    (line,) = axes.plot(*path, color=colour, linewidth=size, solid_capstyle="round", snap=False)
    line.get_path().should_simplify = False


def boxes(axes: Axes, left: ArrayLike, bottom: ArrayLike, width: ArrayLike, height: ArrayLike, **style: Any) -> None:
    """Rectangles, as one collection. Arguments are broadcast."""
    x, y, w, h = (np.atleast_1d(side) for side in np.broadcast_arrays(left, bottom, width, height))
    corners = np.array([(x, y), (x + w, y), (x + w, y + h), (x, y + h)]).transpose(2, 0, 1)
    axes.add_collection(PolyCollection(list(corners), **{"linewidths": 0, **style}), autolim=False)


def value_above(axes: Axes, x: float, y: float, text: str) -> None:
    """A point's value, on a scrap of paper that hides the rule behind it."""
    paper = {"facecolor": PAPER, "linewidth": 0, "pad": 0.5}
    axes.annotate(text, (x, y), (0, 9), textcoords="offset points", ha="center", size=SMALL, bbox=paper, zorder=1.8)


def caption(page: Axes, x: float, y: float, mark: Mark, text: str, **style: Any) -> None:
    """A mark followed by its text, on a sheet."""
    mark.draw(page, [x + 0.05], [y], 7)
    write(page, x + 0.15, y, text, **style)


def key(page: Axes, x: float, y: float, entries: Iterable[tuple[Mark, str]]) -> None:
    """Captions in a row, for marks that lie too mixed to be labelled where they are."""
    for mark, text in entries:
        caption(page, x, y, mark, text, size=SMALL)
        x += text_width(text, SMALL) / POINTS + 0.3


def cluster_entries(names: Sequence[str]) -> list[tuple[Mark, str]]:
    return [(cluster_mark(cluster), name) for cluster, name in enumerate(names)]
