import subprocess
import sys
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lessonbook.checks.source import check_sources
from lessonbook.ledger.source import read_chapter
from lessonbook.problems import InputError
from lessonbook.project import Project

NFD = unicodedata.normalize("NFD", "사당")
TYPED = {
    "prose": "첫 줄입니다.\n역은 239곳입니다.⟵",
    "full width": "역은 ２３９곳⟵",
    "other scripts": "역은 ٢٣٩곳⟵",
    "superscript": "역 ²³⁹곳⟵",
    "fraction": "역의 ½⟵",
    "entity": "&#50;곳⟵\n\n&frac12;⟵",
    "heading": "## 4무리 {#sec-a1}⟵",
    "table": "| 무리 | 역 |\n|---|--:|\n| 주거 | 92 |⟵\n\n: 4무리 {#tbl-a}⟵",
    "list item": "1. 하나\n2. 역 239곳⟵",
    "number as a list marker": "239. 역의 수입니다.⟵",
    "number that starts a wrapped line": "가장 나쁜 회차는\n1. 그다음은⟵",
    "image": '![4무리](a1.png){fig-alt="그림"}⟵',
    "image alt": '![무리](a1.png){fig-alt="4무리" width=50%}⟵',
    "link text": "[239곳](https://example.org/1)⟵",
    "link title": '[역](https://example.org/1 "239곳")⟵',
    "link definition title": '[역][r1]\n\n[r1]: https://example.org/1 "239곳"⟵',
    "brackets that are no link": "구간[가](0.6 에서 0.9)⟵",
    "footnote": "글[^1]\n\n[^1]: 역 239곳⟵",
    "inline footnote": "글^[역 239곳]⟵",
    "formula": "$ARI = 0.588$⟵",
    "display formula": "$$\na =\n\\frac{239}{n}⟵\n$$ {#eq-a1}",
    "beside a value": "`{python} x`와 0.588⟵",
    "beside a constant": "[1985]{.const}년과 0.588⟵",
    "in another span": "[0.588]{.value}⟵",
    "blank": "[0.588]{.blank size=8}⟵",
    "div title": '::: {.principle title="4무리"}⟵\n글\n:::',
    "choices": '::: {.predict #p choices="0.8 위|아래"}⟵\n글\n:::',
    "declared in part": '::: {.predict #p hint="5분 0.55" const="5"}⟵\n글\n:::',
    "formula alt": '[$a$]{alt="2의 제곱"}⟵',
    "caption in a div": "::: {#tbl-a}\n글\n\n역 239곳⟵\n:::",
    "teacher's text": "::: teacher\n10분⟵\n:::",
    "chunk option": '```{python}\n#| fig-width: 6\n#| fig-cap: "4무리"⟵\nx = 1\n```',
    "folded option": "```{python}\n#| fig-alt: >\n#|   그림에\n#|   4무리⟵\nx = 1\n```",
    "list option": "```{python}\n#| fig-subcap:\n#|   - 하나\n#|   - 4무리⟵\nx = 1\n```",
    "html": '<span style="width:3px">239</span>⟵\n\n<img src="1.png" alt="4무리">⟵',
    "raw html": '```{=html}\n<style>p{margin:3px}</style>\n<td colspan="2">239</td>⟵\n```',
    "raw typst": '```{=typst}\n#v(2em)\n#block(inset: 4pt)[역 239곳]⟵\n#text("0.588")⟵\n```',
    "raw inline": "`<b>239</b>`{=html}⟵",
    "result as code": "`0.588`⟵\n\n`83%`⟵\n\n`239곳`⟵\n\n`0.626–0.983`⟵",
    "named result as code": "`ARI 0.588`⟵\n\n`ARI: 0.588`⟵\n\n`일치율은 83.3%`⟵",
    "dollars": "값은 $5 에서 $6⟵",
    "escaped": "0\\.588⟵",
    "braces": "집합 {1, 2}⟵\n조건 {k=4}⟵",
    "pasted output": "```\nARI: 0.588⟵\n```",
    "indented Korean": "글\n\n    역 239곳⟵",
    "diagram": "```{mermaid}\nflowchart LR\n  a1[역 239곳] --> b2⟵\n```",
    "citation locator": "[@hubert1985, 역 239곳]⟵",
    "after a comment": "<!-- 1\n\n2 --> 3⟵",
    "after a reference": "## 절 {#sec-a}\n\n@sec-a에서239곳⟵",
}
INNOCENT = {
    "lists": "1. 하나\n2. 둘\n   1) 셋\n\n글\n\n3. 넷\n\n> (1) 다섯\n\n- 1. 여섯",
    "circled": "## 확인 문제 ①\n\n⑳",
    "references": "## 절 {#sec-k2}\n\n@sec-k2에서, [@hubert1985], [-@sec-k2]",
    "links": "[역](https://example.org/352_(a)) <https://example.org/1>",
    "more links": "https://example.org/2 [가][r1]\n\n[r1]: a1.html",
    "footnote labels": "글[^1]\n\n[^1]: 주",
    "layout": "::: {.question #q1 lines=4 sheet=3}\n[글]{.blank size=12}\n:::",
    "image layout": '![가](그림 1.png){width=50% fig-alt="나"}',
    "table": '| 가 | 나 |\n|:--|--:|\n| 다 | 라 |\n\n: 표 {#tbl-a2 tbl-colwidths="[30,70]"}',
    "comment": "<!-- 239\n\n곳 -->",
    "shown code": "`n_clusters=4`, `X[0]`, `0`, `h07`, `tol = 0.001`\n\n```python\nk = 4\n```\n\n    x = 4",
    "declared output": '```{.text const="0.25"}\n0.25\n```\n\n```\ntol=0.001\n```',
    "values": "`{python} sizes[0]`곳, $x = `{python} y[1]`$",
    "constants": '[1985]{.const}년, [R²]{.const why="기호 2"}',
    "constants in formulas": "$\\const{1} - x^{\\const{2}}$, [$x^2$]{.const}, [`42`]{.const}",
    "formula layout": "$$a \\hspace{1em} b \\\\[2pt] c$$",
    "entity": "&#8722; &nbsp; &#x2192;",
    "raw": "```{=typst}\n#set text(size: 9pt)\n#grid(columns: (1fr, 2fr), [가], [나]) // 3\n```",
    "tags": '<h2 class="a1">글</h2>',
    "shortcode": "{{< pagebreak >}} {{{< var x >}}}",
    "declared attributes": '::: {.predict #p title="열기 [5분]{.const}" hint="2개" const="2개"}\n글\n:::',
    "declared option": '```{python}\n#| fig-cap: "[1837]{.const}년"\n#| fig-alt: 2개\n#| const: [2개]\nx = 1\n```',
    "everyday word": "상수는 변하지 않고, 사당패와 역사당국은 역이 아닙니다.",
    "declared name": "[사당역]{.const}",
    "emphasis": "**강조**는, **(가)**를, ***둘 다***, _emphasis_ 뒤, snake_case_이름, ____에, a ** b\n\n***",
}


