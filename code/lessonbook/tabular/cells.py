"""The cells of a file that was read, and faults that name their row."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lessonbook.problems import InputError

_INVISIBLE = {0x00A0: " ", 0x202F: " ", 0x200B: None, 0xFEFF: None}
_WITH_POINT = re.compile(r"[+-]?(?:[1-9]\d{0,2}(?:[, ']\d{3})+|\d+|(?=\.\d))(?:\.\d+)?(?:[eE][+-]?\d+)?")
_WITH_COMMA = re.compile(r"[+-]?(?:[1-9]\d{0,2}(?:[. ']\d{3})+|\d+)(?:,\d+)?")


def as_text(cell: object) -> str:
    """A cell as stripped, composed text. A workbook's 12.0 is the 12 that its user sees."""
    if isinstance(cell, float):
        return "" if np.isnan(cell) else f"{cell:.15g}"
    text = str(cell)
    return (text if text.isascii() else unicodedata.normalize("NFC", text).translate(_INVISIBLE)).strip()


def _distinct(column: pd.Series) -> tuple[NDArray[np.integer], list[Any]]:
    """Each row's place in a list of the column's values."""
    if (
        isinstance(column.dtype, pd.CategoricalDtype)
        and len(column.cat.categories) < len(column)
        and not column.hasnans
    ):
        return column.cat.codes.to_numpy(), column.cat.categories.tolist()
    codes, values = pd.factorize(column, use_na_sentinel=False)
    return codes, values.tolist()


def as_categories(column: pd.Series) -> pd.Series:
    """Text, held once for each distinct value, so that later steps cost by value and not by row."""
    codes, cells = _distinct(column)
    cleaned = [as_text(cell) for cell in cells]
    if cleaned == cells and isinstance(column.dtype, pd.CategoricalDtype):
        return column
    merged, texts = pd.factorize(np.array(cleaned, dtype=object))
    return pd.Series(pd.Categorical.from_codes(merged[codes], pd.Index(texts), validate=False), index=column.index)


def by_value[T](column: pd.Series, convert: Callable[[str], T]) -> pd.Series:
    """`convert` applied once to each distinct text of a column, perhaps also to texts of rows left out earlier."""
    codes, texts = _distinct(column)
    return pd.Series(pd.Series([convert(text) for text in texts]).array.take(codes), index=column.index)


def plain_name(header: str) -> str:
    """A column's name without the spaces, underscores and capitals in which copies differ."""
    return re.sub(r"[\s_]", "", unicodedata.normalize("NFKC", header)).casefold()


def _parse_numbers(texts: list[str]) -> dict[str, float]:
    """The texts that are numbers, by the decimal mark that fits more of them."""
    spelled = {text: unicodedata.normalize("NFKC", text).replace("−", "-").replace("£", "").strip() for text in texts}
    readings = [
        {text: float(plain.translate(marks)) for text, plain in spelled.items() if pattern.fullmatch(plain)}
        for pattern, marks in (
            (_WITH_POINT, str.maketrans("", "", ", '")),
            (_WITH_COMMA, str.maketrans(",", ".", ". '")),
        )
    ]
    return max(readings, key=len)


@dataclass(frozen=True)
class Cells:
    """Each column holds numbers or categories of text. The index counts rows on through all sheets."""

    path: Path
    frame: pd.DataFrame
    sheet_starts: dict[str, int]  # rows before each sheet; empty for a CSV file
    open_row: int | None = None  # a CSV file's last row, if no line break shows that its last cell is whole
    open_end: bytes = b""  # and then the file's last bytes

    def __len__(self) -> int:
        return len(self.frame)

    def where(self, keep: pd.Series) -> Cells:
        return self if keep.all() else replace(self, frame=self.frame[keep])

    def place(self, row: int) -> str:
        for sheet, start in reversed(self.sheet_starts.items()):
            if row > start:
                return f"sheet {sheet}, row {row - start}"
        return f"row {row}"

    def fault(self, row: int, cause: str) -> InputError:
        return InputError(f"{self.path}: {self.place(row)}: {cause}")

    def refuse(self, bad: pd.Series, cause: Callable[[int], str]) -> None:
        """Raise for the first of the rows marked `bad`, if there is one."""
        if bad.any():
            rows = bad.index[bad.to_numpy()]
            others = f" ({len(rows):,} rows are like this.)" if len(rows) > 1 else ""
            raise self.fault(rows.min(), cause(rows.min()) + others)

    def find(self, *names: str) -> str | None:
        """The header of the column that has one of these names."""
        headers = {plain_name(header): header for header in self.frame.columns}
        return next((headers[name] for name in map(plain_name, names) if name in headers), None)

    def require(self, *names: str) -> str:
        header = self.find(*names)
        if header is None:
            raise InputError(f"{self.path}: the header has no column named {' or '.join(names)}.")
        return header

    def text(self, header: str) -> pd.Series:
        column = self.frame[header]
        return column if isinstance(column.dtype, pd.CategoricalDtype) else as_categories(column)

    def filled_text(self, header: str) -> pd.Series:
        text = self.text(header)
        self.refuse(text == "", lambda row: f"{header} is empty.")
        return text

    def is_blank(self, header: str) -> pd.Series:
        column = self.frame[header]
        return column == "" if isinstance(column.dtype, pd.CategoricalDtype) else column.isna()

    def numbers(self, header: str) -> pd.Series:
        """A column of finite numbers; anything else is refused."""
        column = self.frame[header]
        if isinstance(column.dtype, pd.CategoricalDtype):
            parsed = _parse_numbers(column.unique().tolist())
            column = by_value(column, lambda text: parsed.get(text, np.nan))
        column = column.astype(float)

        def cause(row: int) -> str:
            text = as_text(self.frame[header][row])
            if text:
                return f"{header} is {text!r}, which is not a number."
            return f"{header} is empty." + (" The file may be cut off." if row == column.index[-1] else "")

        self.refuse(~(column.abs() < np.inf), cause)
        return column

    def whole_numbers(self, header: str) -> pd.Series:
        column = self.numbers(header)
        self.refuse(
            (column != column.round()) | (column.abs() >= 1e12),
            lambda row: (
                f"{header} is {as_text(self.frame[header][row])}, which is not a whole number (of up to 12 digits)."
            ),
        )
        return column

    def refuse_cut_off(self, header: str) -> None:
        """A download that broke off leaves the last row without its last columns, such as `header`."""
        last = self.frame.index[-1]
        if not as_text(self.frame[header][last]) and not self.is_blank(header).all():
            raise self.fault(last, f"the last row ends before {header}: the file is cut off. Download it again.")

    def check_last_cell(self, looks_short: Callable[[int, str], bool], report: list[str]) -> None:
        """Whole files may lack the last line break too, so the cell, given by row and header, must also look short."""
        row, header = self.open_row, self.frame.columns[-1]
        if row is None or row not in self.frame.index or not (text := as_text(self.frame[header][row])):
            return
        doubt = f"the file ends in {header} {text!r} without a line break"
        if looks_short(row, header):
            raise self.fault(row, f"{doubt}: it is cut off. Download it again, or add the line break if it is whole.")
        report.append(f"Note: {doubt}. Make sure that it is not cut off there.")
