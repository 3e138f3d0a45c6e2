import json

import openpyxl
import pytest
from playwright.sync_api import expect

from lessonbook.cli import main

ANSWER = "#q-pairs textarea"
WORDS = "=1+1 <b>내 답</b>"


@pytest.fixture
def lesson(page, visit):
    visit(page).fill(ANSWER, WORDS)
    return page


def press(page, name, within="body"):
    page.locator(within).get_by_role("button", name=name).first.click()


def save_file(page, folder):
    press(page, "내 답안")
    for label, text in {"반": "2반", "번호": "7", "이름": "김하늘"}.items():
        page.get_by_role("dialog").get_by_label(label, exact=True).fill(text)
    with page.expect_download() as download:
        press(page, "답안 파일 저장")
    path = folder / "hand-in.json"
    download.value.save_as(path)
    return path


def load_file(page, path):
    press(page, "내 답안")
    page.set_input_files("dialog input[type=file]", path)


def test_submitting_opens_the_model_answer_and_keeps_the_first(lesson, axe):
    press(lesson, "제출", "#q-halves")
    expect(lesson.locator("#q-halves .status")).to_have_text("먼저 내 답을 적으세요.")
    expect(lesson.locator(".model-answer")).to_have_count(0)
    press(lesson, "제출", "#q-pairs")
    lesson.fill(ANSWER, "고친 답")
    lesson.reload()
    expect(lesson.locator("#q-pairs .model-answer")).to_be_visible()
    expect(lesson.locator(ANSWER)).to_have_value("고친 답")
    expect(lesson.locator("#q-pairs .first-answer .written")).to_have_text(WORDS)
    assert axe(lesson, "#q-pairs") == []


def test_the_opening_prediction_is_locked_and_returns(lesson):
    lesson.fill("#predict-trust textarea", WORDS)
    press(lesson, "예측 확정", "#predict-trust")
    expect(lesson.locator("#predict-trust textarea")).not_to_be_editable()
    expect(lesson.locator(".recall .written")).to_have_text(WORDS)


def test_locking_a_prediction_does_not_give_away_the_experiment(lesson):
    block = lesson.locator(".predict", has_text="모두 넘는다")
    expect(block.locator("summary")).to_have_count(0)
    block.get_by_label("모두 넘는다").check()
    block.get_by_role("button", name="예측 확정").click()
    expect(block.locator(".model-answer")).to_have_count(0)
    block.locator("summary").click()
    expect(block.locator(".model-answer")).to_be_visible()


def test_an_answer_with_empty_blanks_is_submitted_only_on_a_second_press(lesson):
    lesson.locator("#scorecard textarea").first.fill("첫 칸")
    press(lesson, "제출", "#scorecard")
    expect(lesson.locator("#scorecard .status")).to_contain_text("빈칸이 7곳")
    expect(lesson.locator(".model-answer")).to_have_count(0)
    press(lesson, "제출", "#scorecard")
    expect(lesson.locator("#scorecard .model-answer")).to_be_visible()


def test_the_tables_of_the_paper_exercises_can_be_worked_in(lesson):
    marks, ranks = lesson.locator("#paper-pairs td select"), lesson.locator("#paper-cards td input")
    assert marks.count() == 15
    assert len(set(ranks.evaluate_all("inputs => inputs.map(input => input.ariaLabel)"))) == 10
    marks.last.select_option("△")
    ranks.last.fill("3")
    lesson.reload()
    expect(marks.last).to_have_value("△")
    expect(ranks.last).to_have_value("3")
    for blank in lesson.locator("#paper-cards .blank input").all():
        blank.fill("어느 역")
    press(lesson, "제출", "#paper-cards")
    expect(lesson.locator("#paper-cards .model-answer")).to_be_visible()


def test_code_that_was_reset_can_be_brought_back(lesson):
    lesson.fill("#code-pairs textarea", "print('내 코드')")
    lesson.locator("#code-pairs").get_by_role("button", name="처음 코드로").dblclick()
    expect(lesson.locator("#code-pairs textarea")).not_to_have_value("print('내 코드')")
    press(lesson, "고친 코드 되살리기")
    lesson.reload()
    expect(lesson.locator("#code-pairs textarea")).to_have_value("print('내 코드')")
    press(lesson, "처음 코드로", "#code-pairs")
    press(lesson, "내 답안")
    press(lesson, "새 학생으로 시작")
    expect(lesson.locator("#code-pairs").get_by_text("고친 코드 되살리기")).to_be_hidden()


