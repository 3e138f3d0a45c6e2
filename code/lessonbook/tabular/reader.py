"""The one reader of tables as people save them: any usual encoding or separator, title rows, blank rows, XLSX."""

import bz2
import csv
import gzip
import io
import lzma
import re
import warnings
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import IO, Any, Literal
from xml.etree.ElementTree import ParseError

import charset_normalizer
import numpy as np
import pandas as pd
from python_calamine import CalamineError, CalamineWorkbook
from tqdm import tqdm
from tqdm.utils import CallbackIOWrapper

from lessonbook.problems import InputError
from lessonbook.tabular.cells import Cells, as_categories, as_text, plain_name
from lessonbook.tabular.workbook.extent import Extent, cell_name, column_letters, most_cells, refuse_far_values
from lessonbook.tabular.workbook.trial import extents_by_trial
from lessonbook.tabular.workbook.xlsx import Xlsx

SIZE_LIMIT = 600_000_000  # bytes, unpacked
COLUMN_LIMIT = 256  # every row is filled up to the widest, and every column costs time
KOREAN_ENCODINGS = ("utf_8", "cp949", "utf_16")
_ROWS_SEARCHED = 50
_SEPARATORS = ",;\t|"
_UNPACKERS: dict[str, Callable[[Path], io.BufferedIOBase]] = {
    ".gz": gzip.GzipFile,
    ".xz": lzma.LZMAFile,
    ".bz2": bz2.BZ2File,
}
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_DAMAGE = (EOFError, zlib.error, lzma.LZMAError, gzip.BadGzipFile, zipfile.BadZipFile, CalamineError, ParseError)
_NO_PLAIN_TEXT = re.compile(r"(?i)[+-]?(?:[\d.]*(?:e[+-]?\d+)?|inf|infinity|nan|true|false)")
_EXTRA_CELLS = "this row has more cells than the header"
_PROGRESS: dict[str, Any] = {"mininterval": 0.5, "leave": False, "unit_scale": True}

type IsHeader = Callable[[list[str]], bool]


class NoHeaderError(InputError):
    """No row near the top of the file is the expected header."""


def read_table(path: Path, is_header: IsHeader) -> pd.DataFrame:
    """Cells as stripped NFC text, indexed by their row number. Of a workbook, the first sheet that has the header."""
    return next(read_tables(path, is_header))[1]


def read_tables(path: Path, is_header: IsHeader) -> Iterator[tuple[str, pd.DataFrame]]:
    """As `read_table`, for each sheet that has the header, with its name. A CSV file is one sheet without a name."""
    sheets, _ = _read_sheets(path, is_header, lambda header: False, KOREAN_ENCODINGS)
    for name, sheet in sheets.items():
        yield name, _join(path, {name: sheet}).frame.astype(str)


def read_named_columns(path: Path, *names: str) -> pd.DataFrame:
    """A table of the project's own that has these columns, in capitals or not. Its headers come back in lower case."""
    try:
        return read_table(path, lambda row: set(names) <= set(map(plain_name, row))).rename(columns=plain_name)
    except NoHeaderError as error:
        raise InputError(f"{error} They are: {', '.join(names)}.") from error


def read_cells(
    path: Path,
    is_header: IsHeader,
    holds_numbers: Callable[[str], bool] = lambda header: False,
    encodings: Sequence[str] = KOREAN_ENCODINGS,
) -> Cells:
    """Every row below the header, from every sheet that has one. `holds_numbers` only makes reading faster."""
    sheets, open_end = _read_sheets(path, is_header, holds_numbers, encodings)
    cells = _join(path, sheets)
    return replace(cells, open_row=cells.frame.index[-1], open_end=open_end) if open_end and len(cells) else cells


def read_number_formats(path: Path, sheets: Iterable[str]) -> dict[str, dict[tuple[int, str], str]]:
    """For these sheets of an XLSX file, the format of each number by its row and text. Other files tell none."""
    with _as_input_error(path):
        content = _unpack(path)
        if not content.startswith(_ZIP):
            return {}
        with _open_zip(path, io.BytesIO(content)) as archive:
            xlsx = Xlsx(archive)
            return {sheet: xlsx.number_formats(sheet) for sheet in sheets if xlsx.is_valid}


