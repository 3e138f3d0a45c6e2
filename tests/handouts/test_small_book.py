"""Handouts of throw-away books: awkward names, hidden figures, and the author's mistakes."""

import html
import re
import shutil
import subprocess

import docx
import nbformat
import pytest

from support.books import SETUP, make_book, passes, run
from support.printed import BOOK, DOCX, NOTEBOOK, REVIEW, STUDENT, TEACHER, bodies, docx_parts, tags

NAME = "*A* <b> #x $y @z =1 a--b ‘c’ [d] ~e~ \\f"
# Words whose style changes inside, after fillers of every length, so that each kind comes to the end of a line.
SEAMS = ["**굵은글씨**에서부터", "`code`에서부터", "`{python} count`곳에서부터", "$x$에서부터", "@fig-open에서부터"]
LONG = " ".join(f"{'가' * (1 + place % 7)} {SEAMS[place % len(SEAMS)]}" for place in range(105))


def plot(label, alt, attributes=""):
    code = f"drawn = Figure(figsize=(3, 1))\ndrawn.add_subplot().set_title({alt[:4]!r})\nfigure(drawn)"
    return f":::: {{#{label} {attributes}}}\n```{{python}}\n{code}\n```\n\n::: alt\n{alt}\n:::\n\n설명.\n::::\n"


CHAPTER = f"""# 수업

{SETUP}
```{{python}}
from pathlib import Path
from matplotlib.figure import Figure

odd = name("odd", Path("data/name.txt").read_text(encoding="utf-8"), meaning="이름")
count = number("count", len(odd), meaning="길이")
```

{plot("fig-open", "Open picture", "sheet=1")}
::::: {{.mission #mission title="미션" sheet=1}}
이름은 `{{python}} odd` 입니다. @fig-open에서 [7~9시·17~19시]{{.const}} 보기 <!-- 주석에적은답 -->

::: {{.runnable #code blank="upper" hint="대문자"}}
```{{python}}
#| echo: true
print("printed".upper())
```
:::

:::: {{.task level="basic" lines=1}}
빈칸은 [빈칸에든답]{{.blank}}입니다.

::: answer
모범으로든답
:::

::: short
줄에적은답
:::
::::
:::::

{LONG}

::::: teacher
## 지도안

교사만보는글

{plot("fig-hidden", "Hush picture")}
:::::
"""


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    folder = make_book(tmp_path_factory.mktemp("작은 책"), {"index.qmd": CHAPTER, "data/name.txt": NAME})
    passes(run(folder, "build"))
    return folder


@pytest.mark.parametrize("file", [BOOK, REVIEW, STUDENT, TEACHER])
def test_a_name_full_of_markup_is_printed_as_it_is(book, file):
    assert NAME in " ".join("".join(bodies(book / file)).split())


def test_it_stays_text_in_word(book):
    assert any(NAME in paragraph.text for paragraph in docx.Document(book / DOCX).paragraphs)


def test_it_stays_text_in_the_notebook(book):
    cells = nbformat.read(book / NOTEBOOK, as_version=4).cells
    markdown = "\n\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    pandoc = [shutil.which("quarto"), "pandoc", "--from=gfm", "--to=html", "--wrap=none"]
    shown = subprocess.run(pandoc, input=markdown, capture_output=True, encoding="utf-8", check=True).stdout
    assert f"이름은 {html.escape(NAME)} 입니다. 책의 그림에서 7~9시·17~19시 보기" in shown


def test_a_word_stays_whole_where_its_style_changes(book):
    text = "\n".join(bodies(book / BOOK))
    assert text.count("에서부터") == 105
    assert re.findall(r"(?m)^곳?에서부터", text) == []


def test_an_odd_worksheet_gets_a_page_for_notes(book):
    assert [page.strip() for page in bodies(book / STUDENT)[1:]] == ["메모"]


def test_answers_and_comments_are_in_no_handout(book):
    words = ["빈칸에든답", "모범으로든답", "줄에적은답", "교사만보는글", "upper"]
    assert all(word in "".join(bodies(book / TEACHER)) for word in words)
    held = "".join(bodies(book / STUDENT)).encode() + (book / NOTEBOOK).read_bytes()
    held += b"".join(docx_parts(book / DOCX).values())
    assert [word for word in [*words, "주석에적은답", "PRINTED"] if word.encode() in held] == []


def test_a_teachers_figure_leaves_no_trace_in_what_is_published(book):
    def alts(file):
        return [tag["/Alt"] for tag in tags(book / file) if tag["/S"] == "/Figure"]

    assert sorted(alts(TEACHER)) == ["Hush picture", "Open picture"]
    assert alts(BOOK) == alts(STUDENT) == ["Open picture"]
    assert sum("media/" in name for name in docx_parts(book / DOCX)) == 1
    assert "교사만보는글" not in "".join(bodies(book / BOOK))
    assert (book / "_book/figures/fig-open.svg").is_file()
    for path in (path for path in (book / "_book").rglob("*") if path.is_file()):
        held = path.name.encode() + path.read_bytes()
        assert not re.search("fig-hidden|Hush picture|<!-- Hush|교사만보는글|줄에적은답".encode(), held), path


MISTAKES = {
    "overflow": (
        "::: {.question #long lines=40 sheet=3}\n물음\n:::",
        r"The blocks with sheet=3 overflow their page of the worksheet by \d+ mm\..*: index\.qmd:3\n",
    ),
    "long answer": (
        f":::: {{.question #short lines=1 sheet=1}}\n물음\n\n::: short\n{'길고 긴 답 ' * 40}\n:::\n::::",
        r"The answer “길고 긴 답.*” is too long for its space on page 1 of the worksheet\. .*`lines=`",
    ),
}


@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_mistake_stops_the_build_and_says_where_it_is(tmp_path, mistake):
    source, message = MISTAKES[mistake]
    result = run(make_book(tmp_path, {"index.qmd": f"# 수업\n\n{source}\n"}), "build", "--only", "handouts")
    assert result.returncode == 1
    assert re.search(message, result.stdout), result.stdout
    assert not (tmp_path / STUDENT).exists()
