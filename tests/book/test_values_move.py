"""A computed value that stays the same on quite other data was typed, in some way that no check of the source saw."""

import json
import re
import shutil
from fnmatch import fnmatch

import numpy as np
import pandas as pd

from lessonbook.project import Project, cache
from lessonbook.run.journals import LAST_VALUES
from support.books import NOVEMBER, copy_real_book, edit, run, write

# Keys that are computed and yet stay, each with the reason.
FIXED = {
    "generated.*": "the silhouette chapter makes these points from a seed",
    "version.*": "they are the libraries'",
    "singletons.ari": "it is 0 for any partition",
    "band.borders": "it follows the number of clusters alone",
}
COUNTS = "CARDS|TOP_RULES|CUT_REACH|PAPER_STATIONS"  # settings that some computed values only repeat


def change(book, table, how):
    path = book / f"data/{table}.csv"
    how(pd.read_csv(path, encoding="utf-8-sig")).to_csv(path, index=False, encoding="utf-8-sig")


def change_facts(book, name, **facts):
    known = json.loads((book / f"data/{name}.json").read_text(encoding="utf-8"))
    changed = {key: each + 1 if isinstance(each, int) else f"synthetic {each}" for key, each in known.items()}
    write(book, f"data/{name}.json", json.dumps(changed | facts))


def synthetic_stations(table, kinds):
    """Each of some stations is a noisy copy of one of `kinds` made-up ones, and has no last bin."""
    random = np.random.default_rng(0)
    table = table[table["station"].isin(table["station"].unique()[:120])].drop(columns="h24")
    hours = table.filter(regex=r"h\d\d").columns
    kind = table["station"].factorize()[0] % kinds * 4 + table.groupby(["day_type", "direction"]).ngroup()
    counts = random.uniform(100, 900, (kinds * 4, len(hours)))[kind] * random.lognormal(0, 0.2, table[hours].shape)
    return table.assign(station=table["station"] + "가상", **dict(zip(hours, counts.T, strict=True)))


def synthetic_months(table):
    """Without the first and the last month, and each other month several times over."""
    table = table[table["month"].between("2011-01", "2011-11")]
    times = table["month"].str[-2:].astype(int) % 3 + 3
    return table.assign(**{name: table[name] * times for name in ("invoices", "seasonal") if name in table})


def make_synthetic(book, kinds):
    shutil.copytree(NOVEMBER, book / "data", dirs_exist_ok=True)
    change(book, "subway", lambda table: synthetic_stations(table, kinds))
    change_facts(book, "subway", period="2023-03")
    for table in ("months", "items", "pairs"):
        change(book, f"retail_{table}", synthetic_months)
    change(book, "product_names", lambda table: table.assign(korean=table["korean"] + " 가상"))
    change(book, "retail_products", lambda table: pd.concat([table, table[:1].assign(product=0, description="가상")]))
    change_facts(book, "retail", first_day="2011-01-04", last_day="2011-11-30")
    settings = (book / "code/book/lesson/settings.py").read_text(encoding="utf-8")
    settings = re.sub(rf"(?m)^({COUNTS}) = (\d+)", lambda found: f"{found[1]} = {int(found[2]) + 1}", settings)
    write(book, "code/book/lesson/settings.py", re.sub(r"(?m)^RUNS = \d+", "RUNS = 30", settings))


def computed(book):
    entries = cache.load(Project.load(book).work / LAST_VALUES)
    return {key: entry.value for key, entry in entries.items() if entry.kind != "setting"}


def test_every_computed_value_moves_with_the_data(november, may, tmp_path):
    real, book = computed(november), copy_real_book(tmp_path)
    # This typed value gets past the checks of the source, and shows that the test can fail.
    edit(book, "chapters/shared/_agreement.qmd", "judged.expected_rand", f"max([{real['agreement.expected']}])")
    unmoved = {"agreement.expected", *(key for key, _ in real.items() & computed(may).items())}
    for kinds in (1, 5):  # no clusters at all, and five plain ones
        make_synthetic(book, kinds)
        said = run(book, "check").stdout
        assert said.rstrip().endswith("checks failed."), said
        synthetic = computed(book)
        unmoved = {key for key in unmoved if synthetic.get(key, real[key]) == real[key]}
    assert {key for key in unmoved if not any(fnmatch(key, each) for each in FIXED)} == {"agreement.expected"}
    assert all(any(fnmatch(key, each) for key in unmoved) for each in FIXED)
