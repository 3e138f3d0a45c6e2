"""The two simulators, played in the real lesson page for two months."""

import csv
import json
import re
import unicodedata

import pytest
from playwright.sync_api import expect
from scipy.stats import spearmanr

from lessonbook.ledger.formats import format_number

PAYLOAD = re.compile(r'(<script type="application/json" class="embedded">)(.*?)(</script>)', re.DOTALL)
PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}
AWKWARD = "*A* <b> #x $y @z =1"


class Simulator:
    def __init__(self, page, kind):
        self.page = page
        self.block = page.locator(f".simulator[data-kind={kind}]")
        self.data = json.loads(self.block.locator("script.embedded").text_content())

    def __call__(self, role, name=None):
        return self.block.get_by_role(role, name=name)

    def part(self, name):
        return self.block.locator(f".sim-{name}")

    def met(self):
        return self.block.locator(".met").evaluate_all("all => all.map(each => Number(each.dataset.challenge))")

    def result(self, challenge):
        return self.block.locator(f"[data-challenge='{challenge}'] .sim-result")

    def numbers(self):
        pairs = "all => all.map(each => [each.dataset.ledger, each.textContent])"
        return {tuple(pair) for pair in self.block.locator("[data-ledger]").evaluate_all(pairs)}


class Inflation(Simulator):
    def __init__(self, page):
        super().__init__(page, "inflation")

    def predict(self):
        self("slider", "내 예측").fill("25")
        self("button", "예측 잠그기").click()
        return self

    def turn_to(self, groups):
        self("slider", "손잡이").fill(str([len(set(labels)) for labels in self.data["splits"]].index(groups)))


class Cuts(Simulator):
    def __init__(self, page):
        super().__init__(page, "cuts")
        self.moves = {
            name: sum(station in run["moved"] for run in self.data["runs"])
            for station, name in enumerate(self.data["stations"])
        }

    def predict(self):
        self("radio", "역의 크기").check()
        self("button", "예측 잠그기").click()
        return self

    def open(self, stage):
        self("radio", re.compile(rf"^\d\. {stage}")).check()

    def cards(self):
        return self.block.locator(".sim-face > span").all_text_contents()

    def arrange(self, wanted):
        for place, name in enumerate(wanted):
            up = self.part("cards").get_by_role("button", name=f"{name} 위로", exact=True)
            up.focus()
            for _ in range(self.cards().index(name) - place):
                self.page.keyboard.press("Enter")
        assert self.cards() == wanted
        self("button", "채점하기").click()

    def search(self, text):
        self("combobox", "역 찾기").fill(text)
        self.page.keyboard.press("Enter")

    def under_lens(self):
        return self.part("lens").locator("strong").text_content()

    def judge(self, stays):
        for dossier, kept in zip(self.part("dossier").all(), stays, strict=True):
            dossier.get_by_role("radio", name="남긴다" if kept else "풀어 준다").check()
        self("button", "판결 내리기").click()


def lesson_in(book, page):
    page.goto((book / "_book/chapters/lesson.html").as_uri())
    page.wait_for_selector("html.ready")
    return page


