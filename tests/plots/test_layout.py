"""Every figure, drawn from two months' real data, is clean and legible."""

import io
import itertools
import re
import warnings

import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.text import Text

from book import plots
from book.plots.canvas import new_figure
from book.plots.theme import SMALL, WIDTH
from plots.gallery import FOLDERS, arguments

ODD = "*A* <b> #x $y @z =1 $w"


def svg(figure):
    """Saving fails on any warning, which a missing glyph is."""
    buffer = io.BytesIO()
    with warnings.catch_warnings(action="error"):
        figure.savefig(buffer, format="svg", metadata={"Date": None})
    return buffer.getvalue()


def text_boxes(figure):
    FigureCanvasAgg(figure).draw()
    texts = [text for axes in figure.axes for text in axes.texts]
    for axes in figure.axes:
        if axes.axison:
            texts += [axes.xaxis.label, axes.yaxis.label, *axes.get_xticklabels(), *axes.get_yticklabels()]
    return [(text, Text.get_window_extent(text)) for text in texts if text.get_text()]  # without leader lines


def faults(figure):
    boxes = [(text, box.padded(-1)) for text, box in text_boxes(figure)]
    found = [f"too small: {text.get_text()}" for text, _ in boxes if text.get_size() < SMALL]
    found += [f"cut off: {text.get_text()}" for text, box in boxes if figure.bbox.count_contains(box.corners()) < 4]
    pairs = itertools.combinations(boxes, 2)
    return found + [f"overlap: {a.get_text()}, {b.get_text()}" for (a, one), (b, two) in pairs if one.overlaps(two)]


@pytest.mark.parametrize("month", FOLDERS)
@pytest.mark.parametrize("name", plots.FIGURES)
def test_figure_is_clean(name, month):
    given = arguments(month)[name]
    with warnings.catch_warnings(action="error"):
        figure, table = getattr(plots, name)(*given)
    assert len(svg(figure)) < 250_000
    assert faults(figure) == []
    assert figure.get_figwidth() == WIDTH
    assert len(table) > 0
    assert not table.isna().any(axis=None)
    assert not any(re.search(r"(^|\s)-\d", text.get_text()) for text, _ in text_boxes(figure)), "hyphen for a minus"


def test_the_checks_can_fail():
    figure = new_figure(1)
    axes = figure.add_axes((0, 0, 1, 1))
    axes.set_axis_off()
    for x, text, size in ((0.2, "가", 9), (0.2, "나", 9), (0.995, "다", 9), (0.5, "라", 6)):
        axes.text(x, 0.5, text, size=size)
    assert faults(figure) == ["too small: 라", "cut off: 다", "overlap: 가, 나"]
    axes.text(0.7, 0.5, "\N{METRO}")
    with pytest.raises(UserWarning, match="missing"):
        svg(figure)


@pytest.mark.parametrize("name", ["band", "pair_board", "weekend_ratios"])
def test_same_data_same_bytes(name):
    first, second = (svg(getattr(plots, name)(*arguments("november")[name]).figure) for _ in range(2))
    assert first == second


def figures_naming(odd):
    given = arguments("november")
    board, alight = (frame.rename(index={frame.index[0]: odd}) for frame in given["station_profiles"])
    distances, labels, names, stations, _ = given["station_distances"]
    stations = [odd, *stations[1:]]
    margin, wobble, *_ = given["margin_against_wobble"]
    return [
        plots.station_profiles(board, alight),
        plots.station_distances(distances, labels, names, stations, odd),
        plots.margin_against_wobble(margin, wobble, labels, names, stations, 0.2, [odd]),
        plots.lift_dumbbells([(odd, odd)], [3], [2], ("앞", "뒤")),
    ]


def test_markup_in_a_name_stays_text():
    for figure, _ in figures_naming(ODD):
        svg(figure)
        holders = [text for text, _ in text_boxes(figure) if ODD in text.get_text()]
        assert holders
        assert not any(text.get_parse_math() for text in holders)


def test_a_very_long_name_is_shortened():
    for figure, _ in figures_naming("동대문역사문화공원" * 12):
        assert any(text.get_text().endswith("…") for text, _ in text_boxes(figure))
        assert faults(figure) == []


@pytest.mark.parametrize(
    ("name", "given"),
    [
        ("chance_scale", (1.0, 0.6, 1.0)),
        ("chance_scale", (0.59, 0.6, -0.025)),
        ("pair_counts", (10, 0, 0, 35, ("갑", "을"))),
        ("rand_against_ari", (["갑"], [0.5], [-0.02])),
        ("inflation", (range(4, 40), [0.7] * 36, [0] * 36)),
        ("lift_dumbbells", ([("갑", "을"), ("병", "정")], [9, 4], [float("nan"), 0], ("앞", "뒤"))),
        ("sizes_across_seeds", (range(30), [(90 + i, 70 - i) for i in range(30)], ("갑", "을"), 29)),
        (
            "seasonal_share",
            ([f"{2010 + i // 12}-{i % 12 + 1:02}" for i in range(25)], [9] * 25, [1] * 25, "2010-02", ("앞", "뒤")),
        ),
    ],
)
def test_extreme_results_still_fit(name, given):
    figure, _ = getattr(plots, name)(*given)
    svg(figure)
    assert faults(figure) == []


def test_a_day_with_one_bin_fewer():
    board, alight, *clusters = arguments("november")["cluster_profiles"]
    figure, table = plots.cluster_profiles(board.iloc[:, :-1], alight.iloc[:, :-1], *clusters)
    assert faults(figure) == []
    assert table["시간대"].nunique() == board.shape[1] - 1
