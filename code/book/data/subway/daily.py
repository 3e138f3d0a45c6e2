"""The official daily file: a row for each date, line, station and direction."""

from pathlib import Path

import pandas as pd

from book.data.subway import stations
from book.data.subway.calendar import day_types, public_holidays
from book.data.subway.counts import read_counts
from book.data.subway.month import Month, choose_month
from lessonbook.tabular.cells import Cells
from lessonbook.tabular.dates import months_of, read_days

_GATE = ["line", "station"]
_CLEAR_DIFFERENCE = 1.2  # times a day off's passengers on a weekday; Seoul has about 1.5
_ONE_DAY = pd.Timedelta(days=1)


def read_daily(
    cells: Cells, date: str, bins: dict[str, str], wanted: pd.Timestamp | None, folder: Path, report: list[str]
) -> Month:
    all_days = read_days(cells, date)
    months = months_of(all_days)
    month = choose_month(cells, months, wanted)
    eve = cells.where(all_days == month - _ONE_DAY)
    if others := (months != month).sum():
        report.append(f"Left out {others:,} rows of months other than {month:%Y-%m}.")
    cells = cells.where(months == month)

    rows = stations.read_labels(cells).assign(day=all_days)
    counts = read_counts(cells, bins, [rows["day"], rows["line"]], whole=True, report=report)
    aliases = stations.read_aliases(folder, rows["name"].unique())
    rows["station"] = stations.merge_names(rows["name"], aliases, f"listed in {stations.ALIASES}", report)
    rows["used"] = counts.sum(axis=1) > 0
    rows["station"] = stations.merge_names(
        rows["station"], stations.renamings(rows), "renamed within the month (same line and station number)", report
    )
    calendar = day_types(month)
    _refuse_missing_days(cells, rows, calendar.index)
    rows = _without_unused_gates(rows, report)
    stations.refuse_repeats(cells, rows, ["day", "line", "number", "name", "direction"])
    # Nor may another number, or an old name beside the new one, count a line's passengers twice.
    on_line = rows[rows["used"] & (rows["line"] != "")]
    stations.refuse_repeats(cells, on_line, ["day", "line", "name", "direction"])
    stations.refuse_repeats(cells, on_line[on_line["number"] != ""], ["day", *_GATE, "number", "direction"])
    stations.refuse_lone_direction(cells, rows, ["day", *_GATE])
    _refuse_gaps(cells, rows, calendar.index, _open_on(eve))
    cells.check_last_cell(lambda row, header: header in bins and _is_far_below(cells, rows, row, header), report)
    stations.describe_merging(rows, report)

    rows["day_type"] = rows["day"].map(calendar)
    open_days = rows[rows["used"]].drop_duplicates(["station", "day"])
    for station, days in open_days.groupby("station")["day"]:
        if len(days) < len(calendar):
            report.append(f"Averaged {station} over the {len(days)} days it was open, from {days.min():%Y-%m-%d}.")
    off = ", ".join(f"{day:%m-%d} {name}" for day, name in public_holidays(month).items())
    report.append(f"Public holidays, counted as days off: {off or 'none'}.")
    _note_quiet_weekdays(counts.sum(axis=1).groupby(rows["day"]).sum(), calendar, report)
    return Month(
        month,
        passengers=counts.loc[rows.index].groupby([rows["station"], rows["day_type"], rows["direction"]]).sum(),
        open_days=open_days.groupby(["station", "day_type"]).size(),
        days=calendar.value_counts(),
    )


def _note_quiet_weekdays(passengers: pd.Series, calendar: pd.Series, report: list[str]) -> None:
    """A holiday that was declared after the library's release shows only in the counts."""
    weekdays, day_off = passengers[calendar == "weekday"], passengers[calendar == "day_off"].median()
    if weekdays.median() < _CLEAR_DIFFERENCE * day_off:
        return
    report.extend(
        f"Note: {day:%Y-%m-%d} is counted as a weekday, but is nearly as quiet as a day off. "
        "If it was a public holiday, the `holidays` library is too old to know it."
        for day in weekdays.index[weekdays < (weekdays.median() + day_off) / 2]
    )


def _refuse_missing_days(cells: Cells, rows: pd.DataFrame, days: pd.Index) -> None:
    missing = days.difference(rows["day"][rows["used"]].unique().tolist())
    if len(missing):
        nearest = rows.index[(rows["day"] - missing[0]).abs().to_numpy().argmin()]
        hint = " The file may be cut off, or the month is not over." if missing[-1] == days[-1] else ""
        listed = ", ".join(f"{day:%Y-%m-%d}" for day in missing)
        raise cells.fault(nearest, f"days next to this row's are missing, or have no passengers: {listed}.{hint}")


def _is_far_below(cells: Cells, rows: pd.DataFrame, row: int, header: str) -> bool:
    """Whether a count is under half of its least on the other days, as one that has lost a digit is."""
    keys = rows[[*_GATE, "direction"]]
    if row not in keys.index:
        return False
    own = (keys == keys.loc[row]).all(axis=1).reindex(cells.frame.index, fill_value=False)
    counts = cells.where(own & ~cells.is_blank(header)).numbers(header)
    return bool(2 * counts[row] < counts.drop(row).min())


def _without_unused_gates(rows: pd.DataFrame, report: list[str]) -> pd.DataFrame:
    used = rows.groupby(_GATE)["used"].transform("any")
    report.extend(
        f"Left out {line} {station}: all its counts are zero, as for gates that are counted under another line."
        for line, station in sorted(set(zip(rows["line"][~used], rows["station"][~used], strict=True)))
    )
    return rows[used]


def _open_on(eve: Cells) -> set[tuple[str, str]]:
    """The lines and names that have rows on the day before the month, if the file has that day."""
    if not len(eve):
        return set()
    labels = stations.read_labels(eve)
    return set(zip(labels["line"], labels["name"], strict=True))


def _refuse_gaps(cells: Cells, rows: pd.DataFrame, days: pd.Index, already_open: set[tuple[str, str]]) -> None:
    """From its first day to the end of the month, a station has rows on each of its lines."""
    spans = rows.groupby(_GATE)["day"].agg(["min", "nunique"]).reset_index()
    late = spans["min"] > days[0]
    # A new stretch of line opens a few stations. Many late starters mean that the first day's rows are lost.
    too_many_late = late.sum() > max(3, len(spans) / 20)
    for line, station, first, count in spans.itertuples(index=False):
        expected = days if too_many_late or (line, station) in already_open else days[days >= first]
        if count == len(expected):
            continue
        own = rows["day"][(rows["line"] == line) & (rows["station"] == station)]
        missing = expected.difference(own.tolist())
        hint = (
            f" The file may be cut off. If the station was renamed, add its two names to data/{stations.ALIASES}; "
            "if it closed, remove its rows."
            if missing[-1] == days[-1]
            else ""
        )
        raise cells.fault(
            own.index[(own - missing[0]).abs().to_numpy().argmin()],
            f"{line} {station} is missing on {len(missing)} of the month's days, first {missing[0]:%Y-%m-%d}.{hint}",
        )
