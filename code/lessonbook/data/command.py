"""`lessonbook import`: an official file in, the tables of `data/` out, and a report of what became of the rows."""

import argparse
import re
from multiprocessing.pool import ThreadPool
from pathlib import Path

import pandas as pd

from lessonbook.data.dates import parse_month
from lessonbook.data.imported import Imported
from lessonbook.data.retail import sales
from lessonbook.data.retail.baskets import import_retail
from lessonbook.data.subway import columns
from lessonbook.data.subway.read import import_subway
from lessonbook.data.tabular import KOREAN_ENCODINGS, NoHeaderError, read_cells
from lessonbook.files import checksum, write_together
from lessonbook.problems import InputError
from lessonbook.project import find_root


def run(arguments: argparse.Namespace) -> int:
    folder = find_root() / "data"
    report: list[str] = []
    print(f"Importing {arguments.file} …")
    try:
        # A daemon thread, so that a refusal does not wait for the checksum of a huge file.
        with ThreadPool(1) as beside:
            sha256 = beside.apply_async(checksum, (arguments.file,))
            imported = read_official_file(
                arguments.file,
                folder,
                report,
                arguments.month,
                arguments.period,
                fewer_stations=arguments.fewer_stations,
            )
            files = imported.files(arguments.file, sha256.get())
        write_together({folder / name: content for name, content in files.items()})
    except InputError as error:
        raise InputError(f"{error}\nNothing in data/ was changed.") from error
    print(*report, sep="\n")
    print(f"Wrote {', '.join(f'data/{name}' for name in files)}.")
    print("Next, `check` lists the sentences that these data make untrue.")
    return 0


def read_official_file(
    path: Path,
    folder: Path,
    report: list[str],
    month: str | None = None,
    period: str | None = None,
    *,
    fewer_stations: bool = False,
) -> Imported:
    """`folder` holds the station aliases and product names. Nothing is written."""
    wanted_month = _month("--month", month) if month is not None else None
    wanted_period = _period(period) if period is not None else None
    try:
        cells = read_cells(
            path,
            is_header=lambda row: columns.is_header(row) or sales.is_header(row),
            holds_numbers=lambda header: columns.holds_numbers(header) or sales.holds_numbers(header),
            encodings=(*KOREAN_ENCODINGS, "cp1252"),  # many CSV copies of the retail file
        )
    except NoHeaderError as error:
        raise InputError(
            f"{error} A subway file has 역명, as in {columns.RIGHT_FILE}; a retail file has InvoiceNo or Invoice. "
            "If this is such a file, it may be cut off."
        ) from error
    if cells.find(*sales.INVOICE):
        if wanted_month:
            raise InputError(f"{path}: this is a retail file. --month is for subway files; use --period FIRST:LAST.")
        if fewer_stations:
            raise InputError(f"{path}: this is a retail file. --fewer-stations is for subway files; leave it out.")
        return import_retail(cells, wanted_period, folder, report)
    if wanted_period:
        raise InputError(f"{path}: this is a subway file. --period is for retail files; use --month YYYY-MM.")
    return import_subway(cells, wanted_month, folder, report, fewer_stations=fewer_stations)


def _month(option: str, text: str) -> pd.Timestamp:
    month = parse_month(text)
    if month is None:
        raise InputError(f"{option}: {text!r} is not a month. Write it as YYYY-MM.")
    return month


def _period(text: str) -> sales.Period:
    months = [_month("--period", part) for part in re.split(r":|\.\.|~", text)]
    if len(months) != 2 or months[0] > months[1]:
        raise InputError(f"--period: {text!r} is not a first and a last month, such as 2010-12:2011-12.")
    return months[0], months[1]
