"""Trees: the record of a hierarchical clustering, and the idea that it shares with evolution."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.collections import LineCollection
from numpy.typing import ArrayLike

from book.plots.canvas import hide_spines, inches, new_figure, number_ticks, panel, sheet, write
from book.plots.lettering import spread, widest
from book.plots.marks import DASHED, Mark, caption, cluster_mark
from book.plots.theme import ACCENT, CONTRAST, GREY, INK, MUTED, SMALL, WIDTH, Plot
from lessonbook.ledger.formats import format_number


def dendrogram(linkage: ArrayLike, labels: ArrayLike, names: Sequence[str], merges: int = 12) -> Plot:
    """The last `merges` rows of a SciPy linkage matrix, cut into the clusters that `labels` gives the stations."""
    linkage, labels = np.asarray(linkage), np.asarray(labels)
    count = len(labels)
    merges = min(max(merges, len(names)), count - 1)
    sizes = np.concatenate([np.ones(count), linkage[:, 3]]).astype(int)
    clusters = list(labels)  # of each node; below the cut, all its stations are in one
    for child in linkage[:, 0]:
        clusters.append(clusters[int(child)])
    cut = linkage[-len(names) : len(linkage) - len(names) + 2, 2].mean()

    leaves: list[int] = []
    lines, colours = [], []

    def climb(node: int) -> tuple[float, float]:
        if node < len(sizes) - merges:
            leaves.append(node)
            return len(leaves) - 1, 0
        *children, height, _ = linkage[node - count]
        (left, left_foot), (right, right_foot) = (climb(int(child)) for child in children)
        lines.append([(left, left_foot), (left, height), (right, height), (right, right_foot)])
        colours.append(cluster_mark(clusters[node]).colour if height < cut else GREY)
        return (left + right) / 2, height

    climb(len(sizes) - 1)
    figure = new_figure(2.7)
    page = sheet(figure)
    axes = panel(figure, 0.52, 0.58, WIDTH - 1.15, 2.04)
    axes.set(xlim=(-0.6, merges + 0.6), ylim=(0, linkage[-1, 2] * 1.04), xticks=[], ylabel="합친 높이(Ward 거리)")
    hide_spines(axes, ["bottom"])
    number_ticks(axes.yaxis)
    axes.add_collection(LineCollection(lines, colors=colours, linewidths=1.6, joinstyle="miter"))
    axes.axhline(cut, color=INK, linewidth=0.8, linestyle=DASHED)
    write(page, 0.46, 0.41, "역 수", ha="right", size=SMALL, color=MUTED)
    for place, leaf in enumerate(leaves):
        cluster_mark(clusters[leaf]).draw(axes, [place], [0], 6.5)
        write(page, inches(axes, place, 0)[0], 0.41, format_number(sizes[leaf]), ha="center", size=SMALL)

    spans = [[inches(axes, i, 0)[0] for i, leaf in enumerate(leaves) if clusters[leaf] == c] for c in range(len(names))]
    widths = [widest([name]) + 0.25 for name in names]
    for cluster, centre in enumerate(spread([np.mean(span) for span in spans], widths, 0.52, WIDTH)):
        mark = cluster_mark(cluster)
        page.plot([spans[cluster][0] - 0.14, spans[cluster][-1] + 0.14], [0.3, 0.3], color=mark.colour, linewidth=1.2)
        caption(page, centre - widths[cluster] / 2 + 0.05, 0.15, mark, names[cluster])
    write(page, WIDTH - 0.59, inches(axes, 0, cut)[1], "끊는 높이", size=SMALL)

    last = linkage[-merges:]
    columns = {
        "합친 뒤 무리 수": np.arange(merges, 0, -1),
        "왼쪽 가지의 역 수": sizes[last[:, 0].astype(int)],
        "오른쪽 가지의 역 수": sizes[last[:, 1].astype(int)],
        "합친 높이": last[:, 2],
    }
    return Plot(figure, pd.DataFrame(columns))


# An invented tree, in inches: each branch's end, and the branches that grow from there.
type _Branch = tuple[float, float, Sequence[_Branch]]
_TODAY = 5.3
_TREE: _Branch = (1.5, 1.2, [
    (2.6, 1.6, [
        (4.0, 1.85, [(_TODAY, 2.05, []), (4.7, 1.72, [(_TODAY, 1.82, []), (_TODAY, 1.6, [])])]),
        (3.4, 1.4, [(_TODAY, 1.36, []), (4.1, 1.16, [])]),
    ]),
    (2.2, 0.85, [
        (3.6, 0.85, [(4.5, 0.96, [(_TODAY, 1.1, []), (_TODAY, 0.86, [])]), (_TODAY, 0.58, [])]),
        (3.0, 0.52, []),
    ]),
])  # fmt: skip


def branching_tree() -> Plot:
    """A sketch of species branching from a common ancestor. It shows no data and copies no historical drawing."""
    figure = new_figure(2.2)
    page = sheet(figure)
    along = np.linspace(0, 1, 16)
    records = []

    def grow(x: float, y: float, branch: _Branch, width: float) -> None:
        end_x, end_y, twigs = branch
        kind = "갈림" if twigs else "오늘의 종" if end_x == _TODAY else "사라진 종"
        colour = GREY if kind == "사라진 종" else ACCENT
        curve = x + (end_x - x) * along**1.5, y + (end_y - y) * (1 - (1 - along) ** 2)
        page.plot(*curve, color=colour, linewidth=width, solid_capstyle="round", zorder=1 + (colour == ACCENT))
        if not twigs:
            Mark(colour, "circle" if end_x == _TODAY else "square").draw(page, [end_x], [end_y], 7)
        if kind == "사라진 종":
            write(page, end_x + 0.1, end_y, kind, size=SMALL, color=MUTED)
        records.append((x, y, end_x, end_y, kind))
        for twig in twigs:
            grow(end_x, end_y, twig, width * 0.72)

    grow(0.55, 1.2, _TREE, 4.6)
    Mark(CONTRAST, "circle").draw(page, [_TREE[0]], [_TREE[1]], 10)
    write(page, _TREE[0] - 0.08, _TREE[1] + 0.2, "공통 조상", ha="right", weight="bold")
    page.plot([5.44, 5.5, 5.5, 5.44], [2.1, 2.1, 0.53, 0.53], color=MUTED, linewidth=0.7)
    write(page, 5.57, 1.32, "오늘의 종", weight="bold")
    page.annotate("", (_TODAY, 0.28), (0.55, 0.28), arrowprops={"arrowstyle": "-|>", "color": GREY, "linewidth": 0.7})
    for x, text, side in ((0.55, "먼 옛날", "left"), (_TODAY, "오늘", "right")):
        write(page, x, 0.14, text, ha=side, size=SMALL, color=MUTED)
    write(page, 0.55, 2.05, "지어낸 가지로 그린 개념도", size=SMALL, color=MUTED)
    return Plot(figure, pd.DataFrame(records, columns=["시작 가로", "시작 세로", "끝 가로", "끝 세로", "가지의 끝"]))
