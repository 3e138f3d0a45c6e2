"""Agreement counted over pairs of stations: the Rand index, and the ARI that discounts chance."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from matplotlib.colors import to_rgba_array
from numpy.typing import ArrayLike

from book.plots.canvas import EDGE, inches, new_figure, number_ticks, panel, rule_grid, sheet, write
from book.plots.lettering import shorten, spread, widest
from book.plots.marks import Mark, boxes, ink_on, key, value_above
from book.plots.theme import (
    ACCENT,
    GREY,
    INK,
    MUTED,
    PAIR_COLOURS,
    PAPER,
    SMALL,
    TINT,
    WASH,
    WIDTH,
    Plot,
)
from lessonbook.ledger.formats import format_number

_RAND, _ARI = "짝 판정 일치율", "ARI"


def pair_counts(together: int, first_only: int, second_only: int, apart: int, titles: Sequence[str]) -> Plot:
    """The four kinds of pair as a table, and below it to scale. `titles` are the two methods' short names."""
    counts = np.array([together, first_only, second_only, apart])
    kinds = _pair_kinds(*titles)
    figure = new_figure(2.05)
    page = sheet(figure)
    headings = [[f"{shorten(title, 1.3)}: {verdict}" for verdict in ("같은 무리", "다른 무리")] for title in titles]
    left = widest(headings[0]) + 0.16
    wide = (WIDTH - EDGE - left) / 2
    for i in range(2):
        write(page, left - 0.1, 1.56 - i * 0.46, headings[0][i], ha="right")
        write(page, left + (i + 0.5) * wide, 1.92, headings[1][i], ha="center")
    for i, (count, kind, colour) in enumerate(zip(counts, kinds, PAIR_COLOURS, strict=True)):
        x, y = left + i % 2 * wide, 1.56 - i // 2 * 0.46
        boxes(page, x, y - 0.23, wide, 0.46, facecolors=colour, edgecolors=PAPER, linewidths=2)
        write(page, x + 0.12, y, shorten(kind, wide - 0.9, bold=True), color=ink_on(colour), weight="bold")
        write(page, x + wide - 0.12, y, format_number(count), ha="right", size=12, weight="bold", color=ink_on(colour))

    order = [0, 3, 1, 2]  # the pairs judged alike come first
    widths = counts[order] / counts.sum() * 2 * wide
    starts = left + np.cumsum(widths) - widths
    boxes(page, starts, 0.42, widths, 0.26, facecolors=[PAIR_COLOURS[i] for i in order], edgecolors=PAPER, linewidths=1)
    write(page, left - 0.1, 0.55, f"모든 짝 {format_number(counts.sum())}개", ha="right")
    for start, end in ((left, starts[2]), (starts[2], left + 2 * wide)):
        if end - start > 0.04:
            page.plot([start + 0.02] * 2 + [end - 0.02] * 2, [0.37, 0.31, 0.31, 0.37], color=MUTED, linewidth=0.7)
    write(page, left + 0.02, 0.17, f"판정이 같은 짝 {format_number(together + apart)}개", weight="bold")
    write(page, WIDTH - EDGE - 0.02, 0.17, f"엇갈린 짝 {format_number(first_only + second_only)}개", ha="right")
    return Plot(figure, pd.DataFrame({"판정": kinds, "짝 수": counts}))


