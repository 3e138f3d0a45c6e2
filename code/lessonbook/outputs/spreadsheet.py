"""The look of `numbers.xlsx`: tables to filter and sign off, in which text is never taken for a formula."""

import io
from collections.abc import Sequence
from datetime import datetime
from typing import Any

import xlsxwriter

from lessonbook.project.language import Words

_SIGN_OFF = {"ledger.checked": 9, "ledger.checked-by": 13, "ledger.checked-on": 12, "ledger.note": 30}
_LINE_HEIGHT, _TALLEST_ROW = 14, 409  # points; the second is Excel's limit


def _lines(cell: object, width: int) -> int:
    """About how many lines a cell wraps to. A Hangul letter is as wide as two digits."""
    paragraphs = [""] if isinstance(cell, int | float) else str(cell).split("\n")
    return sum(1 + (len(text) + len(text.encode("utf-8"))) // 2 // width for text in paragraphs)


class Spreadsheet:
    def __init__(self, title: str, say: Words) -> None:
        self._file, self._say = io.BytesIO(), say
        font = {"font_name": say("office-font"), "font_size": 10}
        self._book = xlsxwriter.Workbook(self._file, {"in_memory": True, "default_format_properties": font})
        # A fixed date, so that one ledger always gives the same bytes.
        self._book.set_properties({"title": title, "created": datetime(2000, 1, 1)})
        self._footer = f"&L{title.replace('&', '&&')}&R&A &P/&N"
        style = self._book.add_format
        self.title = style({"bold": True, "font_size": 12})
        self.header = style({"bold": True, "font_color": "white", "bg_color": "#1d5c7a", "align": "center"})
        self.verdict = style({"align": "center"})
        self.shown = style({"align": "right"})
        self.count = style({"num_format": "#,##0"})
        self.decimal = style({"num_format": "0.000000"})
        cell = {"valign": "top", "text_wrap": True, "border": 1, "border_color": "#e4e9ed"}
        self._cell = style(cell)
        self._rounded = style(cell | {"num_format": "#,##0.000"})
        self._input = style(cell | {"bg_color": "#fff8e1"})
        self._alarm = style({"bold": True, "font_color": "#b5472f", "bg_color": "#fde7e1"})

    def add_sheet(self, name: str) -> Any:
        sheet = self._book.add_worksheet(name)
        sheet.set_paper(9)  # A4
        sheet.set_landscape()
        sheet.fit_to_pages(1, 0)
        sheet.set_footer(self._footer)
        return sheet

    def write_header(self, sheet: Any, row: int, names: Sequence[str]) -> None:
        for column, name in enumerate(names):
            sheet.write_string(row, column, name, self.header)

    def highlight(self, sheet: Any, area: tuple[int, int, int, int], word: str) -> None:
        sheet.conditional_format(*area, {"type": "cell", "criteria": "==", "value": f'"{word}"', "format": self._alarm})

    def add_table(
        self, name: str, widths: dict[str, int], rows: Sequence[Sequence[object]], *, rounded: bool = False
    ) -> Any:
        """A sheet with a column for each of `widths`, and the sign-off columns after them.

        `rounded` shows decimals to three places. The cells keep them all.
        """
        sheet, say = self.add_sheet(name), self._say
        widths_in_order = [*widths.values(), *_SIGN_OFF.values()]
        self.write_header(sheet, 0, [*widths, *map(say, _SIGN_OFF)])
        for column, width in enumerate(widths_in_order):
            sheet.set_column(column, column, width)
        for row, cells in enumerate(rows, 1):
            for column, cell in enumerate(cells):
                if isinstance(cell, bool):
                    sheet.write_string(row, column, say("ledger.yes" if cell else "ledger.no"), self._cell)
                elif isinstance(cell, int | float):
                    sheet.write_number(
                        row, column, cell, self._rounded if rounded and isinstance(cell, float) else self._cell
                    )
                else:
                    sheet.write_string(row, column, "" if cell is None else str(cell), self._cell)
            # LibreOffice does not fit a row to its wrapped text on opening.
            lines = max(_lines(cell, width) for cell, width in zip(cells, widths.values(), strict=True))
            sheet.set_row(row, min(3 + _LINE_HEIGHT * lines, _TALLEST_ROW))
            sheet.write_row(row, len(widths), [None] * len(_SIGN_OFF), self._input)
        everything = (0, 0, max(len(rows), 1), len(widths_in_order) - 1)
        verdicts = [say("ledger.right"), say("ledger.wrong"), say("ledger.pending")]
        sheet.data_validation(1, len(widths), everything[2], len(widths), {"validate": "list", "source": verdicts})
        for word in (say("ledger.wrong"), say("ledger.false")):
            self.highlight(sheet, everything, word)
        sheet.autofilter(*everything)
        sheet.freeze_panes(1, 1)
        sheet.repeat_rows(0)
        sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})  # a shown value keeps its last zeros
        return sheet

    def close(self) -> bytes:
        self._book.close()
        return self._file.getvalue()
