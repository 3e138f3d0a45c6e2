"""A chapter's cells in a plain Jupyter kernel, started in the chapter's folder as an editor would."""

import nbformat
import pytest
from nbclient import NotebookClient

from support.books import chapter_with, environment, make_book, passes, run

CELLS = {
    "setup": """\
import matplotlib.pyplot as plt, pandas as pd
from lessonbook.page import *
d = pd.read_csv("data/synthetic.csv", index_col="반")""",
    "number": 'share = number("share", d.x.max() / d.x.sum(), "비율", ".1%")\nshare',
    "again": 'share = number("share", d.x.min() / d.x.sum(), "비율", ".1%")\nshare',
    "series": 'sizes = number("size", d.x, "{} 반의 수")\nlisting(sizes)',
    "entered": 'number("shares", d.x / 7, "비율", ".0%")',
    "plain frame": "d",
    "true": 'claim(share < 0.5, "절반이 안 됩니다")',
    "false": 'claim(share > 0.5, "절반을 넘습니다")',
    "either": 'either(share > 0.5, "넘습니다", "못 미칩니다")',
    "confirm": "confirm(share, 0.3)",
    "figure": "drawing, axes = plt.subplots()\naxes.bar(d.index, d.x)\nfigure(drawing)",
    "table": "table(d)",
    "other chapter": 'value("rows")',
    "the rest": """\
name("top", d.x.idxmax(), "반"), setting("k", 4, "수"), constant("1837년"), tie(4, "k={}"), attach("a", [1])
embed({"a": 1}), model_answers()
sorted(other_chapters().entries)""",
}


def files(book):
    return {path: path.read_bytes() for path in book.rglob("*") if path.is_file() and path.suffix != ".pyc"}


@pytest.fixture(scope="module")
def session(tmp_path_factory):
    code = 'number("rows", len(open("data/synthetic.csv", encoding="utf-8").readlines()), "줄 수")'
    sources = {"index.qmd": chapter_with(code), "chapters/a.qmd": "# 장\n", "data/synthetic.csv": "반,x\n가,3\n나,1\n"}
    book = make_book(tmp_path_factory.mktemp("cells"), sources)
    passes(run(book, "check"))
    before = files(book)
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code) for code in CELLS.values()])
    NotebookClient(notebook, kernel_name="python3").execute(cwd=str(book / "chapters"), env=environment(book))
    return dict(zip(CELLS, (cell.outputs for cell in notebook.cells), strict=True)), before == files(book)


@pytest.mark.parametrize(
    ("cell", "words"),
    [
        ("number", "75.0%    share: 비율"),
        ("again", "25.0%"),
        ("series", "가 3, 나 1"),
        ("entered", "| 가 | 43% |"),
        ("plain frame", "가  3"),
        ("true", "holds: 절반이 안 됩니다"),
        ("false", "FALSE CLAIM: 절반을 넘습니다"),
        ("false", "share = 0.25"),
        ("either", "못 미칩니다"),
        ("confirm", "NOT CONFIRMED: share is 0.3 here"),
        ("table", "| 가 | 3 |"),
        ("other chapter", "3    rows"),
        ("the rest", "['rows']"),
    ],
)
def test_a_cell_shows(session, cell, words):
    assert words in "".join(each.get("text") or each["data"]["text/plain"] for each in session[0][cell])


def test_a_figure_is_shown_once(session):
    assert [sorted(each["data"]) for each in session[0]["figure"]] == [["image/png", "text/plain"]]


def test_nothing_is_written(session):
    assert session[1]
