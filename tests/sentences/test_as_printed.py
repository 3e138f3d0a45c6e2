"""Sentences that are false for the digits on the page. Each is followed by its remedy, which must be accepted."""

from decimal import ROUND_HALF_UP, Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st


def difference(a, b, format_=".2f"):
    return {"a": (a, format_), "b": (b, format_), "gap": (a - b, format_)}


@pytest.mark.parametrize(
    "sum_",
    [
        "$«a» - «b» = «gap»$",
        "$$\n«a» - «b»\n= «gap»\n$$",
        "$d = «a» - «b» = «gap»$",
        "$$\\begin{aligned} d &= «a» - «b» \\\\ &= «gap» \\end{aligned}$$",
        "차이는 «a» − «b» = «gap»입니다.",
        "$«gap» = «a» - «b»$",
    ],
)
def test_a_sum_must_come_out_on_its_printed_digits(said, sum_):
    said(sum_, **difference(0.834, 0.586)).stops("as printed", "0.24", "≈")
    said(sum_, **difference(0.834, 0.586, ".3f")).passes()
    nearly = r"\approx " if "$" in sum_ else "≈"
    said(nearly.join(sum_.rsplit("=", 1)), **difference(0.834, 0.586)).passes()


@pytest.mark.parametrize("sum_", ["$«a» + «b» = «gap»$", r"$«a» \times «b» \approx «gap»$", "$«a» < «b»$"])
def test_a_sum_that_is_plainly_wrong_stops(said, sum_):
    said(sum_, **difference(0.83, 0.59)).stops("as printed", "is not so")


@pytest.mark.parametrize(
    "sum_",
    [r"$\frac{«n»}{«all»} = «share»$", r"$«n» \div «all» \times 100 = «share»$", "«n»곳 ÷ «all»곳 = «share»"],
)
def test_a_quotient_may_be_rounded(said, sum_):
    said(sum_, n=(92, ""), all=(239, ""), share=(92 / 239, ".1%")).passes()
    said(sum_, n=(92, ""), all=(239, ""), share=(93 / 239, ".1%")).stops("as printed")


def test_a_sum_in_words_must_come_out_too(said):
    said("«a»에서 «b»를 빼면 «gap»입니다.", **difference(0.834, 0.586)).stops("as printed", "약")
    said("«a»에서 «b»를 빼면 약 «gap»입니다.", **difference(0.834, 0.586)).passes()


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.integers(1, 9999), st.integers(1, 9999))
def test_a_sum_stops_exactly_when_a_reader_would_get_another_result(said, a, b):
    def read(n):
        return (Decimal(n) / 10000).quantize(Decimal("0.01"), ROUND_HALF_UP)

    found = said("$«a» + «b» = «c»$", a=(a / 1e4, ".2f"), b=(b / 1e4, ".2f"), c=((a + b) / 1e4, ".2f"))
    assert bool(found.problems) == (read(a) + read(b) != read(a + b))


@pytest.mark.parametrize(
    "claimed",
    [
        'claim(p > q, "높습니다")',
        'claim(q < p < 1, "높습니다")',
        'claim(p - q > 0, "높습니다")',
        'claim(max(p, q) > q, "높습니다")',
        'claim(p != q, "다릅니다")',
        'either(p > q, "높습니다", "높지 않습니다")',
        'either(p <= q, "높지 않습니다", "높습니다")',
    ],
)
def test_a_comparison_must_hold_on_the_printed_digits(said, claimed):
    prose = f"«p»은 «q»보다 «{claimed}»."
    said(prose, p=(0.5049, ".2f"), q=(0.5001, ".2f")).stops("as printed", "more digits", "printed as 0.50")
    said(prose, p=(0.5049, ".3f"), q=(0.5001, ".3f")).passes()


@pytest.mark.parametrize("test", ["raw > 0.5", "share > 0.5", "share > 1 / 2", "over"])
def test_a_threshold_must_be_passed_on_the_printed_digits(checked, test):
    code = 'raw = synthetic(0.503)\nshare = number("share", raw, "비율", "{}")\nover = share > 0.5'
    prose = f'«share»로 절반을 «claim({test}, "넘습니다")».'
    checked(code.format(".0%"), prose).stops("as printed", "50%로 절반을 넘습니다", "more digits")
    checked(code.format(".1%"), prose).passes()


def test_digits_that_the_reader_never_sees_cannot_blur_a_claim(said):
    said('앞쪽이 «claim(p > q, "높습니다")».', p=(0.5049, ".2f"), q=(0.5001, ".2f")).passes()


@pytest.mark.parametrize("unit", ["%", " %", "퍼센트", "％"])
def test_a_typed_percent_sign_stops(said, unit):
    said(f"비율은 «x»{unit}입니다.", x=(0.6, ".2f")).stops("as printed", "hundredth", ".0%")
    said(f"비율은 «x»{unit}입니다.", x=(0.6, ".0%")).stops("as printed", "twice")
    said(f"비율은 «x»{unit}입니다.", x=(60.0, ".0f")).passes()


