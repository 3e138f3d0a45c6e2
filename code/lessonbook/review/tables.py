"""The tables that `compare` reads: the numbers to compare with, and the recorded explanations."""

import re
import warnings
import zipfile
from contextlib import closing
from dataclasses import dataclass
from itertools import product
from pathlib import Path

from lessonbook.data.cells import as_text, plain_name
from lessonbook.data.tabular import NoHeaderError, read_table
from lessonbook.problems import InputError
from lessonbook.review.ledger_csv import USE_SEPARATOR, unprotect
from lessonbook.review.printed import same_value

EARLIER_EDITION = Path("data/earlier_edition.csv")
EXPLANATIONS = Path("data/explanations.csv")

_KEY = re.compile(r"[A-Za-z][\w-]*(?:\.[\w-]+)+", re.ASCII)
_KEY_HEADERS = ("key", "keys", "키", "이름표")
_PRINTED_HEADERS = ("shown", "printed", "printedvalue", "표시값", "인쇄값", "인쇄된값", "value", "값", "number", "숫자")
_EXPLANATION_HEADERS = ("key", "before", "now", "reason")


@dataclass(frozen=True)
class Quoted:
    """One row of the other table."""

    key: str
    text: str
    row: int
    exact: str = ""  # a ledger's full value
    meaning: str = ""
    uses: tuple[str, ...] = ()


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
    """Which columns to compare. Two columns need no header."""
    key, printed = _column(header, _KEY_HEADERS), _column(header, _PRINTED_HEADERS)
    if key is not None and printed is not None:
        return key, printed
    filled = [index for index, cell in enumerate(header) if cell]
    if len(filled) == 2 and (key == filled[0] or _KEY.fullmatch(header[filled[0]])):
        return filled[0], filled[1]
    return None


def read_reference(path: Path) -> Reference:
    try:
        frame = read_table(path, lambda header: _key_and_printed(header) is not None)
    except NoHeaderError as error:
        raise InputError(f"{error} Give a numbers.csv, or a table with the columns `key` and `printed`.") from error
    header = [str(name) for name in frame.columns]
    key_at, printed_at = _key_and_printed(header) or (0, 1)
    lines = dict(zip(frame.index.tolist(), frame.to_numpy().tolist(), strict=True))
    if _KEY.fullmatch(header[key_at]):
        lines = {min(lines, default=2) - 1: header, **lines}
    others = [_column(header, names) for names in (("value", "전체값"), ("meaning", "뜻"), ("used", "쓰인곳"))]
    is_ledger = others[0] not in (None, printed_at) and _column(header, ("source", "계산한곳")) is not None
    as_displayed = _displayed_numbers(path)
    rows: dict[str, Quoted] = {}
    for number, cells in lines.items():
        key, text = cells[key_at], unprotect(cells[printed_at])
        if not text and not _KEY.fullmatch(key):
            continue  # a heading within the table, or a note under it
        if not key or not text:
            raise InputError(f"{path}: row {number}: {key or text} has no {'value' if key else 'key'} beside it.")
        exact, meaning, used = ("" if at is None else unprotect(cells[at]) for at in others)
        uses = tuple(filter(None, re.split(f"{USE_SEPARATOR}|\n", used)))
        row = Quoted(key, as_displayed.get((number, key, text), text), number, exact, meaning, uses)
        first = rows.setdefault(key, row)
        if not same_value(first.text, row.text):
            raise InputError(f"{path}: row {number}: {key} is {row.text} here, but {first.text} in row {first.row}.")
    if not rows:
        raise InputError(f"{path}: there are no numbers under the header.")
    return Reference(path, rows, is_ledger)


def _displayed_numbers(path: Path) -> dict[tuple[int, str, str], str]:
    """By row, key and content. A workbook keeps `83.30%` as 0.833, and its precision in the cell's format."""
    if path.suffix.lower() not in (".xlsx", ".xlsm") or not zipfile.is_zipfile(path):
        return {}
    import openpyxl  # slow to import, and most tables are CSV

    displayed: dict[tuple[int, str, str], str] = {}
    with warnings.catch_warnings(action="ignore"), closing(openpyxl.load_workbook(path, True, data_only=True)) as book:
        for number, cells in (row for sheet in book.worksheets for row in enumerate(sheet.iter_rows(), 1)):
            for key, cell in product([c for c in cells if isinstance(c.value, str)], cells):
                if isinstance(cell.value, int | float):
                    shown = _as_formatted(cell.value, cell.number_format)
                    displayed.setdefault((number, as_text(key.value), as_text(cell.value)), shown)
    return displayed


def _as_formatted(number: float, number_format: str) -> str:
    style = re.sub(r'"[^"]*"|\[[^\]]*\]|[\\_].', "", number_format).split(";")[0]
    if "0" not in style or "E" in style.upper():
        return as_text(number)
    decimals = len(re.findall("[0#?]", style.partition(".")[2]))
    return format(number, f".{decimals}{'%' if '%' in style else 'f'}")


def read_explanations(path: Path) -> list[Explanation]:
    """None recorded is no fault. A row without a reason explains nothing."""
    if not path.is_file():
        return []
    frame = read_table(path, lambda header: set(_EXPLANATION_HEADERS) <= set(_plain(header)))
    columns = [_plain(list(frame.columns)).index(name) for name in _EXPLANATION_HEADERS]
    rows = [Explanation(*map(unprotect, cells)) for cells in frame.to_numpy()[:, columns].tolist()]
    return [row for row in rows if row.reason]
