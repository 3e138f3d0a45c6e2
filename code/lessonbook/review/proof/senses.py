"""Whether a claim that was reworded still says the same. It goes by the words in senses.yml, and knows no others."""

import re
import unicodedata
from collections import Counter
from functools import cache

from rapidfuzz.distance import Indel, LCSseq

from lessonbook.project.reading import read_own_yaml

_LATIN = re.compile("[a-z]{2,}")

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


def _standards(words: list[str]) -> list[list[str]]:
    """What something is compared with. Korean may put that anywhere in the sentence."""
    return [_stems(words[max(at - 1, 0) : at + 1]) for at, word in enumerate(words) if word.endswith("보다")]


def _sides(words: list[str]) -> tuple[set[str], set[str]]:
    """Of "not A but B", the stems that only A has and those that only B has."""
    pivot = next((at for at, word in enumerate(words) if _senses([word], "pivot")), 0)
    denied, upheld = set(_stems(words[:pivot])), set(_stems(words[pivot + 1 :]))
    return denied - upheld, upheld - denied


def _changes_sides(ours: list[str], theirs: list[str]) -> bool:
    (denied, upheld), (now_denied, now_upheld) = _sides(ours), _sides(theirs)
    if denied & now_upheld and upheld & now_denied:
        return True
    keeps_standard = _standards(ours) and _standards(ours) == _standards(theirs)
    return not keeps_standard and _exchanges_two(_stems(ours), _stems(theirs))


def _prefixed(words: list[str], others: list[str]) -> int:
    """How many are one of the `others` with a prefix that denies it. Those that `firm` knows do not count twice."""
    ((_, prefix),) = _patterns("denial")
    new = [word for word in words if word not in others and not _senses([word], "firm")]
    return sum(word[found.end() :] in others for word in new if (found := prefix.match(word)))


def _is_denied(ours: list[str], theirs: list[str]) -> bool:
    return (len(_senses(ours + theirs, "negation")) + _prefixed(ours, theirs) + _prefixed(theirs, ours)) % 2 == 1


def same_negation(right: str, printed: str) -> bool:
    return not _is_denied(_words(right), _words(printed))


def says_the_same(right: str, printed: str, otherwise: str = "") -> bool:
    """`otherwise` is what the book would say if the data were the other way."""
    ours, theirs = _words(right), _words(printed)
    if otherwise and 2 * Indel.distance(printed, otherwise) < Indel.distance(printed, right):
        return False
    is_korean = any("가" <= letter <= "힣" for letter in right)
    if is_korean and set(_LATIN.findall(right.lower())) - set(_LATIN.findall(printed.lower())):
        return False  # among Korean words, it is the name of a method or a measure
    firm = _senses(ours, "firm")
    if _is_denied(ours, theirs):  # "not different" is "the same"
        if not firm:
            return False
        firm[-1] = firm[-1][0], 1 - firm[-1][1]
    if firm != _senses(theirs, "firm") or _changes_sides(ours, theirs):
        return False
    before, after = Counter(_senses(ours, "loose")), Counter(_senses(theirs, "loose"))
    if any((about, 1 - side) in after - before for about, side in before - after):
        return False
    kept = LCSseq.similarity(_stems(ours), _stems(theirs)) + len(firm) + len(_senses(ours, "negation"))
    return 2 * kept >= len(ours)
