import pytest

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
        ("block", "::: {sheet=9}⟵\n글\n:::\n\n::: {sheet=0}⟵\n글\n:::"),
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


def test_a_reference_into_an_answer_breaks_once_answers_are_left_out(book):
    text = QUESTION % f"::: answer\n{FIGURE}\n:::" + "\n\n@fig-a"
    book.check(text).passes()
    book.check(text + "⟵", {"_quarto.yml": "lessonbook: {answers: false}\nbook: {chapters: [index.qmd]}"}).caught(
        "reference"
    )


def test_a_chapter_that_is_not_qmd_is_caught(book):
    book.check("글", {"_quarto.yml": "book:\n  chapters: [index.qmd, b.md]", "b.md": "글⟵"}).caught("chapter")
