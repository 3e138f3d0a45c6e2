import pytest

from lessonbook.problems import InputError

QUESTION = "::: {.question #q}\n물음\n\n%s\n:::"
SHOWN = "```{python}\n#| echo: true\nmodel = Ward()\n```"
FIGURE = "::: {#fig-a}\n![](a.png)\n\n::: alt\n설명\n:::\n\n그림\n:::"


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("reference", f"{FIGURE}\n\n@fig-b는⟵"),
        ("reference", f"::: teacher\n{FIGURE}\n\n@fig-a\n:::\n\n@fig-a⟵"),
        ("reference", '::: {.recall of="nothing"}⟵\n글\n:::'),
        ("reference", f'::: {{.runnable #a needs="b"}}⟵\n{SHOWN}\n:::\n\n::: {{.runnable #b}}\n{SHOWN}\n:::'),
        ("duplicate id", "## 가 {#sec-a}\n\n## 나 {#sec-a}⟵"),
        ("duplicate id", "[가]{#x}\n\n::: {.predict #x}⟵\n글\n:::"),
        ("block", "::: predict⟵\n글\n:::"),
        ("block", "::: {.question #물음}⟵\n글\n:::"),
        ("block", "::: {.runnable #r}⟵\n```{python}\nx = 1\n```\n:::"),
        ("block", f"::: {{.runnable #r}}⟵\n{SHOWN}\n\n{SHOWN}\n:::"),
        ("block", f'::: {{.runnable #r blank="War"}}⟵\n{SHOWN}\n:::'),
        ("block", "::: answer⟵\n답\n:::"),
        ("block", "::: {.question #q}\n물음\n::: answer⟵\n답\n:::\n:::"),
        ("block", "::: {sheet=x}⟵\n글\n:::\n\n::: {sheet=0}⟵\n글\n:::"),
        ("leak", QUESTION % "[답]{.answer}⟵"),
        ("leak", "## 교사용 {.teacher}⟵"),
        ("leak", "[답]{.blanks}⟵"),
        ("alt text", "::: {#fig-a}⟵\n![](a.png)\n\n그림\n:::"),
        ("alt text", "![그림](a.png){#fig-a}⟵"),
        ("alt text", "```{python}\n#| label: fig-a⟵\ndraw()\n```"),
    ],
)
def test_a_broken_structure_is_caught(book, kind, text):
    book.chapter(text).caught(kind)


@pytest.mark.parametrize(
    "head", ["answers", "{.Answer}", "{.teachers}", "{.anwser}", "{answer}", "{#answer}", "{.teacher-only}", "solution"]
)
def test_a_near_miss_of_a_hiding_class_is_caught(book, head):
    book.chapter(QUESTION % f"::: {head}⟵\n답\n:::").caught("leak")


@pytest.mark.parametrize(
    "text",
    [
        *(f"::: {head}⟵\n답\n:::" for head in ("모범답안", "{.해설}", "교사", "채점", "{.ans}")),
        ":: answer⟵\n답\n::",
        "：：： answer⟵\n답\n：：：",
        "::: answer 답입니다 :::⟵",
        "> ::: {.rubric}⟵\n> 답\n> :::",
        '<div class="answer">⟵\n답\n</div>',
        *(f"{span}⟵" for span in ("[답] {.blank}", "[답]{blank}", "[답]{.blank", "[답](.blank)", "[답]{.빈칸}")),
    ],
)
def test_a_slip_that_would_print_an_answer_is_caught(book, text):
    book.chapter(QUESTION % text).caught("leak")


@pytest.mark.parametrize(
    "text",
    [" ::: answer⟵\n 답\n :::⟵", "\t::: answer⟵\n답\n:::", "::: answer\n답\n  :::⟵", "- 가\n\n ::: answer⟵\n답\n:::"],
)
def test_a_fence_off_the_margin_is_caught(book, text):
    book.chapter(QUESTION % text).caught("block")


def test_a_malformed_opening_fence_is_named(book):
    with pytest.raises(InputError, match=r"index\.qmd:8: this opens no div"):
        book.chapter(QUESTION % '::: answer title="가"\n답\n:::')


