"""What Quarto's `.content-visible` and `.content-hidden` take out of this edition, in every format.

Quarto hides it where it stands. The build also copies text elsewhere, as into the answers appendix, and must not.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile
from typing import Any

from lessonbook.ledger.shortcodes import SHORTCODE, shortcodes
from lessonbook.ledger.source import Chapter, Line, parse_attributes, read_chapter
from lessonbook.project import Project
from lessonbook.project.configuration import metadata_in

_CONDITIONAL = r"\{[^{}]*\.content-(?:visible|hidden)\b[^{}]*\}"
_BRACKETS = re.compile(rf"\\.|(`+).+?\1|\n\s*\n|\[|\](?P<attributes>{_CONDITIONAL})?")
_LISTING = re.compile(rf"\s*[`~]+\s*({_CONDITIONAL})\s*")
_FORMATS = {"html": ("html", "html:js"), "typst": ("typst",), "docx": ("docx",)}  # with the names that select each


def _holds(kind: str, name: str, project: Project, format_: str, metadata: dict[str, Any]) -> bool:
    if kind != "meta":
        return name in (project.configuration.profiles if kind == "profile" else _FORMATS[format_])
    found: Any = metadata
    for key in name.split("."):
        found = isinstance(found, dict) and found.get(key)
    return found is True


def _hides(attributes: str, project: Project, format_: str, metadata: dict[str, Any]) -> bool:
    _, classes, conditions = parse_attributes(attributes)
    matches = all(
        _holds(found[2], name, project, format_, metadata) == (found[1] == "when")
        for key, name in conditions.items()
        if (found := re.fullmatch("(when|unless)-(profile|meta|format)", key))
    )
    return not matches if "content-visible" in classes else matches and "content-hidden" in classes


def _blocks(chapter: Chapter) -> Iterator[tuple[range, str]]:
    """The lines of each div and listing, with its attributes."""
    for div in chapter.divs:
        yield range(div.start, div.end + 1), chapter.lines[div.start].text.strip(": \t")
    for index, line in enumerate(chapter.lines):
        if line.kind == "fence" and (found := _LISTING.fullmatch(line.text)):
            code = list(takewhile(lambda below: below.kind == "listing", chapter.lines[index + 1 :]))
            yield range(index, index + len(code) + 1), found[1]


def _spans(lines: list[Line]) -> Iterator[tuple[int, tuple[int, int], str]]:
    """The line, columns and attributes of each piece of a conditional span, which may be wrapped."""
    prose = "\n".join(line.text * (line.kind == "prose") for line in lines)
    opened: list[int] = []
    for found in _BRACKETS.finditer(prose):
        if found[0] == "[":
            opened.append(found.start())
        elif found[0].startswith("\n"):
            opened.clear()
        elif found[0].startswith("]") and opened:
            start = opened.pop()
            if found["attributes"]:
                first, column = prose.count("\n", 0, start), start - prose.rfind("\n", 0, start) - 1
                for index, piece in enumerate(prose[start : found.end()].split("\n"), first):
                    yield index, (column, column + len(piece)), found["attributes"]
                    column = 0


def _outermost(spans: list[tuple[int, int]]) -> tuple[tuple[int, int], ...]:
    kept: list[tuple[int, int]] = []
    for start, end in sorted(spans):
        if kept and start < kept[-1][1]:
            kept[-1] = kept[-1][0], max(end, kept[-1][1])
        else:
            kept.append((start, end))
    return tuple(kept)


def read_for_edition(project: Project, file: str) -> Chapter:
    """The chapter with its hidden blocks marked as withheld, and its hidden spans as comments."""
    chapter = read_chapter(project.root, file)
    if any(SHORTCODE.search(line.text) for line in chapter.lines):
        known = shortcodes(project, metadata_in("html", project.root, project.config, chapter.front_matter))
        chapter = read_chapter(project.root, file, known)
    lines, chapter.words = chapter.lines, project.words
    if not any("content-" in line.text for line in lines):
        return chapter
    metadata = {name: metadata_in(name, project.root, project.config, chapter.front_matter) for name in _FORMATS}

    def hiding(attributes: str) -> set[str]:
        return {name for name in _FORMATS if _hides(attributes, project, name, metadata[name])}

    shown_in = [set(_FORMATS) for _ in lines]
    for indexes, attributes in _blocks(chapter):
        hidden_in = hiding(attributes)
        for index in indexes:
            shown_in[index] -= hidden_in
    hidden_spans = defaultdict(list)
    for index, columns, attributes in _spans(lines):
        if shown_in[index] <= hiding(attributes):
            hidden_spans[index].append(columns)
    chapter.lines = lines = [
        replace(line, comments=_outermost([*line.comments, *hidden_spans[index]]), formats=frozenset(shown_in[index]))
        for index, line in enumerate(lines)
    ]
    chapter.inlines = [replace(each, commented=lines[each.line].comments_out(each.span[0])) for each in chapter.inlines]
    return chapter


def asked_about(kind: str, chapter: Chapter) -> list[str]:
    """The profiles, or the metadata, that the chapter's conditions name."""
    return re.findall(
        rf"""\b(?:when|unless)-{kind}=["']?([^\s"'}}]+)""", "\n".join(line.text for line in chapter.lines)
    )


def switches(project: Project, chapter: Chapter) -> dict[str, Any]:
    """The metadata that the chapter's conditions ask about, for a handout that is rendered apart from the book."""
    names = [name.partition(".")[0] for name in asked_about("meta", chapter)]
    metadata = metadata_in("typst", project.root, project.config, chapter.front_matter) if names else {}
    return {name: metadata[name] for name in names if name in metadata}
