"""Text as a row of tokens, in which layout leaves no trace.

A token is one letter or one whole number. Spaces, line breaks, hyphens and punctuation lie between tokens.
"""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass

NUMBER = "#"  # any number, in `Stream.masked`
_TOKENS = re.compile(r"(\d{1,3}(?:,\d{3})+(?!\d)(?:\.\d+)*|\d+(?:\.\d+)*)|[^\W\d_]+")
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?")
_FIRST_CODE, _CODES = 0xF0000, 0x1FFFE
# 한글's formula font has no Unicode values, and a PDF gets these private ones instead.
_HANGUL_FORMULA = dict(zip("\ue034\ue035\ue036\ue037\ue038\ue039\ue03a\ue03b\ue03c\ue03d", "1234567890", strict=True))
_HANGUL_FORMULA |= {"\ue042": "%", "\ue046": "−", "\ue052": ",", "\ue053": "."}


class _Plain(dict[int, str]):
    """Full-width and mathematical forms as the ordinary ones, one character for one."""

    def __missing__(self, code: int) -> str:
        plain = unicodedata.normalize("NFKC", letter := chr(code))
        self[code] = plain if len(plain) == 1 and not "①" <= letter <= "⓿" else letter
        return self[code]


_PLAIN = _Plain(str.maketrans(_HANGUL_FORMULA))
_LIGATURE = re.compile("[ﬀ-ﬆ]")
_UNSEEN = re.compile("[\u00ad\u200b-\u200f\u2060-\u2064\ufeff]")


def composed(text: str) -> str:
    """The spelling of what looks the same, where that changes the number of characters."""
    text = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), _UNSEEN.sub("", text))
    return unicodedata.normalize("NFC", text)


def digits_of(number: str) -> str:
    """12,345 and 12345 are one number. 0.80 and 0.8 are not."""
    return number.replace(",", "") if _GROUPED.fullmatch(number) else number


@dataclass(frozen=True)
class Stream:
    source: str  # for quoting
    text: str  # the same in plain forms
    masked: str  # a character for each token
    exact: str  # the same, but each number has a character of its own
    starts: list[int]  # of each token in `text`
    numbers: dict[int, str]  # by token

    def __len__(self) -> int:
        return len(self.masked)

    def end(self, token: int) -> int:
        return self.starts[token] + len(self.numbers.get(token, NUMBER))

    def spelling(self, tokens: Iterable[int]) -> str:
        return "".join(self.exact[token] for token in tokens)

    def quoted(self, tokens: range) -> str:
        return self.source[self.starts[tokens.start] : self.end(tokens[-1])]

    def token_from(self, offset: int) -> int:
        return bisect_left(self.starts, offset)

    def before(self, token: int) -> str:
        """What lies between a token and the one before it."""
        start = self.end(token - 1) if token else 0
        return self.text[start : self.starts[token] if token < len(self) else None]


class Reader:
    """Streams of one reader give equal numbers the same character."""

    def __init__(self) -> None:
        self._codes: dict[str, str] = {}

    def stream(self, source: str) -> Stream:
        text, masked, exact, starts, numbers = source.translate(_PLAIN), [], [], list[int](), {}
        for found in _TOKENS.finditer(text):
            if number := found[1]:
                numbers[len(starts)] = number
                starts.append(found.start())
                masked.append(NUMBER)
                exact.append(self._codes.setdefault(digits_of(number), chr(_FIRST_CODE + len(self._codes) % _CODES)))
            else:
                letters = small if len(small := found[0].lower()) == len(found[0]) else found[0]
                starts += range(*found.span())
                masked.append(letters)
                exact.append(letters)
        return Stream(source, text, "".join(masked), "".join(exact), starts, numbers)
