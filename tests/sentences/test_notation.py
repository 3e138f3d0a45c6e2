"""Digits that are no result pass and are listed. Results stay caught, however they are dressed."""

import pytest

WORDS = ["2차원", "3D", "CO₂", "R²", "UTF-8", "1호선", "13차시", "19세기", "코로나19", "확인 문제 1", "F1", "제2장"]
ORDINARY = [
    r"$y = x^2 + \frac{1}{2}$",
    r"$$\sum_{i=1}^{n} (y_i - \hat y_i)^2$$",
    r"$\beta_0 + \beta_1 x_1$",
    r"$s^2 = \frac{1}{n - 1} \sum d^2$",
    "[@galton1886, p. 246]",
    "[@galton1886, 246쪽]",
    "골턴은 1886년에 이 말을 썼습니다.",
    "값은 0과 1 사이이고, 1에 가까울수록 좋습니다.",
    "키가 1cm 커질 때의 변화입니다.",
    "95% 신뢰구간을 구합니다.",
    "## 1. 준비하기",
    "1805년에 최소제곱법이 나왔습니다.",
    "고셋(W. S. Gosset, 1876–1937)",
    "2001년에 랜덤 포레스트가 발표되었습니다.",
    "**1.** C4.5를 4인 1조로 알아보고 2~3문장으로 쓰세요. [3점]",
    "p값이 0.05보다 작으면 기각합니다.",
    r"$\bar x \pm 1.96\frac{\sigma}{\sqrt n}$",
    "1년은 12개월입니다.",
    "교과서 112쪽",
]
RESULTS = [
    "모두42곳",
    "$ARI = 0.588$",
    "역은 4곳입니다",
    "$k = 4$",
    "$R^2 = 0.73$",
    "R²은 0.73입니다",
    "ARI0.588",
    "2호선 역은 50곳",
    "$y = 0.65x + 24$",
    r"$\frac{92}{239}$",
    "일치율은 1입니다",
    "가장 더운 해는 1994년입니다",
    "문제 3개를 맞혔습니다",
    "3차원이 12.5%",
    "하루 평균 35쪽을 읽었습니다",
    "해마다 10%씩 늘었습니다",
    "실험 15차례",
    "인구는 1992년에 정점을 찍었습니다",
    "승객이 가장 많은 노선은 2호선입니다",
    "정확도가 100%인 모델",
    r"$\text{정확도} = 100\%$",
    r"$\hat{y} = 3x + 7$",
    "## 42 역이 주거형이다",
    "향상도는 1.96입니다",
    "p값은 0.05입니다",
    "2024년 자료를 발표했습니다",
]


@pytest.mark.parametrize("word", WORDS)
def test_digits_in_a_word_pass_and_reach_the_reviewer(checked, word):
    assert [each.text for each in checked("", f"여기서 {word} 이야기를 합니다.").passes().ledger.constants] != []


@pytest.mark.parametrize("text", ORDINARY)
def test_notation_passes_and_reaches_the_reviewer(checked, text):
    assert checked("", text).passes().ledger.constants


@pytest.mark.parametrize("text", RESULTS)
def test_a_result_stays_caught(checked, text):
    checked("", text).stops("typed number")


def test_a_books_own_terms_are_listed_once(checked):
    prose = "5·18과 386세대, 다시 386세대."
    checked("", prose).stops("typed number", "386")
    found = checked("", prose, settings="{terms: [5·18, 386세대]}").passes()
    assert {each.text for each in found.ledger.constants} == {"5·18", "386세대"}
    checked("", "1386세대", settings="{terms: [386세대]}").stops("typed number")


def test_a_worked_example_is_declared_at_once(checked):
    example = "세 점 $(2, 3)$, $(4, 7)$에서\n평균은 5.25입니다."
    checked("", example).stops("typed number", "::: {.const}")
    assert "5.25" in {each.text for each in checked("", f"::: {{.const}}\n{example}\n:::").passes().ledger.constants}
    code = 'number("mean", synthetic(5.25), "값", ".2f")'
    checked(code, f"::: {{.const}}\n{example}\n:::").stops("typed number", "what mean comes to")
    checked(code, f'::: {{.const why="예제"}}\n{example}\n:::').passes()


def test_a_term_cannot_hide_a_result(checked):
    code = 'number("ari", synthetic(0.5876), "값", ".3f")'
    checked(code, "값은 0.588입니다.", settings="{terms: ['0.588']}").stops("typed number", "ari")
