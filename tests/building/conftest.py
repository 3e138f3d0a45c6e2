import shutil

import pytest

from support.books import FOLDER, make_book, passes, run
from support.synthetic_book import SYNTHETIC_FILES


@pytest.fixture
def book(tmp_path):
    return make_book(tmp_path / FOLDER, SYNTHETIC_FILES)


@pytest.fixture(scope="session")
def built_once(tmp_path_factory):
    book = make_book(tmp_path_factory.mktemp("built"), SYNTHETIC_FILES)
    passes(run(book, "build", "--only", "site"))
    return book


@pytest.fixture
def built(built_once, tmp_path):
    """The book with its site made. Copying is quicker than building again."""
    book = shutil.copytree(built_once, tmp_path / FOLDER)
    passes(run(book, "build", "--only", "site"))  # in case the stages are outside the book
    return book
