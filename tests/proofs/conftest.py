"""A small synthetic book, and proofs of it that are typed here."""

from itertools import count

import docx
import pytest

from support.books import FOLDER, SETUP, make_book, passes, run
from support.proofs import CHAPTER, compared, saved


@pytest.fixture(scope="session")
def small(tmp_path_factory):
    book = make_book(tmp_path_factory.mktemp("proofs") / FOLDER, {"index.qmd": CHAPTER.replace("SETUP", SETUP)})
    passes(run(book, "build", "--only", "pdf,docx"))
    return book


@pytest.fixture
def checked(small, tmp_path):
    """`compare` on a DOCX: a document, or a text with a paragraph on each line."""
    numbers = count()

    def check(document):
        if isinstance(lines := document, str):
            document = docx.Document()
            for line in lines.splitlines():
                document.add_paragraph(line)
        return compared(small, saved(document, tmp_path / f"교정지 {next(numbers)}.docx"))

    return check
