"""A table of means: a row for each month, day type, station and direction."""

import re
from pathlib import Path

import pandas as pd

from book.data.subway import columns, stations
from book.data.subway.calendar import day_types
from book.data.subway.counts import read_counts
from book.data.subway.month import Month, choose_month
from lessonbook.problems import InputError
from lessonbook.tabular.cells import Cells, by_value
from lessonbook.tabular.dates import parse_month


def read_means(
    cells: Cells, bins: dict[str, str], wanted: pd.Timestamp | None, folder: Path, report: list[str]
) -> Month:
    months = _read_months(cells, wanted)
    month = choose_month(cells, months, wanted)
    if others := (months != month).sum():
        report.append(f"Left out {others:,} rows of months other than {month:%Y-%m}.")
    cells = cells.where(months == month)

    rows = stations.read_labels(cells)
    rows["day_type"] = columns.read_choice(cells, columns.DAY_TYPE, columns.DAY_TYPES)
    rows["days"] = cells.whole_numbers(cells.require("날수"))
    cells.refuse(rows["days"] < 1, lambda row: f"날수 is {rows['days'][row]:g}; a mean needs at least one day.")
    means = read_counts(cells, bins, [rows["day_type"], rows["line"]], whole=False, report=report)
    stations.refuse_repeats(cells, rows, ["day_type", "line", "written", "direction"])
    stations.refuse_lone_direction(cells, rows, ["day_type", "line", "written", "days"])
    days = rows.groupby("day_type")["days"].max().astype(int)
    _check_days(cells, rows, days, month, report)
    cells.check_last_cell(lambda row, header: header in bins and _ends_without_decimals(cells), report)

    aliases = stations.read_aliases(folder, rows["name"].unique())
    rows["station"] = stations.merge_names(rows["name"], aliases, f"listed in {stations.ALIASES}", report)
    stations.describe_merging(rows, report)
    # The old and the new name of a station follow one another, so their days add up. Its lines run side by side.
    on_line = rows[rows["direction"] == "board"].groupby(["station", "day_type", "line"])["days"].sum()
    open_days = on_line.groupby(["station", "day_type"]).max()
    passengers = means.mul(rows["days"], axis="index")
    return Month(
        month,
        passengers=passengers.groupby([rows["station"], rows["day_type"], rows["direction"]]).sum(),
        open_days=open_days.clip(upper=days[open_days.index.get_level_values("day_type")].to_numpy()),
        days=days,
    )


def _ends_without_decimals(cells: Cells) -> bool:
    """Whether the last mean lacks the decimals that those before it have: 166.4,348.9,29"""
    return bool(re.search(rb"(?:\d+\.\d+[,;\t|]){3}\d+\.?$", cells.open_end))


def _read_months(cells: Cells, wanted: pd.Timestamp | None) -> pd.Series:
    """Most such tables give the month without its year."""
    header = cells.require("월")
    text = cells.filled_text(header)
    in_name = set(re.findall(r"(?<!\d)(20\d\d)(?:\d\d)?(?!\d)", cells.path.name))
    year = wanted.year if wanted else in_name.pop() if len(in_name) == 1 else None
    if year is None and not all(map(parse_month, text.unique())):
        raise InputError(f"{cells.path}: neither {header} nor the file's name gives the year. Add --month YYYY-MM.")
    months = by_value(text, lambda month: parse_month(month) or parse_month(f"{year}-{month.removesuffix('.0')}"))
    cells.refuse(months.isna(), lambda row: f"{header} is {text[row]!r}, which is not a month.")
    return months


def _check_days(cells: Cells, rows: pd.DataFrame, days: pd.Series, month: pd.Timestamp, report: list[str]) -> None:
    def lone_day_type(row: int) -> str:
        missing = columns.KOREAN["day_off" if rows["day_type"][row] == "weekday" else "weekday"]
        return f"{rows['written'][row]} has no rows for {missing}. They are missing, or the file is cut off."

    open_all_month = rows["days"] == rows["day_type"].map(days)
    lone = rows.groupby(["line", "name"])["day_type"].transform("nunique") == 1
    cells.refuse(lone & open_all_month, lone_day_type)
    stated = f"{days.get('weekday')} weekdays and {days.get('day_off')} days off"
    if days.sum() != month.days_in_month:
        raise cells.fault(
            rows.index[open_all_month][0],
            f"날수 gives {stated}, but {month:%Y-%m} has {month.days_in_month} days. Days are missing or repeated.",
        )
    weekdays = (day_types(month) == "weekday").sum()
    if weekdays != days["weekday"]:
        report.append(f"Note: the table has {stated}, but {month:%Y-%m} has {weekdays} weekdays. Is the year right?")
