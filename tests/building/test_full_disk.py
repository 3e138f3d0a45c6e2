"""A full disk ends each command with a message, and costs nothing that was there."""

import errno
import shutil
import tempfile

import pytest

from lessonbook.cli import main
from support.books import VERSION1
from support.disks import fill_up


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and ".lessonbook" not in path.parts)
    return {path: path.read_bytes() for path in files}


def refused(book, capsys, *arguments):
    before = contents(book)
    assert main(list(arguments)) == 2
    assert contents(book) == before
    return capsys.readouterr().err


@pytest.fixture(autouse=True)
def inside(book, monkeypatch):
    monkeypatch.chdir(book)


def test_check(book, monkeypatch, capsys):
    fill_up(monkeypatch, 0)
    assert "cannot be written: No space left on device" in refused(book, capsys, "check")


def test_an_error_that_names_no_file_is_still_no_traceback(book, monkeypatch, capsys):
    def full(*_arguments, **_options):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(tempfile, "mkdtemp", full)
    assert "No space left on device" in refused(book, capsys, "check")


def test_collect(book, monkeypatch, capsys):
    (book / "class").mkdir()
    shutil.copy(VERSION1 / "synthetic-hand-in.json", book / "class")
    fill_up(monkeypatch, 0)
    assert "answers.xlsx: cannot be written: No space" in refused(book, capsys, "collect", "class")
