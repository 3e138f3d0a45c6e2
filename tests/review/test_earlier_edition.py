import csv
import io
from pathlib import Path

import pytest

from book.review.earlier import appendix, earlier_edition
from lessonbook.ledger.csv_file import USE_SEPARATOR
from lessonbook.problems import InputError
from lessonbook.review.comparison import compare
from lessonbook.review.errata import EARLIER_EDITION, EXPLANATIONS
from lessonbook.review.tables import Explanation, Quoted, Reference
from support.books import NOVEMBER, run, shared, write


def rows_of(path):
    return list(csv.DictReader(io.StringIO(path.read_text(encoding="utf-8-sig"))))


def test_the_appendix_sorts_figures_by_what_is_known(ledger_of):
    printed = {
        "agreement.rand": "0.833",
        "cut.share": "70%",
        "band.max": "-0.2000",
        "top.station": "역",
        "old.key": "5",
    }
    reference = Reference(Path(), {key: Quoted(key, text, 0) for key, text in printed.items()}, is_ledger=False)
    explanations = [
        Explanation("cut.share", "70%", "74%", "다른 표본"),
        Explanation("band.max", "-0.2", "-0.1", "낡은 까닭"),
    ]
    summary, unexplained, explained, same = appendix(compare(ledger_of(), reference, explanations)).split("\n### ")
    assert "5개" in summary
    assert "설명이 없는 수: **3개**" in summary
    assert [section.count("\n| ") - 1 for section in (unexplained, explained, same)] == [3, 1, 1]
    assert "다른 표본" in explained
    assert "낡은 까닭" not in unexplained + explained
    assert r"\*A\* \<b\> \| \$y" in unexplained


def test_figures_that_lost_their_zeros_in_a_spreadsheet_are_refused(ledger_of, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ledger = ledger_of({"weekend.median": ("0.79", 0.79)})
    write(tmp_path, EARLIER_EDITION, "key,printed\nweekend.median,0.8\n")
    with pytest.raises(InputError, match=r"earlier_edition.csv: .*2: weekend.median is 0.8, with fewer digits"):
        earlier_edition(ledger)
    write(tmp_path, EARLIER_EDITION, "key,printed\nweekend.median,'0.8\n")
    earlier_edition(ledger)


def test_the_earlier_figures_are_those_of_their_source():
    assert rows_of(NOVEMBER / EARLIER_EDITION.name) == rows_of(shared() / "earlier-edition/figures.csv")


def test_november_differs_only_where_an_explanation_is_recorded(november, tmp_path):
    assert run(november, "compare", "--output", str(tmp_path / "errata.csv")).returncode == 0
    differing = {row["key"] for row in rows_of(tmp_path / "errata.csv") if row["status"] != "same"}
    assert differing == {row["key"] for row in rows_of(november / EXPLANATIONS)}


def test_every_earlier_key_is_shown_in_the_book_itself(november):
    used = {row["key"]: row["used"].split(USE_SEPARATOR) for row in rows_of(november / "_review" / "numbers.csv")}
    shown = {key for key, uses in used.items() if any(use and not use.startswith("chapters/earlier") for use in uses)}
    assert {row["key"] for row in rows_of(november / EARLIER_EDITION)} - shown == set()


def test_november_against_may_lists_every_change_with_its_sentences(november, may, tmp_path):
    now, before = ({row["key"]: row for row in rows_of(root / "_review" / "numbers.csv")} for root in (november, may))
    result = run(november, "compare", str(may / "_review" / "numbers.csv"), "--output", str(tmp_path / "errata.csv"))
    changed = {key for key in now.keys() & before.keys() if now[key]["shown"] != before[key]["shown"]}
    assert result.returncode == 1
    assert {"stations.count", "agreement.rand", "agreement.ari"} <= changed
    assert {row["key"] for row in rows_of(tmp_path / "errata.csv") if row["status"] == "changed"} == changed
    assert [use for key in changed for use in now[key]["used"].split(USE_SEPARATOR) if use not in result.stdout] == []


def test_mays_appendix_admits_what_it_cannot_explain(november, may):
    pages = [(root / "_book" / "chapters" / "earlier.html").read_text(encoding="utf-8") for root in (november, may)]
    assert ["설명이 없는 차이" in page for page in pages] == [False, True]
