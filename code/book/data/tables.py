"""The tidy tables in `data/`, as the chapters load them. Their columns are described in `data/README.md`."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from lessonbook.tabular.reader import read_named_columns

PRODUCT_NAMES = "product_names.csv"
SUBWAY_KEYS = ["station", "day_type", "direction"]


@dataclass(frozen=True)
class Subway:
    means: pd.DataFrame
    bins: list[str]
    about: dict[str, Any]


@dataclass(frozen=True)
class Retail:
    products: pd.DataFrame
    months: pd.DataFrame
    items: pd.DataFrame
    pairs: pd.DataFrame
    about: dict[str, Any]


def _sorted_table(path: Path, keys: list[str], text: list[str]) -> pd.DataFrame:
    # Row order decides every seeded result. A name such as "NA" or "12" stays text.
    table = pd.read_csv(path, encoding="utf-8-sig", dtype=dict.fromkeys(text, str), keep_default_na=False)
    return table.sort_values(keys, ignore_index=True)


def _about(path: Path) -> dict[str, Any]:
    about: dict[str, Any] = json.loads(path.read_text(encoding="utf-8-sig"))
    return about


def load_subway(folder: Path = Path("data")) -> Subway:
    """Mean passengers a day, by station, day type, direction and time bin."""
    means = _sorted_table(folder / "subway.csv", SUBWAY_KEYS, text=SUBWAY_KEYS)
    return Subway(
        means, [column for column in means.columns if column not in SUBWAY_KEYS], _about(folder / "subway.json")
    )


def korean_names(folder: Path) -> dict[str, str]:
    """The Korean name of each product description. Authors edit this table, often in Excel."""
    if not (folder / PRODUCT_NAMES).exists():
        return {}
    names = read_named_columns(folder / PRODUCT_NAMES, "description", "korean")
    return {description: name for description, name in zip(names["description"], names["korean"], strict=True) if name}


def load_retail(folder: Path = Path("data")) -> Retail:
    """Monthly counts of invoices, products and pairs of products."""
    products = _sorted_table(folder / "retail_products.csv", ["product"], text=["description"]).set_index("product")
    korean = korean_names(folder)
    products.insert(1, "korean", [korean.get(description, description) for description in products["description"]])
    return Retail(
        products,
        _sorted_table(folder / "retail_months.csv", ["month"], text=["month"]),
        _sorted_table(folder / "retail_items.csv", ["month", "product"], text=["month"]),
        _sorted_table(folder / "retail_pairs.csv", ["month", "first", "second"], text=["month"]),
        _about(folder / "retail.json"),
    )