@pytest.mark.parametrize(
    "text",
    [
        QUESTION % "1. 가\n\n   ::: answer\n   답\n   :::",
        QUESTION % "`::: answer`와 `{.blank}`\n<!-- ::: answer -->",
        QUESTION % "[답]{.blank size=4}, [[가]{.const}]{size=4 .blank}",
        f"{FIGURE}\n\n@fig-a에서, @Fig-a. me@fig-b.org",
        "## 절 {#sec-군집}\n\n@sec-군집에서",
        QUESTION % "::: answer\n답\n:::\n::: short\n답\n:::\n\n::: rubric\n기준\n:::",
        '::: {.predict #p}\n글\n:::\n\n::: {.recall of="p"}\n글\n:::',
        f'::: {{.runnable #a blank="Ward"}}\n{SHOWN}\n:::\n\n::: {{.runnable #b needs="a"}}\n{SHOWN}\n:::',
        "::: {.sheet-only sheet=8}\n글\n:::\n\n::: {#teacher-guide}\n글\n:::",
    ],
)
def test_a_sound_structure_passes(book, text):
    book.chapter(text).passes()


def test_references_reach_across_chapters_and_a_slip_gets_a_suggestion(book):
    files = {"_quarto.yml": "book:\n  chapters: [index.qmd, b.qmd]", "b.qmd": "# 둘째 {#sec-second}"}
    book.check("@sec-second\n@sec-secnd⟵", files).caught("reference")
    assert "Did you mean sec-second?" in book.problems[0].message


def test_a_reference_into_an_answer_is_caught(book):
    book.check(QUESTION % f"::: answer\n{FIGURE}\n:::" + "\n\n@fig-a⟵").caught("reference")


def test_a_reference_in_alt_text_is_caught(book):
    book.check(f"{FIGURE}\n\n:::: {{#fig-b}}\n::: alt\n@fig-a의 일부⟵\n:::\n::::").caught("reference")


def figures(*labels):
    return "".join(f'![그림](a.png){{#fig-{label} fig-alt="그림"}}\n\n' for label in labels)


def test_the_particle_after_a_reference_must_fit_its_number(book):
    text = "# 장 {#sec-a}\n\n## 절 {#sec-b}\n\n$$a$$ {#eq-a}\n\n" + figures(*"abcdefghij")
    book.check(text + "@fig-a은 @fig-a로 @fig-b는 @fig-c으로 @fig-j과 @sec-a으로 @sec-b로 @eq-a을").passes()
    book.check(text + "@fig-a는⟵\n@fig-b을⟵\n@fig-j로⟵\n@sec-a로⟵\n@sec-b가⟵").caught("particle")
    assert "Write @fig-a은" in book.problems[0].message


@pytest.mark.parametrize(
    "text",
    [
        f"::: paper\n{figures('a')}:::\n\n{figures('b')}@fig-b는⟵\n@fig-b에서",
        f"::: {{sheet=1}}\n{figures('a')}@fig-a은⟵\n@fig-a의\n:::",
        f"::: {{#fig-whole}}\n{figures('a')}:::\n\n@fig-a은⟵\n@fig-whole은",
        "# 머리말 {#sec-a .unnumbered}\n\n@sec-a은⟵",
    ],
    ids=["after a figure of one edition", "on the worksheet", "part of a figure", "unnumbered"],
)
def test_where_the_number_is_unsure_only_a_particle_that_never_changes_passes(book, text):
    book.check(text).caught("particle")


def test_a_blank_over_two_lines_is_caught(book):
    book.chapter("[비밀\n답]{.blank} [다른 답]{.blank}⟵\n\n[`{python} x[0]`과 [1]{.const}]{.blank}").caught("leak")


def test_a_block_that_is_commented_out_is_not_checked(book):
    book.check("<!--\n::: question\n239곳\n-->").passes()


def test_a_chapter_that_is_not_qmd_is_caught(book):
    book.check("글", {"_quarto.yml": "book:\n  chapters: [index.qmd, b.md]", "b.md": "글⟵"}).caught("chapter")


def test_the_footnote_of_an_answer_belongs_inside_it(book):
    book.chapter(QUESTION % "::: answer\n답[^a]\n:::" + "\n\n[^a]: 풀이⟵").caught("leak")
    book.chapter(QUESTION % "글[^b]\n\n::: answer\n답[^a]\n\n[^a]: 풀이\n:::" + "\n\n[^b]: 출처").passes()
