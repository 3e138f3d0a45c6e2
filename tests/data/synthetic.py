"""Synthetic files in the forms of the official ones, built so that their means and counts are known."""

import csv
import io
from datetime import date, timedelta

import xlsxwriter

STATIONS = ["강남", "사당", "시청", "신림", "역삼", "종각", "잠실", "혜화", "홍제", "화곡", "마포", "노원"]
BINS = ["h00", *(f"h{hour:02}" for hour in range(6, 25))]
_HOURS = range(6, 24)
FORMS = {
    "2023": (
        ["연번", "수송일자", "호선", "역번호", "역명", "승하차구분"],
        ["06시이전", *(f"{h:02}-{h + 1:02}시간대" for h in _HOURS), "24시이후"],
    ),
    "portal": (
        ["연번", "날짜", "호선", "역번호", "역명", "구분"],
        ["06시 이전", *(f"{h:02}시-{h + 1:02}시" for h in _HOURS), "24시 이후"],
    ),
    "2022": (
        ["수송일자", "호선", "고유역번호(외부역코드)", "역명", "승하차구분"],
        ["06시이전", *(f"{h:02}-{h + 1:02}시간대" for h in _HOURS), "24시이후"],
    ),
    "2021": (
        ["날짜", "호선", "역번호", "역명", "구분"],
        ["06시 이전", *(f"{h:02}시-{h + 1:02}시" for h in _HOURS[:-1]), "23시 이후"],
    ),
    "2020": (
        ["날짜", "호선", "역번호", "역명", "구분"],
        ["06:00 이전", *(f"{h:02}:00 ~ {h + 1:02}:00" for h in _HOURS), "24:00 이후"],
    ),
    "2018": (
        ["날짜", "호선", "역번호", "역명", "구분"],
        ["05 ~ 06", *(f"{h:02} ~ {h + 1:02}" for h in _HOURS), "00 ~ 01", "합 계"],
    ),
}
DAY, LINE, NUMBER, NAME, DIRECTION, FIRST_BIN = range(6)  # places in a row of `daily_rows`


def known_mean(number, day_type, direction):
    """What every day of this type holds, apart from a swing that cancels over the month."""
    base = (900 if day_type == "weekday" else 400) + (0 if direction == "board" else 55) + number
    return [base + 17 * at for at in range(len(BINS))]


def days_of(year, month):
    days = (date(year, month, 1) + timedelta(days=count) for count in range(31))
    return [day for day in days if day.month == month]


def station_rows(name, number, days, line="2호선", holidays=()):
    rows = []
    for day_type in ("weekday", "day_off"):
        alike = [day for day in days if (day.weekday() < 5 and day.day not in holidays) == (day_type == "weekday")]
        for at, day in enumerate(alike):
            swing = 2 * at - (len(alike) - 1)
            for direction, word in (("board", "승차"), ("alight", "하차")):
                counts = [mean + swing for mean in known_mean(number, day_type, direction)]
                rows.append([day, line, number, name, word, *counts])
    return rows


def daily_rows(year=2024, month=11, holidays=(), stations=STATIONS):
    rows = [
        row
        for number, name in enumerate(stations, 1)
        for row in station_rows(name, number, days_of(year, month), holidays=holidays)
    ]
    return sorted(rows, key=lambda row: (row[DAY], row[NUMBER]))


def in_form(rows, form="2023"):
    """The header, then the rows, as that year's file has them."""
    labels, bins = FORMS[form]
    table = [labels + bins]
    for serial, row in enumerate(rows, 1):
        row = list(row)
        if form == "2022":
            row[DAY], row[LINE] = f"{row[DAY]:%Y.%m.%d}", int(row[LINE][0])
        elif form == "2021":
            row[-2:] = [sum(row[-2:])]
        elif form == "2018":
            row.append(sum(row[FIRST_BIN:]))
        table.append([serial, *row] if labels[0] == "연번" else row)
    return table


def means_table(month=11, days=(21, 9), stations=STATIONS):
    table = [["월", "날종류", "날수", "역명", "호선", "구분", *FORMS["2023"][1]]]
    for day_type, type_word, count in (("weekday", "평일", days[0]), ("day_off", "쉬는날", days[1])):
        for number, name in enumerate(stations, 1):
            for direction, word in (("board", "승차"), ("alight", "하차")):
                means = [mean + 0.5 for mean in known_mean(number, day_type, direction)]
                table.append([month, type_word, count, name, "2호선", word, *means])
    return table


RETAIL = ["InvoiceNo", "StockCode", "Description", "Quantity", "InvoiceDate", "UnitPrice", "CustomerID", "Country"]
RETAIL_II = ["Invoice", "StockCode", "Description", "Quantity", "InvoiceDate", "Price", "Customer ID", "Country"]
PRODUCTS = ["MUG", "TRAY £2", "TAG VINTAGE CHRISTMAS", "*A* <b> #x $y @z =1"]


def sales_rows(months, first_invoice=500000):
    """Each month has 12 invoices with products 0 and 1; every second has product 2, every third product 3."""
    rows = []
    for count, (year, month) in enumerate(months):
        for at in range(12):
            basket = [0, 1] + [2] * (at % 2 == 0) + [3] * (at % 3 == 0)
            invoice, day = first_invoice + 100 * count + at, date(year, month, 2 if at < 8 else 20)
            rows += [[invoice, 20000 + item, PRODUCTS[item], 9 - item, day, 1.25, "", "France"] for item in basket]
    return rows


def as_csv(table, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(table)
    return text.getvalue()


def as_xlsx(*sheets, left=0, top=0):
    content = io.BytesIO()
    options = {"in_memory": True, "default_date_format": "yyyy-mm-dd", "strings_to_formulas": False}
    with xlsxwriter.Workbook(content, options) as workbook:
        for table in sheets:
            sheet = workbook.add_worksheet()
            for at, row in enumerate(table):
                sheet.write_row(top + at, left, row)
    return content.getvalue()
