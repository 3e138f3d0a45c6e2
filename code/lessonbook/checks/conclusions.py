"""Conclusions that no claim tests. A comparison of values stops the build, and the rest are for the reviewer."""

import re

from lessonbook.checks.misprints import FROM_TO
from lessonbook.checks.phrasing import COMPARATIVE, DOWN, EXCEEDS, NO_STATEMENT, SUPPOSED, UNIT, UP
from lessonbook.checks.quantities import Quantity
from lessonbook.ledger.sentences import VALUE, Sentence

# The whole word, unless it only describes a noun: 보다 큰 역, but 보다 큰 편입니다.
_STATED = (
    r"[가-힣]*(?:(?<=[다요죠고며만로서데나니])|(?<=게)(?= 나)"
    r"|(?<=[은큰긴른린운한쁜])(?= (?:편|값|수치|수준|셈)[입이]))(?![가-힣])"
)
_COMPARES = re.compile(
    rf"(?:보다[는도]?|에 비[해하]\S*) (?:\S+ ){{0,4}}?(?:{COMPARATIVE}|{UP}|{DOWN}){_STATED}"
    rf"|{VALUE}{UNIT}[을를에] (?:\S+ )?{EXCEEDS}{_STATED}|\b(?:\w+er|more|less)\b[^,;]* than\b"
)
_AGAINST_A_NUMBER = re.compile(r"\d%?보다|than [−-]?\d")
_CONCLUDES = re.compile(
    rf"(?:가장|제일|더|덜|훨씬) {COMPARATIVE}{_STATED}|(?:{UP}|{DOWN}|{EXCEEDS}){_STATED}"
    rf"|(?:가장|제일) {COMPARATIVE}\S* \S+[은는]|절반|대부분|대다수|과반|[두세네열] 배"
    r"|(?<![것와과] )(?:같|비슷하|비슷합|다릅|달랐)(?:습니|니|았|다)|유의(?:합|하[다며])|상관(?:관계)?[이가] (?:있|없)"
    r"|\b(?:most|least|half|twice|(?:high|low|larg|small)est|rose|fell|(?:in|de)creased|significant)\b"
)
_NO_STATEMENT = re.compile(rf"{NO_STATEMENT}|^#|\b(?:[Ii]f|whether)\b")
_SUPPOSED = re.compile(SUPPOSED)


def _states(pattern: re.Pattern[str], marked: str) -> bool:
    """What comes before a condition's ending is only supposed."""
    found = None if _NO_STATEMENT.search(marked) else pattern.search(marked)
    return found is not None and not _SUPPOSED.search(marked, found.start())


def compares_values(sentence: Sentence, quantities: dict[str, Quantity]) -> bool:
    computed = [each for each in quantities.values() if each.entry.kind == "number"]
    if sentence.has_claim or not computed or not _states(_COMPARES, sentence.marked):
        return False
    return len(quantities) > 1 or bool(_AGAINST_A_NUMBER.search(sentence.marked))


def reads_like_a_conclusion(sentence: Sentence) -> bool:
    if sentence.has_claim or FROM_TO.search(sentence.marked):  # the direction of that is checked
        return False
    return _states(_COMPARES, sentence.marked) or _states(_CONCLUDES, sentence.marked)
