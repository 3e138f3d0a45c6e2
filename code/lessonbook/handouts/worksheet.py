"""The worksheet's Markdown, cut from the chapters' `sheet=` blocks."""

import json
from collections import defaultdict
from collections.abc import Callable

from lessonbook.ledger.excerpts import answer_key, excerpt
from lessonbook.ledger.source import Div, Line
from lessonbook.ledger.text import Text

Pages = dict[int, list[tuple[Text, Div]]]


def pages_of(texts: list[Text]) -> Pages:
    pages: Pages = defaultdict(list)
    for text in texts:
        for div in text.chapter.divs:
            if (page := div.attributes.get("sheet", "")).isdecimal():
                pages[int(page)].append((text, div))
    return dict(sorted(pages.items()))


def _sheet(pages: Pages, allowed: Callable[[Line], bool]) -> list[str]:
    parts = []
    for number, blocks in enumerate(pages.values(), 1):
        parts.append(f"::: {{.sheet-page page={number}}}")
        for text, div in blocks:

            def keep(line: Line, div: Div = div) -> bool:
                placed = [outer for outer in line.divs if "sheet" in outer.attributes]
                return allowed(line) and placed[-1] is div  # a block inside this one may have a page of its own

            parts.append(excerpt(text, div, keep))
        parts.append(":::")
    if len(pages) % 2:  # so that copies printed on both sides do not run into each other
        parts += [f"::: {{.sheet-page page={len(pages) + 1}}}", '::: {.exercise title="메모" lines=28}', ":::", ":::"]
    return parts


def _document(title: str, edition: str, formats: dict[str, object], parts: list[str], *, draft: bool) -> str:
    front = {"title": title, "lessonbook": {"edition": edition, "draft": draft}, "format": formats}
    return "\n\n".join([f"---\n{json.dumps(front, ensure_ascii=False)}\n---", *parts]) + "\n"


def student_markdown(title: str, texts: list[Text], formats: dict[str, object], *, draft: bool) -> str:
    """Answer blocks are left out here already, so a fault in a later step has none to leak."""
    parts = _sheet(pages_of(texts), lambda line: line.audience == "all")
    return _document(title, "student", formats, parts, draft=draft)


def teacher_markdown(title: str, texts: list[Text], formats: dict[str, object], *, draft: bool) -> str:
    pages = pages_of(texts)
    taught = [text for text in texts if any(text is source for blocks in pages.values() for source, _ in blocks)]
    parts = _sheet(pages, lambda line: line.audience == "all" or any("short" in div.classes for div in line.divs))
    parts += ["::: teacher-part", "# 모범 답안과 채점 기준", answer_key(taught, rubrics=True)]
    notes = [
        excerpt(text, div, lambda line: True) for text in texts for div in text.chapter.divs if "teacher" in div.classes
    ]
    parts += ["# 수업 안내", *notes, ":::"] if notes else [":::"]
    return _document(title, "teacher", formats, parts, draft=draft)