def test_a_small_number_may_be_in_percent_already(checked):
    checked('x = number("x", synthetic(0.6), "실업률(%)", ".1f")', "실업률은 «x»%입니다.").passes()


def test_the_difference_of_two_percents_is_in_points(said):
    prose, ends = "«a»에서 «b»로 «gap» 올랐습니다.", {"a": (0.4, ".0%"), "b": (0.6, ".0%")}
    said(prose, **ends, gap=(0.6 - 0.4, ".0%")).stops("as printed", "20%p", '".0%p"')
    assert said(prose, **ends, gap=(0.6 - 0.4, ".0%p")).passes().sentences == ["40%에서 60%로 20%p 올랐습니다."]
    said(prose, **ends, gap=(0.6 / 0.4 - 1, ".0%")).passes()


@pytest.mark.parametrize(
    "verb", ["만큼 줄었습니다", " 감소했습니다", '만큼 «claim(x < 0, "낮아집니다")»', "점 더 낮습니다"]
)
def test_a_direction_is_given_once(said, verb):
    said(f"점수가 «x»{verb}.", x=(-0.2, ".2f")).stops("as printed", "abs(")
    said(f"점수가 «x»{verb.replace('<', '>')}.", x=(0.2, ".2f")).passes()


def test_a_change_goes_the_way_its_verb_says(said):
    said("«a»에서 «b»로 올랐습니다.", a=(0.6, ".1f"), b=(0.4, ".1f")).stops("as printed")
    said("«a»에서 «b»로 떨어졌습니다.", a=(0.6, ".1f"), b=(0.4, ".1f")).passes()
    said("기울기가 «a»에서 «b»로 줄었습니다.", a=(0.6, ".1f"), b=(-0.4, ".1f")).passes()


def test_a_tiny_p_value_is_not_zero(said):
    said("p = «p»입니다.", p=(3e-22, ".3f")).stops("as printed", '"<.3f"', '".2g"')
    assert said("p = «p»입니다.", p=(3e-22, ".2g")).passes().sentences == ["p = 3.0×10⁻²²입니다."]
    said("p = «p»입니다.", p=(3e-22, "<.3f")).stops("as printed", ".related")
    assert said("p «p.related»입니다.", p=(3e-22, "<.3f")).passes().sentences == ["p < 0.001입니다."]
    assert said("p «p.related»입니다.", p=(0.03, "<.3f")).passes().sentences == ["p = 0.030입니다."]


@pytest.mark.parametrize(
    "prose",
    [
        "«a»은 «b»보다 큽니다.",
        "«a»은 «b»보다 훨씬 높았고, 까닭은 모릅니다.",
        "«a»로, 지난번의 «b»에 비해 높습니다.",
        "«a»은 «b»를 넘습니다.",
        "«a»은 0보다 큰 값입니다.",
        "«a»은 «b»보다 크기 때문에 고릅니다.",
        "«a»이 «b»보다 큰 것을 알 수 있습니다.",
        "«a»은 «b»보다 비쌉니다.",
        "남학생은 «a», 여학생은 «b»로 남학생이 더 큽니다.",
        "남학생(«a»)이 여학생(«b»)보다 큽니다.",
        "The first, «a», is higher than «b».",
    ],
)
def test_a_comparison_of_values_needs_a_claim(said, prose):
    said(prose, a=(0.8, ".1f"), b=(0.5, ".1f")).stops("no claim", "claim(a > b")


@pytest.mark.parametrize(
    "prose",
    [
        '«a»은 «b»보다 «claim(a > b, "큽니다")».',
        "«a»은 «b»보다 클까요?",
        "«a»이 «b»보다 큰 까닭을 쓰세요.",
        "값이 «a»보다 크면 «b»를 씁니다.",
        "«a»보다 큰 역은 «b»로 표시합니다.",
        "«a»보다 «b»가 뜻을 잘 보여 줍니다.",
        "«a»보다 오른쪽에서 «b»를 찾습니다.",
    ],
)
def test_what_states_no_comparison_needs_none(said, prose):
    said(prose, a=(0.8, ".1f"), b=(0.5, ".1f")).passes()


def test_other_conclusions_are_listed_for_the_reviewer(said):
    listed = ["앞 모둠의 점수가 가장 높습니다.", "대부분은 그대로였습니다."]
    others = [
        '뒤 모둠이 «claim(a > 0, "더 높습니다")».',
        "표를 보여 줍니다.",
        "어느 쪽이 더 높습니까?",
        "다음으로 넘어갑니다.",
    ]
    found = said(" ".join(listed + others), a=(0.8, ".1f")).passes()
    assert [use.sentence for use in found.ledger.unclaimed] == listed


COUNT = 'k = number("k", synthetic(4), "무리 수")'


@pytest.mark.parametrize(
    "prose",
    [
        "네 무리를 봅니다.",
        "무리 네 개를 봅니다.",
        "네 개의 무리입니다.",
        "무리는 넷입니다.",
        "네 무리별로",
        "네 무리였습니다.",
        "무리의 수는 넷입니다.",
    ],
)
def test_a_spelled_count_that_the_book_computes_stops(checked, prose):
    checked(COUNT, prose).stops("typed number", 'value("k")')