@contextmanager
def _as_input_error(path: Path) -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise InputError(f"{path}: the file is damaged or cut off ({error}). Download or save it again.") from error
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror or error}.") from error


def _read_sheets(
    path: Path, is_header: IsHeader, holds_numbers: Callable[[str], bool], encodings: Sequence[str]
) -> tuple[dict[str, pd.DataFrame], bytes]:
    """The sheets that have the header, and the last bytes of a file that ends within a cell."""
    open_end = b""
    with _as_input_error(path):
        content = _unpack(path)
        if content.startswith((_ZIP, _OLD_EXCEL)):
            sheets = dict(_read_workbook(path, content, is_header, holds_numbers))
        else:
            sheets = _read_csv(path, content, is_header, holds_numbers, encodings)
            end = content[-64:].replace(b"\0", b"")  # UTF-16 pads with zeros
            open_end = b"" if end.endswith((b"\n", b"\r", b'"')) else end
    if not sheets:
        raise NoHeaderError(f"{path}: none of the first {_ROWS_SEARCHED} rows holds the expected column names.")
    return sheets, open_end


def _refuse_large(path: Path, size: int) -> None:
    if size > SIZE_LIMIT:
        raise InputError(f"{path}: larger than the limit of {SIZE_LIMIT / 1e6:g} MB unpacked. Keep one period of it.")


def _unpack(path: Path) -> bytes:
    _refuse_large(path, path.stat().st_size)
    unpacker = _UNPACKERS.get(path.suffix.lower())
    if unpacker:
        with unpacker(path) as file:
            content = file.read(SIZE_LIMIT + 1)
    elif path.suffix.lower() == ".zip":
        with _open_zip(path, path) as archive:
            names = [name for name in archive.namelist() if not name.endswith("/") and "__MACOSX" not in name]
            if len(names) != 1:
                raise InputError(f"{path}: holds {len(names)} files. Unpack it and name the one to read.")
            content = archive.read(names[0])
    else:
        content = path.read_bytes()
    _refuse_large(path, len(content))
    return content


def _open_zip(path: Path, source: Path | IO[bytes]) -> zipfile.ZipFile:
    archive = zipfile.ZipFile(source)
    _refuse_large(path, _unpacked_size(archive))
    return archive


def _unpacked_size(archive: zipfile.ZipFile) -> int:
    return sum(member.file_size for member in archive.infolist())


def _find_header(rows: Iterable[Sequence[object]], is_header: IsHeader) -> tuple[int, list[str]] | None:
    """The header's row number and its cells."""
    for number, row in enumerate(islice(rows, _ROWS_SEARCHED), 1):
        header = [as_text(cell) for cell in row]
        if any(header) and is_header(header):
            return number, header
    return None


