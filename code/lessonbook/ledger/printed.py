"""Numbers as they are printed or typed: `0.125`, `12.5%`, `12,345`, `−0.25`, `200개`."""

import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from lessonbook.ledger.formats import POWERS, format_number

_NUMBER = re.compile(
    r"(?P<sign>[-+−–]?) ?(?=[.,]?\d)"
    r"(?P<whole>[1-9]\d{0,2}(?P<group>[,. '’])\d{3}(?:(?P=group)\d{3})*|\d*)"
    r"(?:(?P<point>[.,])(?P<decimals>\d+))?(?P<exponent>[eE][-+]?\d{1,3})? ?(?P<percent>%p?)?"
    r"(?:(?![십백천만억조])[가-힣]{1,3})?"
)
_KOREAN_DATE = re.compile(r"([12]\d{3})년 (\d\d?)월(?: (\d\d?)일)?")
_TWO_WAYS = re.compile(r"[-+−–]? ?[1-9]\d{0,2}[.,]\d{3}(?![\d.,])")


@dataclass(frozen=True)
class Printed:
    value: Decimal  # a percentage is held as its fraction
    step: Decimal  # one in the last printed digit
    percent: bool
    decimal_comma: bool

    def admits(self, exact: float) -> bool:
        """Whether `exact` rounds to this. An exact half may have been rounded either way."""
        return abs(Decimal(repr(exact)) - self.value) * 2 <= self.step

    def likewise(self, exact: float) -> str:
        """`exact` at this precision."""
        return format_number(exact, max(0, -self.step.adjusted() - 2 * self.percent), self.percent)


def parse_printed(text: str) -> Printed | None:
    """None if `text` is no number. `12,345` and `1.234` are read as the book would print them."""
    text = re.sub(f"×10([{POWERS}]+)", lambda power: "e" + power[1].replace("⁻", "-"), text)
    text = unicodedata.normalize("NFKC", text).strip()
    found = _NUMBER.fullmatch(f"-{text[1:-1]}" if text[:1] + text[-1:] == "()" else text)
    if not found or (found["group"] and found["group"] == found["point"]):
        return None
    whole, decimals = found["whole"], found["decimals"] or ""
    if found["group"] == "." and whole.count(".") == 1 and not decimals:
        whole, decimals = whole.split(".")
    sign = "-" if found["sign"] not in ("", "+") else ""
    value = Decimal(f"{sign}0{re.sub(r'\D', '', whole)}.{decimals}{found['exponent'] or ''}")
    scale = -2 if found["percent"] else 0
    step = Decimal(1).scaleb(int(value.as_tuple().exponent) + scale)
    return Printed(value.scaleb(scale), step, bool(found["percent"]), found["point"] == ",")


def reads_two_ways(text: str) -> bool:
    """`1,234` is a thousand-odd to some and one-point-something to others, and so is `1.234`."""
    return bool(_TWO_WAYS.match(unicodedata.normalize("NFKC", text)))


def same_value(first: str, second: str) -> bool:
    """Equal but for the spelling, which a spreadsheet changes on saving: `0.80` and `0.8`, `74%` and `74.00%`."""
    one, other = parse_printed(first), parse_printed(second)
    if one and other:
        return one.value == other.value
    return unicodedata.normalize("NFC", first).split() == unicodedata.normalize("NFC", second).split()


def same_name(typed: str, shown: str) -> bool:
    """As `same_value`, and also in the forms that saving gives the text `shown`."""
    # The CP949 bytes of a file's only Korean word may be valid UTF-8 as well, and are then read as that.
    forms = [shown, shown.encode("cp949", "replace").decode("utf-8", "replace")]
    if found := _KOREAN_DATE.fullmatch(shown):  # a spreadsheet takes 2020년 3월 for a date
        with suppress(ValueError):
            day = date(int(found[1]), int(found[2]), int(found[3] or 1))
            forms += [f"{day}", f"{day} 00:00:00", *(() if found[3] else (f"{day:%Y-%m}", f"{day:%b-%y}"))]
    return any(same_value(typed, form) for form in forms if form == shown or "\ufffd" not in form)
