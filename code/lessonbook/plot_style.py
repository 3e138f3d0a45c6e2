"""What every figure starts from. `plot-style:` in `_quarto.yml` names a function that goes on from here."""

from functools import cache

import matplotlib as mpl
from cycler import cycler
from matplotlib.font_manager import fontManager

from lessonbook import fonts


@cache
def _register_fonts() -> None:
    fontManager.addfont(fonts.REGULAR)
    fontManager.addfont(fonts.BOLD)


def apply_plot_style() -> None:
    _register_fonts()
    mpl.rcParams.update(
        {
            "font.family": fonts.FAMILY,
            "font.size": 9.0,
            "text.parse_math": False,  # a name with dollar signs is no formula
            "text.hinting": "no_hinting",  # the same text widths in PNG, SVG and PDF
            "figure.figsize": (6.3, 2.6),  # inches: as wide as the text of an A4 page
            "axes.spines.top": False,
            "axes.spines.right": False,
            "axes.axisbelow": True,
            "axes.prop_cycle": cycler(color=["#1d5c7a", "#b5472f", "#9aa5b1", "#1f2933"]),
            "legend.frameon": False,
            "svg.fonttype": "path",  # the reader needs no font
            "svg.hashsalt": "lessonbook",  # the same figure gives the same bytes
        }
    )
