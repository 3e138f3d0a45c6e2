import json
import random
import shutil

import pandas as pd
import pytest
from mlxtend.frequent_patterns import apriori

from book.data.tables import load_retail, load_subway
from support.books import MAY, NOVEMBER, REPO


def assert_same_files(fresh, kept, pattern):
    names = [path.name for path in kept.glob(pattern)]
    assert len(names) >= 2
    assert [name for name in names if (fresh / name).read_bytes() != (kept / name).read_bytes()] == []


@pytest.mark.parametrize(("month", "folder"), [("2024-11", NOVEMBER), ("2024-05", MAY)], ids=["november", "may"])
def test_subway_tables_equal_a_fresh_import(importer, official, month, folder):
    importer.accepts(official / "subway" / f"means-{month}.csv")
    assert_same_files(importer.data, folder, "subway.*")


@pytest.mark.parametrize("name", ["subway", "retail"])
def test_the_books_tables_are_the_tests_unless_another_file_was_imported(name):
    sources = [
        json.loads((folder / f"{name}.json").read_bytes())["source_sha256"] for folder in (REPO / "data", NOVEMBER)
    ]
    tables = [
        {path.name: path.read_bytes() for path in folder.glob(f"{name}*")} for folder in (REPO / "data", NOVEMBER)
    ]
    assert (tables[0] == tables[1]) is (sources[0] == sources[1])


def test_retail_tables_equal_a_fresh_import_and_mlxtend(importer, official):
    source = official / "retail" / "online_retail.csv.xz"
    importer.accepts(source)
    assert_same_files(importer.data, NOVEMBER, "retail*")

    retail = load_retail(importer.data)
    rows = pd.read_csv(source, dtype={"InvoiceNo": str}, encoding="utf-8")
    rows = rows[(rows["Quantity"] > 0) & (rows["UnitPrice"] > 0) & rows["StockCode"].str.match(r"\d{5}")]
    ids = {description: product for product, description in retail.products["description"].items()}
    rows = rows.assign(product=rows["Description"].str.strip().map(ids)).dropna(subset="product")
    baskets = rows.groupby(["InvoiceNo", "product"]).size().unstack(fill_value=0) > 0
    baskets = baskets[baskets.sum(axis=1) >= 2]
    assert len(baskets) == 11_792
    sample = baskets.iloc[[at * len(baskets) // 4000 for at in range(4000)]].set_axis(range(100), axis=1)
    found = apriori(sample, min_support=0.5 / 4000, max_len=2)
    expected = {
        tuple(sorted(at + 1 for at in items)): round(support * 4000)
        for support, items in zip(found["support"], found["itemsets"], strict=True)
    }
    items = {(product,): count for product, count in retail.items.groupby("product")["invoices"].sum().items()}
    assert items | retail.pairs.groupby(["first", "second"])["invoices"].sum().to_dict() == expected
    halves = retail.months.groupby(retail.months["month"] >= "2011-06")[["invoices", "seasonal"]].sum()
    assert halves.to_numpy().tolist() == [[1622, 61], [2378, 323]]


def test_monthly_totals_are_refused_and_the_right_data_set_named(importer, official):
    message = importer.refuses(official / "subway" / "monthly-totals-2024-11.csv")
    assert "cannot separate weekdays" in message
    assert "15048032" in message


def test_every_product_has_a_korean_name_of_its_own():
    products = load_retail(NOVEMBER).products
    assert products["korean"].is_unique
    assert products["korean"].str.fullmatch("[가-힣 ]+").all()


def test_the_loaders_do_not_depend_on_row_order(tmp_path):
    shuffled = shutil.copytree(NOVEMBER, tmp_path / "data")
    for path in shuffled.glob("*.csv"):
        header, *rows = path.read_bytes().splitlines(keepends=True)
        path.write_bytes(b"".join([header, *random.Random(0).sample(rows, len(rows))]))
    assert load_subway(shuffled).means.equals(load_subway(NOVEMBER).means)
    one, other = load_retail(shuffled), load_retail(NOVEMBER)
    assert all(getattr(one, name).equals(getattr(other, name)) for name in ("products", "months", "items", "pairs"))
