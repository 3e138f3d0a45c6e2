"""The real book, with November's data and with May's."""

import re
import shutil

from book.data.tables import load_retail
from support.books import NOVEMBER, copy_real_book, edit, ledger, passes, run
from support.outputs import site_text

HEADLINE_KEYS = ("stations.count", "agreement.rand", "agreement.ari", "halves.ari.min", "halves.ari.max")
COMPARISON = "chapters/earlier.html"


def headline(book):
    return [ledger(book)[key]["shown"] for key in HEADLINE_KEYS]


def test_november_shows_the_lessons_figures(november):
    assert headline(november) == ["239", "0.833", "0.588", "0.626", "0.983"]
    lesson = site_text(november)["chapters/lesson.html"]
    assert "일치율은 0.833인데 ARI는 0.588입니다" in lesson
    assert "0.626부터 0.983까지" in lesson
    assert "All checks passed" in passes(run(november, "check"))


def test_every_ledger_row_leads_to_the_line_that_made_it(november):
    for key, row in ledger(november).items():
        file, line = row["source"].rsplit(":", 1)
        made_by = (november / file).read_text(encoding="utf-8").split("\n")[int(line) - 1]
        assert "(" in made_by, (key, made_by)
    source = ledger(november)["agreement.ari"]["source"].rsplit(":", 1)
    assert 'number("agreement"' in (november / source[0]).read_text(encoding="utf-8").split("\n")[int(source[1]) - 1]


def test_no_page_shows_markup_or_a_broken_reference(november):
    for page, text in site_text(november).items():
        assert not re.search(r"\{python\}|\]\{\.|:::|\?@|@(fig|tbl|sec)-|\\(frac|const|text)|np\.float64", text), page
        assert "초안" not in text or "teachers" in page, page


def test_may_names_only_the_sentence_that_it_makes_untrue(may):
    checked = run(may, "check")
    assert checked.returncode == 1
    assert re.findall(r"^(\S+):\d+: ([a-z ]+):", checked.stdout, re.MULTILINE) == [
        ("chapters/silhouette.qmd", "false claim")
    ]
    # With two clusters May agrees less with Ward than with four, so two no longer wins on every row.
    assert float(ledger(may)["agreement.k2.ari"]["value"]) < float(ledger(may)["agreement.ari"]["value"])


def test_may_keeps_no_trace_of_november(may):
    assert headline(may) == ["238", "0.803", "0.495", "0.529", "0.990"]
    november_only = re.compile(r"2024년 11월|2024-11|\b(0\.833|0\.588|0\.626|0\.983|28,?441|239)(?!\d)")
    pages = site_text(may)
    assert november_only.search(pages.pop(COMPARISON))
    for page, text in pages.items():
        assert not november_only.findall(text), page
    for page in (may / "_book").rglob("*.html"):
        assert 'class="draft-stamp"' in page.read_text(encoding="utf-8"), page


def test_students_code_must_follow_the_settings(tmp_path):
    book = copy_real_book(tmp_path)
    edit(book, "code/book/lesson/settings.py", "SHOWN_RUNS = 5", "SHOWN_RUNS = 6")
    edit(book, "code/book/lesson/settings.py", "KMEANS_STARTS = 10", "KMEANS_STARTS = 12")
    edit(book, "chapters/lesson/_again.qmd", "지지도 0.5%", "지지도 5%")
    said = run(book, "check").stdout
    found = re.findall(r"([a-z]+)\.qmd:\d+: shown code: This has (\S+), but the book has (\S+)", said)
    assert sorted(found) == [
        ("again", "5%", "0.5%"),
        ("halves", "10", "12"),
        ("halves", "5", "6"),
        ("kmeans", "10", "12"),
        ("methods", "10", "12"),
    ]


def test_product_names_may_be_saved_by_korean_excel(tmp_path):
    data = shutil.copytree(NOVEMBER, tmp_path / "data")
    names = data / "product_names.csv"
    names.write_text(names.read_text(encoding="utf-8-sig"), encoding="cp949")
    assert load_retail(data).products.equals(load_retail(NOVEMBER).products)
