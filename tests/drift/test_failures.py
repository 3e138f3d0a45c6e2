"""Each kind of drift, planted in a small book, stops `check`, `build` and plain Quarto at its line."""

import json
import re

import pytest
from pypdf import PdfReader

from support.books import edit, make_book, passes, quarto, run, write
from support.outputs import site_text
from support.plants import Plants, typed

DATA = {"data/synthetic.csv": "station,count\n사당,3\n강남,5\n", "data/synthetic.json": json.dumps([0.8333, 0.588])}
NAMES = [{"file": "data/synthetic.csv", "column": "station"}]
SETUP = """\
```{python}
import json, warnings
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np

from lessonbook.page import *

scores = np.array(json.loads(Path("data/synthetic.json").read_text(encoding="utf-8")))
rand = number("rand", scores[0], digits=3, meaning="일치율")
ari = number("ari", scores[1], digits=3, meaning="조정 지수")
```
"""

# Seen in the source, before anything runs. After ⟵ stand the kind of problem and words that its message must have.
IN_THE_SOURCE = """\
# 원고

{{< include _setup.qmd >}}

역은 239곳입니다.⟵typed number|“239”|number()|[239]{.const}

가장 붐비는 곳은 사당입니다.⟵typed name|“사당”|name()

_강조_는 이렇게.⟵markup|**강조**

값은 «claim(True, "높습니다")».⟵idle claim|Test the sentence

```{python}
copied = number("copied", 0.5, digits=1, meaning="베낀 값")⟵literal|Compute it from the data|setting()
```

```{python}
#| label: fig-a
#| fig-cap: "값 «rand»"⟵misplaced value|::: {#fig-name}
#| fig-alt: 그림
plt.plot(scores)
plt.title("ARI 0.588");⟵typed number|“0.588”|constant(
```

@fig-a는 그림입니다.⟵particle|Write @fig-a은
"""
# Seen only by running.
IN_THE_RESULTS = """\
# 결과

{{< include _setup.qmd >}}

맨값 «scores[0]».⟵not in the ledger|`scores[0]` is a bare float64|number("key"

맨글 «f"{rand:.2f}"».⟵not in the ledger|is a bare str

맨셈 «rand - ari».⟵not in the ledger|`rand - ari` is a bare float

오타 «value("arii")».⟵inline error|Did you mean ari?

속셈 «number("inline", scores[0], digits=1, meaning="값")».⟵inline error|belongs in a chunk

빈값 «either(scores[0] * np.nan > ari, "높습니다", "낮습니다")».⟵inline error|is NaN

경고 «claim(scores[0] / 0 > ari, "높습니다")».⟵warning|divide by zero

베낀 상수 [0.588]{.const}.⟵typed number|what ari comes to|why=

베낀 코드 `ARI = 0.588`.⟵typed number|what ari comes to

우연히 같은 [0.833]{.const why="다른 책의 값"}, [`tol=0.588`]{.const why="설정"}, 그리고 `tol=0.001`.

앞 문장입니다. 지수 «ari»은
«claim(ari > rand, "큽니다")». 뒤 문장.⟵false claim|: 지수 0.588은 큽니다.\\n|ari > rand|= 0.8333

이것은 «claim(ari < rand, "참입니다")».

| 자 | 판정 |
|---|---|
| 지수 | «claim((scores > rand).all(), "모두 넘음")» |⟵false claim|모두 넘음|scores = [0.8333, 0.588]

:::: {#fig-b}
```{python}
plt.plot(scores);
```

::: alt
선이 «claim(scores[1] > scores[0], "올라갑니다")».⟵false claim|선이 올라갑니다.|scores[1] = 0.588
:::

캡션
::::

:::: {.question #q}
질문

::: answer
둘은 «claim(ari == rand, "같습니다")».⟵false claim|둘은 같습니다.
:::
::::

<!-- 지운 글 «claim(ari > rand, "높습니다")» «missing» -->

```{python}
#| echo: false
quiet = scores.sum()
warnings.warn("수렴하지 않음")⟵warning|UserWarning: 수렴하지 않음|warning: false
claim(scores.min() > rand, "가장 낮은 값도 높다")⟵false claim|가장 낮은 값도 높다|scores.min() = 0.588
```

```{python}
#| warning: false
warnings.warn("알고 있는 경고")
```

```{python}
plt.plot(scores);⟵alt text|fig-alt
```
"""
OTHER_CHAPTER = """\
# 다른 장

```{python}
import json
from pathlib import Path

from lessonbook.page import number

first, second = json.loads(Path("data/synthetic.json").read_text(encoding="utf-8"))
number("rand", first, digits=3, meaning="일치율")
number("ari", first, digits=3, meaning="조정 지수")⟵two values|ari is 0.833|but 0.588|_setup.qmd:12|its own key
```
"""
SOURCE = Plants({"source.qmd": IN_THE_SOURCE})
RESULTS = Plants({"results.qmd": IN_THE_RESULTS, "other.qmd": OTHER_CHAPTER})
EVERYTHING = SOURCE.expected + RESULTS.expected

