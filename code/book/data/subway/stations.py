"""Which rows are one station: lines, bracketed names, aliases and renamings."""

import re
from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from book.data.subway import columns
from lessonbook.problems import InputError
from lessonbook.tabular.cells import Cells, by_value
from lessonbook.tabular.reader import read_named_columns

ALIASES = "station_aliases.csv"


def short_name(name: str) -> str:
    """강변(동서울터미널) is 강변."""
    return re.sub(r"\s*[(（][^()（）]*[)）]", "", name).strip() or name


def read_labels(cells: Cells) -> pd.DataFrame:
    """Each row's `written` name, its short `name`, `line`, station `number` and `direction`."""
    written = cells.filled_text(cells.require(*columns.STATION))
    line, number = cells.find(*columns.LINE), cells.find(*columns.STATION_NUMBER)
    return pd.DataFrame(
        {
            "written": by_value(written, str),
            "name": by_value(written, short_name),
            "line": by_value(cells.text(line), lambda text: re.sub(r"^0*(\d+) ?(호선)?$", r"\1호선", text))
            if line
            else "",
            "number": by_value(cells.text(number), lambda text: text.lstrip("0")) if number else "",
            "direction": columns.read_choice(cells, columns.DIRECTION, columns.DIRECTIONS),
        }
    )


def read_aliases(folder: Path, present: Iterable[str]) -> dict[str, str]:
    """The aliases that hold in a month with these station names."""
    path = folder / ALIASES
    if not path.exists():
        return {}
    table = read_named_columns(path, "alias", "station")
    names = set(present)
    aliases: dict[str, str] = {}
    for row, entry in table.iterrows():
        alias, station, applies = short_name(entry["alias"]), short_name(entry["station"]), entry.get("applies")
        if not alias or not station or applies not in (None, "", "always", "together"):
            raise InputError(f"{path}: row {row}: expected an alias, a station, and `always` or `together`.")
        if alias == station or (applies == "together" and station not in names):
            continue
        if aliases.setdefault(alias, station) != station:
            raise InputError(f"{path}: row {row}: {alias} is already an alias of {aliases[alias]}.")
        if last_name(station, aliases) is None:
            raise InputError(f"{path}: row {row}: the aliases of {alias} go round in a circle.")
    return aliases


def last_name(name: str, aliases: dict[str, str]) -> str | None:
    for _ in range(len(aliases) + 1):
        if name not in aliases:
            return name
        name = aliases[name]
    return None


def merge_names(names: pd.Series, aliases: dict[str, str], why: str, report: list[str]) -> pd.Series:
    merged = {name: last_name(name, aliases) or name for name in sorted(names.unique())}
    report.extend(f"Merged {old} into {new}: {why}." for old, new in merged.items() if old != new)
    return by_value(names, merged.__getitem__)


def renamings(rows: pd.DataFrame) -> dict[str, str]:
    """Old name to new, where a station number's name ends on one day and another name begins on the next."""
    numbered = rows[rows["used"] & (rows["number"] != "")]
    spans = numbered.groupby(["line", "number", "station"])["day"].agg(["min", "max"]).reset_index()
    spans["next"] = spans["max"] + pd.Timedelta(days=1)
    spans = spans.drop_duplicates(["line", "number", "min"], keep=False)  # a number that stations share proves nothing
    changes = spans.merge(spans, left_on=["line", "number", "next"], right_on=["line", "number", "min"])
    return dict(zip(changes["station_x"], changes["station_y"], strict=True))


def describe_merging(rows: pd.DataFrame, report: list[str]) -> None:
    lines = rows.groupby("station")["line"].nunique()
    if (lines > 1).any():
        report.append(f"Summed the lines of each station that is listed under several ({(lines > 1).sum()} in all).")
    if shortened := rows["written"][rows["written"] != rows["name"]].nunique():
        report.append(f"Dropped the bracketed part of {shortened} names.")


def refuse_repeats(cells: Cells, rows: pd.DataFrame, keys: list[str]) -> None:
    def cause(row: int) -> str:
        first = rows.index[(rows[keys] == rows.loc[row][keys]).all(axis=1)][0]
        return f"repeats {cells.place(first)} ({describe(rows, row)}). Remove one of them."

    cells.refuse(rows.duplicated(keys), cause)


def refuse_lone_direction(cells: Cells, rows: pd.DataFrame, keys: list[str]) -> None:
    def cause(row: int) -> str:
        missing = columns.KOREAN["alight" if rows["direction"][row] == "board" else "board"]
        hint = " The file may be cut off." if row == rows.index[-1] else ""
        return f"{describe(rows, row)} has no row for the other direction, {missing}.{hint}"

    boards = (rows["direction"] == "board").groupby([rows[key] for key in keys])
    cells.refuse(2 * boards.transform("sum") != boards.transform("size"), cause)


def describe(rows: pd.DataFrame, row: int) -> str:
    when = f"{rows['day'][row]:%Y-%m-%d}" if "day" in rows else columns.KOREAN[rows["day_type"][row]]
    return " ".join(
        filter(None, (when, rows["line"][row], rows["written"][row], columns.KOREAN[rows["direction"][row]]))
    )
