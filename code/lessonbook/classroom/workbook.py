"""The teacher's workbook: a row for each student and a column for each question."""

import io
import zipfile
from collections import Counter, defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any

import xlsxwriter

from lessonbook.classroom.gather import LONGEST_CELL, Gathered
from lessonbook.classroom.hand_in import Answer, HandIn
from lessonbook.ledger.blocks import kinds

_WHO = {"who.class": 5, "who.number": 6, "who.name": 11, "collect.finding": 10}
_WHENCE = {"collect.saved": 17, "collect.edition": 22, "collect.file": 30}
_FINDINGS = {"collect.file": 36, "collect.finding": 12, "collect.detail": 90}
_NEVER_SUBMITTED = kinds(lambda kind: kind.input in ("tick", "own"))
_WIDTHS = {"checkpoint": 12, "predict": 28, "runnable": 80}
_UNTOUCHED = b"As lessonbook collect wrote it"  # a ZIP comment, which a spreadsheet program drops on saving


def is_untouched(path: Path) -> bool:
    """Whether `path` is a workbook of ours in which the teacher has saved nothing."""
    return path.is_file() and path.read_bytes().endswith(_UNTOUCHED)


def _questions(hand_ins: list[HandIn]) -> dict[str, Answer]:
    """Every question of any file, each after the one that it follows there."""
    order: list[str] = []
    found: dict[str, Answer] = {}
    for hand_in in sorted(hand_ins, key=lambda hand_in: -len(hand_in.answers)):
        previous = None
        for key, answer in hand_in.answers.items():
            if key not in found:
                found[key] = answer
                order.insert(0 if previous is None else order.index(previous) + 1, key)
            previous = key
    return {key: found[key] for key in order}


class _Writer:
    def __init__(self, file: io.BytesIO, gathered: Gathered) -> None:
        self.say = gathered.say
        font = {"font_name": self.say("office-font"), "font_size": 10}
        self.book = xlsxwriter.Workbook(file, {"in_memory": True, "default_format_properties": font})
        cell = {"valign": "top", "text_wrap": True, "num_format": "@", "border": 1, "border_color": "#cfd6dc"}
        self.plain = self.book.add_format(cell)
        self.unsubmitted = self.book.add_format(cell | {"italic": True, "font_color": "#56626e"})
        self.warning = self.book.add_format(cell | {"bold": True, "font_color": "#a83a24"})
        self.header = self.book.add_format(cell | {"bold": True, "font_color": "white", "bg_color": "#1d5c7a"})
        self.notes: dict[str, list[str]] = defaultdict(list)
        for finding in gathered.findings:
            self.notes[finding.file].append(self.say(f"finding.{finding.kind}"))

    def headed(self, widths: dict[str, int]) -> list[tuple[str, int]]:
        return [(self.say(key), width) for key, width in widths.items()]

    def text(self, sheet: Any, row: int, column: int, text: str, style: Any) -> None:
        text = text[:LONGEST_CELL]
        if text.startswith("<r>") and text.endswith("</r>"):
            # XlsxWriter would take this for its own markup and leave it unescaped.
            sheet.write_rich_string(row, column, text[:1], text[1:2], text[2:], style)
        elif text:
            sheet.write_string(row, column, text, style)
        else:
            sheet.write_blank(row, column, None, style)

    def sheet(self, name: str, columns: list[tuple[str, int]], rows: list[list[tuple[str, Any]]]) -> Any:
        sheet = self.book.add_worksheet(self.say(f"collect.{name}"))
        for column, (title, width) in enumerate(columns):
            sheet.set_column(column, column, width)
            self.text(sheet, 0, column, title, self.header)
        for row, cells in enumerate(rows, 1):
            for column, (text, style) in enumerate(cells):
                self.text(sheet, row, column, text, style)
        sheet.autofilter(0, 0, len(rows), len(columns) - 1)
        sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
        return sheet

    def answers(
        self, name: str, hand_ins: list[HandIn], questions: dict[str, Answer], cell: Callable[[Answer], tuple[str, Any]]
    ) -> None:
        titles = Counter(question.title for question in questions.values())
        asked = [
            (
                f"{question.title} ({key})" if titles[question.title] > 1 else question.title,
                _WIDTHS.get(question.kind, 44),
            )
            for key, question in questions.items()
        ]
        rows = []
        for hand_in in hand_ins:
            student, answers = hand_in.student, hand_in.answers
            whence = (f"{hand_in.saved:%Y-%m-%d %H:%M}", str(hand_in.edition), hand_in.file)
            rows.append(
                [(text, self.plain) for text in (student.room, student.number, student.name)]
                + [(", ".join(self.notes[hand_in.file]), self.warning)]
                + [cell(answers[key]) if key in answers else ("", self.plain) for key in questions]
                + [(text, self.plain) for text in whence]
            )
        self.sheet(name, [*self.headed(_WHO), *asked, *self.headed(_WHENCE)], rows).freeze_panes(1, len(_WHO))

    def first(self, answer: Answer) -> tuple[str, Any]:
        """The answer given before the model answer opened; in grey italics if it was never submitted."""
        if answer.first is not None:
            return answer.first, self.plain
        return answer.text, self.plain if answer.kind in _NEVER_SUBMITTED else self.unsubmitted

    def revised(self, answer: Answer) -> tuple[str, Any]:
        return answer.text if answer.first not in (None, answer.text) else "", self.plain

    def both(self, answer: Answer) -> tuple[str, Any]:
        (first, style), (revised, _) = self.first(answer), self.revised(answer)
        return f"{first}\n[{self.say('collect.revised')}] {revised}" if revised else first, style


def workbook(gathered: Gathered) -> bytes:
    file = io.BytesIO()
    writer = _Writer(file, gathered)
    questions = _questions(gathered.students)
    code = {key: question for key, question in questions.items() if question.kind == "runnable"}
    written = {key: question for key, question in questions.items() if key not in code}
    writer.answers("answers", gathered.students, written, writer.first)
    for name, columns, cell in (("revised", written, writer.revised), ("code", code, writer.first)):
        rows = [
            hand_in
            for hand_in in gathered.students
            if any(cell(answer)[0] for key, answer in hand_in.answers.items() if key in columns)
        ]
        if rows:
            writer.answers(name, rows, columns, cell)
    if gathered.replaced:
        writer.answers("duplicates", gathered.replaced, _questions(gathered.replaced), writer.both)
    if gathered.findings:
        findings = [
            [(text, writer.plain) for text in (finding.file, writer.say(f"finding.{finding.kind}"), finding.detail)]
            for finding in gathered.findings
        ]
        writer.sheet("findings", writer.headed(_FINDINGS), findings)
    writer.book.close()
    with zipfile.ZipFile(file, "a") as archive:
        archive.comment = _UNTOUCHED
    return file.getvalue()
