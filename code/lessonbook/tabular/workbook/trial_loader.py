"""Run by `trial.py`: a workbook on standard input, each sheet's lowest and rightmost value on standard output."""

import io
import json
import sys
from contextlib import nullcontext, suppress

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook


def _outermost(sheet: CalamineSheet, last_row: int, last_column: int) -> list[tuple[int, int]]:
    lowest = rightmost = (last_row, last_column)
    for number, row in enumerate(sheet.iter_rows(), 1):
        if row[-1] != "":
            rightmost = (number, last_column)
        if number == last_row:
            lowest = (number, last_column - next((gap for gap, cell in enumerate(reversed(row)) if cell != ""), 0))
    return [lowest, rightmost]


def main(most_cells: int) -> None:
    found, content = {}, sys.stdin.buffer.read()
    # The reader meets the same damage, and reports it. But too large an ODS file looks damaged to calamine.
    with nullcontext() if b"opendocument.spreadsheet" in content[:100] else suppress(CalamineError):
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        for name in workbook.sheet_names:
            sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
            if sheet.end:
                rows, columns = sheet.end[0] + 1, sheet.end[1] + 1
                found[name] = _outermost(sheet, rows, columns)
                most_cells -= rows * columns
            if most_cells < 0:
                break
    json.dump(found, sys.stdout)


if __name__ == "__main__":
    main(int(sys.argv[1]))
