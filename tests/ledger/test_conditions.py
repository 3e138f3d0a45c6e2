"""What Quarto's conditions hide is copied nowhere."""

import re

import pytest

from lessonbook.checks.source import check_sources
from lessonbook.ledger.conditions import read_for_edition
from lessonbook.ledger.excerpts import answer_key
from lessonbook.ledger.journal import Journal
from lessonbook.ledger.lessons import on_sheet
from lessonbook.ledger.text import Text
from lessonbook.outputs.handouts.missions import _mission_cells
from lessonbook.project import Project
from support.books import edit, make_book, passes, quarto, run, write
from support.printed import STUDENT, pdf_pages

CONFIG = """
project: {type: book}
book: {chapters: [index.qmd, part/one.qmd]}
profile: {default: class}
keys: {shown: true, hidden: false, text: "true"}
front: {turned: true, other: true}
format: {html: {on-screen: true}, typst: default}
"""
KINDS = ("visible", "hidden")
HIDDEN = {
    ".content-hidden": True,
    ".content-visible": False,
    '.content-visible when-profile="class"': False,
    '.content-visible when-profile="staff"': True,
    ".content-visible unless-profile=class": True,
    '.content-hidden when-profile="class"': True,
    '.content-hidden unless-profile="class"': False,
    '.content-visible when-profile="staff" when-format="html"': True,
    '.content-hidden when-profile="class" when-format="typst"': False,
    '.content-hidden when-profile="class" unless-format="revealjs"': True,
    '.content-visible when-format="pdf"': True,
    '.content-visible when-format="html:js"': False,
    '.content-visible when-meta="keys.shown"': False,
    '.content-visible when-meta="keys.hidden"': True,
    '.content-visible when-meta="keys.text"': True,
    '.content-visible when-meta="front.turned"': True,
    '.content-visible when-meta="front.other"': True,
    '.content-visible when-meta="absent"': True,
    '.content-visible when-meta="on-screen"': False,
    '.content-hidden unless-meta="of-folder"': False,
    '.content-hidden when-meta="of-folder" when-profile="staff"': False,
}


def text_of(book, body):
    write(book, "_quarto.yml", CONFIG)
    write(book, "index.qmd", "# 머리말\n")
    write(book, "part/_metadata.yml", "of-folder: true\n")
    write(book, "part/one.qmd", f"---\nfront: {{turned: false}}\n---\n\n# 장\n\n{body}\n")
    return Text(read_for_edition(Project.load(book), "part/one.qmd"), Journal())


def test_what_counts_as_hidden_is_what_quarto_hides(tmp_path):
    text = text_of(tmp_path, "".join(f"::: {{{each}}}\ncase{at}.\n:::\n\n" for at, each in enumerate(HIDDEN)))
    shown = [f"case{at}." for at, hidden in enumerate(HIDDEN.values()) if not hidden]
    assert [line.text for line in text.chapter.lines if "case" in line.text and not line.withheld] == shown
    passes(quarto(tmp_path, "render", "part/one.qmd", "--to", "html"))
    assert re.findall(r"case\d+\.", (tmp_path / "_book/part/one.html").read_text(encoding="utf-8")) == shown


@pytest.mark.parametrize("profile", ["class", "staff"])
def test_no_handout_or_appendix_takes_a_hidden_block_span_or_listing(tmp_path, profile):
    only = f'.content-visible when-profile="{profile}"'
    question = "::: {.question #q sheet=1}\n문제 [답]{.blank}\n:::"
    prose = f"앞 `[` [낱말 [둘 [셋]{{.x}}]\n낱말 \\]]{{{only}}} 뒤"
    mission = f"::: {{.mission #m}}\n{prose}\n\n```{{.python {only}}}\n코드\n```\n\n끝\n:::"
    text = text_of(tmp_path, f"{mission}\n\n:::: {{{only}}}\n{question}\n::::")
    notebook = "".join(_mission_cells(text, text.chapter.divs[0], {}))
    copied = ["문제" in answer_key([text]), bool(on_sheet(text.chapter)), "낱말" in notebook, "코드" in notebook]
    assert copied == [profile == "class"] * 4
    assert all(word in notebook for word in ("앞", "뒤", "끝"))


def test_conditions_add_up_over_blocks_and_formats(tmp_path):
    inner = '::: {.content-hidden when-format="html"}\n글\n:::'
    for second, withheld in (("docx", True), ("epub", False)):  # the book is a Word file too
        around = f'::::: {{.content-hidden when-format="typst"}}\n:::: {{.content-hidden when-format="{second}"}}\n'
        lines = text_of(tmp_path, f"{around}{inner}\n::::\n:::::").chapter.lines
        assert [line.withheld for line in lines if line.text == "글"] == [withheld]


def test_the_worksheet_goes_by_the_books_metadata(tmp_path):
    blocks = "".join(
        f'::: {{.content-{kind} when-meta="pupil" when-format="typst"}}\n{kind}\n:::\n\n' for kind in KINDS
    )
    book = make_book(tmp_path, {"index.qmd": f"# 장\n\n:::: {{.exercise #e sheet=1}}\n{blocks}::::\n"})
    edit(book, "_quarto.yml", "lang: ko", "lang: ko\npupil: true")
    passes(run(book, "build", "--only", "handouts"))
    assert [kind in pdf_pages(book / STUDENT)[0] for kind in KINDS] == [True, False]


def test_a_hidden_figure_is_not_counted_and_its_references_raise_no_alarm(tmp_path):
    image = '![그림](a.svg){{#fig-{} fig-alt="점"}}\n\n'.format
    text = text_of(tmp_path, f"::: content-hidden\n{image('a')}@fig-a을 보세요.\n:::\n\n{image('b')}@fig-b을 보세요.")
    assert check_sources(Project.load(tmp_path), [text.chapter])[0] == []
