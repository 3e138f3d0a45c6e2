"""Every page of the real book, as readers get it."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from lessonbook.outputs.site.edition import page_of
from lessonbook.project import SITE_EDITION, Project

PAGES = [page_of(file) for file in Project.load(Path(__file__).parent).chapter_files]
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "reduced_motion": "reduce"}
LOAD_IMAGES = "Promise.all([...document.images].map(image => { image.loading = 'eager'; return image.decode() }))"


@pytest.mark.parametrize("path", PAGES)
def test_a_page_opened_from_a_folder_fits_a_phone_and_is_accessible(new_page, visit, axe, november, path):
    page = visit(new_page(**PHONE), path)
    page.evaluate(LOAD_IMAGES)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.evaluate("document.fonts.load('1em Book', '가').then(faces => faces.length)") == 1
    edition = json.loads((november / "_book" / SITE_EDITION).read_bytes())["edition"]
    expect(page.locator(".colophon")).to_contain_text(f"2024년 11월 자료 · 판 번호 {edition['fingerprint']}")
    assert axe(page) == []


def test_the_wide_layout_with_its_lists_and_search_is_accessible(page, serve, november, axe):
    page.set_viewport_size({"width": 1400, "height": 900})
    page.goto(serve(november / "_book") + "chapters/kmeans.html")
    page.wait_for_selector("html.ready")
    expect(page.locator("#TOC")).to_be_visible()
    assert axe(page) == []


def test_the_chapter_list_opens_by_touch(new_page, visit):
    page = visit(new_page(**PHONE), "index.html")
    page.locator(".quarto-btn-toggle").tap()
    page.locator("#quarto-sidebar-glass.show").tap(position={"x": 350, "y": 300})
    expect(page.locator("#quarto-sidebar")).to_be_hidden()
    page.locator(".quarto-btn-toggle").tap()
    page.locator("#quarto-sidebar a[href$='lesson.html']").tap()
    page.wait_for_url("**/chapters/lesson.html")
    page.locator(".quarto-btn-toggle").tap()
    page.locator(".sidebar-title a").tap()
    page.wait_for_url("**/index.html")


def test_search_opens_by_touch(new_page, serve, november):
    page = new_page(**PHONE)
    page.goto(serve(november / "_book"))
    page.locator(".quarto-search-button").tap()
    page.locator(".aa-DetachedContainer input").fill("덴드로그램")
    page.locator(".search-result-link").first.tap()
    page.wait_for_url("**/chapters/**")
    expect(page.locator("main mark").first).to_have_text("덴드로그램")


def test_no_table_of_the_lesson_hides_a_column_on_a_phone(new_page, visit):
    page = visit(new_page(**PHONE))
    page.evaluate("document.fonts.ready")
    hidden = page.locator(".scroller:has(> table)").evaluate_all("all => all.map(s => s.scrollWidth - s.clientWidth)")
    assert set(hidden) == {0}


def test_a_figure_can_be_enlarged_on_a_phone(new_page, visit):
    figure = visit(new_page(**PHONE)).locator("figure:has(img)").first
    assert figure.locator("img").bounding_box()["width"] < 360
    figure.get_by_role("button", name="크게 보기").tap()
    assert figure.locator("img").bounding_box()["width"] > 600


def test_without_javascript_the_book_can_still_be_read(new_page, november):
    page = new_page(java_script_enabled=False, **PHONE)
    page.goto((november / "_book" / "chapters" / "lesson.html").as_uri())
    expect(page.locator("figure img").first).to_be_visible()
    expect(page.locator("#code-pairs .cell-output-stdout")).to_be_visible()
    expect(page.locator("#quarto-sidebar a[href$='kmeans.html']")).to_be_visible()
    expect(page.locator(".simulator:visible, button:visible")).to_have_count(0)


def test_search_finds_the_lesson_but_no_model_answer(page, serve, november):
    page.goto(serve(november / "_book") + "chapters/lesson.html")
    answers = page.evaluate("""[...document.querySelectorAll('.question > template')]
        .flatMap(template => [...template.content.querySelectorAll('p')].map(p => p.textContent.slice(0, 30)))""")
    index = "".join(entry["text"] for entry in json.loads((november / "_book" / "search.json").read_bytes()))
    assert len(answers) >= 6
    assert [answer for answer in answers if len(answer) == 30 and answer in index] == []
    page.locator("#quarto-search input").fill("덴드로그램")
    expect(page.locator(".search-result-link").first).to_be_visible()


def test_an_outside_request_is_stopped_and_reported(page, faults):
    page.set_content('<img src="https://outside.test/a.png">')
    assert "outside request: https://outside.test/a.png" in faults
    page.close()
    faults.clear()
