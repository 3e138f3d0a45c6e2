"""Thousands of values in one line, paragraph or row cost in proportion to their number."""

import tracemalloc

import pytest

from lessonbook.checks.findings import Findings
from lessonbook.checks.names import Names
from lessonbook.checks.prose import check_prose
from lessonbook.ledger import text as text_module
from lessonbook.ledger.assemble import assemble
from lessonbook.ledger.csv_file import ledger_csv
from lessonbook.ledger.text import Text

LAYOUTS = {
    "line": " ".join,
    "no spaces": ",".join,
    "sentences": ". ".join,
    "paragraph": "\n".join,
    "row": lambda values: f"| {' | '.join(values)} |",
    "heading": lambda values: f"## {' '.join(values)}",
    "constants": lambda values: " ".join(f"{value} [{at}]{{.const}}" for at, value in enumerate(values)),
}


def many(recorded, count, layout, distinct):
    code = f'v = [number(f"v.n{{at}}", at, meaning="값") for at in range({count})]'
    return recorded(LAYOUTS[layout]([f"«v[{at * distinct}]»는" for at in range(count)]), code)


def costs(run):
    """The peak of memory, and the size of all that the review files quote."""
    tracemalloc.start()
    try:
        text = Text(run.chapter, run.journal)
        findings = Findings(Names(()))
        check_prose(findings, text.chapter)
        ledger, _ = assemble([text], list(findings.constants))
        quoted = len(ledger_csv(ledger)) + len("".join(text.markdown))
        quoted += sum(len(use.section) for use in text.uses.values()) + sum(len(c.context) for c in ledger.constants)
        return tracemalloc.get_traced_memory()[1], quoted
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("distinct", [False, True])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_four_times_the_values_cost_about_four_times_as_much(recorded, layout, distinct):
    small, large = (costs(many(recorded, count, layout, distinct)) for count in (200, 800))
    assert large[0] < 6 * small[0]
    assert large[1] < 6 * small[1]


@pytest.mark.parametrize("layout", ["line", "no spaces", "row"])
def test_of_a_long_sentence_the_part_with_the_value_is_quoted(recorded, layout):
    text = many(recorded, 400, layout, distinct=True)
    quotes = [text.uses[inline].sentence for inline in text.chapter.inlines]
    assert all(text.wording(inline) in quote for inline, quote in zip(text.chapter.inlines, quotes, strict=True))
    assert max(map(len, quotes)) <= 500
    assert quotes[0].startswith("0은") and quotes[0].endswith("…")
    assert quotes[-1].startswith("…") and quotes[-1].endswith("399는")


def test_a_sentence_of_the_longest_length_is_quoted_whole(recorded):
    (use,) = recorded("가 " * 247 + "«rand».").uses.values()
    assert use.sentence == "가 " * 247 + "0.833."


def test_a_passage_may_hold_more_values_than_there_are_private_characters():
    assert text_module._marked_in(f"{text_module._mark(3)}가 {text_module._mark(70_000)}나") == [3, 70_000]
