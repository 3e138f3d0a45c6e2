"""The checks that need the results: whether each sentence is true as it is printed."""

import re
from collections.abc import Iterator

from lessonbook.checks import arithmetic
from lessonbook.checks.conclusions import compares_values, reads_like_a_conclusion
from lessonbook.checks.counts import spelled_counts
from lessonbook.checks.misprints import misprints, percents
from lessonbook.checks.quantities import quantities_in
from lessonbook.checks.shown_code import check_shown_code
from lessonbook.ledger.journal import Verdict, inline_key
from lessonbook.ledger.records import Ledger
from lessonbook.ledger.sentences import Sentence, sentences
from lessonbook.ledger.source import INLINE
from lessonbook.ledger.text import Text
from lessonbook.problems import Problem

_RESULT_LIKE = re.compile(r"\d+\.\d{2,}|\d+\.\d%|\d{1,3}(?:,\d{3})+")
_CODE = re.compile(r"(`+).+?\1(?!\{=)")
_GIVING_A_REASON = {
    "span": '[{}]{{.const why="…"}}',
    "term": '[{}]{{.const why="…"}}',
    "formula": '[$…$]{{.const why="…"}} around the formula, in place of \\const',
    "code": 'constant("{}", why="…")',
    "option": '`why: "…"` below `const:`, or in a chunk `#| why: "…"`',
}


def _copied_results(texts: list[Text], ledger: Ledger) -> Iterator[Problem]:
    """Constants and inline code may hold digits, but one that spells a computed number was copied from it."""
    computed = {entry.shown.lstrip("−+"): entry for entry in ledger.entries.values() if entry.kind == "number"}
    excused = {(constant.place, constant.text) for constant in ledger.constants if constant.why}
    reasoned = {place for place, _ in excused}
    typed = [(each.place, each.text, each.excuse) for each in ledger.constants if each.excuse != "notation"]
    for line in (line for text in texts for line in text.chapter.lines):
        if line.kind == "prose" and not line.comments:
            typed += [(line.place, code[0], "span") for code in _CODE.finditer(INLINE.sub(" ", line.text))]
    for place, text, excuse in typed:
        if (place, text) not in excused and not (excuse == "formula" and place in reasoned):
            for entry in filter(None, map(computed.get, _RESULT_LIKE.findall(text))):
                message = f"{text} holds what {entry.key} comes to, and would not follow it. Use that value, or say why"
                remedy = _GIVING_A_REASON[excuse].format(text)
                yield Problem(place, "typed number", f"{message} this is something else: {remedy}")


def _blurred_claims(text: Text, ledger: Ledger) -> Iterator[Problem]:
    for inline, use in text.uses.items():
        verdict = text.journal.inlines[inline_key(inline)]
        if isinstance(verdict, Verdict) and verdict.holds and verdict.blurred:
            entries = [ledger.entries[key] for key in verdict.blurred]
            if all(entry.uses for entry in entries):
                values = "".join(f"\n    {each.key} = {each.value:.6g}, printed as {each.shown}" for each in entries)
                message = f"{use.sentence}\n    The printed digits do not show {verdict.predicate}. Print more digits."
                yield Problem(inline.place, "as printed", message + values)


def _check_sentences(chapter: list[Sentence], ledger: Ledger) -> Iterator[Problem]:
    with_values = [(sentence, quantities_in(sentence, ledger)) for sentence in chapter if sentence.marks]
    shares = [{round(share, 9) for share in percents(*each).values()} for each in with_values]
    # Round percents differ by one another by chance, so those count only in the sentences just before.
    unround = {share for found in shares for share in found if round(share, 4) != share}
    for at, (sentence, quantities) in enumerate(with_values):
        near = (shares[other] for other in range(max(at - 2, 0), at) if sentence.line - with_values[other][0].line < 2)
        faults = [*misprints(sentence, quantities, unround.union(*near)), *arithmetic.written_out(sentence, quantities)]
        for fault in (*faults, *arithmetic.in_words(sentence, quantities)):
            yield Problem(sentence.use.place, "as printed", fault)
        if compares_values(sentence, quantities):
            remedy = 'Nothing tests this comparison. Put its verb in a claim: `{python} claim(a > b, "…")`.'
            remedy += " If it compares no results, put […]{.const} around the verb."
            yield Problem(sentence.use.place, "no claim", f"{sentence.use.sentence}\n    {remedy}")


def check_results(texts: list[Text], ledger: Ledger, terms: tuple[str, ...] = ()) -> list[Problem]:
    """Also fills `ledger.unclaimed`."""
    chapters = [list(sentences(text)) for text in texts]
    book = [sentence for chapter in chapters for sentence in chapter]
    uses = (sentence.use for sentence in book if reads_like_a_conclusion(sentence))
    ledger.unclaimed = list({(use.place, use.sentence): use for use in uses}.values())
    problems = [*_copied_results(texts, ledger), *spelled_counts(book, ledger, terms)]
    for text, chapter in zip(texts, chapters, strict=True):
        blurred = list(_blurred_claims(text, ledger))
        said = {problem.place for problem in blurred}  # the sentence's own check would say the same again
        others = [
            each for each in _check_sentences(chapter, ledger) if not (each.place in said and "digits" in each.message)
        ]
        problems += [*blurred, *others, *check_shown_code(text)]
    return problems
