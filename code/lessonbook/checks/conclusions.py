"""Conclusions that no claim tests. A comparison of values stops the build, and the rest are for the reviewer."""

import re

from lessonbook.checks.misprints import FROM_TO
from lessonbook.checks.phrasing import COMPARATIVE, COUNTERS, DOWN, EXCEEDS, NO_STATEMENT, SUPPOSED, UNIT, UP
from lessonbook.checks.quantities import Quantity
from lessonbook.ledger.sentences import VALUE, Sentence

# The whole word, unless it only describes a noun: 보다 큰 역, but 보다 큰 편입니다.
_STATED = (
    r"\w*(?:(?<=[다요죠고며만로서데나니])|(?<=게)(?= 나[타왔옵]\S*[다고며](?!\w))"
    r"|(?<=기)(?= 때문)|(?<=다는)(?= 것을 [알확볼])"
    r"|(?<=[은큰긴른린운한쁜])(?= (?:편|값|수치|수준|셈)[입이]| 것을 [알확볼]))(?!\w)"
)
_VERB = rf"(?:{COMPARATIVE}|{UP}|{DOWN}){_STATED}"
_THAN = rf"(?:보다[는도]?|에 비[해하]\S*) (?:\S+ ){{0,4}}?{_VERB}"
_BEYOND = rf"[을를에] (?:\S+ )?{EXCEEDS}{_STATED}"
_MORE_THAN = r"\b(?:\w+er|more|less)\b[^,;]* than\b"
_COMPARES = re.compile(f"{_THAN}|{VALUE}{UNIT}{_BEYOND}|{_MORE_THAN}")
_BASE = rf"(?P<base>{VALUE}|\d%?)\$?{UNIT}"
_AGAINST_A_NUMBER = [
    re.compile(pattern)
    for pattern in (
        rf"{_BASE}\)?(?:[인의]?(?: \w+){{1,2}})?{_THAN}",
        rf"{_BASE}보다 (?:더 |훨씬 )?\w+니다",
        f"{_BASE}{_BEYOND}",
        rf"{_BASE}(?:으?로|여서|이어서|이므로),? (?:\S+ ){{0,3}}?(?:더|\S+보다) {_VERB}",
        rf"^(?:(?!\b(?:ha[sd]|have|with|who|whose)\b).)*{_MORE_THAN} (?:\S+ ){{0,3}}?{_BASE}",
    )
]
_CONCLUDES = re.compile(
    rf"(?:가장|제일|더|덜|훨씬) {COMPARATIVE}{_STATED}|(?:{UP}|{DOWN}|{EXCEEDS}){_STATED}"
    rf"|(?:가장|제일) {COMPARATIVE}\S* \S+[은는]|절반|대부분|대다수|과반|[두세네열] 배"
    r"|(?<![것와과] )(?:같|비슷하|비슷합|다릅|달랐)(?:습니|니|았|다)|유의(?:합|하[다며])|상관(?:관계)?[이가] (?:있|없)"
    r"|\b(?:most|least|half|twice|(?:high|low|larg|small)est|rose|fell|(?:in|de)creased|significant)\b"
)
_NO_STATEMENT = re.compile(rf"{NO_STATEMENT}|^#|\b(?:[Ii]f|whether)\b")
_SUPPOSED = re.compile(SUPPOSED)


def _stated(pattern: re.Pattern[str], marked: str) -> re.Match[str] | None:
    """What comes before a condition's ending is only supposed."""
    found = None if _NO_STATEMENT.search(marked) else pattern.search(marked)
    return found if found and not _SUPPOSED.search(marked, found.start()) else None


def _counter(marked: str, end: int) -> str:
    found = re.match(COUNTERS, marked[end : end + 4])
    return found[0] if found else ""


def compares_values(sentence: Sentence, quantities: dict[str, Quantity]) -> bool:
    """A number to compare with, and before the verb a value that is counted in the same thing. One is a result."""
    marked = sentence.marked
    for pattern in () if sentence.has_claim else _AGAINST_A_NUMBER:
        if found := _stated(pattern, marked):
            base = quantities.get(found["base"])
            for mark, value in quantities.items():
                end = marked.index(mark) + 1
                is_alike = _counter(marked, end) == _counter(marked, found.end("base")) and value is not base
                if is_alike and end < found.end() and "number" in (value.entry.kind, base and base.entry.kind):
                    return True
    return False


def reads_like_a_conclusion(sentence: Sentence) -> bool:
    if sentence.has_claim or FROM_TO.search(sentence.marked):  # the direction of that is checked
        return False
    return any(_stated(pattern, sentence.marked) for pattern in (_COMPARES, _CONCLUDES))
