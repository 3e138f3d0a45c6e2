import subprocess
import sys
from pathlib import Path

import matplotlib
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.colors import to_rgb
from matplotlib.font_manager import fontManager

import lessonbook
from book import plots
from book.plots import theme
from book.plots.lettering import spread


def lightness(colour):
    """CIE L*, from 0 to 100: what a black-and-white copier keeps."""
    rgb = np.array(to_rgb(colour))
    linear = np.where(rgb > 0.04045, ((rgb + 0.055) / 1.055) ** 2.4, rgb / 12.92)
    return 116 * np.dot(linear, (0.2126, 0.7152, 0.0722)) ** (1 / 3) - 16


@pytest.mark.parametrize("colours", [(*theme.CLUSTER_COLOURS[:4], theme.PAPER), theme.PAIR_COLOURS])
def test_colours_differ_in_greyscale(colours):
    assert np.diff(sorted(map(lightness, colours))).min() > 15


def test_further_clusters_have_greys_of_their_own():
    assert np.diff(sorted(map(lightness, theme.CLUSTER_COLOURS))).min() > 7


def test_each_cluster_has_its_own_shape():
    assert len(set(theme.CLUSTER_SHAPES)) == len(theme.CLUSTER_COLOURS)


def test_applying_the_theme_again_restores_it_and_adds_no_font_twice():
    theme.apply_theme()
    known = len(fontManager.ttflist)
    matplotlib.rcParams["text.parse_math"] = True
    theme.apply_theme()
    assert not matplotlib.rcParams["text.parse_math"]
    assert len(fontManager.ttflist) == known


def test_the_theme_loads_no_heavy_library():
    script = "import sys; from book.plots.theme import apply_theme; apply_theme(); print(*sys.modules)"
    code = Path(lessonbook.__file__).parents[1]
    loaded = subprocess.run([sys.executable, "-c", script], cwd=code, capture_output=True, check=True).stdout.split()
    assert b"matplotlib" in loaded
    assert not {b"pandas", b"scipy", b"sklearn", b"matplotlib.pyplot"} & set(loaded)


def test_a_mistyped_figure_lists_the_real_ones():
    with pytest.raises(AttributeError, match=r"no figure 'waffle'.*waffles"):
        _ = plots.waffle


@settings(derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.floats(-5, 15), st.floats(0.1, 1)), min_size=1, max_size=10))
def test_spread_labels_keep_order_and_bounds_and_never_touch(labels):
    wanted, sizes = np.transpose(labels)
    centres = spread(wanted, sizes, 0, 10)
    edges = np.column_stack([centres - sizes / 2, centres + sizes / 2])[np.argsort(wanted, kind="stable")]
    assert np.diff([0, *edges.ravel(), 10]).min() > -1e-9
