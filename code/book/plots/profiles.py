"""A day's passengers, hour by hour."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from book.plots.canvas import EDGE, inches, new_figure, number_ticks, panels, rule_grid, sheet, write
from book.plots.lettering import Labeller, along, shorten
from book.plots.marks import DASHED, caption, cluster_mark
from book.plots.theme import ACCENT, INK, LARGE, MUTED, SMALL, WIDTH, Plot

_DIRECTIONS = ("승차", "하차")


def station_profiles(board: pd.DataFrame, alight: pd.DataFrame) -> Plot:
    """A few stations' counts, above the same as shares. The frames hold counts: a row a station, a column a bin."""
    figure = new_figure(3.0)
    page = sheet(figure)
    counts = board, alight
    shares = board.div(board.sum(axis=1), axis=0), alight.div(alight.sum(axis=1), axis=0)
    upper, lower = (panels(figure, len(board), 0.72, bottom, 1.1) for bottom in (1.62, 0.24))
    _draw_days(upper, counts, [ACCENT] * len(board), percent=False)
    _draw_days(lower, shares, [ACCENT] * len(board), percent=True)
    for y, title in ((2.17, "인원(명)"), (0.79, "구성비")):
        page.text(EDGE, y, title, rotation=90, va="center", size=SMALL, color=MUTED)
    for axes, station in zip(upper, board.index, strict=True):
        title = shorten(str(station), axes.get_position().width * WIDTH, LARGE, bold=True)
        write(page, inches(axes, axes.get_xlim()[0], 0)[0], 2.87, title, size=LARGE, weight="bold")
    table = _long_table(counts, "역", "인원")
    table["구성비"] = _long_table(shares, "역", "구성비")["구성비"]
    return Plot(figure, table)


def cluster_profiles(board: pd.DataFrame, alight: pd.DataFrame, labels: ArrayLike, names: Sequence[str]) -> Plot:
    """Each cluster's mean day. The frames hold shares: a row a station, a column a bin."""
    figure = new_figure(2.05)
    page = sheet(figure)
    board, alight = (frame.groupby(np.asarray(labels)).mean().set_axis(list(names)) for frame in (board, alight))
    row = panels(figure, len(names), 0.56, 0.24, 1.5)
    _draw_days(row, (board, alight), [cluster_mark(i).colour for i in range(len(names))], percent=True)
    row[0].set_ylabel("구성비")
    for cluster, (axes, name) in enumerate(zip(row, names, strict=True)):
        left, _ = inches(axes, axes.get_xlim()[0], 0)
        caption(page, left, 1.91, cluster_mark(cluster), name, size=LARGE, weight="bold")
    return Plot(figure, _long_table((board, alight), "무리", "평균 구성비"))


def _draw_days(
    row: Sequence[Axes], frames: tuple[pd.DataFrame, pd.DataFrame], colours: Sequence[str], *, percent: bool
) -> None:
    starts = np.array([int(name.removeprefix("h")) for name in frames[0].columns], dtype=float)
    starts[0] = starts[1] - 1  # the first bin is open-ended: draw it as one hour
    hours = starts + 0.5
    ticks = [int(hour) for hour in starts if hour % 6 == 0]
    top = 1.28 * max(frame.to_numpy().max() for frame in frames)
    for i, (axes, colour) in enumerate(zip(row, colours, strict=True)):
        board, alight = (frame.iloc[i].to_numpy(dtype=float) for frame in frames)
        axes.set(xlim=(starts[0], starts[-1] + 1), ylim=(0, top))
        axes.set_xticks(ticks, [f"{hour}시" for hour in ticks])
        number_ticks(axes.yaxis, 4, percent=percent, labelled=i == 0)
        rule_grid(axes)
        axes.fill_between(hours, board, color=colour, alpha=0.16, linewidth=0)
        axes.plot(hours, board, color=colour, linewidth=1.7)
        axes.plot(hours, alight, color=INK, linewidth=1.0, linestyle=DASHED)
        labeller = Labeller(axes, along(hours, board), along(hours, alight))
        for text, line, other in zip(_DIRECTIONS, (board, alight), (alight, board), strict=True):
            clearest = np.argmax(line - other)
            labeller.put(hours[clearest], line[clearest], text)


def _long_table(frames: tuple[pd.DataFrame, pd.DataFrame], rows: str, values: str) -> pd.DataFrame:
    records = [
        (name, direction, time_bin, value)
        for direction, frame in zip(_DIRECTIONS, frames, strict=True)
        for name, day in frame.iterrows()
        for time_bin, value in day.items()
    ]
    return pd.DataFrame(records, columns=[rows, "방향", "시간대", values])
