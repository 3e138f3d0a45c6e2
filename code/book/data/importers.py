"""The two kinds of official file that `lessonbook import` takes for this book."""

import re

import pandas as pd

from book.data.retail import sales
from book.data.retail.baskets import import_retail
from book.data.subway import columns
from book.data.subway.read import import_subway
from lessonbook.importing.importer import Importer
from lessonbook.problems import InputError
from lessonbook.tabular.dates import parse_month


def _month(text: str, option: str = "--month") -> pd.Timestamp:
    month = parse_month(text)
    if month is None:
        raise InputError(f"{option}: {text!r} is not a month. Write it as YYYY-MM.")
    return month


def _period(text: str) -> sales.Period:
    months = [_month(part, "--period") for part in re.split(r":|\.\.|~", text)]
    if len(months) != 2 or months[0] > months[1]:
        raise InputError(f"--period: {text!r} is not a first and a last month, such as 2010-12:2011-12.")
    return months[0], months[1]


SUBWAY = Importer(
    name="subway",
    columns=f"역명, as in {columns.RIGHT_FILE}",
    is_header=columns.is_header,
    holds_numbers=columns.holds_numbers,
    options={
        "--month": {"type": _month, "metavar": "YYYY-MM", "help": "the month to take from a subway file"},
        "--fewer-stations": {
            "action": "store_true",
            "help": "accept a subway file that lacks many of the stations in data/",
        },
    },
    read=lambda cells, options, folder, report: import_subway(
        cells, options.month, folder, report, fewer_stations=options.fewer_stations
    ),
)

RETAIL = Importer(
    name="retail",
    columns="InvoiceNo or Invoice",
    is_header=sales.is_header,
    holds_numbers=sales.holds_numbers,
    encodings=("cp1252",),  # many CSV copies of the file
    options={
        "--period": {
            "type": _period,
            "metavar": "FIRST:LAST",
            "help": "the months to take from a retail file: 2010-12:2011-12",
        }
    },
    read=lambda cells, options, folder, report: import_retail(cells, options.period, folder, report),
)