@pytest.mark.parametrize("text", TYPED.values(), ids=TYPED)
def test_a_typed_number_is_caught_at_its_line(book, text):
    book.chapter(text).caught("typed number")


@pytest.mark.parametrize("text", INNOCENT.values(), ids=INNOCENT)
def test_an_innocent_form_passes(book, text):
    book.chapter(text).passes()


@pytest.mark.parametrize(
    "text",
    ["사당", "사당과", "사당역에서는", "**사당**이었습니다", "(사당)", "상수역은", "서울역", "빨간 하모니카를", NFD],
)
def test_a_typed_name_is_caught(book, text):
    book.chapter(f"첫 줄\n그리고 {text} 끝⟵").caught("typed name")


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("misplaced value", '```{python}\n#| fig-cap: "`{python} k`무리"⟵\nx = 1\n```'),
        ("misplaced value", '::: {.principle title="`{python} k`"}⟵\n글\n:::'),
        ("misplaced value", '![가](a.png){fig-alt="`{python} k`"}⟵'),
        ("misplaced value", "# `{python} k`무리⟵"),
        ("misplaced value", "글 `{python} claim(a < b,⟵\n'낮다')`"),
        ("misplaced value", "`{python}k`⟵"),
        ("misplaced value", "`{python} a``{python} b`⟵\n\n$`{python} a``{python} b`$⟵"),
        ("misplaced value", "```{=html}\n<b>`{python} k`</b>⟵\n```"),
        ("markup", "_강조_는⟵"),
        ("markup", "매우__강조__⟵"),
        ("markup", "**닫힘** 그리고\n**열림⟵\n\n다음 문단"),
        ("markup", "** 강조**⟵"),
        ("markup", "## 절 {.const}⟵"),
        ("unchecked text", "{{< var ari >}}⟵\n\n{{< meta ari >}}⟵\n\n{{< env ARI >}}⟵\n\n{{< embed a.ipynb >}}⟵"),
        ("unchecked text", "글 {{< include _setup.qmd >}}⟵"),
        ("unchecked text", "```{ojs}⟵\n0.588\n```"),
    ],
)
def test_a_form_that_would_silently_go_wrong_is_caught(book, kind, text):
    book.chapter(text).caught(kind)


