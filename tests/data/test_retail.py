import io
import random
import zipfile
from datetime import date

import pytest

from book.data.retail import baskets
from book.data.tables import load_retail
from data.synthetic import PRODUCTS, RETAIL, RETAIL_II, as_csv, as_xlsx, sales_rows
from support.disks import fill_up, hold

ROWS = sales_rows([(2010, 12), (2011, 1)])
TWO_YEARS = [(2009, 12), *((year, month) for year in (2010, 2011) for month in range(1, 13))]


def test_the_recipe_gives_the_known_counts(importer):
    day = date(2011, 1, 5)
    dropped = [
        ["C500900", 20000, "MUG", 5, day, 1, "", "France"],
        [500901, 20000, "MUG", -5, day, 1, "", "France"],
        [500901, 20001, "TRAY £2", 5, day, 0, "", "France"],
        [500901, "POST", "POSTAGE", 999, day, 1, "", "France"],
        [500901, 20009, "", 999, day, 1, "", "France"],
        [500901, "20000B", " MUG ", 1, day, 1, "", "France"],  # a sale, but alone in its basket
    ]
    report = importer.accepts([RETAIL, *ROWS, *dropped])
    retail = load_retail(importer.data)
    assert retail.products["description"].tolist() == PRODUCTS
    assert retail.products["korean"].tolist() == PRODUCTS
    assert retail.products["units"].tolist() == [24 * 9 + 1, 24 * 8, 12 * 7, 8 * 6]
    assert retail.months.to_numpy().tolist() == [["2010-12", 12, 6], ["2011-01", 12, 6]]
    assert retail.items["invoices"].tolist() == [12, 12, 6, 4] * 2
    assert retail.pairs["invoices"].tolist() == [12, 6, 4, 6, 4, 2] * 2
    for reason in ("1 rows: cancellations", "2 rows: a quantity or price", "postage", "no description", "no Korean"):
        assert reason in report


def test_ties_go_by_name_and_the_sample_is_evenly_spaced(importer, monkeypatch):
    monkeypatch.setattr(baskets, "PRODUCTS", 2)
    monkeypatch.setattr(baskets, "SAMPLE", 2)
    rows = [
        [invoice, 20000, name, 1, date(2011, month, 1), 1, "", "France"]
        for month, invoice in enumerate([98, 99, 100, 101, 102], 1)
        for name in "CBA"
    ]
    importer.accepts([RETAIL, *rows])
    retail = load_retail(importer.data)
    assert retail.products["description"].tolist() == ["A", "B"]
    assert retail.months["month"].tolist() == ["2011-01", "2011-03"]


def with_dates(spell):
    return [RETAIL, *([*row[:4], spell(row[4]), *row[5:]] for row in ROWS)]


def zipped(content):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("synthetic.xlsx", content)
    return packed.getvalue()


COPIES = {
    "shuffled.csv": [RETAIL, *random.Random(0).sample(ROWS, len(ROWS))],
    "workbook.xlsx": as_xlsx([RETAIL, *ROWS]),
    "download.zip": zipped(as_xlsx([RETAIL, *ROWS])),
    "american.csv": as_csv(with_dates(lambda day: f"{day.month}/{day.day}/{day:%y} 8:26")).encode("cp1252"),
    "european.csv": as_csv(with_dates(lambda day: f"{day:%d.%m.%Y} 08:26"), ";").replace("1.25", "1,25").encode(),
    "indexed.csv": [["", *RETAIL], *([at, *row] for at, row in enumerate(ROWS))],
}


@pytest.mark.parametrize("name", COPIES)
def test_copies_give_the_same_bytes(importer, name):
    importer.accepts([RETAIL, *ROWS])
    clean = importer.tables()
    (importer.data / "retail_pairs.csv").unlink()
    importer.accepts(COPIES[name], name=f"synthetic-{name}")
    assert importer.tables() == clean


@pytest.mark.parametrize("as_workbook", [True, False])
def test_the_sequel_needs_a_period_and_its_overlap_counts_once(importer, as_workbook):
    rows = sales_rows(TWO_YEARS)
    first = [row for row in rows if row[4] <= date(2010, 12, 9)]
    second = [row for row in rows if row[4] >= date(2010, 12, 1)]
    content = as_xlsx([RETAIL_II, *first], [RETAIL_II, *second]) if as_workbook else [RETAIL_II, *first, *second]
    assert "2009-12 to 2011-12" in importer.refuses(content)
    assert "missing: 2012-01" in importer.refuses(content, "--period", "2011-12:2012-01")
    assert "23 repeated rows" in importer.accepts(content, "--period", "2010-11:2011-01")
    retail = load_retail(importer.data)
    assert retail.products["units"][1] == 3 * 12 * 9
    assert [retail.about[key] for key in ("title", "first_day")] == ["Online Retail II", "2010-11-02"]


def test_single_repeated_rows_are_sales(importer):
    importer.accepts([RETAIL, *ROWS, ROWS[0]])
    assert load_retail(importer.data).products["units"][1] == 25 * 9


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ([RETAIL, *ROWS[:3], [*ROWS[3][:3], "six", *ROWS[3][4:]], *ROWS[4:]], "row 5: Quantity is 'six'"),
        ([RETAIL, *ROWS[:-1], ROWS[-1][:6]], "cut off"),
        ([RETAIL, *ROWS[:-1], ROWS[-1][:1]], "cut off"),
        ([row[:2] + row[3:] for row in [RETAIL, *ROWS]], "no column named Description"),
        ([RETAIL, *sales_rows([(2011, 1), (2011, 3)])], "missing: 2011-02"),
        ([RETAIL, ROWS[0]], "no invoice holds two products"),
        (with_dates(lambda day: f"02/{day:%m/%Y}"), "two ways"),
        (with_dates(lambda day: f"{day:%Y-%d-%m}" if day.day <= 12 else f"{day:%m/%d/%Y}"), "swapped"),
        (as_xlsx([RETAIL, *ROWS], [RETAIL, [1, 20000, "MUG", 1, "soon", 1, "", "x"]]), "sheet Sheet2, row 2"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_damage_is_refused(importer, content, expected):
    assert expected in importer.refuses(content)


@pytest.mark.parametrize(
    "options", [("--month", "2011-01"), ("--month", "soon"), ("--period", "2011-01"), ("--period", "2011-01:2010-12")]
)
def test_wrong_options_are_refused(importer, options):
    assert options[0] in importer.refuses([RETAIL, *ROWS], *options)


@pytest.mark.parametrize("has_tables", [True, False])
def test_when_one_table_cannot_be_written_none_is(importer, monkeypatch, has_tables):
    if has_tables:
        importer.accepts([RETAIL, *ROWS[:40]])
    hold(monkeypatch, "retail_pairs.csv", 99)
    assert "retail_pairs.csv: cannot be written. Close" in importer.refuses([RETAIL, *ROWS])


@pytest.mark.parametrize("room", [0, 1, 3])
def test_a_disk_that_fills_up_leaves_every_table_as_it_was(importer, monkeypatch, room):
    importer.accepts([RETAIL, *ROWS[:40]])
    source = importer.root / "synthetic.csv"
    source.write_bytes(as_csv([RETAIL, *ROWS]).encode())
    fill_up(monkeypatch, room)
    assert "cannot be written: No space left" in importer.refuses(source)


def test_a_cut_inside_the_last_cell_is_refused(importer):
    content = as_csv([RETAIL, *ROWS]).encode().rstrip()
    assert "from 2010-12-02 to 2011-01-20" in importer.accepts(content)
    assert "'Fra' without a line break: it is cut off" in importer.refuses(content[:-3])
