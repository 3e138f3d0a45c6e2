"""A file that is filtered, or cut between two stations, is sound in itself. Only the last edition tells."""

from pathlib import Path

from book.data.subway.stations import ALIASES, last_name, read_aliases
from lessonbook.problems import InputError
from lessonbook.tabular.reader import read_named_columns

MOST_MISSING = 3  # a station or two may close for works, or not have opened yet in an earlier month
MOST_RENAMED = 10  # beyond this, new names are another network's


def compare_stations(source: Path, now: set[str], folder: Path, report: list[str], *, fewer_stations: bool) -> None:
    try:
        before = set(read_named_columns(folder / "subway.csv", "station")["station"])
    except InputError:
        return  # there is none, or it is damaged and about to be replaced
    aliases = read_aliases(folder, before | now)
    missing, added = _lacking(before, now, aliases), _lacking(now, before, aliases)
    # Each new name may be a missing station's.
    if len(missing) - min(len(added), MOST_RENAMED) > MOST_MISSING and not fewer_stations:
        raise InputError(
            f"{source}: {len(missing)} of the {len(before)} stations in data/subway.csv are missing: "
            f"{_listed(missing)}. The file may be cut off or filtered. If they were renamed, add their names to "
            f"data/{ALIASES}; if you mean to do without them, add --fewer-stations."
        )
    if added:
        report.append(f"Stations that data/ did not have: {_listed(added)}.")
    if missing:
        report.append(
            f"Note: stations of data/ that are not in this month: {_listed(missing)}. "
            "Unless they were renamed or not open, the file is cut off or filtered."
        )


def _lacking(names: set[str], among: set[str], aliases: dict[str, str]) -> set[str]:
    known = {last_name(name, aliases) for name in among}
    return {name for name in names if last_name(name, aliases) not in known}


def _listed(names: set[str], most: int = 12) -> str:
    return ", ".join(sorted(names)[:most]) + (f" and {len(names) - most} more" if len(names) > most else "")
