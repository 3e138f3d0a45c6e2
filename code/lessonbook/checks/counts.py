"""A count that is spelled out, such as 네 모둠, where the book computes how many of that thing there are."""

import re
from collections.abc import Iterator

from lessonbook.checks.findings import without
from lessonbook.checks.phrasing import COUNTERS
from lessonbook.ledger.korean import native_numeral
from lessonbook.ledger.records import Entry, Ledger
from lessonbook.ledger.sentences import CLOSE, OPEN, VALUE, Sentence
from lessonbook.problems import Problem

# 한 and 두 also serve as articles: 한 모둠에 든 두 학생.
_SPELLED = {word: n for n in range(3, 100) for word in (native_numeral(n, "native"), native_numeral(n, "noun"))}
_NUMERAL = re.compile(rf"(?<![가-힣])(?:{'|'.join(sorted(map(str, _SPELLED), key=len, reverse=True))})")
_PARTICLES = (
    "(?:별로?|들|처럼|끼리|였\\w+|에서|으로|까지|부터|마다|보다|입니다"
    "|이[고며면다라었]\\w*|[은는이가을를의에와과도만로씩]){0,3}"
)
_NOUN = rf"(?P<noun>[가-힣]+?){_PARTICLES}(?![가-힣])"
_COUNTED = re.compile(
    rf" ?(?:{COUNTERS})(?!째)(?:의?(?= ){{AFTER}}|{_PARTICLES}(?![가-힣]))".replace("{AFTER}", f" {_NOUN}")
)
_NAMED = re.compile(f" ?{_NOUN}")
_BEFORE = re.compile(r"(?<![가-힣])([가-힣]+?)(?:의? (?:수|개수))?[은는이가을를]? (?:모두 |총 )?$")
_NO_THING = re.compile(
    "가운데|중|모두|나머지|다음|이상|이하|동안|정도|다시|같은?|다른|모든|많게|이런|그런|그중|여기|[이그저각위앞뒤것더총약및또한]"
    "|.*(?:니다|세요|시다|[하되]?[고면며서]|[했었았였]다)"
)
_MEANING = re.compile(r"(?:전체 )?([가-힣]+?)(?:의)? (?:수|개수|가짓수)")


def _things(marked: str, start: int, end: int) -> set[str]:
    return {word for word in _words_around(marked, start, end) if not _NO_THING.fullmatch(word)}


def _words_around(marked: str, start: int, end: int) -> set[str]:
    """What the number at this place counts: 네 모둠, 모둠 네 개, 네 개의 모둠, 모둠이 넷."""
    before = _BEFORE.search(marked[max(start - 20, 0) : start])
    if counted := _COUNTED.match(marked, end):
        return {word for word in (before and before[1], counted["noun"]) if word}
    if re.match(rf"{_PARTICLES}(?![가-힣])", marked[end : end + 8]) and marked[end : end + 1] != " ":
        return {before[1]} if before else set()
    named = _NAMED.match(marked, end)
    return {named["noun"]} if named and "째" not in named[0] else set()


def _plain(sentence: Sentence) -> str:
    return sentence.marked.replace(OPEN, "").replace(CLOSE, "")


def _computed(book: list[Sentence], ledger: Ledger) -> dict[tuple[int, str], Entry]:
    found: dict[tuple[int, str], Entry] = {}
    for entry in ledger.entries.values():
        if isinstance(entry.value, int) and (meant := _MEANING.fullmatch(entry.meaning)):
            found.setdefault((entry.value, meant[1]), entry)
    for sentence in book:
        for mark in re.finditer(VALUE, marked := _plain(sentence)):
            entry = ledger.entries[sentence.value(mark[0]).key]
            for thing in _things(marked, *mark.span()) if isinstance(entry.value, int) else ():
                found.setdefault((int(entry.value), thing), entry)
    return found


def spelled_counts(book: list[Sentence], ledger: Ledger, terms: tuple[str, ...]) -> Iterator[Problem]:
    computed = _computed(book, ledger)
    for sentence in book:
        marked = without(_plain(sentence), [term for term in terms if term in sentence.marked])
        for numeral in _NUMERAL.finditer(marked):
            count, is_alone = _SPELLED[numeral[0]], not marked.startswith(" ", numeral.end())
            if numeral[0] == "열" and not _COUNTED.match(marked, numeral.end()):
                continue  # a column, or heat
            if is_alone and numeral[0] != native_numeral(count, "noun"):
                continue  # the start of another word, such as 세기
            for thing in sorted(_things(marked, *numeral.span())):
                if entry := computed.get((count, thing)):
                    form = "noun" if is_alone else "native"
                    message = (
                        f"“{numeral[0]}” counts {thing}, as {entry.key} does, and would not follow it. Write "
                        f'`{{python}} value("{entry.key}").{form}` outside any claim, or declare a true constant: '
                        f"[{numeral[0]}]{{.const}}"
                    )
                    yield Problem(sentence.use.place, "typed number", message)
                    break
