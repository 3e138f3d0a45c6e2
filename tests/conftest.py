"""The real book, built once for all the tests that read it."""

import os
import shutil
from pathlib import Path

import pytest
from filelock import FileLock

from support.books import MAY, copy_real_book, passes, run

# Each core has a worker already, and spare threads would only spin.
os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")


def _built(name, tmp_path_factory, prepare):
    if ready := os.environ.get(f"LESSONBOOK_TEST_{name.upper()}"):
        return Path(ready)
    base = tmp_path_factory.getbasetemp()
    # Parallel workers share the folder above their own. Users' paths have Hangul and spaces, so this one does too.
    book = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / f"우리 책 {name}"
    with FileLock(book.with_suffix(".lock")):
        if not (book / "_review").exists():
            shutil.rmtree(book, ignore_errors=True)
            passes(prepare(copy_real_book(book)))
    return book


@pytest.fixture(scope="session")
def november(tmp_path_factory):
    return _built("november", tmp_path_factory, lambda book: run(book, "build"))


@pytest.fixture(scope="session")
def may(tmp_path_factory):
    def prepare(book):
        shutil.copytree(MAY, book / "data", dirs_exist_ok=True)
        return run(book, "build", "--draft")

    return _built("may", tmp_path_factory, prepare)
