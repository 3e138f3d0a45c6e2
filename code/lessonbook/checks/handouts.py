"""References in a lesson's handouts to something that only the book, or another lesson's worksheet, has."""

from collections.abc import Iterable

from lessonbook.checks.findings import Findings
from lessonbook.ledger.excerpts import answered_blocks
from lessonbook.ledger.lessons import Lesson, on_sheet
from lessonbook.ledger.source import Chapter, Div, Line
from lessonbook.ledger.visibility import FILLED_SHEET, STUDENT, TEACHER, TEACHERS_KEY, View


def _lines(blocks: Iterable[tuple[Chapter, Div]], view: View) -> set[int]:
    """By identity: two chapters may include one file."""
    lines = (line for chapter, div in blocks for line in chapter.lines[div.start : div.end + 1])
    return {id(line) for line in lines if view.shows(line) and TEACHER.shows(line)}


def check_handouts(findings: Findings, lesson: Lesson, references: list[tuple[Line, str, Line]]) -> None:
    """`references` are each a line, the label that it refers to, and that label's line."""
    if not (placed := [block for blocks in lesson.pages.values() for block in blocks]):
        return
    # A chapter that is not on the worksheet is not held to it: its answers name the book's figures in words.
    answered = [(each, div) for each in lesson.chapters if on_sheet(each) for div in answered_blocks(each)]
    for_students = _lines(placed, STUDENT)
    labelled = _lines(placed, FILLED_SHEET) | _lines(lesson.notes, TEACHER)
    for_teachers = labelled | _lines(answered, TEACHERS_KEY)
    for line, label, target in references:
        is_there = id(target) in (for_students if id(line) in for_students else labelled)
        is_section = label.startswith("sec-")  # which no handout numbers
        if id(line) in for_teachers and (is_section or not is_there):
            whose = f" of {lesson.name}" if lesson.name else ""
            remedy = "Say it in words." if is_section else "Give its block a `sheet=` there, or say it in words."
            message = f"@{label} is not on the worksheet{whose}. {remedy}"
            findings.report(line.place, "reference", message)
