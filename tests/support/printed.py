"""A built book as its readers get it on paper, and the filled-in source to hold that against."""

import re
import zipfile
from functools import cache

import pytest
from pypdf import PdfReader
from pypdfium2 import PdfDocument

from lessonbook.ledger.markup import plain_text
from lessonbook.project import Project
from lessonbook.run.locking import locked
from lessonbook.run.results import compute
from lessonbook.run.runner import Runner

BOOK, REVIEW, TEACHER = "_book/book.pdf", "_review/review.pdf", "_teacher/teacher.pdf"
STUDENT, DOCX, NOTEBOOK = (f"_book/handouts/{name}" for name in ("student.pdf", "student.docx", "lesson.ipynb"))
STAMP = "초안 — 아직 확정되지 않은 판입니다."


@pytest.fixture(params=["november", "may"])
def edition(request):
    return request.getfixturevalue(request.param)


def squashed(text):
    """Letters and digits alone, so that text compares equal however it was set."""
    return re.sub(r"[\W_]", "", text)


@cache
def pdf_pages(path):
    """pypdf takes seconds for a book."""
    with PdfDocument(path) as document:
        return [page.get_textpage().get_text_range().replace("\r\n", "\n") for page in document]


def bodies(path):
    """The pages without the draft stamp and the footer."""
    return [re.sub(rf"(?m)^{STAMP}.*?마세요\.|^.*판 번호 [0-9a-f]{{8}}.*$", "", page) for page in pdf_pages(path)]


@cache
def tags(path):
    """The PDF's structure elements."""
    found, waiting = [], [PdfReader(path).root_object["/StructTreeRoot"]["/K"]]
    while waiting:
        node = waiting.pop().get_object()
        if isinstance(node, list):
            waiting += node
        elif isinstance(node, dict) and "/S" in node:
            found.append(node)
            waiting += [node["/K"]] if "/K" in node else []
    return found


def docx_parts(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@cache
def results(book):
    project = Project.load(book)
    with locked(project), Runner(quiet=True) as runner:
        return compute(project, runner)


def prose(text, wanted=lambda line: True):
    """Each wanted line of a chapter's prose with its values in place and its blanks empty."""
    lines = enumerate(text.chapter.lines)
    return [plain_text(text.for_students(index)) for index, line in lines if line.kind == "prose" and wanted(line)]


def within(line, *classes):
    return any(name in div.classes for div in line.divs for name in classes)


def sheet_of(line):
    """The page of the worksheet that a line is meant for, or None."""
    return next((int(div.attributes["sheet"]) for div in reversed(line.divs) if "sheet" in div.attributes), None)
