"""`numbers.xlsx`: the ledger for a reviewer to sign off, sheet by sheet."""

from lessonbook.ledger.csv_file import quoted_uses
from lessonbook.ledger.markup import plain_text
from lessonbook.ledger.records import Entry, Ledger
from lessonbook.outputs.spreadsheet import Spreadsheet
from lessonbook.project import Project
from lessonbook.project.plugins import plugins

_KINDS = {"number": "계산한 수", "name": "자료에서 온 이름", "setting": "정한 값"}


def _number_row(entry: Entry) -> list[object]:
    used = "\n".join(quoted_uses(entry.uses))
    return [entry.key, entry.shown, entry.value, entry.meaning, _KINDS[entry.kind], entry.source, used]


def workbook(project: Project, ledger: Ledger) -> bytes:
    book = Spreadsheet(f"{ledger.period} {ledger.fingerprint}".strip())
    entries = [entry for _, entry in sorted(ledger.entries.items())]
    book.add_table(
        "숫자",
        {"키": 34, "표시 값": 13, "전체 값": 20, "뜻": 38, "종류": 15, "계산한 곳": 36, "쓰인 곳": 90},
        [_number_row(entry) for entry in entries],
    )
    claims = [
        [
            claim.text,
            "참" if claim.holds else "거짓",
            "\n".join(quoted_uses(claim.uses)),
            claim.predicate,
            "\n".join(f"{part} = {result}" for part, result in claim.evidence.items()),
            claim.source,
        ]
        for claim in ledger.claims
    ]
    book.add_table(
        "주장", {"주장": 30, "판정": 8, "쓰인 곳": 70, "조건": 40, "조건에 든 값": 40, "적힌 곳": 36}, claims
    )
    constants = [[plain_text(c.text), "선언한 상수", c.why, c.place, c.context] for c in ledger.constants]
    constants += [[e.shown, _KINDS[e.kind], e.meaning, e.source, e.key] for e in entries if e.kind == "setting"]
    book.add_table("상수", {"값": 22, "종류": 13, "까닭이나 뜻": 36, "적힌 곳": 36, "그 줄이나 키": 90}, constants)
    for add_sheets in plugins(project, "sheets"):
        add_sheets(book, ledger)
    return book.close()
