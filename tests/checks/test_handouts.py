"""Which lesson a chapter belongs to, and what its handouts may refer to."""

import pytest

from lessonbook.ledger.lessons import lessons
from lessonbook.problems import InputError
from lessonbook.project import Project
from lessonbook.run.results import read_chapters

TWO = {"_quarto.yml": "lang: ko\nbook: {title: 단원, chapters: [index.qmd, part/two.qmd]}\n"}


def table(name, attributes=""):
    return f"::: {{#tbl-{name} {attributes}}}\n| 가 |\n|--|\n| 나 |\n\n설명.\n:::\n\n"


def front(name):
    return f"---\nhandouts: {name}\n---\n\n"


def test_a_reference_must_be_on_the_same_lessons_worksheet(book):
    first = f"""# 하나 {{#sec-one}}

{table("here", "sheet=1")}{table("away")}:::: {{.question #q sheet=40}}
@tbl-here에서 보세요.
@tbl-away에서 보세요.⟵
@tbl-other에서 보세요.⟵
@sec-one에서 보세요.⟵

::: screen
@tbl-away에서 보세요.
:::

::: answer
@tbl-here에서 봅니다.
@tbl-away에서 봅니다.⟵
:::
::::

@tbl-away에서, @tbl-other에서 보세요.

:::: teacher
{table("note")}@tbl-note에서, @tbl-here에서 보세요.
@tbl-away에서 보세요.⟵
::::
"""
    second = f"{front('two')}# 둘\n\n{table('other', 'sheet=1')}::: {{sheet=1}}\n@tbl-other의\n@tbl-here의⟵\n:::\n"
    book.check(first, TWO | {"part/two.qmd": second}).caught("reference")


def found(book, first, second, files=None):
    book.check(first, TWO | {"part/two.qmd": second} | (files or {}))
    project = Project.load(book.root)
    return [(each.title, each.path("teacher.pdf")) for each in lessons(project, read_chapters(project))]


def test_a_book_that_is_one_lesson_gives_it_its_title(book):
    assert found(book, "# 하나\n", "# 둘\n") == [("단원", "_teacher/teacher.pdf")]


def test_a_lesson_is_titled_by_its_first_chapter_on_the_worksheet(book):
    second = f"{front('05')}# *둘* {{#sec-two}}\n\n::: {{sheet=1}}\n글\n:::\n"
    assert found(book, f"{front('05')}# 하나\n", second) == [("둘", "_teacher/05/teacher.pdf")]


def test_a_folder_can_name_its_chapters_lesson(book):
    assert found(book, "# 하나\n", "---\ntitle: 둘\n---\n", {"part/_metadata.yml": "handouts: part"}) == [
        ("단원", "_teacher/teacher.pdf"),
        ("둘", "_teacher/part/teacher.pdf"),
    ]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        *((f"handouts: {name}", "names the lesson's folder") for name in ("../x", "a b", "NUL", "", "false", "[a]")),
        ("handouts: ONE", "ONE and one are one folder"),
        ("handout: two", "Write `handouts: NAME`"),
        ("lessonbook: {handouts: two}", "Write `handouts: NAME`"),
    ],
)
def test_a_name_that_would_be_lost_or_is_no_folders_is_refused(book, line, cause):
    with pytest.raises(InputError, match=rf"part/two\.qmd:2: .*{cause}"):
        found(book, f"{front('one')}# 하나\n", f"---\n{line}\n---\n\n# 둘\n")


def test_a_level_and_a_simulator_must_exist(book):
    book.chapter('::: {.task level="hard"}⟵\n글\n:::\n\n::: {.task level="basic"}\n글\n:::').caught("block")
    simulators = '::: {.simulator #a kind="dice"}\n:::\n\n::: {.simulator #b kind="coin"}⟵\n:::'
    book.chapter(simulators, {"theme/book/simulators/dice.js": ""}).caught("reference")


def test_only_code_that_a_chapter_can_reach_is_held_to_the_checks(book):
    config = "lessonbook: {importers: [book.taking:IT]}\nbook: {chapters: [index.qmd]}\n"
    files = {
        "_quarto.yml": config,
        "code/book/taking.py": 'from book import (\n    own,\n    shared,\n)\nprint("1곳")',
        "code/book/own.py": 'print("2곳")',
        "code/book/shared.py": 'print("3곳")⟵',
    }
    book.chunk("import book.shared", files).caught("typed number")


def test_a_misspelled_attribute_is_caught(book):
    book.chapter("::: {sheets=3}⟵\n글\n:::\n\n::: {line=2}⟵\n글\n:::\n\n::: {style=x layout=y}\n글\n:::").caught(
        "block"
    )


def test_a_citation_needs_its_key(book):
    files = {
        "_quarto.yml": "bibliography: a.bib\nbook: {chapters: [index.qmd]}",
        "a.bib": "@book{synth자료,\n@book{made,",
    }
    text = "@made에, [@synth자료]와 @synth자료를, @Thm-a, (@one)\n@mad에⟵\n@synth가⟵\n\n::: {#thm-a}\n글\n:::"
    book.chapter(text, files).caught("reference")
    assert "Did you mean made?" in book.problems[0].message
