import csv
import hashlib

import pytest
from playwright.sync_api import expect

ARI = 'main p > [data-key="agreement.ari"]'


@pytest.fixture
def reviewing(page, visit):
    visit(page).get_by_role("switch", name="검토").click()
    return page


def test_students_see_no_marks_and_load_no_review_data(page, visit):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    visit(page).locator(ARI).first.click()
    expect(page.locator(".value[role], .review-panel, .figure-links:visible")).to_have_count(0)
    assert not [url for url in requests if "review.js" in url or "runner.js" in url]


def test_a_click_follows_the_ari_to_its_code_and_data(reviewing, november, axe):
    mark = reviewing.locator(ARI).first
    expect(mark).to_have_text("0.588")
    mark.click()
    panel = reviewing.get_by_role("dialog")
    with (november / "_review" / "numbers.csv").open(encoding="utf-8-sig", newline="") as file:
        row = next(row for row in csv.DictReader(file) if row["key"] == "agreement.ari")
    checksum = hashlib.sha256((november / "data" / "subway.csv").read_bytes()).hexdigest()
    for fact in (row["key"], row["meaning"], row["value"], row["source"], checksum):
        expect(panel).to_contain_text(fact)
    source, line = row["source"].split(":")
    typed = (november / source).read_text(encoding="utf-8").splitlines()[int(line) - 1]
    expect(panel.locator(".line.current").first).to_have_text(typed)
    expect(panel).to_contain_text("adjusted_rand")
    assert axe(reviewing) == []


def test_the_keyboard_opens_and_closes_the_panel(page, visit):
    visit(page).get_by_role("switch", name="검토").press("Space")
    mark = page.locator(ARI).first
    mark.press("Enter")
    expect(page.get_by_role("dialog").get_by_role("heading", name="값")).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(mark).to_be_focused()


def test_a_link_leads_to_the_value_on_another_page(reviewing):
    reviewing.locator(ARI).first.click()
    reviewing.locator(".review-panel a[href*='readings.html']").first.click()
    reviewing.wait_for_url("**/readings.html#*")
    expect(reviewing.locator(":focus[data-key~='agreement.ari']")).to_be_in_viewport()


def test_a_tap_shows_a_claim_as_its_numbers_their_meanings_and_its_threshold(new_page, visit):
    page = visit(new_page(viewport={"width": 360, "height": 740}, has_touch=True))
    page.get_by_role("switch", name="검토").tap()
    page.locator("main .claim", has_text="범인은 반쪽 구성이 아니라 칼자리였습니다").tap()
    for words in (
        "0.004 < 0.2 → 참",
        "0.004: 반쪽 구성으로 ARI를 설명한 결정계수",
        "0.2: 지은이가 정한 기준",
        "자료와 맞습니다",
    ):
        expect(page.get_by_role("dialog")).to_contain_text(words)


LANDINGS = """async path => {
    const data = await (await import("theme/js/book.js")).loadData("review");
    const wrong = [];
    let count = 0;
    for (const [name, record] of [...Object.entries(data.values), ...Object.entries(data.claims)]) {
        for (const [page, , sentence, at] of record.uses.map(use => data.shared[use])) {
            if (/\\\\[a-z]|\\$|@(fig|tbl|sec)-/.test(sentence) || !sentence) wrong.push(["raw", sentence]);
            if (page !== path || at === null) continue;
            if (typeof at === "string") {
                if (!document.getElementById(at)) wrong.push(["no figure", at]);
                continue;
            }
            count++;
            history.replaceState(null, "", `#review=${at}`);
            dispatchEvent(new Event("hashchange"));
            const mark = document.activeElement, box = mark.getBoundingClientRect();
            const isIt = (mark.dataset.key ?? mark.dataset.claim ?? "").split(" ").includes(name);
            const isQuoted = mark.querySelector("math") || sentence.includes(mark.textContent.trim());
            const isSeen = box.height && box.bottom > 0 && box.top < innerHeight;
            if (!isIt || !isQuoted || !isSeen) wrong.push([name, sentence]);
        }
    }
    return [count, wrong];
}"""


def test_every_appearance_is_in_words_and_its_link_lands_on_it(new_page, visit, november):
    page, landed = new_page(reduced_motion="reduce"), 0
    for path in (november / "_book").rglob("*.html"):
        name = path.relative_to(november / "_book").as_posix()
        count, wrong = visit(page, name).evaluate(LANDINGS, name)
        assert wrong == [], name
        landed += count
    assert landed > 800


def test_a_link_opens_a_model_answer_and_leaves_the_students_work_alone(reviewing):
    reviewing.locator(ARI).first.click()
    reviewing.locator(".review-panel li", has_text="보고서에는 ARI 0.588을").get_by_role("link").first.click()
    expect(reviewing.locator(".model-answer :focus[data-key='agreement.ari']")).to_be_in_viewport()
    reviewing.get_by_role("switch", name="검토").click()
    expect(reviewing.locator(".model-answer:visible")).to_have_count(0)


def test_every_mark_of_every_page_has_its_record(page, visit, november):
    for path in (november / "_book").rglob("*.html"):
        visit(page, path.relative_to(november / "_book").as_posix())
        unknown = page.evaluate("""async () => {
            const data = await (await import("theme/js/book.js")).loadData("review");
            const parts = [document, ...[...document.querySelectorAll("template")].map(t => t.content)];
            return parts.flatMap(part => [...part.querySelectorAll("[data-key], [data-claim]")])
                .flatMap(mark => (mark.dataset.key ?? mark.dataset.claim).split(" "))
                .filter(name => !(name in data.values || name in data.claims));
        }""")
        assert unknown == [], path.name


def test_each_figure_links_to_its_code_and_its_values(reviewing, november):
    links = reviewing.locator(".figure-links")
    expect(links).to_have_count(reviewing.locator("main figure img").count())
    for link in links.get_by_role("link").all():
        assert (november / "_book" / "chapters" / link.get_attribute("href")).stat().st_size
    links.first.get_by_role("button").click()
    expect(reviewing.locator(".review-panel .listing").first).to_contain_text("plots.")
    expect(reviewing.locator(".review-panel")).to_contain_text("그림 5.1: 같은 역, 두 가지 나눔.")
