"""The worksheet's Markdown, cut from the chapters' `sheet=` blocks."""

import json
import re
from collections import defaultdict

from lessonbook.ledger.excerpts import answer_key, excerpt
from lessonbook.ledger.source import Div, Line
from lessonbook.ledger.text import Text
from lessonbook.ledger.visibility import FILLED_SHEET, STUDENT, TEACHER, TEACHERS_KEY, View
from lessonbook.problems import Problem
from lessonbook.project.language import Words

Pages = dict[int, list[tuple[Text, Div]]]

REFERENCE = re.compile(r"(?<![\w\\])@((?:fig|tbl|sec|eq|lst)-[\w-]*\w)", re.ASCII | re.IGNORECASE)
CODE_SPAN = re.compile(r"(`+[^`]*`+)")


def pages_of(texts: list[Text]) -> Pages:
    pages: Pages = defaultdict(list)
    for text in texts:
        for div in text.chapter.divs:
            if (page := div.attributes.get("sheet", "")).isdecimal() and not text.chapter.lines[div.start].withheld:
                pages[int(page)].append((text, div))
    return dict(sorted(pages.items()))


def _sheet(pages: Pages, view: View, say: Words) -> list[str]:
    parts = []
    for page, (number, blocks) in enumerate(pages.items(), 1):
        places = ", ".join(str(div.place) for _, div in blocks)
        parts.append(f'::: {{.sheet-page page={page} number={number} places="{places}"}}')
        for text, div in blocks:

            def keep(line: Line, div: Div = div) -> bool:
                placed = [outer for outer in line.divs if "sheet" in outer.attributes]
                # A block inside this one may have a page of its own.
                return view.shows(line) and placed[-1] is div

            parts.append(excerpt(text, div, keep))
        parts.append(":::")
    if len(pages) % 2:  # so that copies printed on both sides do not run into each other
        last = len(pages) + 1
        parts.append(f'::: {{.sheet-page page={last} number={last} places=""}}')
        parts += [f'::: {{.exercise title="{say("sheet.notes")}" lines=28}}', ":::", ":::"]
    return parts


def _document(title: str, edition: str, formats: dict[str, object], parts: list[str], *, draft: bool) -> str:
    front = {"title": title, "lessonbook": {"edition": edition, "draft": draft}, "format": formats}
    return "\n\n".join([f"---\n{json.dumps(front, ensure_ascii=False)}\n---", *parts]) + "\n"


def student_markdown(title: str, texts: list[Text], formats: dict[str, object], *, draft: bool) -> str:
    """Answer blocks are left out here already, so a fault in a later step has none to leak."""
    parts = _sheet(pages_of(texts), STUDENT, texts[0].chapter.words)
    return _document(title, "student", formats, parts, draft=draft)


def teacher_markdown(title: str, texts: list[Text], formats: dict[str, object], *, draft: bool) -> str:
    pages, say = pages_of(texts), texts[0].chapter.words
    taught = [text for text in texts if any(text is source for blocks in pages.values() for source, _ in blocks)]
    parts = _sheet(pages, FILLED_SHEET, say)
    parts += ["::: teacher-part", f"# {say('sheet.answers')}", answer_key(taught, TEACHERS_KEY)]
    notes = [
        excerpt(text, div, TEACHER.shows) for text in texts for div in text.chapter.divs if "teacher" in div.classes
    ]
    parts += [f"# {say('sheet.guidance')}", *notes, ":::"] if notes else [":::"]
    return _document(title, "teacher", formats, parts, draft=draft)


def stray_references(texts: list[Text], source: str) -> list[Problem]:
    """References in the handout `source` to something that is in the book alone."""
    problems = []
    for text in texts:
        for line, markdown in zip(text.chapter.lines, text.markdown, strict=True):
            labels = (
                REFERENCE.findall(CODE_SPAN.sub("", markdown)) if line.kind == "prose" and TEACHER.shows(line) else []
            )
            for label in labels if labels and f"\n{markdown}\n" in source else ():
                if not re.search(rf"#{label}(?![\w-])", source, re.ASCII | re.IGNORECASE):
                    message = f"@{label} is not on the worksheet. Give its block a `sheet=` too, or say it in words."
                    problems.append(Problem(line.place, "reference", message))
    return problems
