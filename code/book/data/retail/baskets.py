"""From sales to a fixed sample of baskets, and from those to the counts that `data/` keeps."""

from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from book.data.retail.sales import Period, keep_sales, read_rows
from book.data.tables import PRODUCT_NAMES, korean_names
from lessonbook.importing.importer import Imported
from lessonbook.problems import InputError
from lessonbook.tabular.cells import Cells

PRODUCTS = 100
SAMPLE = 4000
SEASONAL = "VINTAGE CHRISTMAS"


def import_retail(cells: Cells, period: Period | None, folder: Path, report: list[str]) -> Imported:
    rows = read_rows(cells, period, report)
    sales = keep_sales(rows, report)
    products = _best_sellers(sales)
    baskets, months = _eligible_baskets(sales, products)
    if not len(baskets):
        raise InputError(f"{cells.path}: no invoice holds two products, so there are no pairs to count.")
    size = min(SAMPLE, len(baskets))
    sample = np.arange(size) * len(baskets) // size
    report.append(
        f"Kept the {len(products)} products with most units sold, and the {len(baskets):,} invoices with two or more."
    )
    report.append(f"Counted {size:,} of these invoices, evenly spaced by invoice number.")
    if unnamed := len(set(products["description"]) - set(korean_names(folder))):
        report.append(
            f"Note: {unnamed} products have no Korean name in data/{PRODUCT_NAMES}; the book shows their descriptions."
        )

    is_sequel = cells.find("InvoiceNo") is None
    about: dict[str, str | int] = {
        "first_day": f"{rows['day'].min():%Y-%m-%d}",
        "last_day": f"{rows['day'].max():%Y-%m-%d}",
        "rows": len(rows),
        "eligible_invoices": len(baskets),
        "sample": size,
        "products": len(products),
        "title": "Online Retail II" if is_sequel else "Online Retail",
        "origin": f"Daqing Chen, UCI Machine Learning Repository, data set {502 if is_sequel else 352}",
        "licence": "CC BY 4.0",
    }
    counts = _count_by_month(baskets[sample], months[sample], products["seasonal"].to_numpy(dtype=bool))
    return Imported("retail", {"retail_products": products, **counts}, about)


def _best_sellers(sales: pd.DataFrame) -> pd.DataFrame:
    units = sales.groupby("description")["quantity"].sum()
    best = sorted(units.items(), key=lambda entry: (-entry[1], entry[0]))[:PRODUCTS]
    return pd.DataFrame(
        [(number, name, int(sold), int(SEASONAL in str(name))) for number, (name, sold) in enumerate(best, 1)],
        columns=["product", "description", "units", "seasonal"],
    )


def _eligible_baskets(sales: pd.DataFrame, products: pd.DataFrame) -> tuple[NDArray[np.bool_], NDArray[np.datetime64]]:
    """Invoices by products, in the order of invoice numbers, and each invoice's month."""
    invoice, numbers = sales["invoice"].cat.codes.to_numpy(), sales["invoice"].cat.categories.tolist()
    descriptions = sales["description"].cat
    product = pd.Index(products["description"]).get_indexer(descriptions.categories)[descriptions.codes]
    baskets = np.zeros((len(numbers), len(products)), dtype=bool)
    baskets[invoice[product >= 0], product[product >= 0]] = True
    eligible = sorted(np.flatnonzero(baskets.sum(axis=1) >= 2).tolist(), key=numbers.__getitem__)
    eligible.sort(key=list(map(len, numbers)).__getitem__)  # 999 comes before 1000
    first_days = sales["day"].groupby(invoice).min()
    return baskets[eligible], first_days.loc[eligible].to_numpy().astype("datetime64[M]")


def _count_by_month(
    baskets: NDArray[np.bool_], months: NDArray[np.datetime64], seasonal: NDArray[np.bool_]
) -> dict[str, pd.DataFrame]:
    totals, cooccurrences = [], []
    for month in np.unique(months):
        of_month = baskets[months == month]
        totals.append((str(month), len(of_month), of_month[:, seasonal].any(axis=1).sum()))
        bits = np.packbits(of_month.T, axis=1)  # a matrix product would spend longer on waking its threads
        together = np.triu(np.bitwise_count(bits[:, None] & bits).sum(axis=2, dtype=int))
        first, second = np.nonzero(together)
        cooccurrences.append(
            pd.DataFrame(
                {"month": str(month), "first": first + 1, "second": second + 1, "invoices": together[first, second]}
            )
        )
    counts = pd.concat(cooccurrences)
    alone = counts["first"] == counts["second"]
    return {
        "retail_months": pd.DataFrame(totals, columns=["month", "invoices", "seasonal"]),
        "retail_items": counts[alone].drop(columns="second").rename(columns={"first": "product"}),
        "retail_pairs": counts[~alone],
    }
