"""The tables that `compare` reads: the numbers to compare with, and the recorded explanations."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal, localcontext
from pathlib import Path

import pandas as pd

from lessonbook.ledger.csv_file import USE_SEPARATOR, unprotect
from lessonbook.ledger.printed import parse_printed, same_value
from lessonbook.problems import InputError
from lessonbook.tabular.cells import plain_name
from lessonbook.tabular.reader import NoHeaderError, read_number_formats, read_table, read_tables

_KEY = re.compile(r"[A-Za-z][A-Za-z0-9_-]*(?:\.[\w-]+)+")
_MISTYPED_KEY = re.compile(r"[A-Za-z][\w .-]*")
_KEY_HEADERS = ("key", "keys", "키", "이름표")
_PRINTED_HEADERS = ("shown", "printed", "printedvalue", "표시값", "인쇄값", "인쇄된값", "value", "값", "number", "숫자")
_FULL_HEADERS = ("value", "fullvalue", "전체값")
# Whoever types 83.3% or 1,234.5 gets one of these, and a last zero that they did not type.
_GIVEN_BY_EXCEL = ("0.00%", "#,##0.00")
_EXPLANATION_HEADERS = ("key", "before", "now", "reason")


@dataclass(frozen=True)
class Quoted:
    """One row of the other table."""

    key: str
    text: str
    place: str
    exact: str = ""  # a ledger's full value
    meaning: str = ""
    uses: tuple[str, ...] = ()
    as_text: bool = False  # marked with an apostrophe, so no spreadsheet has changed its digits


@dataclass(frozen=True)
class Reference:
    path: Path
    rows: dict[str, Quoted]
    is_ledger: bool  # another build's numbers, and so complete; a typed table holds what its author chose


@dataclass(frozen=True)
class Explanation:
    key: str
    before: str
    now: str
    reason: str

    def covers(self, key: str, before: str, now: str) -> bool:
        return key == self.key and same_value(before, self.before) and same_value(now, self.now)


def _plain(header: list[str]) -> list[str]:
    return [plain_name(name) for name in header]


def _column(header: list[str], names: tuple[str, ...]) -> int | None:
    plain = _plain(header)
    return next((plain.index(name) for name in names if name in plain), None)


def _key_and_printed(header: list[str]) -> tuple[int, int] | None:
    """Which columns to compare. The second of two may have any name."""
    key, printed = _column(header, _KEY_HEADERS), _column(header, _PRINTED_HEADERS)
    if key is not None and printed is not None:
        return key, printed
    filled = [index for index, cell in enumerate(header) if cell]
    return (filled[0], filled[1]) if len(filled) == 2 and key == filled[0] else None


def _is_entry(path: Path, row: list[str]) -> bool:
    """Whether a table without a header starts here. A slip in its first row must not make that row a title."""
    key, printed, more, *_ = [*filter(None, row), "", "", ""]
    found = bool(printed and (_KEY.fullmatch(key) or (_MISTYPED_KEY.fullmatch(key) and parse_printed(printed))))
    if found and more:
        raise InputError(
            f"{path}: the row of {key} has more than two cells. Head the columns to compare `key` and `printed`, "
            'and in a CSV file put a number with a comma in quotes: "12,345".'
        )
    return found


def _read_sheets(path: Path) -> Iterator[tuple[str, pd.DataFrame]]:
    """Each sheet of keys and values. Two columns need no header, and are given one."""
    with suppress(NoHeaderError):
        yield from read_tables(path, lambda header: _key_and_printed(header) is not None)
        return
    for name, frame in read_tables(path, lambda row: _is_entry(path, row)):
        frame.loc[min(frame.index, default=2) - 1] = list(frame.columns)
        yield name, frame.sort_index().set_axis(["key", "printed"], axis="columns")


def _is_ledger(header: list[str]) -> bool:
    names = (("shown", "표시값"), _FULL_HEADERS, ("source", "계산한곳"))
    return all(_column(header, either) is not None for either in names)


def read_reference(path: Path) -> Reference:
    try:
        sheets = dict(_read_sheets(path))
    except NoHeaderError as error:
        raise InputError(f"{error} Give a numbers.csv, or a table with the columns `key` and `printed`.") from error
    is_ledger = any(_is_ledger(list(frame.columns)) for frame in sheets.values())
    formats = {} if is_ledger else read_number_formats(path, sheets)  # nobody chose a re-saved ledger's formats
    rows: dict[str, Quoted] = {}
    for name, frame in sheets.items():
        for row in _quoted(path, f"sheet {name}, " * (len(sheets) > 1), frame, formats.get(name, {})):
            first = rows.setdefault(row.key, row)
            if not same_value(first.text, row.text):
                raise InputError(
                    f"{path}: {row.place}: {row.key} is {row.text} here, but {first.text} in {first.place}."
                )
    if not rows:
        raise InputError(f"{path}: there are no numbers under the header.")
    return Reference(path, rows, is_ledger)


def _quoted(path: Path, sheet: str, frame: pd.DataFrame, formats: dict[tuple[int, str], str]) -> Iterator[Quoted]:
    header = list(frame.columns)
    key_at, printed_at = _key_and_printed(header) or (0, 1)
    others = [_column(header, names) for names in (_FULL_HEADERS, ("meaning", "뜻"), ("used", "쓰인곳"))]
    for number, cells in zip(frame.index.tolist(), frame.to_numpy().tolist(), strict=True):
        place, key, text = f"{sheet}row {number}", cells[key_at], unprotect(cells[printed_at])
        if not text and not _KEY.fullmatch(key):
            continue  # a heading within the table, or a note under it
        if not key or not text:
            raise InputError(f"{path}: {place}: {key or text} has no {'value' if key else 'key'} beside it.")
        exact, meaning, used = ("" if at is None else unprotect(cells[at]) for at in others)
        if text.startswith("?") and exact.startswith("-"):
            text = f"−{text[1:]}"  # saved as CP949, which has no minus sign
        uses = tuple(filter(None, re.split(f"{USE_SEPARATOR}|\n", used)))
        as_text = text.startswith("'") and parse_printed(text[1:]) is not None
        text = text[1:] if as_text else _as_displayed(text, formats.get((number, text), ""))
        yield Quoted(key, text, place, exact, meaning, uses, as_text)


def _as_displayed(number: str, number_format: str) -> str:
    """A workbook keeps `12.50%` as 0.125, and its precision in the cell's format."""
    style = re.sub(r'"[^"]*"|\[[^\]]*\]|[\\_].', "", number_format).split(";")[0]
    if "0" not in style or "E" in style.upper():
        return number
    decimals = len(re.findall("[0#?]", style.partition(".")[2]))
    with localcontext(rounding=ROUND_HALF_UP):  # as a spreadsheet rounds
        displayed = format(Decimal(number), f".{decimals}{'%' if '%' in style else 'f'}")
    return re.sub("0(%?)$", r"\1", displayed) if number_format in _GIVEN_BY_EXCEL else displayed


def read_explanations(path: Path) -> list[Explanation]:
    """None recorded is no fault. A row without a reason explains nothing."""
    if not path.is_file():
        return []
    frame = read_table(path, lambda header: set(_EXPLANATION_HEADERS) <= set(_plain(header)))
    columns = [_plain(list(frame.columns)).index(name) for name in _EXPLANATION_HEADERS]
    rows = [Explanation(*map(unprotect, cells)) for cells in frame.to_numpy()[:, columns].tolist()]
    return [row for row in rows if row.reason]
