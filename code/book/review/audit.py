"""The sheet of stations, and the sheet that audits the agreement measures from it with live formulas."""

from collections import Counter
from math import comb
from typing import Any

from xlsxwriter.utility import xl_range_abs, xl_rowcol_to_cell

from book.review.payload import KIND, Stations
from lessonbook.ledger.records import Ledger
from lessonbook.outputs.spreadsheet import Spreadsheet

STATIONS_SHEET = "역"
AUDIT_SHEET = "검산"
_TOP = 5  # the cross table's first row of counts


def add_audit_sheets(book: Spreadsheet, ledger: Ledger) -> None:
    stations: Stations | None = next((found.payload for found in ledger.attachments if found.kind == KIND), None)
    if not stations:
        return
    sheet = book.add_table(STATIONS_SHEET, dict.fromkeys(stations["columns"], 16), stations["rows"], rounded=True)
    choices = f"='{AUDIT_SHEET}'!{_area(_TOP, 0, _TOP + len(stations['groups']) - 1, 0)}"
    ranges, labels = [], []
    for method in (stations["first"], stations["second"]):
        at = stations["columns"].index(method)
        sheet.data_validation(1, at, len(stations["rows"]), at, {"validate": "list", "source": choices})
        ranges.append(f"'{STATIONS_SHEET}'!{_area(1, at, len(stations['rows']), at)}")
        labels.append([row[at] for row in stations["rows"]])
    _add_audit(book, stations, ledger, ranges, Counter(zip(*labels, strict=True)))


def _area(top: int, left: int, bottom: int, right: int) -> str:
    return str(xl_range_abs(top, left, bottom, right))


def _cell(row: int, column: int) -> str:
    return str(xl_rowcol_to_cell(row, column))


def _add_audit(
    book: Spreadsheet, stations: Stations, ledger: Ledger, ranges: list[str], counts: Counter[tuple[str, ...]]
) -> None:
    """Each formula is stored with its result, which is all that Excel's protected view shows."""
    sheet = book.add_sheet(AUDIT_SHEET)
    first, second, groups = stations["first"], stations["second"], stations["groups"]
    size = len(groups)
    sheet.set_column(0, 0, 44)
    sheet.set_column(1, max(size + 1, 5), 15)
    sheet.write_string(0, 0, "일치율과 ARI를 수식으로 다시 계산하기", book.title)
    sheet.write_string(
        1, 0, f"‘{STATIONS_SHEET}’ 시트의 무리 이름만 가지고 계산합니다. 이름 하나를 바꾸면 결과도 바뀝니다."
    )
    sheet.write_string(3, 0, "교차표", book.title)
    book.write_header(sheet, _TOP - 1, [f"행: {first}, 열: {second}", *(name for _, name in groups), "합계"])
    rows = [sum(counts[name, other] for _, other in groups) for _, name in groups]
    columns = [sum(counts[other, name] for _, other in groups) for _, name in groups]
    bottom, stations_count = _TOP + size, sum(rows)
    cells = []
    for i, (word, name) in enumerate(groups):
        sheet.write_string(_TOP + i, 0, name, book.header)
        for j, (other_word, other) in enumerate(groups):
            # Not COUNTIFS, which would take a * in a name for a wildcard.
            formula = f"=SUMPRODUCT(({ranges[0]}={_cell(_TOP + i, 0)})*({ranges[1]}={_cell(_TOP - 1, j + 1)}))"
            sheet.write_formula(_TOP + i, j + 1, formula, book.count, counts[name, other])
            label = f"{first} {name}, {second} {other}"
            cells.append((label, _cell(_TOP + i, j + 1), counts[name, other], f"crosstab.{word}.{other_word}"))
        sheet.write_formula(_TOP + i, size + 1, f"=SUM({_area(_TOP + i, 1, _TOP + i, size)})", book.count, rows[i])
        sheet.write_formula(bottom, i + 1, f"=SUM({_area(_TOP, i + 1, bottom - 1, i + 1)})", book.count, columns[i])
    inner = _area(_TOP, 1, bottom - 1, size)
    sheet.write_string(bottom, 0, "합계", book.header)
    sheet.write_formula(bottom, size + 1, f"=SUM({inner})", book.count, stations_count)

    def pairs_in(area: str) -> str:
        return f"SUMPRODUCT({area}*({area}-1))/2"

    total = comb(stations_count, 2)
    together, in_first, in_second = (sum(comb(n, 2) for n in sizes) for sizes in (counts.values(), rows, columns))
    apart = total - in_first - in_second + together
    rand = (together + apart) / total
    chance = (in_first * in_second + (total - in_first) * (total - in_second)) / total**2
    # {0}, {1}… stand for the results of the steps above, in order.
    steps: list[tuple[str, str, float, str]] = [
        ("모든 짝", pairs_in(_cell(bottom, size + 1)), total, "pairs.total"),
        (f"{first}에서 같은 무리인 짝", pairs_in(_area(_TOP, size + 1, bottom - 1, size + 1)), in_first, ""),
        (f"{second}에서 같은 무리인 짝", pairs_in(_area(bottom, 1, bottom, size)), in_second, ""),
        ("둘 다 같이 둔 짝", pairs_in(inner), together, "pairs.together"),
        (f"{first}만 같이 둔 짝", "{1}-{3}", in_first - together, "pairs.kmeans_only"),
        (f"{second}만 같이 둔 짝", "{2}-{3}", in_second - together, "pairs.ward_only"),
        ("둘 다 따로 둔 짝", "{0}-{3}-{4}-{5}", apart, "pairs.apart"),
        ("짝 판정 일치율(랜드 지수)", "({3}+{6})/{0}", rand, "agreement.rand"),
        ("우연히 기대되는 일치율", "({1}*{2}+({0}-{1})*({0}-{2}))/{0}^2", chance, ""),
        ("ARI(조정 랜드 지수)", "IF({8}=1,1,({7}-{8})/(1-{8}))", _adjusted(rand, chance), "agreement.ari"),
        *cells,
    ]
    _add_steps(book, sheet, bottom + 2, steps, ledger)


def _adjusted(rand: float, chance: float) -> float:
    return 1.0 if chance == 1 else (rand - chance) / (1 - chance)


def _add_steps(
    book: Spreadsheet, sheet: Any, top: int, steps: list[tuple[str, str, float, str]], ledger: Ledger
) -> None:
    sheet.write_string(top, 0, "책의 값과 견주기", book.title)
    book.write_header(sheet, top + 1, ["항목", "수식의 값", "책의 전체 값", "책의 표시", "판정", "키"])
    results = [_cell(top + 2 + index, 1) for index in range(len(steps))]
    for row, (label, formula, result, key) in enumerate(steps, top + 2):
        style = book.count if isinstance(result, int) else book.decimal
        sheet.write_string(row, 0, label)
        sheet.write_formula(row, 1, "=" + formula.format(*results), style, result)
        if (entry := ledger.entries.get(key)) and not isinstance(entry.value, str):
            sheet.write_number(row, 2, entry.value, style)
            sheet.write_string(row, 3, entry.shown, book.shown)
            verdict = f'=IF(ABS({_cell(row, 1)}-{_cell(row, 2)})<1E-9,"같음","다름")'
            sheet.write_formula(row, 4, verdict, book.verdict, "같음" if abs(result - entry.value) < 1e-9 else "다름")
            sheet.write_string(row, 5, key)
    book.highlight(sheet, (top + 2, 4, top + 1 + len(steps), 4), "다름")
