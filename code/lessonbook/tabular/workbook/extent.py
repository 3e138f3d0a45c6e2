"""How far the values of a sheet reach. Calamine allocates the whole rectangle, however empty it is."""

from dataclasses import dataclass
from functools import reduce
from pathlib import Path

from lessonbook.problems import InputError

CELL_LIMIT = 5_000_000  # in all sheets together
BYTES_FOR_ANOTHER_CELL = 10  # so that the limit never stops a full table

type Position = tuple[int, int]  # row and column, from 1


def column_letters(column: int) -> str:
    return column_letters((column - 1) // 26) + chr(ord("A") + (column - 1) % 26) if column else ""


def cell_name(position: Position) -> str:
    return f"{column_letters(position[1])}{position[0]}"


def position_of(name: str) -> Position:
    letters = name.rstrip("0123456789")
    if not (letters.isascii() and letters.isalpha() and len(letters) < len(name) < 20):
        raise ValueError(f"{name[:20]!r} is no cell's name")
    column = reduce(lambda number, letter: 26 * number + ord(letter) - ord("A") + 1, letters.upper(), 0)
    return int(name[len(letters) :]), column


@dataclass
class Extent:
    """The outermost cells that hold a value."""

    lowest: Position = (0, 0)
    rightmost: Position = (0, 0)

    def include(self, position: Position) -> None:
        self.lowest = max(self.lowest, position)
        if position[1] >= self.rightmost[1]:
            self.rightmost = position

    @property
    def cells(self) -> int:
        return self.lowest[0] * self.rightmost[1]


def most_cells(unpacked_size: int) -> int:
    return CELL_LIMIT + unpacked_size // BYTES_FOR_ANOTHER_CELL


def refuse_far_values(path: Path, extents: dict[str, Extent], limit: int) -> None:
    cells = sum(extent.cells for extent in extents.values())
    if cells <= limit:
        return
    sheet, extent = max(extents.items(), key=lambda item: item[1].cells)
    lowest, rightmost = cell_name(extent.lowest), cell_name(extent.rightmost)
    reach = f"cell {lowest}" if lowest == rightmost else f"cell {lowest} below and cell {rightmost} on the right"
    raise InputError(
        f"{path}: sheet {sheet}: the values reach as far as {reach}, so the workbook spans {cells:,} cells, "
        f"over the limit of {limit:,}. Delete what lies outside the table, or copy the table into a new workbook."
    )
