"""The scanner reads the real chapters as pandoc does. Pandoc gives no line numbers, so it cannot do the job itself."""

import json
import re

import pytest

from lessonbook.ledger.source import read_chapter
from lessonbook.project import Project
from support.books import REPO, passes, quarto, write

STARTERS = [
    (folder, path.relative_to(folder).as_posix())
    for folder in (REPO / "starter").glob("??")
    for path in folder.rglob("[!_]*.qmd")
]
CHAPTERS = [(REPO, file) for file in Project.load(REPO).chapter_files] + STARTERS
CHUNK_FENCE = re.compile(r"(?m)^(\s*`{3,})\{python\}")  # Quarto takes chunks out before pandoc sees them


def scanned(chapter):
    """Divs, chunks and inline expressions in order, each with the number of divs around it."""
    lines = chapter.lines
    found = [(div.start, 0, ("div", div.id, list(div.classes), div.attributes), -1) for div in chapter.divs]
    found += [(chunk.start, 0, ("chunk", chunk.code.strip()), 0) for chunk in chapter.chunks if not chunk.commented]
    found += [
        (each.line, each.span[0], ("inline", each.expression), 0) for each in chapter.inlines if not each.commented
    ]
    return [(len(lines[line].divs) + own, *what) for line, _, what, own in sorted(found, key=lambda each: each[:2])]


def walked(node, depth=0):
    match node:
        case {"t": "Div", "c": [[id_, classes, attributes], blocks]}:
            yield depth, "div", id_, classes, dict(attributes)
            yield from walked(blocks, depth + 1)
        case {"t": "CodeBlock", "c": [[_, ["chunk"], _], code]}:
            yield depth, "chunk", code.strip()
        case {"t": "Code", "c": [_, code]} if code.startswith("{python} "):
            yield depth, "inline", code.removeprefix("{python} ")
        case {"t": "Math", "c": [_, tex]}:
            yield from ((depth, "inline", each) for each in re.findall(r"`\{python\} ([^`]+)`", tex))
        case dict() | list():
            for part in node.values() if isinstance(node, dict) else node:
                yield from walked(part, depth)


def read_by_pandoc(chapter, folder):
    write(folder, "whole.md", CHUNK_FENCE.sub(r"\1{.chunk}", "\n".join(line.text for line in chapter.lines)))
    passes(quarto(folder, "pandoc", "whole.md", "--to", "json", "--output", "whole.json"))
    return list(walked(json.loads((folder / "whole.json").read_text(encoding="utf-8"))["blocks"]))


@pytest.mark.parametrize(("root", "file"), CHAPTERS, ids=[f"{root.name}/{file}" for root, file in CHAPTERS])
def test_the_scanner_finds_what_pandoc_finds(root, file, tmp_path):
    chapter = read_chapter(root, file)
    assert scanned(chapter) == read_by_pandoc(chapter, tmp_path)


def test_a_difference_would_show(tmp_path):
    """Pandoc sees no div straight under a paragraph, which is why `check` refuses one there."""
    write(tmp_path, "a.qmd", "글\n::: answer\n답\n:::\n")
    chapter = read_chapter(tmp_path, "a.qmd")
    assert scanned(chapter) == [(0, "div", "", ["answer"], {})]
    assert read_by_pandoc(chapter, tmp_path) == []
