"""Whether a claim that was reworded still says the same. It goes by the words in senses.yml, and knows no others."""

import re
import unicodedata
from collections import Counter
from functools import cache

from rapidfuzz.distance import Indel, LCSseq

from lessonbook.project.reading import read_own_yaml

type _Sense = tuple[str, int]  # what the word is about, and which of the two sides it takes


@cache
def _patterns(kind: str) -> list[tuple[_Sense, re.Pattern[str]]]:
    table = read_own_yaml("review/proof/senses.yml")[kind]
    pairs = table if isinstance(table, dict) else {kind: [table]}
    return [
        ((about, side), re.compile(words.replace(" ", ""), re.IGNORECASE))
        for about, pair in pairs.items()
        for side, words in enumerate(pair)
    ]


def _words(text: str) -> list[str]:
    """Spaces around 않다 and 없다 are often left out, or lost at the end of a line."""
    return re.findall(r"[\w'’]+", re.sub(r"(?<=\w)(?=않|없)|(?<=지)(?=못)", " ", text.lower()))


def _senses(words: list[str], *kinds: str) -> list[_Sense]:
    return [sense for word in words for kind in kinds for sense, pattern in _patterns(kind) if pattern.match(word)]


def _stems(words: list[str]) -> list[str]:
    """As much of each word as no ending changes."""
    return [word[:4] if word.isascii() else unicodedata.normalize("NFD", word)[:2] for word in words]


def _exchanges_two(ours: list[str], theirs: list[str]) -> bool:
    if len(ours) != len(theirs):
        return False
    differing = [at for at, pair in enumerate(zip(ours, theirs, strict=True)) if pair[0] != pair[1]]
    return len(differing) == 2 and differing[1] - differing[0] > 1 and sorted(ours) == sorted(theirs)


def same_negation(right: str, printed: str) -> bool:
    return len(_senses(_words(right) + _words(printed), "negation")) % 2 == 0


def says_the_same(right: str, printed: str, otherwise: str = "") -> bool:
    """`otherwise` is what the book would say if the data were the other way."""
    ours, theirs = _words(right), _words(printed)
    if otherwise and 2 * Indel.distance(printed, otherwise) < Indel.distance(printed, right):
        return False
    firm = _senses(ours, "firm")
    if (
        not same_negation(right, printed)
        or firm != _senses(theirs, "firm")
        or _exchanges_two(_stems(ours), _stems(theirs))
    ):
        return False
    before, after = Counter(_senses(ours, "loose")), Counter(_senses(theirs, "loose"))
    if any((about, 1 - side) in after - before for about, side in before - after):
        return False
    return 2 * (LCSseq.similarity(_stems(ours), _stems(theirs)) + len(firm)) >= len(ours)
