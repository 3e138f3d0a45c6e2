import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lessonbook.ledger.formats import format_number
from lessonbook.ledger.korean import fit_particle, native_numeral, varies
from lessonbook.ledger.values import as_value

PAIRS = (
    "은/는 이/가 을/를 과/와 으로/로 이었습니다/였습니다 이에요/예요 이라/라 이라고/라고 이라는/라는 이나/나 이란/란"
)
PAIRS += " 이랑/랑 이어서/여서 으로는/로는 으로부터/로부터 으로서의/로서의 과는/와는 과의/와의 이야말로/야말로"
FORMS = [pair.split("/") for pair in PAIRS.split()]

RIGHT = {
    "decimals": "0.833|은 0.245|가 0.021|로 0.616|으로 0.588|을 0.990|이 0.10|으로 −0.18|과 +0.062|였습니다",
    "percents": "74%|를 83.3%|는 100%|로 0%|예요",
    "ending in zero": "0|으로 10|은 20|이 300|을 1,000|과 20,000|으로 100,000,000|이 3,000,000,000,000|가",
    "rieul": "1|로 7|로 28,441|로 8|은 1|이었습니다 서울|로 서울|이라고",
    "names": "사당|과 잠실|로 홍대입구|와 사당|이에요 신도림|이라 여의도|라 동대문|이었습니다",
    "names with digits": "종로3가|는 컵6|으로 세트12|를 상자20|은 2024년_11월|은 R²|은 ２|가",
    "names with brackets": "머핀컵(대)|은 쟁반_(소)|을 접시(원형)|를 접시[특]|는 컵(대(소))|은",
    "other brackets": "컵（대）|은 (주)|는 「사당」|은",
    "letters": "ARI|는 DDP|가 XL|로 M|으로 k|를",
}


@pytest.mark.parametrize("example", " ".join(RIGHT.values()).split())
def test_either_form_is_made_to_fit(example):
    text, right = example.replace("_", " ").split("|")
    for typed in next(forms for forms in FORMS if right in forms):
        assert fit_particle(text, typed) == right


def test_decomposed_hangul_is_read_as_composed():
    assert fit_particle(unicodedata.normalize("NFD", "사당"), "와") == "과"


LOOKALIKES = "가지 가량 가운데 이상 이하 이내 이틀 과목 와트 은행 라운드 로그 나눔 여 개 다발 고비 입니다 이며 에서"


@pytest.mark.parametrize("word", LOOKALIKES.split())
def test_a_word_that_is_no_varying_particle_is_left_alone(word):
    assert {fit_particle(text, word) for text in ("1", "2", "3")} == {word}
    assert not varies(word)


def test_the_copula_is_restored_after_a_consonant():
    assert [fit_particle(text, "다") for text in ("2", "3", "7")] == ["다", "이다", "이다"]
    assert [fit_particle(text, "이지만") for text in ("2", "3")] == ["이지만", "이지만"]


def read_aloud(shown):
    """The whole number in Sino-Korean words, as a newsreader would say it."""
    whole, _, decimals = shown.strip("−%").replace(",", "").partition(".")
    words = ""
    for group, large in enumerate(["", "만", "억", "조", "경"]):
        four = f"{int(whole) // 10000**group % 10000:04}"
        small = zip(four, ["천", "백", "십", ""], strict=True)
        said = "".join("영일이삼사오육칠팔구"[int(digit)] + unit for digit, unit in small if digit != "0")
        words = said + large * bool(said) + words
    fraction = "점" + "".join("영일이삼사오육칠팔구"[int(digit)] for digit in decimals) if decimals else ""
    return (words or "영") + fraction + "퍼센트" * shown.endswith("%")


def fitting(words, after_consonant, after_vowel):
    """By the name that Unicode gives the last letter."""
    last = unicodedata.name(unicodedata.normalize("NFD", words)[-1])
    is_short = "JUNGSEONG" in last or (last.endswith("JONGSEONG RIEUL") and after_vowel.startswith("로"))
    return after_vowel if is_short else after_consonant


ROUND_NUMBERS = st.builds(lambda head, zeros: head * 10**zeros, st.integers(-999, 999), st.integers(0, 16))


@settings(derandomize=True, max_examples=500)
@given(ROUND_NUMBERS | st.floats(-1e4, 1e4), st.sampled_from([0, 0, 0, 1, 3]), st.data())
def test_the_particle_fits_the_number_read_aloud(number, digits, data):
    percent = abs(number) < 100 and data.draw(st.booleans())
    shown = format_number(number, digits, percent, grouping=data.draw(st.booleans()))
    forms = data.draw(st.sampled_from(FORMS))
    assert {fit_particle(shown, typed) for typed in forms} == {fitting(read_aloud(shown), *forms)}


def test_the_particle_fits_every_syllable():
    for syllable in map(chr, range(ord("가"), ord("힣") + 1)):
        assert fit_particle(syllable, "는") == fitting(syllable, "은", "는")
        assert fit_particle(syllable, "으로") == fitting(syllable, "으로", "로")


@pytest.mark.parametrize(
    ("count", "words"),
    [
        (1, "한 하나 첫"),
        (2, "두 둘 두"),
        (3, "세 셋 세"),
        (4, "네 넷 네"),
        (5, "다섯 다섯 다섯"),
        (10, "열 열 열"),
        (11, "열한 열하나 열한"),
        (20, "스무 스물 스무"),
        (24, "스물네 스물넷 스물네"),
        (99, "아흔아홉 아흔아홉 아흔아홉"),
        (0, "0 0 0"),
        (1200, "1,200 1,200 1,200"),
    ],
)
def test_a_count_is_spelled_where_korean_has_a_word(count, words):
    made = as_value("k", count, f"{count:,}")
    spelled = [made.native, made.noun, made.ordinal]
    assert [word.shown for word in spelled] == words.split()
    assert {word.key for word in spelled} == {"k"}


def test_every_native_numeral_reads_back():
    worth = dict(zip(["하나", "둘", "셋", "넷", "다섯", "여섯", "일곱", "여덟", "아홉"], range(1, 10), strict=True))
    tens = {"열": 10, "스물": 20, "서른": 30, "마흔": 40, "쉰": 50, "예순": 60, "일흔": 70, "여든": 80, "아흔": 90}
    for count in range(1, 100):
        word = native_numeral(count, "noun")
        ten = next((ten for ten in tens if word.startswith(ten)), "")
        assert tens.get(ten, 0) + (worth[word[len(ten) :]] if word != ten else 0) == count
