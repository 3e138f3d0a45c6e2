"""The worksheet's Markdown, cut from the chapters' `sheet=` blocks."""

from lessonbook.ledger.excerpts import answer_key, excerpt
from lessonbook.ledger.in_words import in_words
from lessonbook.ledger.lessons import Lesson, on_sheet
from lessonbook.ledger.source import Div, Line
from lessonbook.ledger.text import Text
from lessonbook.ledger.visibility import FILLED_SHEET, STUDENT, TEACHER, TEACHERS_KEY, View
from lessonbook.project.language import Words

type Texts = dict[str, Text]  # by file


def _sheet(lesson: Lesson, texts: Texts, view: View, say: Words) -> list[str]:
    parts, pages = [], lesson.pages
    for page, (number, blocks) in enumerate(pages.items(), 1):
        places = ", ".join(str(div.place) for _, div in blocks)
        parts.append(f'::: {{.sheet-page page={page} number={number} places="{places}"}}')
        for chapter, div in blocks:

            def keep(line: Line, div: Div = div) -> bool:
                placed = [outer for outer in line.divs if "sheet" in outer.attributes]
                # A block inside this one may have a page of its own.
                return view.shows(line) and placed[-1] is div

            parts.append(excerpt(texts[chapter.file], div, keep))
        parts.append(":::")
    if len(pages) % 2:  # so that copies printed on both sides do not run into each other
        last = len(pages) + 1
        parts.append(f'::: {{.sheet-page page={last} number={last} places=""}}')
        parts += [f'::: {{.exercise title="{say("sheet.notes")}" lines=28}}', ":::", ":::"]
    return parts


def student_markdown(lesson: Lesson, texts: Texts, say: Words) -> str:
    """Answer blocks are left out here already, so a fault in a later step has none to leak."""
    return in_words("\n\n".join(_sheet(lesson, texts, STUDENT, say)), say)


def teacher_markdown(lesson: Lesson, texts: Texts, say: Words) -> str:
    answered = [texts[chapter.file] for chapter in sorted(lesson.chapters, key=lambda chapter: not on_sheet(chapter))]
    notes = [excerpt(texts[chapter.file], div, TEACHER.shows) for chapter, div in lesson.notes]
    parts = _sheet(lesson, texts, FILLED_SHEET, say)
    parts += ["::: teacher-part", f"# {say('sheet.answers')}", answer_key(answered, TEACHERS_KEY)]
    parts += [f"# {say('sheet.guidance')}", *notes, ":::"] if notes else [":::"]
    return in_words("\n\n".join(parts), say)
