"""A book of several lessons, written in ordinary Quarto: built once, and rendered by plain Quarto too."""

import json
import re
import shutil

import docx
import pytest
from PIL import Image

from support.books import SETUP, edit, ledger, make_book, passes, quarto, run
from support.outputs import made, page_text, ran
from support.plants import typed
from support.printed import bodies, docx_parts

BIBLIOGRAPHY = """\
@article{pair, author = {Ada Synth and Bo Made}, title = {Invented}, journal = {None}, year = {1999}}
@book{many, author = {A One and B Two and C Three and D Four}, title = {Crowded}, year = {2001}}
"""
NAMES = ["- 가", "1. 가", "+ 가", "= 가", "/ 가: 나"]


def lesson(title, word, front="", code="", page=2):
    return typed(f"""{front}# {title}

{SETUP}
```{{python}}
{code}
```

::::: {{.mission #m-{page} title="{word}미션" sheet={page}}}
{word}본문 «n»

::: {{.runnable #code-{page} blank="합"}}
```{{python}}
#| echo: true
합, 합계 = "{word}코드", "{word}"
print(합)
```
:::

::: answer
{word}미션답
:::
:::::

:::: {{.checkpoint #check-{page} sheet={page}}}
{word}점검

::: answer
{word}점검답
:::
::::

::: teacher
{word}지도
:::
""")


ORDINARY = """\
---
handouts: ordinary
---

# 보통 글 {.unnumbered}

::::: {.question #q-notes sheet=1}
## 작은 제목

물음[^open]과 [고리][site], @pair에 따라.

![점](dot.png){width=5%}

::: callout-note
알림글
:::

::: answer
답[^hidden] 그리고^[줄속각주]

[^hidden]: 숨은각주
:::
:::::

[^open]: 열린각주
이어짐

    둘째문단

[site]: https://example.org/synthetic

본문뿐
"""

FILES = {
    "index.qmd": typed(f"""# 머리말 {{.unnumbered}}

{SETUP}
```{{python}}
import json, pathlib
# Neither other_chapters() nor model_answers() is called here.
texts = json.loads(pathlib.Path("data/synthetic.json").read_text(encoding="utf-8"))
names = [name(f"name.n{{at}}", text, meaning="이름") for at, text in enumerate(texts)]
```

{" ".join(f"앞 «names[{at}]» 뒤." for at in range(len(NAMES)))}
뒤의 수업에서 온 값은 «value("second.n")»이고, 인용은 @pair 그리고 [@pair], 여럿은 @many.
@sec-late은 늦습니다.

::: {{#refs}}
:::

목록다음글

::: downloads
:::
"""),
    "first.qmd": lesson(
        "첫 수업", "가", code='import numpy as np\nn = number("first.n", len(np.ones(3)), meaning="수")'
    ),
    "second.qmd": lesson(
        "둘째 수업",
        "나",
        front="---\nhandouts: 둘째\n---\n\n",
        code='n = number("second.n", value("first.n") + 1, meaning="수")',
        page=9,
    )
    + """
::: {sheet=12}
@fig-own에서 보세요.

```{python}
#| label: fig-own
#| fig-cap: 제그림
#| fig-alt: 선
import matplotlib.pyplot as plt
plt.figure(figsize=(6.3, 1))
plt.plot([n, 0])
plt.xlabel("가로축")
plt.show()
```
:::
""",
    "part/ordinary.qmd": ORDINARY,
    "late.qmd": typed(f"""# 늦은 장 {{#sec-late}}

{SETUP}
```{{python}}
other_chapters()
```

:::: {{.question #q-late}}
@fig-own에서 읽은 값은?

::: answer
늦은답 «value("second.n")»
:::
::::
"""),
    "answers.qmd": f"# 답\n\n{SETUP}\n```{{python}}\nmodel_answers()\n```\n",
    "data/synthetic.json": json.dumps(NAMES),
    "works.bib": BIBLIOGRAPHY,
}
ANSWERS = ["가미션답", "가점검답", "나미션답", "나점검답", "늦은답 4"]


def unit(folder):
    book = make_book(folder, FILES)
    Image.new("RGB", (8, 8)).save(book / "part/dot.png")
    edit(book, "_quarto.yml", "format:\n", "bibliography: works.bib\nformat:\n  docx: default\n")
    return book


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    book = unit(tmp_path_factory.mktemp("unit"))
    passes(run(book, "build"))
    return book


def text_of(path):
    if path.suffix == ".pdf":
        return " ".join(" ".join(bodies(path)).split())
    if path.suffix == ".docx":
        return " ".join(paragraph.text for paragraph in docx.Document(path).paragraphs)
    return page_text(path) if path.suffix == ".html" else path.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("folder", "title", "own", "other"), [("", "첫 수업", "가", "나"), ("둘째", "둘째 수업", "나", "가")]
)
def test_each_lesson_has_its_own_handouts_under_its_own_title(book, folder, title, own, other):
    students = [
        text_of(book / "_book/handouts" / folder / file) for file in ("student.pdf", "student.docx", "lesson.ipynb")
    ]
    teachers = text_of(book / "_teacher" / folder / "teacher.pdf")
    for text in (*students, teachers):
        assert title in text and f"{own}본문" in text and f"{own}코드" in text
        assert not re.search(f"{other}(본문|코드|미션|점검|지도)", text)
    for secret in ("미션답", "점검답", "지도"):
        assert own + secret in teachers and not any(own + secret in text for text in students)


def test_a_blank_in_code_is_the_same_word_everywhere(book):
    for file in ("first.html", "book.pdf", "handouts/student.pdf", "handouts/student.docx", "handouts/lesson.ipynb"):
        assert re.search(r"_{4}, 합계 = .*?print\(_{4}", text_of(book / "_book" / file), re.DOTALL), file


