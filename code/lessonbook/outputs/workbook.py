"""`numbers.xlsx`: the ledger for a reviewer to sign off, sheet by sheet."""

from lessonbook.ledger.csv_file import quoted_uses
from lessonbook.ledger.markup import plain_text
from lessonbook.ledger.records import Ledger
from lessonbook.outputs.spreadsheet import Spreadsheet
from lessonbook.project import Project
from lessonbook.project.plugins import plugins

# By sheet: the word that heads each column, and its width.
_COLUMNS = {
    "ledger.numbers": {"term.key": 34, "term.shown": 13, "term.full": 20, "term.meaning": 38, "term.kind": 15}
    | {"ledger.source": 36, "ledger.used": 90},
    "ledger.claims": {"term.claim": 30, "term.verdict": 8, "ledger.used": 60, "term.grounds": 80, "term.test": 40}
    | {"ledger.written": 36},
    "ledger.constants": {"term.value": 22, "term.kind": 13, "ledger.why": 36, "ledger.written": 36}
    | {"ledger.context": 90},
    "ledger.unclaimed": {"ledger.sentence": 110, "ledger.written": 36},
}


def workbook(project: Project, ledger: Ledger) -> bytes:
    say, entries = project.words, [entry for _, entry in sorted(ledger.entries.items())]
    book, words = Spreadsheet(f"{ledger.period} {ledger.fingerprint}".strip(), say), say.under("ledger")
    numbers: list[list[object]] = [
        [e.key, e.shown, e.value, e.meaning, words[e.kind], e.source, "\n".join(quoted_uses(e.uses))] for e in entries
    ]
    claims: list[list[object]] = [
        [
            claim.text,
            words["true" if claim.holds else "false"],
            "\n".join(quoted_uses(claim.uses)),
            "\n".join([*claim.grounds.lines(), claim.verdict]),
            claim.predicate,
            claim.source,
        ]
        for claim in ledger.claims
    ]
    constants: list[list[object]] = [
        [plain_text(c.text), words.get(c.excuse, words["constant"]), c.why, c.place, c.context]
        for c in ledger.constants
    ]
    constants += [[e.shown, words[e.kind], e.meaning, e.source, e.key] for e in entries if e.kind == "setting"]
    unclaimed: list[list[object]] = [[use.sentence, use.place] for use in ledger.unclaimed]
    for name, rows in zip(_COLUMNS, (numbers, claims, constants, unclaimed), strict=True):
        book.add_table(say(name), {say(key): width for key, width in _COLUMNS[name].items()}, rows)
    for add_sheets in plugins(project, "sheets"):
        add_sheets(book, ledger)
    return book.close()
