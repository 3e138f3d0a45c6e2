"""The numbers of a sentence, as they are and as they are printed."""

from dataclasses import dataclass
from functools import cache

from lessonbook.ledger.printed import parse_printed
from lessonbook.ledger.records import Entry, Ledger
from lessonbook.ledger.sentences import Sentence

_parsed = cache(parse_printed)


@dataclass(frozen=True)
class Quantity:
    entry: Entry
    shown: str  # in this sentence, where a count may be spelled
    full: float
    printed: float
    step: float  # one in the last printed digit

    @property
    def is_percent(self) -> bool:
        return self.shown.endswith("%")


def quantities_in(sentence: Sentence, ledger: Ledger) -> dict[str, Quantity]:
    """By their marks. A bound such as `< 0.001` is none."""
    found = {}
    for mark in sentence.marks:
        entry = ledger.entries[(shown := sentence.value(mark)).key]
        if not isinstance(entry.value, str) and (printed := _parsed(entry.shown)) and not shown.text.startswith("="):
            found[mark] = Quantity(entry, shown.text, entry.value, float(printed.value), float(printed.step))
    return found
