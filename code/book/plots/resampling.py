"""Clustering again from half of the stations."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from book.plots.canvas import EDGE, inches, new_figure, number_ticks, padded, panels, rule_grid, sheet, write
from book.plots.marks import boxes, caption, cluster_entries, cluster_mark, dots, ink_on, key
from book.plots.theme import ACCENT, MUTED, PAPER, SMALL, WASH, WIDTH, Plot
from lessonbook.ledger.formats import format_number


def halves(ari: ArrayLike, moved: ArrayLike, counts: ArrayLike, names: Sequence[str]) -> Plot:
    """A row a run: its ARI, how many stations moved, and its half's stations by cluster (`counts`, a row a run)."""
    ari, moved, counts = np.asarray(ari), np.asarray(moved), np.asarray(counts)
    rows = 0.4 + 0.27 * np.arange(len(ari))[::-1]
    figure = new_figure(rows[0] + 0.42)
    page = sheet(figure)
    left, scale, middle, start = 0.52, 1.5, 2.98, 3.45
    for x, title, side in ((left, "ARI", "left"), (middle, "바뀐 역", "center"), (start, "반쪽의 구성(곳)", "left")):
        write(page, x, rows[0] + 0.29, title, ha=side, weight="bold")
    boxes(page, left, rows - 0.09, scale, 0.18, facecolors=WASH)
    boxes(page, left, rows - 0.09, np.maximum(ari, 0) * scale, 0.18, facecolors=ACCENT)
    for end in (0, 1):
        write(page, left + end * scale, 0.18, format_number(end), ha="center", size=SMALL, color=MUTED)
    colours = [cluster_mark(cluster).colour for cluster in range(len(names))]
    for run, y in enumerate(rows):
        write(page, EDGE, y, f"{format_number(run + 1)}회차")
        write(page, left + scale + 0.45, y, format_number(ari[run], 3), ha="right", weight="bold")
        write(page, middle + 0.15, y, f"{format_number(moved[run])}곳", ha="right")
        widths = counts[run] / counts[run].sum() * (WIDTH - EDGE - start)
        starts = start + np.cumsum(widths) - widths
        boxes(page, starts, y - 0.1, widths, 0.2, facecolors=colours, edgecolors=PAPER, linewidths=0.8)
        for count, x, width, colour in zip(counts[run], starts, widths, colours, strict=True):
            if width > 0.07 * len(str(count)):
                write(
                    page,
                    x + width / 2,
                    y,
                    format_number(count),
                    ha="center",
                    size=SMALL,
                    color=ink_on(colour),
                    weight="bold",
                )
    key(page, start, 0.13, cluster_entries(names))
    table = _run_table(ari, counts, names)
    table.insert(2, "바뀐 역", moved)
    return Plot(figure, table)


def composition_against_ari(counts: ArrayLike, ari: ArrayLike, names: Sequence[str]) -> Plot:
    """Every run's ARI against the number of each cluster's stations in its half (`counts`, a row a run)."""
    counts = np.asarray(counts)
    figure = new_figure(2.2)
    page = sheet(figure)
    row = panels(figure, len(names), 0.5, 0.42, 1.48)
    for cluster, (axes, name) in enumerate(zip(row, names, strict=True)):
        column = counts[:, cluster]
        axes.set(xlim=(column.min() - 2, column.max() + 2), ylim=padded(np.append(ari, 1)))
        number_ticks(axes.xaxis, 4)
        number_ticks(axes.yaxis, 5, labelled=cluster == 0)
        rule_grid(axes)
        dots(axes, column, ari, cluster_mark(cluster).colour, 2.3)
        caption(page, inches(axes, axes.get_xlim()[0], 0)[0], 2.07, cluster_mark(cluster), name, weight="bold")
    row[0].set_ylabel("ARI")
    note = "반쪽에 뽑힌 그 무리의 역 수(곳) · 점 하나가 한 회차"
    page.text((WIDTH + 0.38) / 2, EDGE, note, ha="center", va="bottom", size=SMALL, color=MUTED)
    return Plot(figure, _run_table(ari, counts, names))


def _run_table(ari: ArrayLike, counts: ArrayLike, names: Sequence[str]) -> pd.DataFrame:
    table = pd.DataFrame(np.asarray(counts), columns=list(names))
    table.insert(0, "회차", np.arange(len(table)) + 1)
    table.insert(1, "ARI", np.asarray(ari))
    return table
