"""What a hand-in must know of the site that made it: the book, its edition and its questions in order."""

import html
import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import Any

from lessonbook.ledger.records import Ledger
from lessonbook.project import Project

ASSETS = "site_libs/lessonbook"
EDITION_FILE = f"{ASSETS}/edition.json"

_INPUT_KINDS = ("predict", "checkpoint", "sentence", "scorecard", "exercise", "question", "runnable", "simulator")
_BLOCK = re.compile(
    r'<div id="(?P<id>[^"]+)" class="(?P<classes>[^"]*\bblock\b[^"]*)"[^>]*>\s*'
    r'(?:<div class="block-title">(?P<title>.*?)</div>)?',
    re.DOTALL,
)
_TAG = re.compile(r"<annotation.*?</annotation>|<[^>]*>", re.DOTALL)


def page_of(chapter_file: str) -> str:
    return str(PurePosixPath(chapter_file).with_suffix(".html"))


def plain_text(markup: str) -> str:
    return " ".join(html.unescape(_TAG.sub("", markup)).split())


def _questions(page: str) -> Iterator[dict[str, str]]:
    for block in _BLOCK.finditer(page):
        classes = block["classes"].split()
        if kind := next((kind for kind in _INPUT_KINDS if kind in classes), None):
            yield {"id": block["id"], "kind": kind, "title": plain_text(block["title"] or block["id"])}


def edition_of(project: Project, ledger: Ledger, pages: dict[str, str]) -> dict[str, Any]:
    return {
        "title": str(project.config["book"].get("title", "")),
        "edition": {"fingerprint": ledger.fingerprint, "period": ledger.period},
        "questions": [{**question, "page": path} for path, page in pages.items() for question in _questions(page)],
    }
