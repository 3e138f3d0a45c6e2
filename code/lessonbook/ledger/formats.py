"""How a number is printed."""

import math
from decimal import Decimal
from typing import SupportsFloat

MINUS = "−"


def format_number(
    number: SupportsFloat,
    digits: int = 0,
    percent: bool = False,
    signed: bool = False,
    *,
    grouping: bool = True,
    signed_zero: bool = False,
) -> str:
    """`12,345`, `−0.18`, `+0.062` or `74%`. What rounds to zero has no sign unless `signed_zero`."""
    if not math.isfinite(number):
        raise ValueError(f"{float(number)} cannot be printed as a result. Find where the computation went wrong.")
    if not isinstance(digits, int) or digits < 0:
        raise ValueError(f"`digits` is how many decimals to print, so it cannot be {digits!r}.")
    exact = Decimal(abs(number)) if isinstance(number, int) else abs(float(number))  # a float drops digits past 2⁵³
    size = format(exact, f"{',' if grouping else ''}.{digits}{'%' if percent else 'f'}")
    if not size.strip("0.%") and not signed_zero:
        return size
    return (MINUS if float(number) < 0 else "+" if signed else "") + size
