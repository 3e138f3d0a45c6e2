import pytest

from support.books import FOLDER, make_book
from support.synthetic_book import SYNTHETIC_FILES


@pytest.fixture
def book(tmp_path):
    return make_book(tmp_path / FOLDER, SYNTHETIC_FILES)