def pair_board(first: ArrayLike, others: Mapping[str, ArrayLike], names: Sequence[str], title: str) -> Plot:
    """A cell for every pair of stations, on a board for each of up to three partitions held against `first`.

    `others` maps a board's title to its labels, and `title` names `first`. The table counts each board's cells by kind.
    """
    first = np.asarray(first)
    left, gutter = widest(names, SMALL) + 0.2, 0.14
    side = min(2.3, (WIDTH - EDGE - left + gutter) / len(others) - gutter)
    left += (WIDTH - EDGE - left - len(others) * (side + gutter) + gutter) / 2
    bottom, top = 0.32, 0.32 + side
    figure = new_figure(top + 0.28)
    page = sheet(figure)
    palette = (to_rgba_array([*PAIR_COLOURS, PAPER]) * 255).round().astype(np.uint8)
    below = np.tri(len(first), k=-1, dtype=bool)  # each pair once
    tallies = []
    for i, (heading, labels) in enumerate(others.items()):
        order = np.lexsort((np.asarray(labels), first))
        ours, theirs = first[order], np.asarray(labels)[order]
        kinds = np.where(below, 2 * (ours[:, None] != ours) + (theirs[:, None] != theirs), len(PAIR_COLOURS))
        start = left + i * (side + gutter)
        pixels = palette[kinds].repeat(3, axis=0).repeat(3, axis=1)  # stays sharp in a viewer that smooths images
        page.imshow(pixels, extent=(start, start + side, bottom, top), interpolation="none", aspect="auto")
        page.fill([start, start, start + side], [top, bottom, bottom], fill=False, edgecolor=GREY, linewidth=0.5)
        write(page, start, top + 0.15, shorten(heading, side, bold=True), weight="bold")
        counts = np.bincount(kinds[below], minlength=len(PAIR_COLOURS))
        for line, (count, colour) in enumerate(zip(counts, PAIR_COLOURS, strict=True)):
            Mark(colour).draw(page, [start + side - 0.12], [top - 0.1 - line * 0.16], 8)
            write(page, start + side - 0.22, top - 0.1 - line * 0.16, format_number(count), ha="right", size=SMALL)
        tallies.append([heading, *counts])

    depths = np.bincount(first, minlength=len(names)) / len(first) * side
    feet = top - np.cumsum(depths)
    boxes(page, left - 0.07, feet + 0.015, 0.015, depths - 0.03, facecolors=MUTED)
    for name, y in zip(names, spread(feet + depths / 2, 0.15, bottom, top), strict=True):
        write(page, left - 0.13, y, name, ha="right", size=SMALL)
    kind_names = _pair_kinds(title, "견준 나눔")
    key(page, left - 0.08, 0.13, zip(map(Mark, PAIR_COLOURS), kind_names, strict=True))
    return Plot(figure, pd.DataFrame(tallies, columns=["견준 나눔", *kind_names]))


def rand_against_ari(comparisons: Sequence[str], rand: ArrayLike, ari: ArrayLike) -> Plot:
    """Both measures for each comparison, as bars on the same scale."""
    rows = 0.14 + 0.32 * np.arange(len(comparisons))[::-1] + 0.16
    top = rows[0] + 0.16
    figure = new_figure(top + 0.3)
    page = sheet(figure)
    texts = [shorten(comparison, 2.0) for comparison in comparisons]
    left = widest(texts) + 0.2
    for y, text in zip(rows, texts, strict=True):
        write(page, EDGE, y, text)
    width = (WIDTH - left) / 2
    scale = width - 0.62
    for start, title, values, colour in ((left, _RAND, rand, GREY), (left + width, _ARI, ari, ACCENT)):
        write(page, start, top + 0.15, title, weight="bold")
        boxes(page, start, rows - 0.09, scale, 0.18, facecolors=WASH)
        boxes(page, start, rows - 0.09, np.asarray(values) * scale, 0.18, facecolors=colour)
        for y, value in zip(rows, np.asarray(values), strict=True):
            write(page, start + scale + 0.47, y, format_number(value, 3), ha="right", weight="bold")
        for end in (0, 1):
            write(page, start + end * scale, 0.1, format_number(end), ha="center", size=SMALL, color=MUTED)
    return Plot(figure, pd.DataFrame({"견준 나눔": list(comparisons), _RAND: np.asarray(rand), _ARI: np.asarray(ari)}))


