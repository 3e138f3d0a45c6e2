"""Going to five clusters takes the settings, the students' code, and the sentences that `check` names."""

import re

from support.books import copy_real_book, edit, ledger, passes, run
from support.outputs import site_text

STUDENTS_CODE = [
    ("chapters/kmeans.qmd", "n_clusters=4", "n_clusters=5"),
    ("chapters/lesson/_methods.qmd", '["주거", "혼합"', '["주거", "준주거", "혼합"'),
]
NEW_ITEM = '- **준주거** 무리는 `{python} claim(direction["준주거"] < 0, "아침에 타는 몫이 더 큽니다")`.\n'
SENTENCES = [
    ("chapters/kmeans.qmd", '== ["주거", "혼합"', '== ["주거", "준주거", "혼합"'),
    (
        "chapters/kmeans.qmd",
        'weekend.idxmax() == "번화·대학가", "가장 높습니다"',
        'weekend["번화·대학가"] > weekend["업무"], "그보다 높습니다"',
    ),
    ("chapters/silhouette.qmd", "means[ks[-1]] < means[k] < means[two]", "max(means[k], means[ks[-1]]) < means[two]"),
]


def named(book, kind):
    return set(re.findall(rf"^(\S+:\d+): {kind}: ", run(book, "check").stdout, re.MULTILINE))


def apply(book, edits):
    """Gives the places that it changed."""
    places = set()
    for file, old, new in edits:
        before = (book / file).read_text(encoding="utf-8").partition(old)[0]
        places.add(f"{file}:{before.count(chr(10)) + 1}")
        edit(book, file, old, new)
    return places


def test_check_leads_from_the_settings_to_a_whole_book(tmp_path):
    book = copy_real_book(tmp_path)
    edit(book, "code/book/lesson/settings.py", '"mixed": "혼합",', '"suburban": "준주거", "mixed": "혼합",')
    assert named(book, "shown code") == apply(book, STUDENTS_CODE)
    assert named(book, "[a-z ]+") == apply(book, SENTENCES)
    edit(book, "chapters/kmeans.qmd", "- **혼합**", NEW_ITEM + "- **혼합**")
    passes(run(book, "build", "--only", "site,review"))

    values = ledger(book)
    sizes = {key: row for key, row in values.items() if key.startswith("kmeans.size.")}
    assert len(sizes) == 5 and sum(int(row["value"]) for row in sizes.values()) == 239
    # A sentence that lists what each of the four old clusters has must list the fifth too.
    for key, row in values.items():
        if key.endswith(".suburban"):
            others = [
                values[key.replace("suburban", each)] for each in ("residential", "mixed", "downtown", "business")
            ]
            in_all = set.intersection(*(set(re.findall(r"\S+\.qmd:\d+", each["used"])) for each in others))
            assert in_all <= set(re.findall(r"\S+\.qmd:\d+", row["used"])), key
    assert not [page for page, text in site_text(book).items() if "네 유형" in text]