def _read_csv(
    path: Path, content: bytes, is_header: IsHeader, holds_numbers: Callable[[str], bool], encodings: Sequence[str]
) -> dict[str, pd.DataFrame]:
    match = charset_normalizer.from_bytes(content, cp_isolation=list(encodings), threshold=1.0).best()
    if match is None:
        rows = content.count(b"\n") + 1
        raise InputError(f"{path}: this is not UTF-8 or CP949 text, or it is cut off inside a letter of row {rows}.")
    content, encoding = _without_empty_columns(content, match.encoding.replace("utf_8", "utf_8_sig"))
    del match
    buffer = io.BytesIO(content)
    text = io.TextIOWrapper(buffer, encoding=encoding)
    top = text.read(csv.field_size_limit()).split("\n")
    for separator in _SEPARATORS:
        rows_on_top = list(islice(csv.reader(top, delimiter=separator, skipinitialspace=True), 2 * _ROWS_SEARCHED))
        if found := _find_header(rows_on_top, is_header):
            break
    else:
        return {}
    header_row, header = found
    for number, row in enumerate(rows_on_top[header_row - 1 :], header_row):
        if len(row) > COLUMN_LIMIT:
            raise _too_wide(path, f"row {number}")
        header += [""] * (len(row) - len(header))
    below = rows_on_top[header_row:-1]  # the last may be cut short
    text.seek(0)
    for _ in islice(csv.reader(text, delimiter=separator, skipinitialspace=True), header_row):
        pass
    with tqdm(desc="Reading", total=len(content), unit="B", delay=1, **_PROGRESS) as bar, warnings.catch_warnings():
        warnings.simplefilter("ignore", pd.errors.DtypeWarning)  # a column of numbers may hold some text
        try:
            frame = pd.read_csv(
                CallbackIOWrapper(lambda _: bar.update(buffer.tell() - bar.n), text, "read"),
                sep=separator,
                names=range(len(header)),
                dtype={at: _text_type(at, below) for at, name in enumerate(header) if not holds_numbers(name)},
                na_filter=False,
                skip_blank_lines=False,
                skipinitialspace=True,
            )
        except pd.errors.ParserError as error:
            raise _unparsable(path, str(error), header_row) from error
    if not isinstance(frame.index, pd.RangeIndex):  # pandas takes the extra cells of a first row for an index
        raise InputError(f"{path}: row {header_row + 1}: {_EXTRA_CELLS}.")
    return {"": _labelled(frame, header, header_row)}


def _text_type(column: int, rows: list[list[str]]) -> Literal["category", "object"]:
    """Categories are read twice as fast, but pandas makes numbers of them if it can, and 0.80 would lose its zero."""
    cells = (cell.strip() for row in rows for cell in row[column : column + 1])
    return "object" if all(map(_NO_PLAIN_TEXT.fullmatch, cells)) else "category"


def _without_empty_columns(content: bytes, encoding: str) -> tuple[bytes, str]:
    """A spreadsheet saves formatted empty columns as separators, up to 16,383 at the end of each row."""
    for separator in _SEPARATORS:
        if (separator * COLUMN_LIMIT).encode("utf_16_le" if encoding == "utf_16" else "ascii")[:-1] in content:
            # A few separators may end a line within quotes, and cost nothing.
            run = f"(?<![{separator}])[{separator}]{{16,}}+(?![^\r\n])"
            content, encoding = re.sub(run, "", content.decode(encoding)).encode("utf_8"), "utf_8"
    return content, encoding


def _too_wide(path: Path, place: str) -> InputError:
    return InputError(
        f"{path}: {place}: this row has more than {COLUMN_LIMIT} cells. Delete what lies to the right of the table."
    )


def _unparsable(path: Path, message: str, header_row: int) -> InputError:
    if found := re.search(r"fields in line (\d+)", message):
        return InputError(f"{path}: row {header_row + int(found[1])}: {_EXTRA_CELLS}.")
    if found := re.search(r"string starting at row (\d+)", message):
        return InputError(f"{path}: row {header_row + int(found[1]) + 1}: a quote never closes. Is the file cut off?")
    return InputError(f"{path}: this is not a table: {message}")


def _refuse_sparse(path: Path, content: bytes) -> None:
    """Before calamine loads anything: it ends the process when its memory is refused."""
    extents: dict[str, Extent] | None = None
    limit = most_cells(len(content))
    if content.startswith(_ZIP):
        with _open_zip(path, io.BytesIO(content)) as archive:
            limit = most_cells(_unpacked_size(archive))
            if (xlsx := Xlsx(archive)).is_valid:
                extents = xlsx.extents()
    refuse_far_values(path, extents_by_trial(path, content, limit) if extents is None else extents, limit)