@pytest.mark.parametrize(
    "prose",
    [
        '«value("k").native» 무리를 봅니다.',
        "[네]{.const} 무리를 봅니다.",
        "네 가지 물음이 있습니다.",
        "네 번째 무리입니다.",
        "두 무리를 견줍니다.",
        "네, 무리입니다.",
    ],
)
def test_other_spelled_numbers_pass(checked, prose):
    checked(COUNT, prose).passes()


def test_a_count_is_also_known_by_the_word_it_is_printed_with(checked):
    code = 'n = number("n", synthetic(5), "되풀이")'
    checked(code, "«n»개 모둠이 있습니다. 다섯 모둠을 봅니다.").stops("typed number", "다섯")


@pytest.mark.parametrize("words", ['"[1]{.const}등입니다"', 'constant("1등입니다")'])
def test_the_remedy_for_a_digit_in_a_claim_is_accepted(said, words):
    said('«claim(a > b, "1등입니다")»', a=(3, ""), b=(2, "")).stops("typed number", "[1]{.const}")
    said(f"«claim(a > b, {words})»", a=(3, ""), b=(2, "")).passes()


@pytest.mark.parametrize(
    "prose",
    [
        '«a»는 «b»보다 «gap» «claim(a > b, "큽니다")».',
        "«a»cm − «b»cm = «gap»cm",
        "«a» – «b» = «gap»",
        "차이는 «gap»(= «a» − «b»)입니다.",
        "$«a» - «b»$ = «gap»",
        r"$«a» - «b» = \mathbf{«gap»}$",
        "$|«b» - «a»| = «gap»$",
    ],
)
def test_a_sum_is_read_in_other_spellings(said, prose):
    said(prose, **difference(0.834, 0.586)).stops("as printed")
    said(prose, **difference(0.834, 0.586, ".3f")).passes()


@pytest.mark.parametrize(
    "prose",
    [
        "남학생 «a»명 + 여학생 «b»명 = «c»명",
        "«a» : «b» = «d» : «e»",
        "«a» + «b» = «c»%",
        "«big» ÷ «a» = «two»만 원",
        "«b»년에서 «a»년까지 줄었습니다.",
        "평균 «a»보다 높게 나온 학생은 «b»명입니다.",
        "«a»개 역 가운데 «b»곳은 아침 승차가 저녁보다 많습니다.",
        "키가 «a»cm보다 크고 몸무게가 «b»kg보다 작은 학생을 고릅니다.",
        "«a»명은 점수가 «b»점보다 높습니다.",
        "«a» of the patients have a BMI greater than «b».",
        "«a»은 «b»보다 [큽니다]{.const}.",
    ],
)
def test_what_only_looks_like_a_sum_or_a_comparison_passes(said, prose):
    values = {"a": 5, "b": 3, "c": 8, "d": 10, "e": 6, "big": 100_000, "two": 2}
    said(prose, **{key: (each, "") for key, each in values.items()}).passes()


@pytest.mark.parametrize("change", ["«gap» 향상되었습니다", "«gap»의 차이가 납니다", "상승 폭은 «gap»입니다"])
def test_points_are_asked_for_in_other_words(said, change):
    values = {"a": (0.4, ".0%"), "b": (0.6, ".0%"), "gap": (0.6 - 0.4, ".0%")}
    said(f"«a»와 «b»입니다.\n{change}.", **values).stops("as printed", "20%p")
    said(f"«a»와 «b»입니다.\n\n딴 이야기입니다.\n\n{change}.", **values).passes()


def test_points_are_asked_for_after_a_typed_sign(said):
    values = {"a": (40, ""), "b": (60, ""), "gap": (20, "")}
    said("«a»%에서 «b»%로 «gap»% 올랐습니다.", **values).stops("as printed", "Type %p")
    said("«a»%에서 «b»%로 «gap»%p 올랐습니다.", **values).passes()


@pytest.mark.parametrize(
    ("prose", "x"),
    [
        (r"$«x»\,\%$", (0.6, ".0%")),
        ('«x»로 «claim(len(str(x)) > 0, "절반을 넘습니다")».', (0.503, ".0%")),
        ("«x»점이 줄었습니다.", (-0.2, ".2f")),
        ("«x»만큼 점수가 줄었습니다.", (-0.2, ".2f")),
        ("감소 폭은 «x»입니다.", (-0.2, ".2f")),
        ("«x»km/h 느립니다.", (-0.2, ".2f")),
        ("*p* = «x»", (0.0, ".3f")),
        ("$p$-값은 «x»입니다.", (3e-22, ".3f")),
        ("p값: «x»", (3e-22, ".3f")),
        ("p «x.related»", (3e-22, ".3f")),
    ],
)
def test_a_misprint_is_read_in_other_spellings(said, prose, x):
    said(prose, x=x).stops("as printed")
