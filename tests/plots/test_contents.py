"""What is drawn, and the table that goes with it, are what was given."""

import itertools
from collections import Counter

import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import to_hex
from scipy.cluster.hierarchy import dendrogram

from book import plots
from book.plots.theme import CLUSTER_COLOURS, PAIR_COLOURS
from plots.gallery import NAMES, arguments


def draw(name):
    given = arguments("november")[name]
    return (given, *getattr(plots, name)(*given))


def texts(figure):
    return [text.get_text() for axes in figure.axes for text in axes.texts]


def marks(figure, cluster):
    """The points drawn in a cluster's colour, on the panels that have data coordinates."""
    lines = [line for axes in figure.axes if axes.axison for line in axes.lines]
    return np.vstack([line.get_xydata() for line in lines if line.get_markerfacecolor() == CLUSTER_COLOURS[cluster]])


@pytest.mark.parametrize(
    ("name", "columns"),
    [
        ("weekend_ratios", ["주말 비율"]),
        ("station_distances", ["거리"]),
        ("component_map", ["첫 주성분", "둘째 주성분"]),
        ("band", ["순위", "출근 방향"]),
        ("margin_against_wobble", ["여유", "흔들림"]),
        ("size_against_wobble", ["평일 이용객", "흔들림"]),
    ],
)
def test_each_station_is_drawn_where_the_table_says(name, columns):
    _, figure, table = draw(name)
    for cluster, title in enumerate(NAMES):
        listed = table.loc[table["무리"] == title, columns].to_numpy()
        assert sorted(marks(figure, cluster)[:, : len(columns)].tolist()) == sorted(listed.tolist())


def test_a_and_b_are_means_that_leave_the_station_out():
    figure, table = plots.station_distances([0, 1, 2, 9, 4, 6], [0, 0, 0, 1, 2, 2], "갑을병", list("ABCDEF"), "A")
    assert {"a(i) = 1.500", "b(i) = 5.000", "평균 9.000"} <= set(texts(figure))
    assert list(table["역"]) == list("BCDEF")


def test_profiles_divide_each_direction_by_its_own_total():
    board, alight = (pd.DataFrame([row], index=["갑"], columns=["h00", "h06"]) for row in ([1, 3], [10, 10]))
    figure, table = plots.station_profiles(board, alight)
    assert table["구성비"].tolist() == [0.25, 0.75, 0.5, 0.5]
    drawn = [value for axes in figure.axes for line in axes.lines for value in line.get_ydata()]
    assert drawn == [*table["인원"], *table["구성비"]]


def test_waffles_outline_just_the_stations_that_moved():
    (first, second, *_), figure, table = draw("waffles")
    (page,) = figure.axes
    left, right = (np.empty((len(first), 2)) for _ in range(2))
    for cluster in range(len(NAMES)):
        left[first == cluster] = page.lines[cluster].get_xydata()
        right[second == cluster] = page.lines[len(NAMES) + cluster].get_xydata()
    assert len(np.unique(left, axis=0)) == len(first)
    assert np.allclose(right - left, right[0] - left[0]), "a station has the same place in both grids"
    outlined = [path.vertices[:4].mean(axis=0) for path in page.collections[0].get_paths()]
    assert np.allclose(outlined, right[first != second])
    assert table["무리가 달라짐"].tolist() == (first != second).tolist()


def test_cross_table_marks_the_given_matches_not_the_largest_cells():
    figure, table = plots.cross_table([[9, 5], [8, 0]], "갑을", "병정", [1, 0], ("행", "열"))
    matched = table.loc[table["짝지은 칸"], ["행", "열", "역 수"]]
    assert matched.to_numpy().tolist() == [
        ["갑", "정", 5],
        ["을", "병", 8],
    ]
    assert {"짝지은 칸 13곳", "그 밖의 칸 9곳"} <= set(texts(figure))


def test_pair_board_has_one_cell_for_each_pair():
    (first, others, *_), figure, table = draw("pair_board")
    for image, second, (_, *listed) in zip(figure.axes[0].images, others.values(), table.to_numpy(), strict=True):
        pairs = itertools.combinations(range(len(first)), 2)
        counted = Counter((first[i] == first[j], second[i] == second[j]) for i, j in pairs)
        assert listed == [counted[kind] for kind in itertools.product((True, False), repeat=2)]
        step = len(image.get_array()) // len(first)
        colours, cells = np.unique(image.get_array()[::step, ::step].reshape(-1, 4), axis=0, return_counts=True)
        drawn = {to_hex(colour / 255): count for colour, count in zip(colours, cells, strict=True)}
        assert listed == [drawn.get(colour, 0) for colour in PAIR_COLOURS]


def test_dendrogram_agrees_with_scipy():
    (linkage, *_), figure, table = draw("dendrogram")
    theirs = dendrogram(linkage, p=len(table) + 1, truncate_mode="lastp", no_plot=True)
    assert [text for text in texts(figure) if text.isdigit()] == [leaf.strip("()") for leaf in theirs["ivl"]]
    heights = sorted(segment[1, 1] for segment in figure.axes[1].collections[0].get_segments())
    assert heights == sorted(link[1] for link in theirs["dcoord"]) == table["합친 높이"].tolist()
    cut = figure.axes[1].lines[0].get_ydata()[0]
    assert sum(height > cut for height in heights) == len(NAMES) - 1


def test_silhouette_bars_are_the_values_in_falling_order():
    figure, table = plots.silhouettes({2: ([0.2, -0.3, 0.7, 0.4], [0, 0, 0, 1])})
    assert [bars.get_xy()[1:-2:2, 0].tolist() for bars in figure.axes[1].patches] == [[0.7, 0.2, -0.3], [0.4]]
    assert {"평균 0.250", "0.20", "0.40"} <= set(texts(figure))
    assert table["무리"].tolist() == list("가가가나")


def test_the_generated_example_says_that_it_is_generated():
    assert any("실제 자료가 아님" in text for text in texts(draw("generated_example")[1]))


def test_seeds_are_counted_by_result():
    _, table = plots.sizes_across_seeds([5, 6, 7], [(3, 4), (2, 5), (3, 4)], "갑을", 6)
    assert table.to_numpy().tolist() == [[3, 4, 2, False], [2, 5, 1, True]]


def test_seasonal_bars_are_shares_split_at_the_month_given():
    figure, table = plots.seasonal_share(["2010-12", "2011-01"], [10, 8], [5, 1], "2011-01", ("앞", "뒤"))
    bars = figure.axes[1].collections[0].get_paths()
    assert [bar.vertices[:, 1].max() for bar in bars] == table["비율"].tolist() == [0.5, 0.125]
    assert table["기간"].tolist() == ["앞", "뒤"]