def test_the_message_quotes_the_number_and_the_remedy(book):
    (problem,) = book.chapter("일치율은 83.3%입니다.").problems
    assert str(problem).startswith("index.qmd:5: typed number: “83.3%”")
    assert "[83.3%]{.const}" in problem.message


def test_constants_are_listed_with_place_and_reason(book):
    book.chapter(
        '[1985]{.const why="인용"}년 $\\const{1}$\n\n```{python}\nconstant("1837년", why="공책")\n```'
    ).passes()
    assert [(c.text, c.place.line, c.why) for c in book.constants] == [
        ("1", 5, ""),
        ("1985", 5, "인용"),
        ("1837년", 8, "공책"),
    ]


def test_a_file_included_by_two_chapters_is_reported_once(book):
    include = "{{< include _part.qmd >}}\n"
    files = {"_quarto.yml": "book:\n  chapters: [index.qmd, b.qmd]", "b.qmd": include}
    book.check(include, files | {"_part.qmd": "[1]{.const}\n239곳⟵"}).caught("typed number")
    assert len(book.problems) == len(book.constants) == 1


def test_front_matter_and_the_books_titles_are_visible(book):
    config = (
        "book:\n  title: 역 239곳⟵\n  page-footer:\n    left: 2024년⟵\n  chapters:\n    - part: 1부⟵\n"
        "      chapters: [index.qmd]\nformat:\n  typst:\n    pdf-standard: ua-1\n    margin: {left: 2cm}\n"
    )
    book.check("---\ntoc-depth: 2\ntitle: 4무리⟵\n---\n", {"_quarto.yml": config}).caught("typed number")


@pytest.mark.parametrize(
    "switch", ["freeze: auto", "cache: true", "daemon: 300", "eval: false", "enabled: false", "error: true"]
)
def test_a_switch_that_lets_results_drift_is_caught_wherever_it_is_set(book, switch):
    execute = f"execute:\n  echo: false\n  {switch}⟵\n"
    files = {"_quarto.yml": f"book:\n  chapters: [index.qmd]\n{execute}", "_metadata.yml": execute}
    book.check(f"---\n{execute}---\n", files).caught("setting")


def test_switches_that_are_off_pass(book):
    book.check("---\nexecute: {freeze: false, cache: false, eval: true}\nsearch: {enabled: false}\n---\n").passes()


def test_a_list_of_names_may_be_saved_by_korean_excel(book):
    book.chapter("글").passes()
    (book.root / "data/synthetic.csv").write_text("station\n강남\n", encoding="cp949")
    (book.root / "index.qmd").write_text("강남에서", encoding="utf-8")
    problems, _ = check_sources(Project.load(book.root), [read_chapter(book.root, "index.qmd")])
    assert [problem.kind for problem in problems] == ["typed name"]


def test_a_list_of_names_that_cannot_be_read_is_refused(book):
    with pytest.raises(InputError, match=r"synthetic\.csv:1: no column `station`"):
        book.check("", {"data/synthetic.csv": "other\n"})


def test_the_check_loads_no_heavy_library():
    code = "import sys, lessonbook.checks.source; print({'numpy', 'pandas'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], encoding="utf-8").strip() == "set()"


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.sampled_from(sorted(INNOCENT)), unique=True, max_size=6), st.data())
def test_a_number_is_found_among_any_innocent_forms(new_book, forms, data):
    digit = data.draw(st.characters(categories=["Nd"]))
    paragraphs = [INNOCENT[form] for form in forms]
    paragraphs.insert(data.draw(st.integers(0, len(forms))), f"값은 {digit}입니다.⟵")
    new_book().chapter("\n\n글\n\n".join(paragraphs)).caught("typed number")


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from([*"[](){}<>$*_\\@#^\"'\n 1가", "`a", "{.const}", "<!--", "`{python} ", "\\const{"])))
def test_broken_markup_is_survived_and_lines_stay_true(new_book, pieces):
    book = new_book().chapter("글 " + "".join(pieces) + "\n\n239곳⟵")
    assert book.marked <= {str(problem.place) for problem in book.problems}


@pytest.mark.parametrize(
    "ending", ["엔", "에선", "으로서", "이어서", "이므로", "이니까", "이죠", "이기 때문", "임을", "일 것"]
)
def test_a_typed_name_is_caught_before_any_usual_ending(book, ending):
    book.chapter(f"사당{ending}⟵").caught("typed name")


@pytest.mark.parametrize("line", ["역은 239곳입니다", "ARI = 0.588"])
def test_a_result_pasted_into_a_plain_listing_is_caught(book, line):
    book.chapter(f"```\n{line}⟵\nk = 4\nprint('3번')\n```").caught("typed number")
