"""Parts of a chapter as Markdown that stands elsewhere: in the answers appendix and in the handouts."""

import re
from collections.abc import Callable, Iterator

from lessonbook.ledger.blocks import kinds
from lessonbook.ledger.markup import escape
from lessonbook.ledger.source import Div, Line
from lessonbook.ledger.text import Text
from lessonbook.ledger.visibility import APPENDIX, View

ANSWERS_GO_HERE = "<!-- model answers -->"

_COLLECTED = kinds(lambda kind: kind.asks and not kind.groups)


def excerpt(text: Text, div: Div, keep: Callable[[Line], bool], *, ids: bool = True) -> str:
    """The lines of `div` that `keep` allows. A chunk becomes its shown code, figures and tables, never its printout."""
    chapter = text.chapter
    steps = {chunk.start: step for chunk, step in zip(chapter.running, text.journal.steps, strict=True)}
    chunks = {chunk.start: chunk for chunk in chapter.chunks}
    parts, index = [], div.start
    while index <= div.end:
        line, chunk = chapter.lines[index], chunks.get(index)
        if keep(line) and chunk:
            if chunk.options.get("echo"):
                parts.append(f"\n````python\n{chunk.body.rstrip()}\n````\n")
            parts += [f"\n::: cell\n{shown}\n:::\n" for shown in (steps[index].markdown if index in steps else ())]
        elif keep(line) and line.kind == "div":
            parts += ["", line.text if ids else re.sub(r"(?<=[{\s])#[^\s}]+", ".copied", line.text, count=1), ""]
        elif keep(line):
            parts.append(text.markdown[index] if ids else re.sub(r"(?<=\{)#[\w-]+", ".copied", text.markdown[index]))
        index = chunk.end + 1 if chunk else index + 1
    return "\n".join(parts)


def _answered_blocks(text: Text) -> Iterator[Div]:
    for div in text.chapter.divs:
        lines = text.chapter.lines[div.start : div.end]
        if _COLLECTED.isdisjoint(div.classes) or lines[0].audience != "all":
            continue
        nested = any(not _COLLECTED.isdisjoint(outer.classes) for outer in lines[0].divs[:-1])
        has_answer = any(line.audience == "answer" or ".blank" in line.text or "blank=" in line.text for line in lines)
        if has_answer and not nested:
            yield div


def answer_key(texts: list[Text], view: View = APPENDIX) -> str:
    """Every block that has an answer, under the title of the mission or section that it stands in."""
    parts = []
    for text in texts:
        headings = set()  # a section that goes on after its mission is not announced again
        for div in _answered_blocks(text):
            titles = [outer.attributes.get("title") for outer in text.chapter.lines[div.start].divs[:-1]]
            heading = next(filter(None, titles), None) or escape(text.sections[div.start])
            if heading not in headings:
                parts.append(f"## {heading} {{.unnumbered .unlisted}}")
            parts.append(excerpt(text, div, view.shows, ids=False))
            headings.add(heading)
    return "\n\n".join(["::: answer-key", *parts, ":::"])