def test_the_last_question_leads_to_the_hand_in_which_is_never_empty(page, visit):
    press(visit(page), "선생님께 낼 파일 만들기", "#q-rules + .hand-in")
    for field in page.locator(".student input").all():
        field.fill("1")
    press(page, "답안 파일 저장")
    expect(page.get_by_role("dialog")).to_contain_text("파일을 만들지 않았습니다")


def test_the_desk_asks_whose_work_it_is_on_a_page_without_questions(lesson, visit):
    later = visit(lesson.context.new_page(), "index.html")
    expect(later.get_by_role("dialog")).to_have_count(0)
    press(later, "내 답안")
    press(later, "이어서 하기", "dialog.welcome")
    expect(later.locator("dialog.desk")).to_contain_text("1곳에 답했습니다")


def test_answers_reach_the_teachers_workbook(lesson, tmp_path, monkeypatch, november, axe):
    press(lesson, "제출", "#q-pairs")
    lesson.fill(ANSWER, "고친 답")
    lesson.check("#checkpoint-opening input")
    lesson.get_by_label("모두 넘는다").check()
    lesson.locator("#sentence-ward input").first.fill("빈칸의 말")
    lesson.locator("#sentence-ward input").nth(1).fill("둘째 말")
    lesson.locator("#scorecard textarea").nth(1).fill("칸의 말")
    lesson.get_by_role("slider", name="내 예측").fill("25")
    press(lesson, "예측 잠그기", "#sim-inflation")
    lesson.get_by_role("radio", name="무작위").check()
    lesson.get_by_role("radio", name="역의 크기").check()
    press(lesson, "예측 잠그기", "#sim-cuts")
    save_file(lesson, tmp_path)
    assert axe(lesson, "dialog") == []
    monkeypatch.chdir(november)
    assert main(["collect", str(tmp_path)]) == 0
    book = openpyxl.load_workbook(tmp_path / "answers.xlsx")
    row = dict(zip(*book["답안"].values, strict=True))
    assert book.sheetnames == ["답안", "고친 답"]
    assert [row[title] for title in ("반", "번호", "이름", "확인 문제 ②")] == ["2", "7", "김하늘", WORDS]
    assert (row["체크포인트 ①"], row["확인 문제 ③"]) == ("확인함", None)
    assert row["확인 문제 ④ 성적표"] == "내부 자 · 말해 주지 않는 것 〔칸의 말〕"
    assert (row["일치율 부풀리기: 예측"], row["칼자리 수사: 예측"]) == ("25%", "역의 크기")
    assert row["일치율 부풀리기: 도전 1"].startswith("성공!")
    assert "모두 넘는다" in row.values()
    assert any("〔빈칸의 말〕, 가장 낮은 무리는 〔둘째 말〕" in (cell or "") for cell in row.values())


def test_a_saved_file_loads_on_another_computer(lesson, new_page, visit, tmp_path):
    press(lesson, "제출", "#q-pairs")
    lesson.locator("#sentence-ward input").last.fill("끝")
    lesson.fill("#code-pairs textarea", "print('내 코드')")
    elsewhere = visit(new_page())
    load_file(elsewhere, save_file(lesson, tmp_path))
    expect(elsewhere.locator(ANSWER)).to_have_value(WORDS)
    expect(elsewhere.locator("#q-pairs .model-answer")).to_have_count(1)
    expect(elsewhere.locator("#sentence-ward input").last).to_have_value("끝")
    expect(elsewhere.locator("#code-pairs textarea")).to_have_value("print('내 코드')")


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"answers": [{"id": 3}]}, "손상"),
        ({"book": "딴 책"}, "다른 책"),
        ({"version": 2}, "읽지 못하는 형식"),
        ({"edition": {"fingerprint": "0", "period": "옛 달"}}, "다른 판(옛 달"),
    ],
)
def test_a_file_that_does_not_fit_is_explained_and_costs_nothing(lesson, tmp_path, changes, message):
    path = save_file(lesson, tmp_path)
    path.write_text(json.dumps(json.loads(path.read_bytes()) | changes), encoding="utf-8")
    press(lesson, "닫기")
    load_file(lesson, path)
    expect(lesson.get_by_role("dialog")).to_contain_text(message)
    expect(lesson.locator(ANSWER)).to_have_value(WORDS)


