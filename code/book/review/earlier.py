"""The generated part of the appendix that compares the book with its earlier edition.

The earlier figures go straight to the page. They never enter the ledger, so no sentence can use them.
"""

from collections import defaultdict

from IPython.display import Markdown, display

from lessonbook.ledger.formats import MINUS, format_number
from lessonbook.ledger.markup import escape, span
from lessonbook.ledger.printed import parse_printed
from lessonbook.ledger.records import Ledger
from lessonbook.problems import InputError
from lessonbook.review.comparison import Outcome, compare
from lessonbook.review.errata import EARLIER_EDITION, EXPLANATIONS
from lessonbook.review.tables import Reference, read_explanations, read_reference


def earlier_edition(ledger: Ledger) -> None:
    """Show what is reproduced, what differs, and what is known of why."""
    reference = read_reference(EARLIER_EDITION)
    _refuse_lost_digits(ledger, reference)
    outcomes = compare(ledger, reference, read_explanations(EXPLANATIONS))
    display(Markdown(appendix(outcomes)))  # type: ignore[no-untyped-call]


def _refuse_lost_digits(ledger: Ledger, reference: Reference) -> None:
    """The appendix quotes these figures, and a spreadsheet that saves 0.80 as 0.8 makes it agree with 0.79."""
    for key, quoted in reference.rows.items():
        then, now = parse_printed(quoted.text), key in ledger.entries and parse_printed(ledger.entries[key].shown)
        if then and now and then.step > now.step and not quoted.as_text:
            raise InputError(
                f"{reference.path}: {quoted.place}: {key} is {quoted.text}, with fewer digits than the book's "
                f"{ledger.entries[key].shown}. A spreadsheet drops last zeros when it saves: restore the file, and "
                f"edit it as text. If it was printed so, write '{quoted.text} with an apostrophe before it."
            )


def appendix(outcomes: list[Outcome]) -> str:
    compared = [outcome for outcome in outcomes if outcome.quoted]
    same = [outcome for outcome in compared if not outcome.differs]
    by_reason = defaultdict(list)
    for outcome in compared:
        if outcome.differs:
            by_reason[outcome.reason].append(outcome)
    unexplained = by_reason.pop("", [])
    explained = len(compared) - len(same) - len(unexplained)
    counts = [
        ("인쇄된 마지막 자리까지 같은 수", len(same)),
        ("다르고, 설명을 적어 둔 수", explained),
        ("다르고, 아직 설명이 없는 수", len(unexplained)),
    ]
    parts = [
        f"이전 판에 실린 수 {len(compared)}개를 이번에 계산한 값과 견주었습니다.",
        "\n".join(f"- {what}: **{count}개**" for what, count in counts if count),
    ]
    if unexplained:
        parts += [
            "### 설명이 없는 차이",
            "아래의 두 값이 왜 다른지는 기록되어 있지 않습니다. 설명은 그것을 적을 때 견준 두 값에만 붙습니다. "
            "자료를 다른 기간의 것으로 바꾸어 값이 달라진 수도 여기에 실립니다.",
            _table(unexplained),
        ]
    if by_reason:
        parts.append("### 달라진 수와 알려진 까닭")
    for reason, group in by_reason.items():
        parts += [escape(reason), _table(group)]
    if same:
        parts += ["### 그대로 나온 수", _table(same)]
    return "\n\n".join(parts)


def _typeset(printed: str) -> str:
    """Spelled like the value beside it: 28,441 and a true minus sign."""
    return format_number(int(printed)) if printed.isdecimal() else printed.replace("-", MINUS)


def _table(outcomes: list[Outcome]) -> str:
    # The dashes set the columns' widths.
    lines = ["| 무엇을 잰 수인가 | 이전 판 | 이번 판 |", f"|:{'-' * 59}|{'-' * 19}:|{'-' * 19}:|"]
    for outcome in outcomes:
        meaning, before = escape(outcome.meaning or outcome.key), escape(_typeset(outcome.before))
        now = span(escape(outcome.now), "value", key=outcome.key) if outcome.entry else "없음"
        lines.append(f"| {meaning} | {before} | {now} |")
    return "\n".join(lines)
