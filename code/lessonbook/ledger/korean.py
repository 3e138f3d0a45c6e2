"""Korean that follows a value: the particle after it, and counts in native numerals."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from typing import Literal, NamedTuple

from lessonbook.ledger.formats import POWERS

Ending = Literal["vowel", "rieul", "consonant"]

_DIGIT_READINGS = "영일이삼사오육칠팔구"
_LETTER_READINGS = {"l": "엘", "m": "엠", "n": "엔", "r": "알"}  # the other letters' names end in a vowel
_SYMBOL_READINGS = {"%": "퍼센트", "°": "도"} | dict.fromkeys(POWERS, "제곱")
_RIEUL = 8  # its index among the finals of a Hangul syllable

# After a consonant, after a vowel, and what may follow within the word. The tails are listed so
# that a noun which starts like a particle (가지, 이상, 과목, 라운드) is left alone.
_PARTICLES = (
    ("은", "는", "|커녕|요"),
    ("이", "가", ""),
    ("을", "를", ""),
    ("과", "와", "|는|도|의|만|를|요"),
    ("으로", "로", "(서|써|부터|까지)?(는|도|의|만|만은|라도|요)?|밖에"),
    ("이었", "였", ".+"),
    ("이에요", "예요", ""),
    ("이어", "여", "(서|도|야)(는|만|요)?"),
    ("이라", "라", "(고|는|면|서|도|니|던|야|든가|든지|기보다|니까)?(는|도|요)?"),
    ("이란", "란", ""),
    ("이나", "나", "|마"),
    ("이랑", "랑", "|은|도"),
    ("이야말로", "야말로", ""),
)
# The copula may be left out after a vowel, but never after a consonant.
_BARE_COPULA = frozenset(
    {
        "다",
        "다는",
        "다고",
        "며",
        "고",
        "고요",
        "죠",
        "지요",
        "지만",
        "니까",
        "니까요",
        "네요",
        "군요",
        "든",
        "든지",
        "거나",
    }
)
_REMARK = re.compile(r"(?<=\S)\s*(?:\((?:[^()]|\([^()]*\))*\)|\[[^\[\]]*\]|（[^（）]*）)$")

# The Hangul after a value: past whatever closes emphasis, a span, a link, a formula or a quotation,
# past a footnote's mark, and past a remark in parentheses, which is not read.
_QUOTES = "’”'」』"
_FOLLOWING = re.compile(
    rf"""(?P<closing>(?:[*_$~"{_QUOTES}]|\](?:\([^()]*\))?(?:\{{[^{{}}]*\}})?|\[\^[^\]]*\]|\^\[[^\]]*\]|</\w+>)*)"""
    r"(?P<remark>\([^()]*\))?(?P<word>[가-힣]+)"
)

_TENS = ("", "열", "스물", "서른", "마흔", "쉰", "예순", "일흔", "여든", "아흔")
_UNITS = ("", "하나", "둘", "셋", "넷", "다섯", "여섯", "일곱", "여덟", "아홉")
_BEFORE_COUNTER = {"하나": "한", "둘": "두", "셋": "세", "넷": "네", "스물": "스무"}


class Following(NamedTuple):
    """The word after a value, which may be a particle."""

    word: str
    span: tuple[int, int]
    lead: str  # a Lua pattern for what a reader sees between the two


def word_after(markdown: str, start: int) -> Following | None:
    if not (found := _FOLLOWING.match(markdown, start)):
        return None
    is_quoted = re.search(f'["{_QUOTES}]', found["closing"])
    lead = f"[“‘{_QUOTES}]*" * bool(is_quoted) + "%b()" * bool(found["remark"])
    return Following(found["word"], found.span("word"), lead)


def _last_syllable(text: str) -> str:
    # A remark in brackets is not read: 공책(대)은 follows 공책.
    text = unicodedata.normalize("NFC", text).strip()
    while remark := _REMARK.search(text):
        text = text[: remark.start()]
    text = re.sub(r"[^\w%²°]+$|_+$", "", text)
    if whole := re.search(r"(?<![\d.,])[1-9][\d,]*0$", text):
        digits = whole[0].replace(",", "")
        # 십, 백, 천, 만, 억 and 경 all end in a consonant; only 조 does not.
        return "조" if 12 <= len(digits) - len(digits.rstrip("0")) < 16 else "십"
    last = text[-1:].lower()
    if last.isdecimal():
        return _DIGIT_READINGS[int(last)]
    return last if "가" <= last <= "힣" else (_SYMBOL_READINGS | _LETTER_READINGS).get(last, "이")[-1]


def ending(text: str) -> Ending:
    """The last sound of `text` as it is read aloud."""
    final = (ord(_last_syllable(text)) - ord("가")) % 28
    return "vowel" if final == 0 else "rieul" if final == _RIEUL else "consonant"


@cache
def fit_particle(text: str, following: str) -> str:
    """`following`, the Hangul typed straight after `text`, in the form that fits it."""
    sound = ending(text)
    for after_consonant, after_vowel, tails in _PARTICLES:
        if found := re.fullmatch(f"(?:{after_consonant}|{after_vowel})(?P<tail>{tails})", following):
            short = sound == "vowel" or (sound == "rieul" and after_vowel == "로")
            return (after_vowel if short else after_consonant) + found["tail"]
    return "이" + following if following in _BARE_COPULA and sound != "vowel" else following


def fit_to_wording(wording: str, wordings: Sequence[str], following: str) -> str:
    """As `fit_particle`, after one of a claim's `wordings`. They may be verb stems, as in 넘는 and 작지만."""
    is_verb_ending = following in _BARE_COPULA or (following == "는" and "vowel" not in map(ending, wordings))
    return following if is_verb_ending or not wording else fit_particle(wording, following)


def varies(following: str) -> bool:
    """Whether `following` is right after some sounds and wrong after others."""
    return any(fit_particle(digit, following) != following for digit in "123")


def native_numeral(count: int, form: Literal["native", "noun", "ordinal"]) -> str | None:
    """네 (before a counter), 넷 (alone) or 첫, 두, 세 (before 번째). None where Korean has no native word."""
    if not 0 < count < 100:
        return None
    if form == "ordinal" and count == 1:
        return "첫"
    words = [word for word in (_TENS[count // 10], _UNITS[count % 10]) if word]
    if form != "noun":
        words[-1] = _BEFORE_COUNTER.get(words[-1], words[-1])
    return "".join(words)


def numerals(count: int) -> list[str]:
    """The ways to write a small count other than in digits."""
    spelled = (native_numeral(count, "native"), native_numeral(count, "noun"), native_numeral(count, "ordinal"))
    return [*dict.fromkeys(filter(None, spelled)), *([chr(ord("①") + count - 1)] if 0 < count <= 20 else [])]
