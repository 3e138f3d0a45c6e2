"""The real book, set again by LibreOffice in other layouts: clean, and with seeded mistakes."""

import os
import shutil
import unicodedata
from collections import Counter
from random import Random

import pypdfium2 as pdfium
import pytest
from pypdf import PdfReader

from support import typesetter
from support.proofs import compared, saved
from support.typesetter import LAYOUTS, in_house_style, laid_out, only, opened, plant, reworded, runs_in, text_of

SEED = int(os.environ.get("LESSONBOOK_TEST_SEED", "0"))
SPOILT = dict(enumerate([*LAYOUTS, "two-columns"]))
PLANTS = 50


def plain(text):
    return "".join(unicodedata.normalize("NFKC", text).replace("−", "-").split())


@pytest.fixture(scope="module")
def proofs(november, tmp_path_factory):
    """Each PDF by name, with the mistakes that are in it."""
    documents, planted = {}, {}
    for index, (name, layout) in enumerate(LAYOUTS.items()):
        random = Random(f"clean {SEED} {index}")
        documents[name] = laid_out(in_house_style(reworded(opened(november), random), random), layout)
    for index, layout in SPOILT.items():
        random, document = Random(f"spoilt {SEED} {index}"), opened(november)
        planted[f"spoilt-{index}"] = plant(document, random, PLANTS)
        documents[f"spoilt-{index}"] = laid_out(in_house_style(document, random), LAYOUTS[layout])
    files = typesetter.as_pdfs(tmp_path_factory.mktemp("proofs"), documents)
    return {name: (file, planted.get(name, [])) for name, file in files.items()}


@pytest.fixture(scope="module")
def places(november):
    """Counted in the file itself. Those in formulas and code have no style, so there are more."""
    document = opened(november)
    return len(runs_in(document, "Value"))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_clean_proof_raises_no_alarm_and_every_place_is_found(november, proofs, places, layout):
    result = compared(november, proofs[layout][0])
    assert (result.faults, result.status) == ([], 0)
    assert "covers the whole of the book" in result.said
    assert "inside images is not checked" in result.said
    assert sum(bool(row["meaning"]) for row in result.rows) >= places > 600
    assert not list(result.sheet.parent.glob(f"{layout}-marked.pdf"))


@pytest.mark.parametrize("index", SPOILT)
def test_every_planted_mistake_is_caught_and_marked(november, proofs, index):
    file, planted = proofs[f"spoilt-{index}"]
    result = compared(november, file)
    assert (result.status, len(planted)) == (1, PLANTS)
    rights = [plain(row["right"]) for row in result.faults]
    for mistake in planted:  # a claim's words may be in several runs, and a list of names is one value
        near = sorted((right for right in rights if plain(mistake.right) in right), key=len)
        assert near, mistake
        rights.remove(near[0])
    assert len(rights) <= sum(mistake.kind == "swapped" for mistake in planted), rights
    assert all(row["sentence"] and row["page"] for row in result.faults)
    pages = PdfReader(file.with_name(f"{file.stem}-marked.pdf")).pages
    marks = Counter(
        f"page {number}"
        for number, page in enumerate(pages, 1)
        for mark in page.get("/Annots", ())
        if mark.get_object()["/Subtype"] == "/Highlight"
    )
    assert marks == Counter(row["page"] for row in result.faults)


def test_every_kind_of_mistake_was_planted(proofs):
    kinds = Counter(mistake.kind for _, planted in proofs.values() for mistake in planted)
    assert kinds.total() == 200
    assert set(kinds) == {"digit", "transposed", "swapped", "minus", "percent", "name", "claim"}


@pytest.mark.parametrize(
    ("file", "covers"),
    [
        ("_book/book.pdf", "the whole of the book"),
        ("_review/book.docx", "the whole of the book"),
        ("_book/handouts/student.pdf", "the whole of the worksheet"),
        ("_book/handouts/student.docx", "the whole of the worksheet"),
        ("_teacher/teacher.pdf", "the whole of the teacher's copy"),
    ],
)
def test_the_builds_own_documents_are_clean(november, tmp_path, file, covers):
    result = compared(november, tmp_path / shutil.copy(november / file, tmp_path))
    assert (result.faults, result.status) == ([], 0)
    assert covers in result.said
    assert len(result.rows) > 100


def test_one_chapter_is_a_proof_and_a_paragraph_missing_from_it_is_a_finding(november, tmp_path):
    document = only(opened(november), "실루엣")
    whole = compared(november, saved(document, tmp_path / "whole.docx"))
    assert (whole.faults, "covers only chapters/silhouette.qmd" in whole.said) == ([], True)
    values = [run for run in runs_in(document, "Value") if run.getparent().style == "BodyText"]
    paragraph = values[len(values) // 2].getparent()
    lost = [text_of(run) for run in values if run.getparent() is paragraph]
    paragraph.getparent().remove(paragraph)
    result = compared(november, saved(document, tmp_path / "cut.docx"))
    assert {row["status"] for row in result.faults} == {"not found"}
    assert [row["right"] for row in result.faults if row["meaning"]] == lost
    assert len(result.rows) == len(whole.rows)


@pytest.mark.parametrize("page", [5, 7, 12, 29, 32])
def test_a_lost_page_is_not_looked_for_in_the_contents(november, tmp_path, page):
    with pdfium.PdfDocument(november / "_book/book.pdf") as document:
        document.del_page(page - 1)
        document.save(tmp_path / "short.pdf")
    faults = compared(november, tmp_path / "short.pdf").faults
    assert {row["status"] for row in faults} == {"not found"}
    assert {row["page"] for row in faults} <= {f"page {page - 1}", f"page {page}"}


def test_the_previous_editions_values_are_caught(november, may, tmp_path):
    result = compared(november, tmp_path / shutil.copy(may / "_book/book.pdf", tmp_path))
    changed = {row["key"]: row for row in result.faults if row["status"] == "changed"}
    assert changed["agreement.ari"]["right"] == "0.588" != changed["agreement.ari"]["printed"]
    assert "says that it is of edition" in result.said
