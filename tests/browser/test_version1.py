"""What a student's browser stored under release 0.1.0 opens whole."""

import json

import pytest
from playwright.sync_api import expect

from support.books import VERSION1


@pytest.mark.parametrize("source", ["storage", "file"])
def test_saved_answers_come_back(page, visit, source):
    visit(page)
    if source == "storage":
        stored = json.loads((VERSION1 / "synthetic-storage.json").read_bytes())
        page.evaluate("stored => Object.assign(localStorage, stored) && null", stored)
        page = visit(page.context.new_page())
        page.get_by_role("button", name="이어서 하기").first.click()
    else:
        page.get_by_role("button", name="내 답안").first.click()
        page.set_input_files("dialog input[type=file]", VERSION1 / "synthetic-hand-in.json")
    expect(page.locator("#q-pairs textarea")).to_have_value("고친 답")
    expect(page.locator("#q-pairs .first-answer .written")).to_have_text("첫 답")
    expect(page.locator("#predict-trust textarea")).to_have_value("내 예측")
    expect(page.locator("#checkpoint-opening input")).to_be_checked()
    expect(page.get_by_label("모두 넘는다")).to_be_checked()
    expect(page.locator("#sentence-ward input").first).to_have_value("빈칸의 말")
    expect(page.locator("#scorecard textarea").nth(1)).to_have_value("칸의 말")
    expect(page.locator("#paper-pairs td select").last).to_have_value("△")
    expect(page.locator("#code-pairs textarea")).to_have_value("print('내 코드')")
    expect(page.locator("#sim-inflation")).to_contain_text("25%")
