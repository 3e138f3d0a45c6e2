"""Association rules, and how rarity and season move their lift."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from book.plots.canvas import (
    EDGE,
    hide_spines,
    inches,
    new_figure,
    number_ticks,
    panel,
    rule_grid,
    sheet,
    write,
)
from book.plots.lettering import Labeller, shorten, spread, widest
from book.plots.marks import DASHED, Mark, boxes, dots, key
from book.plots.theme import ACCENT, CONTRAST, GREY, INK, MUTED, SMALL, WASH, WIDTH, Plot
from lessonbook.ledger.formats import format_number

_PERIODS = (Mark(GREY, "square"), Mark(ACCENT, "circle"))


def lift_against_rarity(rarity: ArrayLike, lift: ArrayLike) -> Plot:
    """A dot a pair of products. `rarity` is the support of its commoner item, whose inverse no lift can exceed."""
    rarity, lift = np.asarray(rarity), np.asarray(lift)
    figure = new_figure(2.5)
    axes = panel(figure, 0.48, 0.42, WIDTH - 0.66, 2.0)
    low, high = 0, rarity.max() * 1.05
    top = max(lift.max(), 1 / high) * 1.25
    axes.set(xlim=(low, high), ylim=(0, top), ylabel="향상도")
    axes.set_xlabel("두 상품 가운데 더 흔한 쪽의 지지도")
    number_ticks(axes.xaxis, 8, percent=True)
    number_ticks(axes.yaxis)
    rule_grid(axes)
    dots(axes, rarity, lift, ACCENT, 2.2)
    supports = np.geomspace(1 / top, high, 80)
    axes.plot(supports, 1 / supports, color=CONTRAST, linewidth=1.1, linestyle=DASHED)
    labeller = Labeller(axes, np.column_stack([supports, 1 / supports]), np.column_stack([rarity, lift]))
    middle = supports[len(supports) // 3]
    labeller.put(middle, 1 / middle, "향상도의 천장", color=CONTRAST, weight="bold")
    return Plot(figure, pd.DataFrame({"더 흔한 상품의 지지도": rarity, "향상도": lift}))


def lift_dumbbells(rules: Sequence[Sequence[str]], before: ArrayLike, after: ArrayLike, titles: Sequence[str]) -> Plot:
    """Each pair of products' lift in the two periods that `titles` name. A lift that is NaN is left out."""
    lifts = np.column_stack([before, after])
    height = 0.35 * len(rules)
    figure = new_figure(height + 0.68)
    page = sheet(figure)
    lines = [(shorten(first, 2.5, SMALL), shorten(f"+ {second}", 2.5, SMALL)) for first, second in rules]
    left = widest([text for pair in lines for text in pair], SMALL) + 0.16
    axes = panel(figure, left, 0.42, WIDTH - left - 0.08, height)
    top = np.nanmax(lifts)
    axes.set(xlim=(-0.13 * top, 1.14 * top), ylim=(len(rules) - 0.5, -0.5), yticks=[], xlabel="향상도")
    hide_spines(axes, ["left"])
    axes.spines["bottom"].set_bounds(0, 1.14 * top)
    number_ticks(axes.xaxis, 6)
    rows = np.arange(len(rules))
    axes.hlines(rows, lifts[:, 0], lifts[:, 1], color=GREY, linewidth=1.4)
    for mark, values in zip(_PERIODS, lifts.T, strict=True):
        mark.draw(axes, values, rows, 8)
    for row, pair in enumerate(lifts):
        y = inches(axes, 0, row)[1]
        for text, shift in zip(lines[row], (0.072, -0.072), strict=True):
            write(page, EDGE, y + shift, text, size=SMALL)
        page.plot([EDGE, WIDTH - 0.08], [y + 0.175] * 2, color=WASH, linewidth=0.6)
        for period, shift, side in zip(np.argsort(pair), (-0.09, 0.09), ("right", "left"), strict=True):
            if np.isfinite(pair[period]):
                x = inches(axes, pair[period], 0)[0] + shift
                write(page, x, y, format_number(pair[period], 2), ha=side, size=SMALL, color=(MUTED, ACCENT)[period])
    key(page, inches(axes, 0, 0)[0], height + 0.56, zip(_PERIODS, titles, strict=True))
    records = [(*rule, *pair) for rule, pair in zip(rules, lifts, strict=True)]
    return Plot(figure, pd.DataFrame(records, columns=["상품", "함께 산 상품", *(f"{t} 향상도" for t in titles)]))


def seasonal_share(
    months: Sequence[str], invoices: ArrayLike, seasonal: ArrayLike, split: str, titles: Sequence[str]
) -> Plot:
    """Each month's share of invoices with a seasonal product. `split`, like 2011-06, opens the later period."""
    table = pd.DataFrame(
        {"달": list(months), "송장": np.asarray(invoices), "계절 상품이 든 송장": np.asarray(seasonal)}
    )
    table["비율"] = shares = np.asarray(seasonal) / np.maximum(np.asarray(invoices), 1)
    later = np.array([month >= split for month in months])
    table["기간"] = np.where(later, titles[1], titles[0])
    places = np.arange(len(table))
    figure = new_figure(2.15)
    page = sheet(figure)
    axes = panel(figure, 0.24, 0.4, WIDTH - 0.3, 1.47)
    axes.set(xlim=(-0.6, len(table) - 0.4), ylim=(0, max(shares.max(), 0.01) * 1.16), xticks=[], yticks=[])
    axes.set_ylabel("계절 상품이 든 송장의 비율")
    hide_spines(axes, ["left"])
    boxes(axes, places - 0.34, 0, 0.68, shares, facecolors=[_PERIODS[int(i)].colour for i in later], zorder=2)

    year_shown = None
    for place in range(0, len(table), len(table) // 16 + 1):  # as many months as have room
        year, month = months[place].split("-")
        x, y = inches(axes, place, shares[place])
        write(page, x, y + 0.09, format_number(shares[place], 1, percent=True), ha="center", size=SMALL)
        write(page, x, 0.29, f"{int(month)}월", ha="center", size=SMALL, color=MUTED)
        if year != year_shown:
            write(page, x, 0.13, year, ha="center", size=SMALL, color=MUTED)
            year_shown = year
    boundary = inches(axes, (~later).sum() - 0.5, 0)[0]
    page.plot([boundary, boundary], [0.4, 2.1], color=INK, linewidth=0.8, linestyle=DASHED)
    widths = np.array([widest([title]) + 0.24 for title in titles])
    for title, x in zip(titles, spread(boundary + widths * (-0.5, 0.5), widths, 0, WIDTH), strict=True):
        write(page, x, 2.02, title, ha="center", weight="bold")
    return Plot(figure, table)
