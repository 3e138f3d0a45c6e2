"""The tables that `compare` reads: the numbers to compare with, and the recorded explanations."""

import re
from dataclasses import dataclass
from pathlib import Path

from lessonbook.data.tabular import read_table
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
    return [re.sub(r"[\s_]", "", name).lower() for name in header]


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
    if not path.is_file():
        raise InputError(f"{path}: no such file. Give a numbers.csv, or a table with the columns `key` and `printed`.")
    frame = read_table(path, lambda header: _key_and_printed(header) is not None)
    header = [str(name) for name in frame.columns]
    key_at, printed_at = _key_and_printed(header) or (0, 1)
    lines = dict(zip(frame.index.tolist(), frame.to_numpy().tolist(), strict=True))
    if _KEY.fullmatch(header[key_at]):
        lines = {min(lines, default=2) - 1: header, **lines}
    others = [_column(header, names) for names in (("value", "전체값"), ("meaning", "뜻"), ("used", "쓰인곳"))]
    is_ledger = others[0] not in (None, printed_at) and _column(header, ("source", "계산한곳")) is not None
    as_displayed = _displayed_numbers(path, key_at, printed_at) if path.suffix.lower() == ".xlsx" else {}
    rows: dict[str, Quoted] = {}
    for number, cells in lines.items():
        key, text = cells[key_at], unprotect(cells[printed_at])
        if (_key_and_printed(cells) and not _KEY.fullmatch(key)) or not (text or _KEY.fullmatch(key)):
            continue  # the header again, or a note under the table
        if not key or not text:
            raise InputError(f"{path}: row {number}: {key or text} has no {'value' if key else 'key'} beside it.")
        exact, meaning, used = ("" if at is None else unprotect(cells[at]) for at in others)
        uses = tuple(filter(None, re.split(f"{USE_SEPARATOR}|\n", used)))
        row = Quoted(key, as_displayed.get((number, key), text), number, exact, meaning, uses)
        first = rows.setdefault(key, row)
        if not same_value(first.text, row.text):
            raise InputError(f"{path}: row {number}: {key} is {row.text} here, but {first.text} in row {first.row}.")
    if not rows:
        raise InputError(f"{path}: there are no numbers under the header.")
    return Reference(path, rows, is_ledger)


def _displayed_numbers(path: Path, key_at: int, printed_at: int) -> dict[tuple[int, str], str]:
    """By row and key. A workbook keeps `83.30%` as 0.833, and its precision in the cell's format."""
    import openpyxl  # slow to import, and most tables are CSV

    displayed: dict[tuple[int, str], str] = {}
    book = openpyxl.load_workbook(path, read_only=True, data_only=True)
    for sheet in book.worksheets:
        for number, cells in enumerate(sheet.iter_rows(max_col=max(key_at, printed_at) + 1), 1):
            cell = cells[printed_at]
            if isinstance(cell.value, int | float):
                style = re.sub(r'"[^"]*"|\[[^\]]*\]|[\\_].', "", cell.number_format or "").split(";")[0]
                if "0" in style and "E" not in style.upper():
                    decimals = len(re.findall("[0#?]", style.partition(".")[2]))
                    text = format(cell.value, f".{decimals}{'%' if '%' in style else 'f'}")
                    displayed.setdefault((number, str(cells[key_at].value).strip()), text)
    book.close()
    return displayed


def read_explanations(path: Path) -> list[Explanation]:
    """None recorded is no fault. A row without a reason explains nothing."""
    if not path.is_file():
        return []
    frame = read_table(path, lambda header: set(_EXPLANATION_HEADERS) <= set(_plain(header)))
    columns = [_plain(list(frame.columns)).index(name) for name in _EXPLANATION_HEADERS]
    rows = [Explanation(*map(unprotect, cells)) for cells in frame.to_numpy()[:, columns].tolist()]
    return [row for row in rows if row.reason]
