"""Holding the ledger against another table of its numbers, at the precision printed there."""

import difflib
import math
from dataclasses import dataclass, replace
from typing import Literal

from lessonbook.ledger.printed import parse_printed, reads_two_ways, same_name, same_value
from lessonbook.ledger.records import Entry, Ledger
from lessonbook.problems import InputError
from lessonbook.review.tables import Explanation, Quoted, Reference

Status = Literal["changed", "gone", "new", "same"]
STATUSES: tuple[Status, ...] = ("changed", "gone", "new", "same")


@dataclass(frozen=True)
class Outcome:
    key: str
    status: Status
    quoted: Quoted | None
    entry: Entry | None
    differs: bool  # a key that a typed table leaves out is new, but no difference
    reason: str = ""
    note: str = ""

    @property
    def before(self) -> str:
        return self.quoted.text if self.quoted else ""

    @property
    def now(self) -> str:
        return self.entry.shown if self.entry else ""

    @property
    def meaning(self) -> str:
        return self.entry.meaning if self.entry else self.quoted.meaning if self.quoted else ""

    @property
    def unexplained(self) -> bool:
        return self.differs and not self.reason


def compare(ledger: Ledger, reference: Reference, explanations: list[Explanation]) -> list[Outcome]:
    """The table's keys in its order, then the ledger's other keys."""
    _refuse_unclear_numbers(ledger, reference)
    unquoted = [key for key in ledger.entries if key not in reference.rows]
    outcomes = []
    for key, quoted in reference.rows.items():
        if entry := ledger.entries.get(key):
            same = _agrees(quoted, entry, reference.is_ledger)
            note = "" if reference.is_ledger else _note_on_precision(quoted, entry, same)
            outcomes.append(Outcome(key, "same" if same else "changed", quoted, entry, not same, note=note))
        else:
            close = difflib.get_close_matches(key.lower(), unquoted if reference.is_ledger else ledger.entries, 1, 0.7)
            outcomes.append(Outcome(key, "gone", quoted, None, True, note=f"Did you mean {close[0]}?" if close else ""))
    outcomes += [Outcome(key, "new", None, ledger.entries[key], reference.is_ledger) for key in unquoted]
    return [_explained(outcome, explanations) if outcome.differs else outcome for outcome in outcomes]


def _explained(outcome: Outcome, explanations: list[Explanation]) -> Outcome:
    reasons = [e.reason for e in explanations if e.covers(outcome.key, outcome.before, outcome.now)]
    return replace(outcome, reason=" ".join(dict.fromkeys(reasons)))


def _agrees(quoted: Quoted, entry: Entry, is_ledger: bool) -> bool:
    printed = parse_printed(quoted.text)
    if isinstance(entry.value, str) or not printed:
        return same_name(quoted.text, entry.shown)
    if not is_ledger:
        return printed.admits(entry.value)
    # Excel saves 0.80 as 0.8, which would admit 0.79. So a ledger's precision counts only if its value is ours.
    exact = parse_printed(quoted.exact)
    unchanged = exact is not None and math.isclose(exact.value, entry.value, rel_tol=1e-7, abs_tol=1e-9)
    return same_value(quoted.text, entry.shown) or (unchanged and printed.admits(entry.value))


def _note_on_precision(quoted: Quoted, entry: Entry, same: bool) -> str:
    printed, shown = parse_printed(quoted.text), parse_printed(entry.shown)
    if isinstance(entry.value, str) or not printed or not shown:
        return ""
    if same and printed.step > shown.step and printed.value != shown.value:
        return "Compared with fewer digits than the book prints. A spreadsheet may have dropped a last 0."
    if not same and (printed.step, printed.percent) != (shown.step, shown.percent):
        return f"Written the same way, it is now {printed.likewise(entry.value)}."
    return ""


def _refuse_unclear_numbers(ledger: Ledger, reference: Reference) -> None:
    numeric = [
        (quoted, parse_printed(quoted.text))
        for key, quoted in reference.rows.items()
        if key in ledger.entries and not isinstance(ledger.entries[key].value, str)
    ]
    comma = next((quoted for quoted, printed in numeric if printed and printed.decimal_comma), None)
    for quoted, printed in numeric:
        where = f"{reference.path}: {quoted.place}: {quoted.key} is “{quoted.text}”"
        if not printed and not reference.is_ledger:
            raise InputError(f"{where}, which is not a number. Write it like 0.125, 12.5%, 12,345 or -0.25.")
        if comma and reads_two_ways(quoted.text):
            raise InputError(
                f"{where}, which can be read two ways, as {comma.place} has a decimal comma ({comma.text}). "
                "Write decimals with a point throughout."
            )
