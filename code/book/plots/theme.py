"""The one look of every figure: palette, type and what a figure function returns."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import matplotlib

from lessonbook.plot_style import apply_plot_style

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from pandas import DataFrame

INK = "#1f2933"
ACCENT = "#1d5c7a"
MUTED = "#56626e"  # secondary text
GREY = "#9aa5b1"  # axes, and marks that stay in the background
WASH = "#e4e9ed"  # grid lines and shaded regions
PAPER = "#ffffff"
TINT = "#a9cad9"  # the accent's light partner
CONTRAST = "#b5472f"  # for the one thing to hold against the accent

# In the clusters' order. The first four have a lightness of about 38, 77, 57 and 16, so a photocopy keeps them apart.
# The other two lie halfway between those, and lean more on their shapes.
CLUSTER_COLOURS = ("#2b5d8a", "#e9b44c", "#d4674a", "#1f2933", "#2a7f6f", "#b39bcb")
CLUSTER_SHAPES = ("circle", "square", "triangle", "diamond", "wedge", "cross")
# Pairs of stations: together in both partitions, in the first only, in the second only, apart in both.
PAIR_COLOURS = (ACCENT, "#d4674a", "#e9b44c", WASH)

WIDTH = 6.3  # inches: the text block of an A4 page, so figures are printed unscaled
SMALL, NORMAL, LARGE = 8.5, 9.0, 10.0  # points


class Plot(NamedTuple):
    """A figure, and the table of what it plots."""

    figure: Figure
    table: DataFrame


def apply_theme() -> None:
    """Make the book's look matplotlib's default. Safe to call again."""
    apply_plot_style()
    matplotlib.rcParams.update(
        {
            "font.size": NORMAL,
            "text.color": INK,
            "figure.facecolor": PAPER,
            "axes.facecolor": "none",
            "axes.edgecolor": GREY,
            "axes.linewidth": 0.7,
            "axes.unicode_minus": True,
            "axes.labelcolor": MUTED,
            "axes.labelsize": SMALL,
            "axes.labelpad": 3,
            "axes.titlesize": LARGE,
            "axes.titleweight": "bold",
            "axes.titlelocation": "left",
            "axes.titley": 1.0,  # a fixed place spares a costly search for one
            "grid.color": WASH,
            "grid.linewidth": 0.6,
            "lines.linewidth": 1.6,
            "xtick.color": GREY,
            "xtick.labelcolor": MUTED,
            "xtick.labelsize": SMALL,
            "xtick.major.size": 2.5,
            "xtick.major.pad": 2.5,
            "ytick.color": GREY,
            "ytick.labelcolor": MUTED,
            "ytick.labelsize": SMALL,
            "ytick.major.size": 2.5,
            "ytick.major.pad": 2.5,
        }
    )
