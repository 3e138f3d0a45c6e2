"""A comparison with a table as people read it: the report in the terminal, and the errata sheet."""

from collections import Counter
from collections.abc import Iterator

from lessonbook.ledger.csv_file import csv_bytes, quoted_uses
from lessonbook.review.comparison import STATUSES, Outcome
from lessonbook.review.errata import EXPLANATIONS, TABLE_COLUMNS


def _reported(outcomes: list[Outcome]) -> list[Outcome]:
    """What needs attention comes first."""
    compared = [outcome for outcome in outcomes if outcome.differs or outcome.quoted]
    return sorted(compared, key=lambda outcome: (not outcome.unexplained, STATUSES.index(outcome.status)))


def _uses(outcome: Outcome) -> list[str]:
    if outcome.entry:
        return quoted_uses(outcome.entry.uses) or [f"{outcome.entry.source}: (computed here, and in no sentence)"]
    return list(outcome.quoted.uses if outcome.quoted else ())


def report(outcomes: list[Outcome]) -> Iterator[str]:
    """The gravest comes last, where a terminal leaves it in view."""
    for outcome in sorted(_reported(outcomes), key=lambda outcome: (outcome.unexplained, outcome.differs)):
        values = f" {'→' if outcome.differs else '='} ".join(filter(None, (outcome.before, outcome.now)))
        yield f"{outcome.status:8}{outcome.key}: {values}" + (f"  ({outcome.meaning})" if outcome.meaning else "")
        details = [*(_uses(outcome) if outcome.differs else ()), outcome.note]
        if outcome.differs:
            details.append(f"Explained: {outcome.reason}" if outcome.reason else "Not explained.")
        yield from (f"{'':8}{detail}" for detail in details if detail)
    counts = Counter(outcome.status for outcome in outcomes)
    partial = any(outcome.status == "new" and not outcome.differs for outcome in outcomes)
    yield ""
    yield (
        f"{counts['same']} same, {counts['changed']} changed, {counts['gone']} gone, {counts['new']} new"
        + (" (not in the table, so not compared)." if partial else ".")
    )
    if unexplained := sum(outcome.unexplained for outcome in outcomes):
        yield (
            f"Not explained: {unexplained}. Mend the book, or copy the first columns of the errata sheet "
            f"to {EXPLANATIONS.as_posix()} and give the reason."
        )
    elif any(outcome.differs for outcome in outcomes):
        yield "Every difference is explained."


def errata_csv(outcomes: list[Outcome]) -> bytes:
    """A row for each sentence to correct, then one for each number found the same."""
    rows: list[tuple[str, ...]] = [TABLE_COLUMNS]
    for o in _reported(outcomes):
        for use in (_uses(o) if o.differs else None) or [""]:
            place, _, sentence = use.partition(": ")
            rows.append((o.key, o.before, o.now, o.reason, o.status, o.meaning, place, sentence, o.note))
    return csv_bytes(rows)
