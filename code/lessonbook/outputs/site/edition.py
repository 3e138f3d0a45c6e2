"""What a hand-in must know of the site that made it: the book, its edition and its questions in order."""

import html
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import Any

from lessonbook.ledger.blocks import GROUPING, kinds
from lessonbook.ledger.records import Ledger
from lessonbook.outputs.site.patches import not_found
from lessonbook.project import Project

_INPUT_KINDS = kinds(lambda kind: kind.input)
_BLOCK = re.compile(
    r'<div id="(?P<id>[^"]+)" class="(?P<classes>[^"]*\bblock\b[^"]*)"[^>]*>\s*'
    r'(?:<div class="block-title">(?P<title>.*?)</div>)?',
    re.DOTALL,
)
_TAKES_INPUT = re.compile(rf'<[^>]*\bid="[^>]*"block (?:{"|".join(sorted(_INPUT_KINDS))})\b')
_HEADING = re.compile(r"<h1[ >].*?</h1>", re.DOTALL)
_TAG = re.compile(r"<annotation.*?</annotation>|<[^>]*>", re.DOTALL)


def page_of(chapter_file: str) -> str:
    return str(PurePosixPath(chapter_file).with_suffix(".html"))


def plain_text(markup: str) -> str:
    return " ".join(html.unescape(_TAG.sub("", markup)).split())


def title_of(page: str) -> str:
    return plain_text(heading[0]) if (heading := _HEADING.search(page)) else ""


def _questions(pages: dict[str, str]) -> Iterator[dict[str, str]]:
    """A title that several blocks share is led by that of the mission before it, or of its page."""
    blocks = [(path, block) for path, page in pages.items() for block in _BLOCK.finditer(page)]
    for path, page in pages.items():
        if _TAKES_INPUT.search(page) and not _BLOCK.search(page):
            raise not_found("the questions", path)
    titles = [plain_text(block["title"] or block["id"]) for _, block in blocks]
    context = {path: title_of(page) for path, page in pages.items()}
    repeats = Counter(titles)
    for (path, block), title in zip(blocks, titles, strict=True):
        classes = block["classes"].split()
        if GROUPING.intersection(classes):
            context[path] = title
        elif kind := next((kind for kind in classes if kind in _INPUT_KINDS), None):
            unique = f"{context[path]}: {title}" if repeats[title] > 1 else title
            yield {"id": block["id"], "kind": kind, "title": unique, "page": path}


def edition_of(project: Project, ledger: Ledger, pages: dict[str, str]) -> dict[str, Any]:
    return {
        "title": str(project.config["book"].get("title", "")),
        "edition": {"fingerprint": ledger.fingerprint, "period": ledger.period},
        "questions": list(_questions(pages)),
    }
