"""What `number`, `name` and `claim` return: ordinary numbers and text that remember their key."""

from dataclasses import dataclass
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


class Number(Value, float):
    pass


class Name(Value, str):
    pass


class Count(Value, int):
    def _spelled(self, form: Literal["native", "noun", "ordinal"]) -> Name:
        word = native_numeral(self, form) or self.shown
        return Name(word).known_as(self.key, word)

    @property
    def native(self) -> Name:
        """네, as in 네 무리."""
        return self._spelled("native")

    @property
    def noun(self) -> Name:
        """넷, as in 무리가 넷."""
        return self._spelled("noun")

    @property
    def ordinal(self) -> Name:
        """첫, 두 or 세, as in 세 번째."""
        return self._spelled("ordinal")


def as_value(key: str, raw: int | float | str, shown: str) -> Value:
    made = Name(raw) if isinstance(raw, str) else Count(raw) if isinstance(raw, int) else Number(raw)
    return made.known_as(key, shown)


@dataclass(frozen=True)
class Verdict:
    """A claim once its predicate has been evaluated."""

    wordings: tuple[str, ...]
    choice: int  # which wording fits the data
    holds: bool
    predicate: str
    evidence: dict[str, str]
    made_at: tuple[int, int] | None = None  # chunk and line, unless it was made in the sentence itself