def chance_scale(rand: float, expected: float, ari: float) -> Plot:
    """The ARI formula as two rulers: the stretch above the `expected` agreement becomes the whole of the ARI."""
    figure = new_figure(1.75)
    page = sheet(figure)
    left, scale, upper, lower, tall = 1.25, 4.75, 1.16, 0.32, 0.26
    chance, reached, right = left + expected * scale, left + rand * scale, left + scale
    page.fill([chance, right, right, left], [upper, upper, lower + tall, lower + tall], color=TINT, alpha=0.3, lw=0)
    page.plot([reached, left + max(ari, 0) * scale], [upper, lower + tall], color=ACCENT, linewidth=0.7)
    boxes(page, left, [upper, lower], scale, tall, facecolors=WASH)
    boxes(page, left, upper, expected * scale, tall, facecolors=GREY)
    gains = np.maximum([rand - expected, ari], 0) * scale
    boxes(page, [chance, left], [upper, lower], gains, tall, facecolors=ACCENT)
    for y, title in ((upper, _RAND), (lower, _ARI)):
        write(page, EDGE, y + tall / 2, title, weight="bold")
        for x, end in ((left - 0.1, 0), (right + 0.1, 1)):
            write(page, x, y + tall / 2, format_number(end), ha="center", color=MUTED)
    notes = [f"우연히 기대되는 값 {format_number(expected, 3)}", f"실제 {format_number(rand, 3)}"]
    centres = spread([chance, reached], [widest([note]) + 0.15 for note in notes], left, WIDTH)
    for note, centre, x in zip(notes, centres, (chance, reached), strict=True):
        write(page, centre, upper + tall + 0.2, note, ha="center")
        page.plot([x, x, centre], [upper, upper + tall, upper + tall + 0.1], color=INK, linewidth=0.8)
    x = left + max(ari, 0) * scale
    page.plot([x, x], [lower - 0.08, lower + tall], color=INK, linewidth=0.8)
    write(page, x, lower - 0.18, format_number(ari, 3), ha="center", weight="bold")
    return Plot(figure, pd.DataFrame({_RAND: [rand], "우연히 기대되는 값": [expected], _ARI: [ari]}))


def inflation(groups: ArrayLike, rand: ArrayLike, ari: ArrayLike) -> Plot:
    """Both measures as random groups are split ever finer."""
    table = pd.DataFrame({"무리 수": np.asarray(groups), _RAND: np.asarray(rand), _ARI: np.asarray(ari)})
    steps = np.arange(len(table))
    figure = new_figure(2.2)
    page = sheet(figure)
    axes = panel(figure, 0.36, 0.42, WIDTH - 1.36, 1.68)
    axes.set(xlim=(-0.4, steps[-1] + 0.4), ylim=(min(0, table[_ARI].min()) - 0.08, 1))
    axes.set_xlabel("무작위로 나눈 무리의 수")
    axes.set_xticks(steps, [format_number(count) for count in table["무리 수"]])
    number_ticks(axes.yaxis, 6)
    rule_grid(axes)
    heights = spread([inches(axes, 0, table[title].iloc[-1])[1] for title in (_RAND, _ARI)], 0.17, 0.42, 2.1)
    for title, mark, y in zip((_RAND, _ARI), (Mark(MUTED), Mark(ACCENT, "circle")), heights, strict=True):
        axes.plot(steps, table[title], color=mark.colour)
        mark.draw(axes, steps, table[title], 6)
        write(page, WIDTH - 0.95, y, title, weight="bold", color=mark.colour)
        for step, value in enumerate(table[title]):
            if (steps[-1] - step) % (len(steps) // 12 + 1) == 0:  # as many values as have room
                value_above(axes, step, value, format_number(value, 3))
    return Plot(figure, table)


def _pair_kinds(first: str, second: str) -> list[str]:
    """In the order of `PAIR_COLOURS`."""
    return ["둘 다 같이", f"{first}만 같이", f"{second}만 같이", "둘 다 따로"]