def test_pages_may_have_any_numbers_and_a_chunks_own_caption(book):
    first, second = bodies(book / "_book/handouts/둘째/student.pdf")
    assert "나본문 4" in first and re.search(r"그림\s1에서.*그림\s1\s+제그림", second, re.DOTALL)


def test_the_preface_offers_every_lessons_handouts(book):
    links = re.findall(r'href="([^"]*)" download>([^<]*)', (book / "_book/index.html").read_text(encoding="utf-8"))
    assert len(links) == 10 and ("handouts/%EB%91%98%EC%A7%B8/student.pdf", "둘째 수업: 학생 활동지 (PDF)") in links


@pytest.mark.parametrize("file", ["answers.html", "book.pdf", "book.docx"])
def test_every_answer_is_collected(book, file):
    assert [answer for answer in ANSWERS if answer not in text_of(book / "_book" / file)] == []


def test_the_teachers_copy_has_the_answers_of_a_chapter_that_surveys_the_others(book):
    assert "책의 그림에서 읽은 값은? 늦은답 4" in text_of(book / "_teacher/teacher.pdf")


@pytest.mark.parametrize("file", ["index.html", "book.pdf", "book.docx"])
def test_the_list_of_works_stands_where_its_div_is_and_authors_are_joined(book, file):
    text = text_of(book / "_book" / file)
    assert re.search(r"Synth & Made \(1999[^)]*\) 그리고 \(Synth & Made 1999[^)]*\).*Invented.*목록다음글", text)
    assert text.count("Invented") == 1 and "와/과" not in text and "One 외 (2001" in text


@pytest.mark.parametrize("file", ["index.html", "book.pdf", "book.docx"])
def test_a_reference_reads_alike_in_every_format(book, file):
    assert "3장은 늦습니다" in text_of(book / "_book" / file)


@pytest.mark.parametrize("file", ["index.html", "book.pdf", "book.docx"])
def test_a_name_that_looks_like_a_list_item_is_text(book, file):
    assert " ".join(f"앞 {name} 뒤." for name in NAMES) in text_of(book / "_book" / file)


def test_a_copied_block_brings_its_notes_links_and_pictures(book):
    for file in ("handouts/ordinary/student.pdf", "answers.html"):
        text = text_of(book / "_book" / file)
        assert all(words in text for words in ("작은 제목", "열린각주 이어짐 둘째문단", "알림글", "(1999년)에 따라")), (
            text
        )
        assert not re.search(r"\[\^|\[site|본문뿐", text)
        assert ("숨은각주" in text) == (file == "answers.html")
    assert 'src="./part/dot.png"' in (book / "_book/answers.html").read_text(encoding="utf-8")
    word = b"".join(docx_parts(book / "_book/handouts/ordinary/student.docx").values()).decode("utf-8", "replace")
    assert all(words in word for words in ("열린각주", "알림글", "example.org/synthetic")) and "숨은각주" not in word


def test_an_answers_footnote_waits_with_it(book):
    page = (book / "_book/part/ordinary.html").read_text(encoding="utf-8")
    in_view = re.sub("<template.*?</template>", "", page, flags=re.DOTALL) + text_of(book / "_book/search.json")
    assert [(note in page, note in in_view) for note in ("숨은각주", "줄속각주")] == [(True, False)] * 2


def test_a_last_line_that_surveys_the_others_prints_nothing(book):
    assert "Ledger" not in text_of(book / "_book/book.pdf") + text_of(book / "_book/late.html")


def test_a_label_past_the_figures_edge_is_whole(book):
    svg = (book / "figures/fig-own.svg").read_text(encoding="utf-8")
    baseline = float(re.search(r"<!-- 가로축 -->\s*<g [^>]*translate\([\d.]+ ([\d.]+)", svg)[1])
    assert 72 < baseline < float(re.search(r'height="([\d.]+)pt"', svg)[1]) - 1


def test_the_word_file_has_the_figure_and_nothing_of_the_teachers(book):
    parts = docx_parts(book / "_book/book.docx")
    assert [name.rpartition(".")[2] for name in parts if "media/" in name] == ["png", "png"]
    assert "지도" not in text_of(book / "_book/book.docx")


def test_a_borrowed_value_follows_its_lender_and_a_renamed_lesson_leaves_nothing(book, tmp_path):
    copy = shutil.copytree(book, tmp_path / "copy")
    edit(copy, "first.qmd", "np.ones(3)", "np.ones(5)")
    edit(copy, "second.qmd", "handouts: 둘째", "handouts: two")
    said = passes(run(copy, "build", "--only", "docx"))
    assert ran(said) == {"first.qmd", "second.qmd", "index.qmd", "late.qmd"} and made(said) == {"docx", "ledger"}
    assert ledger(copy)["second.n"]["shown"] == "6" and "늦은답 6" in text_of(copy / "_book/book.docx")
    assert not list(copy.glob("_*/**/둘째"))


def test_plain_quarto_renders_one_chapter_that_borrows(book, tmp_path):
    copy = shutil.copytree(book, tmp_path / "copy")
    (copy / "_book/index.html").unlink()
    passes(quarto(copy, "render", "second.qmd", "--to", "html"))
    assert "나본문 4" in text_of(copy / "_book/second.html") and not (copy / "_book/index.html").exists()


def test_plain_quarto_makes_the_same_word_file(book, tmp_path):
    plain = unit(tmp_path)
    passes(quarto(plain, "render", "--to", "docx"))
    assert text_of(plain / "_book/book.docx") == text_of(book / "_book/book.docx")
    assert sum("media/" in name for name in docx_parts(plain / "_book/book.docx")) == 2
    assert ledger(plain) == ledger(book)
