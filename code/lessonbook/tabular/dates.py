"""Dates in the spellings that portals and spreadsheets write. Where the order of the parts is in doubt, no guess."""

import re
import unicodedata
from datetime import date, timedelta

import numpy as np
import pandas as pd

from lessonbook.problems import InputError
from lessonbook.tabular.cells import Cells

_MONTH_NAMES = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_TIME = re.compile(r"[ T]\d{1,2}:\d\d")
_EXCEL_SERIAL = re.compile(r"([3-6]\d{4})(?:[.,]\d+)?")
_EXCEL_EPOCH = date(1899, 12, 30)
_ORDERS = ("ymd", "dmy", "mdy")
_LONGEST_SPAN = timedelta(days=20 * 365)  # 24-11-01 … 24-11-30 is one month, not thirty years of November the 24th
_REMEDY = "Save the dates as YYYY-MM-DD."


def _date(year: str, month: str, day: str) -> date | None:
    if len(year) not in (2, 4) or len(month) > 2 or len(day) > 2:
        return None
    try:
        found = date(int(year) + (2000 if len(year) == 2 else 0), int(month), int(day))
    except ValueError:
        return None
    return found if 1970 <= found.year < 2100 else None


def readings(text: str) -> dict[str, date]:
    """The date that `text` means in each order of year, month and day that fits it."""
    text = unicodedata.normalize("NFKC", text).casefold()
    parts = re.findall(r"\d+", text)
    month = next((str(number) for number, name in enumerate(_MONTH_NAMES, 1) if name in text), None)
    if serial := _EXCEL_SERIAL.fullmatch(text):
        certain: date | None = _EXCEL_EPOCH + timedelta(days=int(serial[1]))
    elif re.fullmatch(r"\d{8}(\.0)?", text):
        certain = _date(text[:4], text[4:6], text[6:8])
    elif month and len(parts) == 2:
        certain = _date(parts[0], month, parts[1]) if len(parts[0]) == 4 else _date(parts[1], month, parts[0])
    elif len(parts) != 3:
        certain = None
    elif len(parts[0]) == 4 or "년" in text:
        certain = _date(*parts)
    else:
        found = {order: _date(*(parts[order.index(letter)] for letter in "ymd")) for order in _ORDERS}
        return {order: day for order, day in found.items() if day}
    return dict.fromkeys(_ORDERS, certain) if certain else {}


def read_days(cells: Cells, header: str) -> pd.Series:
    """A column as days. One order of year, month and day must fit the whole column, and only one."""
    column = cells.filled_text(header)
    codes, distinct = pd.factorize(column)
    day_codes, texts = pd.factorize(np.array([_TIME.split(text, 1)[0] for text in distinct.tolist()], dtype=object))
    codes = day_codes[codes]
    options = [readings(text) for text in texts]

    def fault(at: int, cause: str) -> InputError:
        row = column.index[codes == at][0]
        return cells.fault(row, f"{header} is {column[row]!r}, which {cause}")

    orders = list(_ORDERS)
    for at, option in enumerate(options):
        if not option:
            raise fault(at, "is not a date.")
        orders = [order for order in orders if order in option]
        if not orders:
            raise fault(at, f"has day and month in another order than the rows above it. {_REMEDY}")
    candidates = [[option[order] for option in options] for order in orders]
    days, *others = [days for days in candidates if max(days) - min(days) <= _LONGEST_SPAN] or candidates
    for other in others:
        for at, (one, another) in enumerate(zip(days, other, strict=True)):
            if one != another:
                raise fault(at, f"could be read two ways, {one} or {another}. {_REMEDY}")

    # A spreadsheet set to the other order converts the days up to the 12th, swapped, and leaves the rest as text.
    converted = [at for at, option in enumerate(options) if len(option) == len(_ORDERS)]
    if 0 < len(converted) < len(days) and orders != ["ymd"]:
        year_first = [at for at in converted if re.match(r"\d{4}", texts[at])]
        if len(year_first) > 1 and set(year_first) == {at for at, day in enumerate(days) if day.day <= 12}:
            raise fault(year_first[0], "could be read two ways: a spreadsheet seems to have swapped day and month.")
    return pd.Series(np.array(days, dtype="datetime64[s]")[codes], index=column.index)


def months_of(days: pd.Series) -> pd.Series:
    """The first day of each day's month."""
    codes, distinct = pd.factorize(days)
    return pd.Series(np.asarray(distinct, "datetime64[M]").astype("datetime64[s]")[codes], index=days.index)


def parse_month(text: str) -> pd.Timestamp | None:
    """2020-03, 2020.3, 202003 or 2020년 3월, as the month's first day."""
    found = re.fullmatch(r"(\d{4})[-./년]? ?(\d{1,2})[.월]?", text.strip())
    first = _date(found[1], found[2], "1") if found else None
    return pd.Timestamp(first) if first else None
