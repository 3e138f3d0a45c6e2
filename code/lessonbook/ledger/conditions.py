"""What Quarto's `.content-visible` and `.content-hidden` take out of this edition, in every format.

Quarto hides it where it stands. The build also copies text elsewhere, as into the answers appendix, and must not.
"""

import re
from dataclasses import replace
from itertools import takewhile
from typing import Any

from lessonbook.ledger.markup import SPAN_CONTENT
from lessonbook.ledger.source import INLINE, Chapter, Line, parse_attributes, read_chapter
from lessonbook.project import Project
from lessonbook.project.configuration import metadata_by_format

_CONDITIONAL = r"\{[^{}]*\.content-(?:visible|hidden)\b[^{}]*\}"
_SPAN = re.compile(rf"\[{SPAN_CONTENT}\]({_CONDITIONAL})")
_LISTING = re.compile(rf"\s*[`~]+\s*({_CONDITIONAL})\s*")


def _is_set(metadata: dict[str, Any], name: str) -> bool:
    found: Any = metadata
    for key in name.split("."):
        found = isinstance(found, dict) and found.get(key)
    return found is True


def _hides(
    classes: tuple[str, ...], attributes: dict[str, str], profiles: tuple[str, ...], metadata: dict[str, Any]
) -> bool:
    holding = [
        (name in profiles if key.endswith("profile") else _is_set(metadata, name)) == key.startswith("when")
        for key, name in attributes.items()
        if re.fullmatch("(when|unless)-(profile|meta)", key)
    ]
    if "content-visible" in classes:
        return not all(holding)
    return "content-hidden" in classes and all(holding) and not any(key.endswith("-format") for key in attributes)


def read_for_edition(project: Project, file: str) -> Chapter:
    """The chapter with its hidden blocks marked as withheld, and its hidden spans as comments."""
    chapter = read_chapter(project.root, file)
    lines = chapter.lines
    if not any("content-" in line.text for line in lines):
        return chapter
    formats = metadata_by_format(project.root, project.config, chapter.front_matter)

    def hides(classes: tuple[str, ...], attributes: dict[str, str]) -> bool:
        return all(_hides(classes, attributes, project.configuration.profiles, metadata) for metadata in formats)

    def hidden_spans(line: Line) -> list[tuple[int, int]]:
        spans = _SPAN.finditer(INLINE.sub(lambda code: "." * len(code[0]), line.text))
        return [found.span() for found in spans if hides(*parse_attributes(found[1])[1:])]

    blocks = [range(div.start, div.end + 1) for div in chapter.divs if hides(div.classes, div.attributes)]
    for index, line in enumerate(lines):
        if line.kind == "prose":
            lines[index] = replace(line, comments=tuple(sorted((*line.comments, *hidden_spans(line)))))
        elif (found := _LISTING.fullmatch(line.text)) and hides(*parse_attributes(found[1])[1:]):
            code = list(takewhile(lambda below: below.kind == "listing", lines[index + 1 :]))
            blocks.append(range(index, index + len(code) + 1))
    for index in (index for block in blocks for index in block):
        lines[index] = replace(lines[index], withheld=True)
    chapter.inlines = [replace(each, commented=lines[each.line].comments_out(each.span[0])) for each in chapter.inlines]
    return chapter
