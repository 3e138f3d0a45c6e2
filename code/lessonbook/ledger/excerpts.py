"""Parts of a chapter as Markdown that stands elsewhere: in the answers appendix and in the handouts."""

import posixpath
import re
from collections.abc import Callable
from itertools import pairwise

from lessonbook.files import digest
from lessonbook.ledger.blocks import ASKING, GROUPING
from lessonbook.ledger.markup import escape
from lessonbook.ledger.source import Chapter, Chunk, Div, Line
from lessonbook.ledger.text import Text
from lessonbook.ledger.visibility import APPENDIX, View

_DEFINITION = re.compile(r" {0,3}(\[[^\]]+\]):")
_ADDRESS = re.compile(r"(`+).+?\1|(?<!\\)\]\(([\w.][^\s():#]*\.\w+)(?=[\s#)])")  # code, or a relative path


def _notes(chapter: Chapter) -> dict[str, list[int]]:
    """The lines that define each footnote and each link's address, wherever in the chapter they are."""
    notes: dict[str, list[int]] = {}
    for start, line in enumerate(chapter.lines):
        if "]:" in line.text and line.kind == "prose" and (found := _DEFINITION.match(line.text)):
            if line.comments_out(0):
                continue
            lines = notes[found[1]] = [start]
            for above, below in pairwise(chapter.lines[start:] if found[1].startswith("[^") else ()):
                goes_on = above.text.strip() or below.text.startswith(("    ", "\t")) or not below.text.strip()
                if below.kind != "prose" or _DEFINITION.match(below.text) or not goes_on:
                    break
                lines.append(lines[-1] + 1)
    return notes


def _from_root(text: Text, index: int) -> str:
    """A line whose pictures and links are found from any folder."""
    folder = posixpath.dirname(text.chapter.file)

    def rooted(found: re.Match[str]) -> str:
        return f"](/{posixpath.normpath(posixpath.join(folder, found[2]))}" if found[2] else found[0]

    markdown = text.markdown[index]
    return _ADDRESS.sub(rooted, markdown) if text.chapter.lines[index].kind == "prose" else markdown


def _captioned(chunk: Chunk, cells: list[str]) -> list[str]:
    """Quarto reads a chunk's label and caption only where the chunk is."""
    if not (label := str(chunk.options.get("label"))).startswith(("fig-", "tbl-")):
        return cells
    return [f"\n::: {{#{label}}}", *cells, f"{chunk.options.get(label[:3] + '-cap', '')}\n:::\n"]


def excerpt(text: Text, div: Div, keep: Callable[[Line], bool], *, ids: bool = True) -> str:
    """The lines of `div` that `keep` allows. A chunk becomes its shown code, figures and tables, never its printout."""
    chapter = text.chapter
    steps = {chunk.start: step for chunk, step in zip(chapter.running, text.journal.steps, strict=True)}
    chunks = {chunk.start: chunk for chunk in chapter.chunks}
    notes = _notes(chapter)
    defining = {index for lines in notes.values() for index in lines}
    parts, index = [], div.start
    while index <= div.end:
        line, chunk = chapter.lines[index], chunks.get(index)
        if keep(line) and chunk:
            if chunk.options.get("echo"):
                parts.append(f"\n````python\n{chunk.body.rstrip()}\n````\n")
            cells = [f"\n::: cell\n{shown}\n:::\n" for shown in (steps[index].markdown if index in steps else ())]
            parts += _captioned(chunk, cells) if ids and cells else cells
        elif keep(line) and line.kind == "div":
            parts += ["", line.text if ids else re.sub(r"(?<=[{\s])#[^\s}]+", ".copied", line.text, count=1), ""]
        elif keep(line) and index not in defining:
            markdown = _from_root(text, index)
            parts.append(markdown if ids else re.sub(r"(?<=\{)#[\w-]+", ".copied", markdown))
        index = chunk.end + 1 if chunk else index + 1
    copied = "\n".join(parts)
    for label, lines in notes.items():
        if label in copied and (chapter.lines[lines[0]].audience == "all" or keep(chapter.lines[lines[0]])):
            copied += "\n\n" + "\n".join(_from_root(text, index) for index in lines)
            # The original may be in the same document, and other copies too.
            own = f"{label[:-1]}-{digest(chapter.file, div.start, ids)[:6]}]"
            copied = copied.replace(label, own) if label.startswith("[^") else copied
    return copied


def answered_blocks(chapter: Chapter) -> list[Div]:
    """The outermost block around each answer. One that only groups others counts for an answer of its own."""
    found: set[Div] = set()
    for line in chapter.lines:
        is_blank = re.search(r"\.blank\b|\bblank=", line.text) and line.kind in ("prose", "div")
        asking = [div for div in line.divs if not ASKING.isdisjoint(div.classes)]
        if asking and (line.audience == "answer" or (is_blank and line.audience == "all")):
            found.add(next((div for div in asking if GROUPING.isdisjoint(div.classes)), asking[-1]))
    opening = (chapter.lines[div.start] for div in chapter.divs if div in found)
    return [line.divs[-1] for line in opening if line.audience == "all" and found.isdisjoint(line.divs[:-1])]


def answer_key(texts: list[Text], view: View = APPENDIX) -> str:
    """Every block that has an answer, under the title of the mission or section that it stands in."""
    parts = []
    for text in texts:
        headings = set()  # a section that goes on after its mission is not announced again
        for div in answered_blocks(text.chapter):
            titles = [outer.attributes.get("title") for outer in text.chapter.lines[div.start].divs[:-1]]
            heading = next(filter(None, titles), None) or escape(text.sections[div.start])
            if heading not in headings:
                parts.append(f"## {heading} {{.unnumbered .unlisted}}")
            parts.append(excerpt(text, div, view.shows, ids=False))
            headings.add(heading)
    return "\n\n".join(["::: answer-key", *parts, ":::"])
