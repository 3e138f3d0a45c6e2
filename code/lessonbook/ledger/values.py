"""What `number` and `name` return: ordinary numbers and text that remember their key."""

import math
from typing import Literal, Self

from lessonbook.ledger.korean import native_numeral


class Value:
    """Anything that may stand in a sentence. Arithmetic on it gives a plain number, which may not."""

    key: str
    shown: str

    def known_as(self, key: str, shown: str) -> Self:
        self.key, self.shown = key, shown
        return self

    def __str__(self) -> str:
        return self.shown

    def __format__(self, spec: str) -> str:
        return super().__format__(spec) if spec else self.shown

    def _ipython_display_(self) -> None:
        """A chunk that ends with `number(...)` prints nothing."""


class Name(Value, str):
    pass


class Number(Value, float):
    @property
    def related(self) -> Name:
        """`= 0.023` or `< 0.001`, to follow a symbol such as p."""
        text = self.shown if self.shown.startswith("<") else f"= {self.shown}"
        return Name(text).known_as(self.key, text)


class Count(Value, int):
    def _spelled(self, form: Literal["native", "noun", "ordinal"]) -> Name:
        word = native_numeral(self, form) or self.shown
        return Name(word).known_as(self.key, word)

    @property
    def native(self) -> Name:
        """네, as in 네 명."""
        return self._spelled("native")

    @property
    def noun(self) -> Name:
        """넷, as in 학생이 넷."""
        return self._spelled("noun")

    @property
    def ordinal(self) -> Name:
        """첫, 두 or 세, as in 세 번째."""
        return self._spelled("ordinal")


def as_value(key: str, raw: int | float | str, shown: str) -> Value:
    made = Name(raw) if isinstance(raw, str) else Count(raw) if isinstance(raw, int) else Number(raw)
    return made.known_as(key, shown)


def as_recorded(raw: int | float | str) -> int | float | str:
    """Twelve significant digits. The rest differ between processors and BLAS builds, and would change the ledger."""
    return float(f"{raw:.12g}") if isinstance(raw, float) else raw


def same_value(first: int | float | str, second: int | float | str) -> bool:
    """Whether two computations agree. Two ways to one result may differ in the last bits."""
    if isinstance(first, str) or isinstance(second, str) or isinstance(first + second, int):
        return first == second
    return math.isclose(first, second, rel_tol=1e-9, abs_tol=1e-12)