_FAILING = (
    "# 장\n\n{{{{< include _setup.qmd >}}}}\n\n```{{python}}\n#| echo: true\n#| output: false\n\nx = 1\n{}\n```\n"
)
ERRORS = Plants(
    {
        "index.qmd": "# 장\n\n{{< include _setup.qmd >}}\n\n{{< include _part.qmd >}}\n",
        "_part.qmd": _FAILING.format("scores[5]⟵IndexError|out of bounds").split("\n", 4)[4],
        "nan.qmd": _FAILING.format(
            'number("gap", rand * np.nan, digits=3, meaning="차")⟵ValueError|gap: nan|Find where'
        ),
        "infinite.qmd": _FAILING.format('number("far", rand * np.inf, meaning="차")⟵ValueError|far: inf'),
        "syntax.qmd": _FAILING.format("x = = 2⟵SyntaxError|invalid syntax"),
        "module.qmd": _FAILING.format("from helper import half\nhalf(None)⟵TypeError|through code/helper.py:2"),
        "digits.qmd": _FAILING.format('number("x", scores[0], meaning="값")⟵ValueError|.2f'),
        "table.qmd": _FAILING.format('table([[scores[0]]], header=["값"])⟵TypeError|is not in the ledger|number('),
    }
)


def book_of(folder, files):
    return make_book(folder, {"index.qmd": "# 머리말\n", "_setup.qmd": SETUP} | DATA | files, names=NAMES)


@pytest.fixture(scope="module")
def drifted(tmp_path_factory):
    return book_of(tmp_path_factory.mktemp("drifted"), SOURCE.files | RESULTS.files)


@pytest.fixture(scope="module", params=["check", "build", "quarto"])
def refusal(request, drifted, tmp_path_factory):
    """What the command said. Quarto is stopped by the source before it runs anything, so it is tried twice."""
    if request.param == "quarto":
        book = book_of(tmp_path_factory.mktemp("results"), RESULTS.files)
        tries = {each: quarto(each, "render") for each in (drifted, book)}
    else:
        tries = {drifted: run(drifted, request.param)}
    for book, result in tries.items():
        assert result.returncode == 1, result.stdout
        assert not [*book.glob("_book/**/*.html"), *book.glob("_book/*.pdf"), *book.glob("_review/*")]
    return "\n".join(result.stdout for result in tries.values())


@pytest.mark.parametrize("plant", EVERYTHING, ids=str)
def test_drift_is_reported_with_place_and_remedy(refusal, plant):
    plant.assert_in(refusal)


def test_nothing_else_is_reported(refusal):
    assert set(re.findall(r"^(\S+\.qmd:\d+): ", refusal, re.MULTILINE)) == {plant.place for plant in EVERYTHING}


@pytest.fixture(scope="module")
def draft(tmp_path_factory):
    book = book_of(tmp_path_factory.mktemp("draft"), SOURCE.files | RESULTS.files)
    return book, passes(run(book, "build", "--draft", "--only", "site,pdf"))


def test_a_draft_lists_every_failure_in_the_terminal_the_site_and_the_pdf(draft):
    book, said = draft
    site = " ".join(site_text(book).values())
    pdf = "".join("".join(page.extract_text().split()) for page in PdfReader(book / "_book/book.pdf").pages)
    assert "DRAFT" in said
    for plant in EVERYTHING:
        plant.assert_in(said)
        assert f"{plant.place}: {plant.kind}" in site
        assert f"{plant.place}:{plant.kind}".replace(" ", "") in pdf


def test_a_draft_marks_what_failed_where_it_stands(draft):
    pages = "".join((draft[0] / f"_book/{page}.html").read_text(encoding="utf-8") for page in ("source", "results"))
    marked = re.findall(r'<span class="[^"]*failed[^>]*>([^<]*)', pages)
    assert {"큽니다", "모두 넘음", "같습니다", "0.8333", "0.83"} <= set(marked)
    assert "참입니다" not in marked
    assert '239곳입니다. <span class="failed">' in pages


def test_a_draft_is_stamped_on_every_page(draft):
    assert all("초안" in text for text in site_text(draft[0]).values())
    assert all("초안" in page.extract_text() for page in PdfReader(draft[0] / "_book/book.pdf").pages)


@pytest.fixture(scope="module")
def broken(tmp_path_factory):
    files = ERRORS.files | {"code/helper.py": "def half(x):\n    return x / 2\n"}
    return book_of(tmp_path_factory.mktemp("broken"), files)


def test_every_chapters_error_is_reported_at_its_line_even_for_a_draft(broken):
    result = run(broken, "build", "--draft")
    assert result.returncode == 1
    for plant in ERRORS.expected:
        plant.assert_in(result.stdout)
    assert "lessonbook/page.py" not in result.stdout
    assert not (broken / "_book").exists()


def test_plain_quarto_reports_an_error_at_its_line(broken):
    result = quarto(broken, "render", "--to", "html")
    assert result.returncode == 1
    ERRORS.expected[0].assert_in(result.stdout)


def test_a_claim_that_new_data_make_false_is_caught_and_rewording_mends_it(tmp_path):
    sentence = '지수가 «claim(ari < rand, "낮습니다")».'
    book = book_of(tmp_path, {"index.qmd": typed("# 글\n\n{{< include _setup.qmd >}}\n\n" + sentence)})
    passes(run(book, "check"))
    write(book, "data/synthetic.json", "[0.5, 0.6]")
    assert "index.qmd:5: false claim: 지수가 낮습니다." in run(book, "check").stdout
    edit(book, "index.qmd", 'claim(ari < rand, "낮습니다")', 'either(ari < rand, "낮습니다", "높습니다")')
    passes(run(book, "check"))
