"""Right values in words that make them wrong: a unit twice, a sign against its verb, digits that hide a gap."""

import math
import re
from collections.abc import Iterator
from itertools import combinations, permutations

from lessonbook.checks.phrasing import ADVERBS, COMPARATIVE, DOWN, EXCEEDS, NEGATED, UNIT, UP
from lessonbook.checks.quantities import Quantity
from lessonbook.ledger.sentences import CLOSE, OPEN, VALUE, Sentence

_PERCENT_AFTER = re.compile(rf"({VALUE})(?:[$ ]|\\[,; ])*(\\?[%％]|퍼센트|percent\b|(?<= )프로\b|p\b|p(?=\w)|포인트)")
_AMOUNT = re.compile(
    rf"({VALUE})\$?{UNIT}(?:(?:만큼(?: \w+[이가])?|씩|이?나)? {ADVERBS}(?:{UP}|{DOWN}|{COMPARATIVE})"
    rf"|[이가] {OPEN}?(?:{UP}|{DOWN}))|(?:감소|하락) ?[폭량][은이] (?:약 )?({VALUE})"
)
_PERCENT_CHANGE = re.compile(
    rf"({VALUE})%?(?:만큼|이?나|[가의를])? {ADVERBS}(?:{UP}|{DOWN}|{COMPARATIVE}|차이|높[였입]|낮[췄춥]|개선)"
    rf"|(?:차이?[는가]|폭[은이]) (?:약 )?({VALUE})(?!%?[p ]?포인트|%?p)"
)
FROM_TO = re.compile(
    rf"(?P<start>{VALUE})(?![년월일세살])(?P<unit>{UNIT})에서 (?:\w+ ){{0,3}}?(?P<end>{VALUE})(?P=unit)으?로 "
    rf"(?:(?:약 )?{VALUE}{UNIT}(?:만큼|이?나)? )?{ADVERBS}(?:(?P<up>{UP})|{DOWN})(?!{NEGATED})"
)
_AGAINST_HALF = re.compile(rf"({VALUE})\S* (?:\S+ )?{OPEN}?절반(?:[을에] {OPEN}?{EXCEEDS}|보다)(?!{NEGATED})")
_THAN = re.compile(rf"보다[는도]? (?:\S+ ){{0,3}}?{OPEN}?{COMPARATIVE}(?!{NEGATED})(?![^{CLOSE}]*같)|\bthan\b")
_P_VALUE = re.compile(
    rf"(?:(?<![A-Za-z])[pP][*$]?(?:[- ]?값|-value)?|유의 ?확률)\$? ?(?:[=:은는이가]|is)? ?(?:약 )?({VALUE})"
)


def _units(sentence: Sentence, quantities: dict[str, Quantity]) -> Iterator[str]:
    for mark, typed in _PERCENT_AFTER.findall(sentence.marked):
        if not (number := quantities.get(mark)):
            continue
        reads, is_points = f"“{number.shown}{typed.lstrip(chr(92))}”", typed in ("p", "포인트")
        if number.shown.endswith("%p") or (number.is_percent and not is_points):
            yield f"{reads} has its unit twice. Delete the typed one."
        elif (
            not is_points
            and 0 < abs(number.full) < 1
            and not re.search("%|퍼센트|백분율|percent", number.entry.meaning)
        ):
            yield (
                f"{reads} is a hundredth of {number.entry.key}. Delete the typed sign, and give it a format "
                'such as ".0%". If it is in percent already, say so with (%) in its meaning.'
            )


def percents(sentence: Sentence, quantities: dict[str, Quantity]) -> dict[str, float]:
    """As fractions, by their marks: the values that are read as percents, with their own sign or a typed one."""
    typed = {mark: each.full / 100 for mark, each in quantities.items() if f"{mark}%" in sentence.marked}
    return typed | {mark: each.full for mark, each in quantities.items() if each.is_percent}


def _points(sentence: Sentence, quantities: dict[str, Quantity], shares: set[float]) -> Iterator[str]:
    own = percents(sentence, quantities)
    for found in _PERCENT_CHANGE.finditer(sentence.marked):
        if size := abs(own.get(mark := found[1] or found[2], 0)):
            gap, others = quantities[mark], [share for other, share in own.items() if other != mark]
            is_relative = any(old and math.isclose(abs(new / old - 1), size) for old, new in permutations(others, 2))
            among = (shares - {round(own[mark], 9)}) | {round(each, 9) for each in others}
            if not is_relative and any(round(share + size, 9) in among for share in among):
                shown = gap.shown.rstrip("%")
                format_ = f'".{len(shown.partition(".")[2])}%p"'
                remedy = f"Give {gap.entry.key} the format {format_}." if gap.is_percent else "Type %p after it."
                yield f"{shown}% is the difference of two percents, which is {shown}%p. {remedy}"


def _signs(sentence: Sentence, quantities: dict[str, Quantity]) -> Iterator[str]:
    for found in _AMOUNT.finditer(sentence.marked):
        if (amount := quantities.get(found[1] or found[2])) and amount.printed < 0:
            remedy = "Enter abs(…), and let a claim give the direction."
            yield f"“{sentence.read(found[0])}…” gives the direction twice. {remedy}"
    for found in FROM_TO.finditer(sentence.marked):
        start, end = quantities.get(found["start"]), quantities.get(found["end"])
        if start and end and min(start.full, end.full) >= 0:
            rise = (end.printed - start.printed) * (1 if found["up"] else -1)
            if rise <= 0:
                remedy = "Print more digits." if start.full != end.full and not rise else "Reword it."
                yield f"“{sentence.read(found[0])}…” is not what its numbers show. {remedy}"


def _digits(sentence: Sentence, quantities: dict[str, Quantity]) -> Iterator[str]:
    if len(quantities) <= 3 and _THAN.search(sentence.marked):
        for one, other in combinations(quantities.values(), 2):
            if one.shown == other.shown and one.full != other.full:
                yield f"{one.entry.key} and {other.entry.key} are both printed as {one.shown}. Print more digits."
    for mark in _AGAINST_HALF.findall(sentence.marked):
        if (share := quantities.get(mark)) and share.is_percent and share.printed == 0.5:
            yield f"{share.entry.key} is printed as {share.shown}, which is just half. Print more digits."
    for shown in map(sentence.value, _P_VALUE.findall(sentence.marked)):
        if zero := re.fullmatch(r"(?:= )?(0\.0+)", shown.text):
            yield f'“p = {zero[1]}” is not so. Give {shown.key} the format "<.3f" or ".2g".'
    for mark in re.findall(rf"= ?({VALUE})", sentence.marked):
        if (shown := sentence.value(mark)).text.startswith(("<", "=")):
            yield f"This reads “= {shown.text}”. Delete the =, and write `.related`, which has its own sign."


def misprints(sentence: Sentence, quantities: dict[str, Quantity], shares: set[float]) -> Iterator[str]:
    """`shares` are the percents that a gap in this sentence may be between, to nine places."""
    yield from _units(sentence, quantities)
    yield from _points(sentence, quantities, shares)
    yield from _signs(sentence, quantities)
    yield from _digits(sentence, quantities)
