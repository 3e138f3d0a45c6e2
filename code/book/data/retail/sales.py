"""The rows of a retail file that are sales of a product."""

import re

import numpy as np
import pandas as pd

from lessonbook.problems import InputError
from lessonbook.tabular.cells import Cells, by_value, plain_name
from lessonbook.tabular.dates import months_of, read_days

INVOICE = ("InvoiceNo", "Invoice")
PRICE = ("UnitPrice", "Price")
LONGEST_UNCHOSEN = 13  # months: all of Online Retail
_PRODUCT_CODE = re.compile(r"\d{5}")
_FEWEST_TO_TELL_A_COPY = 10  # rows of a day; a few may all be repeated by chance

type Period = tuple[pd.Timestamp, pd.Timestamp]


def is_header(row: list[str]) -> bool:
    return len(row) > 2 and any(plain_name(cell) in map(plain_name, INVOICE) for cell in row)


def holds_numbers(header: str) -> bool:
    return plain_name(header) in map(plain_name, ("Quantity", *PRICE))


def read_rows(cells: Cells, period: Period | None, report: list[str]) -> pd.DataFrame:
    """The period's rows, each once."""
    invoice, code, description, quantity, date, price = (
        cells.require(*names)
        for names in (INVOICE, ["StockCode"], ["Description"], ["Quantity"], ["InvoiceDate"], PRICE)
    )
    report.append(f"Read {len(cells):,} rows of retail sales.")
    is_note = cells.is_blank(code) & cells.is_blank(date)
    if is_note.any():
        is_note &= ~by_value(cells.text(invoice), lambda text: bool(re.fullmatch(r"[A-Z]?\d+", text)))
        report.append(f"Left out {is_note.sum():,} rows of totals or notes: they have no stock code and no date.")
        cells = cells.where(~is_note)
    if not len(cells):
        raise InputError(f"{cells.path}: there are no rows below the header.")
    country = cells.find("Country")
    cells.refuse_cut_off(country or price)
    cells.check_last_cell(lambda row, header: header == country and _is_stump(cells.text(header), row), report)
    rows = pd.DataFrame(
        {
            "invoice": cells.filled_text(invoice),
            "code": cells.filled_text(code),
            "description": cells.text(description),
            "quantity": cells.whole_numbers(quantity),
            "price": cells.numbers(price),
            "day": read_days(cells, date),
        },
        copy=False,
    )
    rows = _in_period(cells, rows, period, report)
    for why, copies in (
        ("their invoices are on a later sheet too", _on_a_later_sheet),
        ("whole days are in the file more than once", _copied_days),
    ):
        if len(extra := copies(cells, rows)):
            report.append(f"Left out {len(extra):,} repeated rows: {why}.")
            rows = rows.drop(extra)
    report.append(f"The sales run from {rows['day'].min():%Y-%m-%d} to {rows['day'].max():%Y-%m-%d}.")
    return rows


def _is_stump(texts: pd.Series, row: int) -> bool:
    """Whether a row's text is found only there, and is the start of another's: United Kin."""
    return int((texts == texts[row]).sum()) == 1 and sum(text.startswith(texts[row]) for text in texts.unique()) > 1


def _in_period(cells: Cells, rows: pd.DataFrame, period: Period | None, report: list[str]) -> pd.DataFrame:
    months = months_of(rows["day"])
    present = pd.DatetimeIndex(months.unique())
    first, last = period or (present.min(), present.max())
    wanted = pd.date_range(first, last, freq="MS")
    held = f"{present.min():%Y-%m} to {present.max():%Y-%m}"
    if period is None and len(wanted) > LONGEST_UNCHOSEN:
        example = f"{wanted[-LONGEST_UNCHOSEN]:%Y-%m}:{last:%Y-%m}"
        raise InputError(f"{cells.path}: runs from {held}. Choose the months to use, as in --period {example}.")
    if len(missing := wanted.difference(present)):
        listed = ", ".join(f"{month:%Y-%m}" for month in missing[:12])
        raise InputError(f"{cells.path}: runs from {held}, and these months are missing: {listed}.")
    inside = months.between(first, last)
    if inside.all():
        return rows
    report.append(f"Left out {(~inside).sum():,} rows outside {first:%Y-%m} to {last:%Y-%m}.")
    return rows[inside]


def _on_a_later_sheet(cells: Cells, rows: pd.DataFrame) -> pd.Index:
    """The two sheets of Online Retail II both hold the first days of December 2010."""
    if len(cells.sheet_starts) < 2:
        return rows.index[:0]
    keys = [rows[column] for column in rows.columns]
    sheet = pd.Series(np.searchsorted(list(cells.sheet_starts.values()), rows.index), index=rows.index)
    return rows.index[sheet < sheet.groupby(keys).transform("max")]


def _copied_days(cells: Cells, rows: pd.DataFrame) -> pd.Index:
    """CSV copies keep that overlap. Single rows repeat in the original too, so only a wholly repeated day is a copy."""
    codes = rows["invoice"].cat.codes.to_numpy()
    lengths = np.bincount(codes)
    a_row = np.zeros(len(lengths), dtype=int)
    a_row[codes] = np.arange(len(rows))
    # A quick sieve: on a copied day the lengths of all invoices have a common factor.
    day_codes, days = pd.factorize(rows["day"].to_numpy()[a_row])
    factors = np.zeros(len(days), dtype=int)
    np.gcd.at(factors, day_codes, lengths)
    if (factors == 1).all():
        return rows.index[:0]
    suspects = rows[rows["day"].isin(days[factors > 1])]
    alike = suspects.groupby(list(rows.columns))
    times = alike["day"].transform("size")
    of_day = times.groupby(suspects["day"])
    copies = of_day.transform(np.gcd.reduce).where(of_day.transform("size") >= 2 * _FEWEST_TO_TELL_A_COPY, 1)
    return suspects.index[alike.cumcount() >= times // copies]


def keep_sales(rows: pd.DataFrame, report: list[str]) -> pd.DataFrame:
    reasons = {
        "cancellations (the invoice starts with C)": by_value(
            rows["invoice"], lambda text: text.startswith(("C", "c"))
        ),
        "a quantity or price of zero or less": (rows["quantity"] <= 0) | (rows["price"] <= 0),
        "postage, fees and the like (the stock code does not start with five digits)": by_value(
            rows["code"], lambda text: not _PRODUCT_CODE.match(text)
        ),
        "no description": rows["description"] == "",
    }
    keep = pd.Series(True, index=rows.index)
    for reason, applies in reasons.items():
        if count := (keep & applies).sum():
            report.append(f"Left out {count:,} rows: {reason}.")
            keep &= ~applies
    return rows.loc[keep, ["invoice", "description", "quantity", "day"]]
