"""A matplotlib figure as SVG, and what it plots as CSV."""

import base64
import csv
import io
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.text import Text
from matplotlib.transforms import Bbox

if TYPE_CHECKING:
    import pandas as pd


_SLACK = 0.01  # inches
_TEX = re.compile(r"\$[^$]*(?:\\[A-Za-z]|[_^][\w{])[^$]*\$")


def _set_formulas(figure: Figure) -> None:
    """Dollar signs are text, as in a name, unless TeX stands between them. The ticks of a log axis are TeX too."""
    for axes in figure.axes:
        for axis in (axis for axis in (axes.xaxis, axes.yaxis) if axis.get_scale() != "linear"):
            axis.get_ticklabels(which="both")  # makes them
    for text in figure.findobj(Text):
        if _TEX.search(text.get_text()):
            text.set_parse_math(True)


def _saved(figure: Figure, **options: Any) -> str:
    text = io.StringIO()
    figure.savefig(text, format="svg", metadata={"Date": None, "Creator": None}, **options)
    return text.getvalue()


def as_svg(figure: Figure) -> str:
    """A label that reaches past the figure's edge makes the picture larger, and is not cut off."""
    _set_formulas(figure)
    svg, frame = _saved(figure), figure.bbox_inches
    drawn = figure.get_tightbbox()
    if not all(frame.padded(_SLACK).contains(*corner) for corner in drawn.corners()):
        return _saved(figure, bbox_inches=Bbox.union([frame, drawn.padded(3 * _SLACK)]))
    return svg


def as_png(figure: Figure) -> str:
    """In base 64, as a notebook holds it."""
    _set_formulas(figure)
    picture = io.BytesIO()
    figure.savefig(picture, format="png", dpi=120, bbox_inches="tight")
    return base64.b64encode(picture.getvalue()).decode("ascii")


def _plotted(figure: Figure) -> Iterator[list[object]]:
    yield ["panel", "series", "x", "y"]
    for panel, axes in enumerate(figure.axes, 1):
        series = [line.get_xydata() for line in axes.lines] + [dots.get_offsets() for dots in axes.collections]
        for bars in (container for container in axes.containers if hasattr(container, "orientation")):
            boxes = [bar.get_bbox() for bar in bars if isinstance(bar, Rectangle)]
            upright = bars.orientation == "vertical"
            series.append(
                [(box.intervalx.mean(), box.y1) if upright else (box.x1, box.intervaly.mean()) for box in boxes]
            )
        for index, points in enumerate(series, 1):
            yield from ([panel, index, *point] for point in np.asarray(points).tolist())


def _cell(cell: object) -> object:
    # A leading apostrophe keeps a spreadsheet from running text as a formula.
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(("=", "+", "-", "@")) else cell


def as_csv(figure: Figure, table: pd.DataFrame | None) -> str:
    """`table`, or without one the points of the figure's lines, dots and bars."""
    if table is None:
        rows = list(_plotted(figure))
    else:
        unlabelled = table.index.name is None and table.index.dtype.kind == "i"
        flat = table if unlabelled else table.reset_index()
        rows = [list(flat.columns), *map(list, flat.itertuples(index=False))]
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(_cell, row) for row in rows)
    return "\ufeff" + text.getvalue()
