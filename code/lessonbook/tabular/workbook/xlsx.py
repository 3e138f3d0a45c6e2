"""The cells of an XLSX file, one by one. Libraries fill in the gaps between them, which may be billions of cells."""

import re
import zipfile
from collections.abc import Iterator
from functools import cached_property
from itertools import chain
from typing import IO
from xml.etree.ElementTree import Element, ParseError, iterparse, parse

lazy from openpyxl.styles.numbers import BUILTIN_FORMATS  # slow to import, and most tables are CSV

from lessonbook.tabular.cells import as_text
from lessonbook.tabular.workbook.extent import Extent, Position, column_letters, position_of

_WORKBOOK = "xl/workbook.xml"
_BLOCK = 1 << 18  # bytes of a sheet that are searched at a time
_ROW = b"<row "
_FILLED = rb"[^>]*+(?<!/)>(?!\s*</c>)"  # the rest of a cell's opening tag, if something is inside
_FILLED_CELL = re.compile(rb'<c r="([A-Z]{1,3}[1-9]\d{0,6})"' + _FILLED)
_PREFIXED_CELL = re.compile(rb":c[\s>]")
_NUMBER = re.compile(r"[+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?")


class Xlsx:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        self._parts = {name.lower().replace("\\", "/"): name for name in archive.namelist()}

    @property
    def is_valid(self) -> bool:
        """XLSB and ODS files are zip archives too."""
        return _WORKBOOK in self._parts

    def _open(self, part: str) -> IO[bytes]:
        if part.lower() not in self._parts:
            raise zipfile.BadZipFile(f"{part} is missing")
        return self._archive.open(self._parts[part.lower()])

    def _elements(self, part: str, path: str) -> list[Element]:
        with self._open(part) as file:
            return parse(file).findall(path)

    @cached_property
    def _sheets(self) -> dict[str, str]:
        """The part that holds each sheet."""
        links = self._elements("xl/_rels/workbook.xml.rels", "{*}Relationship")
        targets = {link.get("Id"): "xl/" + re.sub("^/?xl/", "", link.get("Target", "")) for link in links}
        return {
            sheet.get("name", ""): targets[link]
            for sheet in self._elements(_WORKBOOK, ".//{*}sheet")
            for attribute, link in sheet.items()
            if attribute.endswith("}id") and link in targets
        }

    def _filled_cells(self, sheet: str) -> Iterator[tuple[Position, Element]]:
        row = column = 0  # a row or a cell that does not name its place follows the last one
        with self._open(self._sheets[sheet]) as file:
            try:
                for event, element in iterparse(file, ("start", "end")):
                    match event, element.tag.rpartition("}")[2]:
                        case "start", "row":
                            row, column = int(element.get("r", row + 1)), 0
                        case "end", "row":
                            element.clear()
                        case "end", "c":
                            position = position_of(name) if (name := element.get("r")) else (row, column + 1)
                            column = position[1]
                            if len(element):
                                yield position, element
            except ValueError as error:
                raise ParseError(f"sheet {sheet}: {error}") from error

    def extents(self) -> dict[str, Extent]:
        """From the cells themselves: a sheet's `<dimension>` counts formatted empty cells, and may be wrong."""
        return {sheet: self._extent(sheet) for sheet in self._sheets}

    def _extent(self, sheet: str) -> Extent:
        with self._open(self._sheets[sheet]) as file:
            extent = _extent_of_usual_sheet(file)
        if extent is None:
            extent = Extent()
            for position, _ in self._filled_cells(sheet):
                extent.include(position)
        return extent

    @cached_property
    def _formats(self) -> dict[str, str]:
        """The number format of each style."""
        if (part := "xl/styles.xml") not in self._parts:
            return {}
        codes = {str(number): code for number, code in BUILTIN_FORMATS.items()}
        for own in self._elements(part, "{*}numFmts/{*}numFmt"):
            codes[own.get("numFmtId", "")] = own.get("formatCode", "")
        styles = self._elements(part, "{*}cellXfs/{*}xf")
        return {str(at): codes.get(style.get("numFmtId", ""), "") for at, style in enumerate(styles)}

    def number_formats(self, sheet: str) -> dict[tuple[int, str], str]:
        """The format of each number, by its row and its text."""
        formats: dict[tuple[int, str], str] = {}
        for (row, _), cell in self._filled_cells(sheet):
            if cell.get("t", "n") == "n" and _NUMBER.fullmatch(value := cell.findtext("{*}v", "")):
                formats.setdefault((row, as_text(float(value))), self._formats.get(cell.get("s", "0"), ""))
        return formats


def _extent_of_usual_sheet(file: IO[bytes]) -> Extent | None:
    """Many times faster than parsing, for cells written as spreadsheets write them. None if one is not."""
    extent, rest = Extent(), b""
    for block in chain(iter(lambda: file.read(_BLOCK), b""), [_ROW]):  # the last lets go of the rest
        rows, opening, rest = (rest + block).rpartition(_ROW)
        rest = opening + rest
        if len(rest) > 16 * _BLOCK or _PREFIXED_CELL.search(rows):
            return None
        # With the block's last row taken in first, next to no other cell lies outside the extent.
        for name in _FILLED_CELL.findall(rows, max(rows.rfind(_ROW), 0)):
            extent.include(position_of(name.decode("ascii")))
        within = f"(?:{_up_to(column_letters(extent.rightmost[1]), 'A', 'Z')})(?:{_up_to(str(extent.lowest[0]))})"
        for outside in re.finditer(rb'<c(?! r="%s")(?=[\s>])%s' % (within.encode("ascii"), _FILLED), rows):
            if not (cell := _FILLED_CELL.match(rows, outside.start())):
                return None
            extent.include(position_of(cell[1].decode("ascii")))
    return extent


def _up_to(last: str, lowest: str = "0", highest: str = "9") -> str:
    """A pattern for the numerals up to `last`, in the digits from `lowest` to `highest`."""
    digit = f"[{lowest}-{highest}]"
    as_long = [
        f"{last[:at]}[{lowest}-{chr(ord(own) - 1)}]{digit}{{{len(last) - at - 1}}}"
        for at, own in enumerate(last)
        if own > lowest
    ]
    return "|".join([*as_long, last, *[f"{digit}{{1,{len(last) - 1}}}"] * (len(last) > 1)])
