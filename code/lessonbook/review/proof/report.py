"""A proof's findings as people read them: the report in the terminal, and the errata sheet."""

from collections import Counter
from collections.abc import Iterator

from lessonbook.ledger.csv_file import csv_bytes
from lessonbook.problems import counted
from lessonbook.review.errata import PROOF_COLUMNS
from lessonbook.review.proof.comparison import Comparison
from lessonbook.review.proof.findings import Finding


def _where(finding: Finding, comparison: Comparison) -> str:
    return f"{'page' if comparison.proof.extracted.pages else 'paragraph'} {finding.page}"


def _covers(comparison: Comparison) -> str:
    book, covered = comparison.coverage.alignment.book, comparison.coverage.passages
    first, last = book.passages[covered.start], book.passages[covered[-1]]
    if comparison.coverage.in_part:
        files = first.part if first.part == last.part else f"{first.part} to {last.part}"
        sections = " to ".join(f"“{section}”" for section in dict.fromkeys((first.section, last.section)))
        return f"only a part of {book.name}: {sections} ({files})"
    if len(covered) == len(book.passages):
        return f"the whole of {book.name}"
    titles = {passage.part: passage.section for passage in reversed(book.passages) if passage.section}
    named = [
        f"{part} (“{titles[part]}”)" if part in titles else part for part in dict.fromkeys((first.part, last.part))
    ]
    return f"only {' to '.join(named)}"


def report(comparison: Comparison) -> Iterator[str]:
    """What needs no correction comes first, so that a terminal leaves the rest in view."""
    for each in [each for each in comparison.findings if each.status == "same" and each.note] + comparison.faults:
        what = {"extra": f"{each.printed} is not in the book here", "not found": each.right}
        what["same"] = f"printed {each.printed}, where the book has {each.right}"
        values = what.get(each.status, f"printed {each.printed}, should be {each.right}")
        about = ": ".join(
            filter(None, (each.key if each.meaning else f"claim {each.key}" * bool(each.key), each.meaning))
        )
        yield f"{each.status:10}{_where(each, comparison)}: {values}" + f"  ({about})" * bool(about)
        yield from (f"{'':10}{detail}" for detail in (each.sentence, each.note) if detail)
    counts = Counter(finding.status for finding in comparison.findings)
    yield ""
    yield f"The proof covers {_covers(comparison)}."
    for other in sorted(comparison.editions - {comparison.fingerprint}):
        yield f"It says that it is of edition {other}. The book is now edition {comparison.fingerprint}."
    if pages := comparison.proof.extracted.without_text:
        yield f"No text on page {', '.join(map(str, pages))}: it is a picture or a scan."
    if reworded := sum(finding.status == "same" and bool(finding.note) for finding in comparison.findings):
        yield f"{counted(reworded, 'reworded claim')} counted as the same. Only a reader can be sure: see above."
    yield "Text inside images is not checked, and neither are running heads."
    yield (
        f"{counts['same']} same, {counts['changed']} changed, {counts['not found']} not found, "
        f"{counts['extra']} extra (numbers that the proof has and the book has not)."
    )


def errata_csv(comparison: Comparison) -> bytes:
    """A row for each correction, then one for each place found the same."""
    ordered = sorted(
        comparison.findings, key=lambda each: (each.status == "same", each.status == "same" and not each.note)
    )
    rows = [
        (f.status, _where(f, comparison), f.printed, f.right, f.sentence, f.section, f.key, f.meaning, f.note)
        for f in ordered
    ]
    return csv_bytes([PROOF_COLUMNS, *rows])
