"""What other books have, built and read back."""

import re
import shutil
import unicodedata

import matplotlib
import pytest
from matplotlib.figure import Figure
from pypdf import PdfReader

from lessonbook.run.drawing import as_svg
from support.books import SETUP, chapter_with, edit, ledger, make_book, passes, quarto, run, write
from support.outputs import site_text
from support.plants import typed

READ = """\
```{python}
import pandas as pd
import matplotlib.pyplot as plt

d = pd.read_csv("data/synthetic.csv")
rate = number("rate", d.x.max() / 100, "비율", ".2f")
```
"""
FIRST = f"""\
---
date: 2024-03-02
---

# 머리말

{SETUP}
{READ}
{{{{< meta book.title >}}}}: {{{{< var school >}}}}의 책. 💡 생각해 보기 ✅ 이것을 '회귀'라고 합니다.

```{{python}}
#| echo: true
#| error: true
1 / 0
```

```{{python}}
#| echo: true
d.groupby("반").x.mean()
```

::: {{#def-mean}}
평균은 합을 개수로 나눈 값입니다.
:::

@def-mean에서 배웠습니다. @fig-two-1에서 보세요. @fig-either에서도 보세요.

```{{python}}
#| label: fig-two
#| fig-cap: 둘
#| fig-subcap: [왼쪽, 오른쪽]
#| fig-alt: [선, 점]
#| layout-ncol: 2
plt.plot(d.x)
plt.show()
plt.plot(d.x, "o")
plt.show()
```

::: {{.content-visible when-format="html"}}
![화면의 그림](synthetic.svg){{#fig-either fig-alt="네모"}}
:::

::: {{.content-hidden when-format="html"}}
![종이의 그림](synthetic.svg){{#fig-either fig-alt="네모"}}
:::
"""
DECOMPOSED = unicodedata.normalize("NFD", typed(f"# 풀어쓴 글\n\n{SETUP}\n{READ}\n«rate»를 보면 «rate»는 큽니다.\n"))
FILES = {
    "index.qmd": FIRST,
    "decomposed.qmd": DECOMPOSED,
    "_variables.yml": "school: 가상고\n",
    "data/synthetic.csv": "반,x\n가,83\n가,80\n나,40\n",
    "synthetic.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20"><circle r="9"/></svg>',
}


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    book = make_book(tmp_path_factory.mktemp("ordinary"), FILES)
    passes(run(book, "build", "--only", "site,pdf"))
    return book


@pytest.fixture(scope="module", params=["site", "pdf", "plain Quarto"])
def text(request, book, tmp_path_factory):
    """Without spaces, since a PDF has its own."""
    if request.param == "pdf":
        pages = [page.extract_text() for page in PdfReader(book / "_book/book.pdf").pages]
    elif request.param == "site":
        pages = site_text(book).values()
    else:
        plain = make_book(tmp_path_factory.mktemp("plain"), FILES)
        passes(quarto(plain, "render", "--to", "html"))
        pages = site_text(plain).values()
    return "".join("".join(pages).split())


@pytest.mark.parametrize(
    "words",
    [
        "채점할까:가상고의책.",
        "정의1.1에서",
        "‘회귀’라고",
        "💡",
        "✅",
        "ZeroDivisionError:divisionbyzero",
        "가81.5",
        "그림1.1(a)에서",
        "0.83을보면0.83은",
    ],
)
def test_the_reader_gets(text, words):
    assert words in text


def test_one_of_two_alternatives_is_shown(text):
    assert ("화면의그림" in text) != ("종이의그림" in text)


def test_a_frame_that_shown_code_displays_is_in_the_ledger(book):
    assert {row["shown"] for row in ledger(book).values()} == {"0.83", "81.5", "40.0"}


def test_what_cannot_be_printed_or_is_unchecked_is_refused_at_its_line(book, tmp_path):
    book = shutil.copytree(book, tmp_path / "copy")
    write(book, "decomposed.qmd", "# 장\n\n### 건너뜀\n\n```{dot}\ngraph { a -- b }\n```\n\n𓀀\n")
    edit(book, "_variables.yml", "가상고", "학생 239명")
    said = run(book, "check").stdout
    assert [f"decomposed.qmd:{line}: unprintable" in said for line in (3, 5, 9)] == [True] * 3, said
    assert "index.qmd:19: typed number: “239”" in said


def test_a_formula_in_a_plot_is_set_and_a_name_is_not():
    with matplotlib.rc_context({"svg.fonttype": "none", "text.parse_math": False}):
        axes = Figure().subplots(subplot_kw={"xscale": "log", "xlabel": r"$\bar{x}$", "title": "$5 and $6"})
        axes.plot([1, 1000])
        drawn = re.sub("<!--.*?-->", "", as_svg(axes.figure))
    assert "$5 and $6" in drawn and drawn.count("$") == 2


def test_an_error_in_showing_a_result_is_reported_at_its_chunk(tmp_path):
    code = (
        "class Odd:\n    def _repr_html_(self):\n        raise ValueError('cannot')\nOdd()\n```\n\n```{python}\nx = 1"
    )
    result = run(make_book(tmp_path, {"index.qmd": chapter_with(code)}), "check")
    assert result.returncode == 1 and "index.qmd:11: ValueError: cannot" in result.stdout, result.stdout