def test_a_new_tab_shows_nothing_until_its_owner_asks(lesson, visit, tmp_path, axe):
    save_file(lesson, tmp_path)
    later = lesson.context.new_page()
    lesson.close()
    expect(visit(later).locator(ANSWER)).to_have_value("")
    expect(later.locator("body")).not_to_contain_text("하늘")
    assert axe(later, "dialog") == []
    press(later, "이어서 하기: 2반 7번 김○○")
    expect(later.locator(ANSWER)).to_have_value(WORDS)


def test_a_submitted_answer_that_was_then_emptied_can_still_be_resumed(lesson, visit):
    press(lesson, "제출", "#q-pairs")
    lesson.fill(ANSWER, "")
    later = visit(lesson.context.new_page())
    press(later, "이어서 하기")
    expect(later.locator("#q-pairs .first-answer")).to_contain_text(WORDS)


def test_the_next_student_starts_clean_in_every_tab_and_the_last_ones_work_is_kept(lesson, visit):
    press(lesson, "제출", "#q-pairs")
    later = visit(lesson.context.new_page())
    press(later, "새로 시작")
    for page in (lesson, later):
        expect(page.locator(ANSWER)).to_have_value("")
        expect(page.locator(".model-answer")).to_have_count(0)
    later.fill(ANSWER, "다음 학생")
    press(later, "내 답안")
    press(later, "이어서 하기")
    expect(later.locator(ANSWER)).to_have_value(WORDS)


@pytest.mark.parametrize(("own_device", "shown"), [(False, ""), (True, WORDS)])
def test_a_tab_left_for_a_break_closes_the_work_on_a_shared_computer(page, visit, own_device, shown):
    page.clock.install()
    visit(page).fill(ANSWER, WORDS)
    press(page, "내 답안")
    page.get_by_label("나만 쓰는 기기").set_checked(own_device)
    page.clock.fast_forward("09:00")
    expect(page.locator(ANSWER)).to_have_value(WORDS)
    page.clock.fast_forward("02:00")
    expect(page.locator(ANSWER)).to_have_value(shown)
    expect(page.locator("dialog.welcome")).to_have_count(0 if own_device else 1)


def test_two_tabs_of_one_student_keep_each_others_answers(lesson, visit):
    second = visit(lesson.context.new_page())
    press(second, "이어서 하기")
    second.fill("#q-halves textarea", "둘째 탭")
    expect(lesson.locator("#q-halves textarea")).to_have_value("둘째 탭")
    lesson.fill(ANSWER, "첫째 탭")
    expect(second.locator(ANSWER)).to_have_value("첫째 탭")


def test_a_tab_opened_before_the_first_answer_does_not_start_a_second_record(page, visit):
    early = visit(page.context.new_page())
    visit(page).fill(ANSWER, WORDS)
    press(early, "이어서 하기")
    expect(early.locator(ANSWER)).to_have_value(WORDS)


def test_erasing_leaves_nothing_in_the_browser(lesson):
    lesson.on("dialog", lambda question: question.accept())
    assert "내 답" in lesson.evaluate("JSON.stringify(localStorage)")
    press(lesson, "내 답안")
    press(lesson, "내 답안 지우기")
    expect(lesson.locator(ANSWER)).to_have_value("")
    assert "내 답" not in lesson.evaluate("JSON.stringify(localStorage)")


def test_with_storage_forbidden_the_page_says_so_and_still_saves_a_file(page, visit, tmp_path):
    page.add_init_script("""for (const area of ["localStorage", "sessionStorage"])
        Object.defineProperty(window, area, { get() { throw new DOMException("", "SecurityError") } })""")
    visit(page).fill(ANSWER, WORDS)
    expect(page.locator("#q-pairs .status")).to_contain_text("저장할 수 없습니다")
    assert WORDS in save_file(page, tmp_path).read_text(encoding="utf-8")