@pytest.fixture(params=["november", "may"])
def book(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def ledger(book):
    with (book / "_review" / "numbers.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["key"]: row["shown"] for row in csv.DictReader(file)}


@pytest.fixture
def edited(november, serve):
    """`edited(page, change)` opens the lesson with `change` applied to each simulator's data."""

    def go(page, change):
        def rewrite(found):
            data = json.loads(found[2])
            change(data)
            return found[1] + json.dumps(data).replace("<", "\\u003c") + found[3]

        text, count = PAYLOAD.subn(rewrite, (november / "_book/chapters/lesson.html").read_text(encoding="utf-8"))
        assert count == 2
        page.route("**/lesson.html", lambda route: route.fulfill(body=text, content_type="text/html; charset=utf-8"))
        page.goto(serve(november / "_book") + "chapters/lesson.html")
        page.wait_for_selector("html.ready")
        return page

    return go


def test_inflation_challenges_are_met_by_playing_and_not_before(book, page):
    sim = Inflation(lesson_in(book, page))
    expect(sim("radio", "무작위")).to_be_disabled()
    expect(sim.part("trail")).to_be_hidden()
    sim.predict()
    assert sim.met() == []

    sim("radio", "무작위").check()
    expect(sim.result(1)).to_contain_text("내 예측 25%")
    sim("radio", "역마다 한 무리").check()  # a high Rand index, but not by the knob
    sim.turn_to(5)
    assert sim.met() == [1]
    sim.turn_to(96)
    assert sim.met() == [1, 2]

    assert not [key for key, _ in sim.numbers() if key.endswith(".ari")]
    sim("switch").check()
    sim("radio", "Ward").check()
    sim("radio", "무작위").check()
    assert sim.met() == [1, 2]
    sim("radio", "역마다 한 무리").check()
    assert sim.met() == [1, 2, 3]


def test_cuts_challenges_are_met_by_playing_and_not_before(book, page):
    sim = Cuts(lesson_in(book, page))
    expect(sim("button", "예측 잠그기")).to_be_disabled()
    expect(sim.part("cards")).to_be_hidden()
    sim.predict()

    sim("button", "채점하기").click()
    assert sim.met() == []
    sim.arrange(sorted(sim.cards(), key=sim.moves.get, reverse=True))
    expect(sim.result(1)).to_contain_text("1.00 ★★★")

    shakiest, calmest = (pick(sim.moves, key=sim.moves.get) for pick in (max, min))
    sim.open("재연")
    sim("switch").check()
    sim.search(shakiest)  # before the replay
    sim.search(calmest)
    sim("button", "끝으로").click()
    assert sim.met() == [1]
    sim.search(shakiest)
    expect(sim.result(2)).to_contain_text(shakiest)

    sim.open("판결")
    sim("button", "판결 내리기").click()
    sim.judge([False, True, True])
    assert sim.met() == [1, 2]
    sim.judge([False, False, True])
    expect(sim.result(3)).to_contain_text("남은 용의자: 칼자리. 내가 지목한 용의자는 증거를 보고 풀어 주었습니다.")


def test_numbers_equal_the_ledger(book, page, ledger):
    inflation = Inflation(lesson_in(book, page)).predict()
    inflation("switch").check()
    shown = inflation.numbers()
    for groups in (4, 24, len(inflation.data["stations"])):
        inflation.turn_to(groups)
        shown |= inflation.numbers()
    cuts = Cuts(page).predict()
    cuts.open("재연")
    cuts("button", "끝으로").click()
    shown |= cuts.numbers()

    assert shown == {(key, ledger.get(key)) for key, _ in shown}
    assert {key for key, _ in shown} >= {
        *("agreement.rand", "agreement.ari", "random.rand", "random.ari", "random24.ari", "singletons.rand"),
        *("agreement.expected", "random.expected", "singletons.ari", "stations.count", "halves.size"),
        *("pairs.total", "pairs.together", "pairs.kmeans_only", "pairs.ward_only", "pairs.apart"),
        *("halves.ari.min", "halves.ari.max", "halves.worst.run", "halves.worst.moved", "halves.best.mixed"),
        *("resample.ari.mean", "resample.composition_r2", "resample.low.business", "band.pc1_share"),
        *("wobble.shaky", "wobble.never", "wobble.near_cut.share", "wobble.size_correlation"),
    }


def test_the_board_has_one_cell_for_each_pair(book, page, ledger):
    sim = Inflation(lesson_in(book, page))
    cells = sim.block.locator("canvas").evaluate("""canvas => {
        const {data} = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height), counts = {};
        for (let at = 0; at < data.length; at += 4) {
            const colour = "#" + [...data.slice(at, at + 3)].map(byte => byte.toString(16).padStart(2, "0")).join("");
            if (data[at + 3]) counts[colour] = (counts[colour] ?? 0) + 1;
        }
        return counts;
    }""")
    kinds = zip(sim.data["pairColours"], ("together", "kmeans_only", "ward_only", "apart"), strict=True)
    assert {colour: f"{count:,}" for colour, count in cells.items()} == {
        colour: ledger[f"pairs.{kind}"] for colour, kind in kinds
    }


def test_the_map_rings_the_stations_that_moved_and_the_lens_gives_the_margin(book, page, ledger):
    sim = Cuts(lesson_in(book, page))
    expect(sim.block.locator(".ringed")).to_have_count(0)
    sim("button", f"{ledger['halves.worst.run']}회차").click()
    expect(sim.block.locator(".ringed")).to_have_count(int(ledger["halves.worst.moved"]))
    assert len({marker.get_attribute("d") for marker in sim.block.locator(".sim-centre path").all()}) == 4

    sim.search(ledger["cards.1.station"])
    for key in ("cards.1.first", "cards.1.second"):
        expect(sim.part("lens")).to_contain_text(f"거리 {ledger[key]}")
    nearest, second = sim.data["distances"][sim.data["stations"].index(ledger["cards.1.station"])]
    expect(sim.part("lens")).to_contain_text(f"여유 {second / nearest - 1:.2f}")
    expect(sim.part("rope")).to_have_count(2)


def test_stars_follow_the_rank_correlation_and_the_best_is_kept(november, page):
    sim = Cuts(lesson_in(november, page)).predict()
    right = sorted(sim.cards(), key=sim.moves.get, reverse=True)
    for reversed_cards, stars in ((10, 0), (6, 1), (5, 2), (4, 3), (6, 1)):
        order = right[:reversed_cards][::-1] + right[reversed_cards:]
        sim.arrange(order)
        rho = spearmanr(range(len(order)), [right.index(name) for name in order]).statistic
        expect(sim.part("outcome").locator("strong")).to_have_text(f"순위 상관 {format_number(rho, 2)} {'★' * stars}")
    expect(sim.result(1)).to_contain_text("★★★")


def test_the_verdict_follows_the_data(edited, page):
    sim = Cuts(edited(page, lambda data: data.get("composition", {}).update(explained=0.5))).predict()
    sim.open("판결")
    sim.judge([False, False, True])
    assert sim.met() == []
    sim.judge([True, False, True])
    expect(sim.result(3)).to_contain_text("남은 용의자: 반쪽 구성, 칼자리.")


def test_station_names_stay_text(edited, page):
    edited(page, lambda data: data.update(stations=[f"{AWKWARD} {name}" for name in data["stations"]]))
    inflation, cuts = Inflation(page), Cuts(page).predict()
    inflation("application").press("ArrowDown")
    cuts.part("face").first.click()
    for part in (inflation.part("pair"), cuts.part("lens"), cuts.part("focus"), cuts.part("cards")):
        expect(part).to_contain_text(AWKWARD)
    expect(page.locator(".sim b")).to_have_count(0)


def test_search_takes_names_as_people_type_them(november, page):
    sim = Cuts(lesson_in(november, page))
    typings = {"강남역": "강남", " 홍대 입구": "홍대입구", "구로디": "구로디지털단지", "서울역": "서울역"}
    for typed, found in {**typings, unicodedata.normalize("NFD", "잠실"): "잠실"}.items():
        sim.search(typed)
        assert sim.under_lens() == found
    sim.search("없는 곳")
    expect(sim.part("search")).to_contain_text("그런 역이 없습니다")


def test_the_replay_runs_pauses_and_ends(november, page):
    page.clock.install()
    sim = Cuts(lesson_in(november, page)).predict()
    sim.open("재연")
    sim("button", "재생").click()
    page.clock.fast_forward(2000)
    sim("button", "멈춤").click()
    paused_at = sim("slider").input_value()
    assert 0 < int(paused_at) < len(sim.data["runs"])
    expect(sim.part("caption")).to_contain_text(f"{paused_at}회차")
    page.clock.fast_forward(20_000)
    expect(sim("slider")).to_have_value(paused_at)
    sim("button", "재생").click()
    page.clock.fast_forward(20_000)
    expect(sim("slider")).to_have_value(str(len(sim.data["runs"])))


def test_nothing_is_animated_with_reduced_motion(november, new_page):
    moving = {}
    for motion in ("no-preference", "reduce"):
        sim = Cuts(lesson_in(november, new_page(reduced_motion=motion))).predict()
        sim.open("재연")
        unfold = "input => (input.click(), input.closest('.sim').getAnimations({subtree: true}).length)"
        moving[motion] = sim("switch").evaluate(unfold)
    assert moving["no-preference"] > moving["reduce"] == 0
    sim("button", "재생").click()
    assert sim("slider").input_value() == str(len(sim.data["runs"]))


def test_all_six_challenges_by_keyboard_alone(november, page):
    def press(*keys):
        for key in keys:
            page.keyboard.press(key)

    def tab_to(target):
        for _ in range(60):
            press("Tab")
            if target.evaluate("element => element === document.activeElement"):
                return
        pytest.fail(f"Tab does not reach {target}")

    inflation, cuts = Inflation(lesson_in(november, page)), Cuts(page)
    inflation("slider", "내 예측").focus()
    press("ArrowRight", "Tab", "Enter")  # lock
    press("Tab", "ArrowRight", "Tab", "End")  # the random groups, split to the end
    press("Tab", "Space", "Shift+Tab", "Shift+Tab", "ArrowLeft", "ArrowLeft")  # ARI, and back through the partitions
    assert inflation.met() == [1, 2, 3]
    tab_to(inflation("application"))
    press("ArrowDown")
    expect(inflation.part("pair")).to_contain_text("Ward: ")

    cuts("button", "1회차").focus()
    tab_to(cuts("radio", "반쪽 구성"))
    press("Space", "Tab", "Enter")
    cuts.arrange(sorted(cuts.cards(), key=cuts.moves.get, reverse=True))
    cuts("radio", "1. 카드").focus()
    press("ArrowRight", "Tab", "Tab", "Enter", "Tab", "Space")  # to the end of the replay, and unfold
    cuts("application").press("PageUp")
    tab_to(cuts("radio", "2. 재연"))
    press("ArrowRight", "Tab", "Space", "Tab", "Space", "Tab", "ArrowRight", "Tab", "Enter")
    assert cuts.met() == [1, 2, 3]


def test_on_a_phone_everything_fits_and_answers_to_touch(november, new_page):
    page = lesson_in(november, new_page(**PHONE, reduced_motion="reduce"))

    def sticking_out(sim):
        return sim.block.evaluate("""block => {
            const {left, right} = block.getBoundingClientRect();
            const outside = box => box.width && (box.left < Math.max(left, 0) || box.right > Math.min(right, 360));
            const parts = [...block.querySelectorAll(".sim *")];
            return parts.filter(part => outside(part.getBoundingClientRect())).map(part => part.outerHTML);
        }""")

    inflation, cuts = Inflation(page), Cuts(page)
    assert sticking_out(inflation) == sticking_out(cuts) == []
    inflation.predict()("switch").tap()
    inflation("radio", "역마다 한 무리").tap()
    inflation("application").tap(position={"x": 20, "y": 200})
    expect(inflation.part("pair")).to_contain_text("역마다 한 무리: 따로")
    assert sticking_out(inflation) == []

    cuts.predict().search(max(cuts.moves, key=len))
    assert sticking_out(cuts) == []
    cuts.open("재연")
    cuts("button", "끝으로").tap()
    cuts("switch").tap()
    shakiest = cuts.data["stations"].index(max(cuts.moves, key=cuts.moves.get))
    cuts.part("station").nth(shakiest).tap()
    assert cuts.met() == [2]
    assert sticking_out(cuts) == []
    cuts.open("판결")
    assert sticking_out(cuts) == []
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_card_can_be_dragged(november, page):
    sim = Cuts(lesson_in(november, page)).predict()
    first, *others = sim.cards()
    sim.part("cards").evaluate("list => list.scrollIntoView({block: 'center'})")
    sim.part("grip").first.drag_to(sim.part("grip").nth(3))
    assert sim.cards() == [*others[:3], first, *others[3:]]


def test_progress_survives_a_reload_but_not_the_next_student(november, page):
    inflation = Inflation(lesson_in(november, page)).predict()
    inflation("radio", "무작위").check()
    cuts = Cuts(page).predict()
    lesson_in(november, page)
    assert inflation.met() == [1]
    expect(inflation.part("locked")).to_contain_text("25%")
    expect(cuts("button", "예측 잠그기")).to_have_count(0)
    answers = page.evaluate("import('theme/js/store.js').then(store => store.currentWork().answers)")
    assert answers["sim-cuts-prediction"] == {"text": "역의 크기", "title": "칼자리 수사: 예측"}
    assert answers["sim-inflation-challenge-1"]["title"] == "일치율 부풀리기: 도전 1"

    page.evaluate("import('theme/js/store.js').then(store => store.openWork())")
    assert inflation.met() == []
    for sim in (inflation, cuts):
        expect(sim("button", "예측 잠그기")).to_be_visible()
        expect(sim.part("locked")).to_be_hidden()


def test_numbers_are_printed_as_the_book_prints_them(november, page):
    cases = [(28441, 0), (-0.18, 3), (-0.0004, 3), (0.0625, 3), (1.005, 2), (2.5, 0), (0.8345, 3), (-1234.56, 1)]
    script = "cases => import('theme/book/simulators/format.js').then(({fixed}) => cases.map(each => fixed(...each)))"
    assert lesson_in(november, page).evaluate(script, cases) == [format_number(*case) for case in cases]


def test_no_serious_accessibility_finding(november, new_page, axe):
    page = lesson_in(november, new_page(reduced_motion="reduce"))
    assert axe(page, ".simulator") == []
    inflation, cuts = Inflation(page).predict(), Cuts(page).predict()
    inflation("switch").check()
    inflation("radio", "무작위").check()
    cuts.block.locator(".sim-case.worst").click()
    cuts.part("face").first.click()
    cuts.arrange(sorted(cuts.cards(), key=cuts.moves.get, reverse=True))
    for stage in ("카드", "재연", "판결"):
        cuts.open(stage)
        assert axe(page, ".simulator") == []