def _read_workbook(
    path: Path, content: bytes, is_header: IsHeader, holds_numbers: Callable[[str], bool]
) -> Iterator[tuple[str, pd.DataFrame]]:
    _refuse_sparse(path, content)
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
    for name in workbook.sheet_names:
        # Loading a sheet gives no sign of life, so the bar of a large workbook is there from the start.
        with tqdm(desc=f"Reading sheet {name}", unit=" rows", disable=len(content) < 1e6, **_PROGRESS) as bar:
            sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
            found = _find_header(sheet.to_python(skip_empty_area=False, nrows=_ROWS_SEARCHED), is_header)
            if not found:
                continue
            bar.reset(sheet.total_height + 1)
            rows = np.empty((sheet.total_height + 1, sheet.width), dtype=object)
            for at, row in enumerate(sheet.iter_rows()):
                rows[at] = row
                if at % 10_000 == 0:
                    bar.update(at - bar.n)
        header_row, header = found
        columns = range(len(header))[-sheet.width :]  # iter_rows leaves out empty columns on the left
        frame = pd.DataFrame(rows[header_row:], columns=columns, dtype=object, copy=False)
        named = [at for at, title in enumerate(header) if title]
        if len(named) > COLUMN_LIMIT:
            raise _too_wide(path, f"sheet {name}, row {header_row}")
        _refuse_cells_beyond(path, name, frame.loc[:, named[-1] + 1 :], header_row)
        frame = frame[named]
        numeric = [at for at in named if holds_numbers(header[at])]
        frame[numeric] = frame[numeric].infer_objects()
        yield name, _labelled(frame, [header[at] for at in named], header_row)


def _refuse_cells_beyond(path: Path, sheet: str, beyond: pd.DataFrame, header_row: int) -> None:
    cells = beyond.to_numpy()
    for down, across in zip(*(cells != "").nonzero(), strict=True):
        if as_text(cells[down, across]):
            row, column = header_row + 1 + int(down), int(beyond.columns[across]) + 1
            raise InputError(
                f"{path}: sheet {sheet}, row {row}: {_EXTRA_CELLS}. "
                f"Delete cell {cell_name((row, column))}, or give column {column_letters(column)} a name."
            )


def _labelled(frame: pd.DataFrame, header: list[str], header_row: int) -> pd.DataFrame:
    return frame.set_axis(header, axis="columns").set_axis(pd.RangeIndex(len(frame)) + header_row + 1)


def _rows_equal_to(frame: pd.DataFrame, texts: list[str]) -> pd.Index:
    """Narrowed column by column, which is next to free when few rows match."""
    rows = frame.index
    for at, text in enumerate(texts):
        if frame[at].dtype.kind in "if":
            return rows[:0]
        column = frame[at].loc[rows] if at else frame[at]
        rows = rows[(column == text).to_numpy()]
        if rows.empty:
            break
    return rows


def _tidy(cells: Cells) -> pd.DataFrame:
    """One sheet without its blank rows, repeated headers and unnamed columns."""
    header = list(cells.frame.columns)
    columns = [column if column.dtype.kind in "if" else as_categories(column) for _, column in cells.frame.items()]
    frame = pd.concat(columns, axis="columns", ignore_index=True)
    filler = _rows_equal_to(frame, [""] * len(header)).union(_rows_equal_to(frame, header))
    if len(filler):
        frame = frame.drop(filler)
    named: dict[str, list[int]] = defaultdict(list)
    for at, name in enumerate(header):
        if name:
            named[name].append(at)
    for name, places in named.items():
        if len(places) > 1:
            raise InputError(f"{cells.path}: the header has {len(places)} columns named {name}.")
    kept = [places[0] for places in named.values()]
    for at in range(kept[-1] + 1, len(header)):
        # An unquoted 12,345 would otherwise be read as 12.
        cells.refuse(frame[at] != "", lambda row: f"{_EXTRA_CELLS}.")
    return frame[kept].set_axis(list(named), axis="columns")


def _join(path: Path, sheets: dict[str, pd.DataFrame]) -> Cells:
    starts: dict[str, int] = {}
    frames = []
    start = 0
    for name, sheet in sheets.items():
        if name:
            starts[name] = start
        frames.append(_tidy(Cells(path, sheet.set_axis(sheet.index + start), starts)))
        start += len(sheet) + _ROWS_SEARCHED
    if len(frames) == 1:
        return Cells(path, frames[0], starts)
    joined = pd.concat(frames)
    columns = {name: column if column.dtype.kind in "if" else as_categories(column) for name, column in joined.items()}
    return Cells(path, pd.DataFrame(columns), starts)
