"""The code boxes. Requests for Pyodide's usual address never leave: they are answered from a folder, or refused."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from lessonbook.outputs.site.runner_data import USUAL_ADDRESS
from support.books import SETUP, make_book, passes, shared
from support.books import run as lessonbook

RUN_MS = 180_000


@pytest.fixture
def mirror():
    folder = Path(os.environ.get("LESSONBOOK_PYODIDE", ""))
    if not (folder / "pyodide.js").is_file():
        shared()  # whose tool lays it out
        pytest.skip("LESSONBOOK_PYODIDE does not name a folder that holds Pyodide")
    return folder


@pytest.fixture
def open_book(page, serve, november):
    def go(path="chapters/lesson.html"):
        page.goto(serve(november / "_book") + path)
        page.wait_for_selector("html.ready")

    return go


def answer_from(page, mirror, missing=None):
    def answer(route):
        name = route.request.url.removeprefix(USUAL_ADDRESS)
        if missing and missing in name:
            route.abort()
        else:
            route.fulfill(path=mirror / name, headers={"Access-Control-Allow-Origin": "*"})

    page.context.route(f"{USUAL_ADDRESS}*", answer)


def run(box, code=None):
    """Run a box and give the state that it ends in."""
    if code is not None:
        box.locator("textarea").fill(code)
    box.get_by_role("button", name="실행").click()
    busy = box.and_(box.page.locator("[data-state=idle], [data-state=loading], [data-state=running]"))
    expect(busy).to_have_count(0, timeout=RUN_MS)
    return box.get_attribute("data-state")


def each_box_prints_what_the_book_prints(page):
    boxes = page.locator(".runnable").all()
    assert boxes
    for box in reversed(boxes):  # last first, so that none can lean on an earlier run
        state = run(box, box.locator("textarea").input_value().replace("____", "AgglomerativeClustering"))
        printed = "".join(box.locator(".cell-output-stdout code").all_text_contents())
        assert box.locator(".output").text_content().strip() == printed.strip()
        assert state == "same"


def test_the_boxes_of_a_short_chapter_print_what_the_book_prints(page, open_book, mirror):
    answer_from(page, mirror)
    open_book("chapters/silhouette.html")
    each_box_prints_what_the_book_prints(page)


def test_the_empty_blank_gets_its_hint_without_loading_python(page, open_book):
    open_book()
    box = page.locator("#code-ward")
    assert run(box) == "blank"
    expect(box.locator(".hint")).to_contain_text("Agg")
    page.keyboard.type("KMeans")
    assert "____" not in box.locator("textarea").input_value()


def test_in_the_lesson_right_code_gives_the_books_output_and_wrong_code_is_explained(page, open_book, mirror, axe):
    """One test, because loading Python takes most of the time."""
    answer_from(page, mirror)
    open_book()
    box = page.locator("#code-ward")
    original = box.locator("textarea").input_value()
    each_box_prints_what_the_book_prints(page)
    assert run(box, original.replace("____", "Ward")) == "error"
    expect(box.locator(".error")).to_contain_text('"내 코드", line')
    expect(box.locator(".hint")).to_contain_text("Agg")
    assert axe(page, "#code-ward") == []

    box = page.locator("#code-prepare")
    original = box.locator("textarea").input_value()
    assert run(box, "print('<b>가</b>')") == "different"
    expect(box.locator(".output")).to_have_text("<b>가</b>")
    box.locator("textarea").fill("while True: print('끝없이')")
    box.locator("textarea").press("Control+Enter")
    expect(box.locator(".output")).to_contain_text("출력이 너무 길어")
    box.get_by_role("button", name="멈춤").click()
    expect(box).to_have_attribute("data-state", "stopped")
    assert run(box, "print(6 * 7)") == "different"
    expect(box.locator(".output")).to_have_text("42")
    box.get_by_role("button", name="처음 코드로").click()
    expect(box.locator("textarea")).to_have_value(original)


@pytest.mark.parametrize("missing", ["pyodide.js", ".wasm", "pandas"])
def test_without_python_the_page_says_so_and_shows_the_built_output(page, open_book, mirror, faults, missing):
    answer_from(page, mirror, missing)
    open_book()
    box = page.locator("#code-pairs")
    expect(box.locator(".cell-output-stdout")).to_be_hidden()
    assert run(box) == "unavailable"
    expect(box).to_contain_text("파이썬을 불러오지 못했습니다")
    expect(box.locator(".cell-output-stdout")).to_be_visible()
    faults[:] = [fault for fault in faults if "net::ERR_FAILED" not in fault]


SMALL_BOOK = """
::: {.runnable #box}
```{python}
#| echo: true
print("가나다"[::-1])
```
:::

::: {.question #why}
까닭을 쓰세요.

::: answer
비밀의 답
:::
:::
"""


def test_a_schools_own_book_needs_no_outside_address_and_can_hold_back_its_answers(page, serve, mirror, tmp_path):
    book = make_book(
        tmp_path, {"index.qmd": f"# 장\n\n{SETUP}{SMALL_BOOK}"}, answers=False, pyodide=str(mirror.resolve())
    )
    passes(lessonbook(book, "build", "--only", "site"))
    page.goto(serve(book / "_book"))
    assert run(page.locator("#box")) == "same"
    expect(page.locator("#box .output")).to_have_text("다나가")
    page.fill("#why textarea", "내 답")
    page.get_by_role("button", name="제출").click()
    expect(page.locator("#why .status")).to_contain_text("제출했습니다")
    assert "비밀의 답" not in page.content()
