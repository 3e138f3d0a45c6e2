"""How a number is printed."""

import math
import re
from decimal import ROUND_HALF_UP, Decimal, localcontext
from typing import Any, SupportsFloat

MINUS = "−"
POWERS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"

_FORMAT = re.compile(r"(?P<bound><)?(?P<signed>\+)?,?(?:\.(?P<digits>\d\d?)(?=[f%g]))?(?P<type>%p|[f%gd])?")
_SMALLEST_PLAIN = -4  # as a power of ten; below it, zeros are hard to count


def style_of(format_: str) -> dict[str, Any]:
    """The arguments of `format_number` that a format such as `+.3f` stands for."""
    found = _FORMAT.fullmatch(format_)
    if not found or (found["type"] in ("f", "g") and not found["digits"]):
        raise ValueError(f"{format_!r} is no format. Use one like .3f, +.3f, .1%, .0%p, .2g, <.3f or d.")
    kind = found["type"] or ""
    switches = {"percent": "%" in kind, "points": kind == "%p", "significant": kind == "g"}
    switches |= {"signed": bool(found["signed"]), "bound": bool(found["bound"])}
    style: dict[str, Any] = {name: True for name, on in switches.items() if on}
    if found["digits"]:
        style["digits"] = int(found["digits"])
    return style | ({"grouping": False} if kind == "d" else {})


def _as_decimal(number: SupportsFloat) -> Decimal:
    """The number that a person would write down: 2.675, although the float is a hair below it."""
    if isinstance(number, int):
        return Decimal(number)
    return Decimal(f"{float(number):.15g}" if abs(float(number)) < 1e12 else repr(float(number)))


def _significant(size: Decimal, digits: int, grouping: str) -> str:
    rounded = Decimal(f"{size:.{max(digits, 1) - 1}e}") if size else size
    if rounded.adjusted() >= _SMALLEST_PLAIN:
        return f"{rounded:{grouping}f}"
    power = str(rounded.adjusted()).translate(str.maketrans("0123456789-", POWERS))
    return f"{rounded.scaleb(-rounded.adjusted())}×10{power}"


def format_number(
    number: SupportsFloat,
    digits: int = 0,
    percent: bool = False,
    signed: bool = False,
    *,
    grouping: bool = True,
    signed_zero: bool = False,
    points: bool = False,
    significant: bool = False,
    bound: bool = False,
) -> str:
    """`12,345`, `−0.18`, `+0.062`, `74%`, `20%p`, `3.0×10⁻²²` or `< 0.001`. Halves go up, as schools teach.

    What rounds to zero has no sign unless `signed_zero`.
    """
    if not math.isfinite(number):
        raise ValueError(f"{float(number)} cannot be printed as a result. Find where the computation went wrong.")
    if not isinstance(digits, int) or digits < 0:
        raise ValueError(f"`digits` is how many decimals to print, so it cannot be {digits!r}.")
    unit = "%p" if points else "%" * percent
    with localcontext(rounding=ROUND_HALF_UP, prec=400):
        exact, last = _as_decimal(number).scaleb(2 if unit else 0), Decimal(1).scaleb(-digits)
        if bound and 0 <= exact < last:
            return f"< {last:f}{unit}"
        comma = "," * grouping
        size = _significant(abs(exact), digits, comma) if significant else f"{abs(exact):{comma}.{digits}f}"
    if not size.strip("0.") and not signed_zero:
        return size + unit
    return (MINUS if exact < 0 else "+" if signed else "") + size + unit
