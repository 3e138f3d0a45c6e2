"""A full disk ends each command with a message, and costs nothing that was there."""

import errno
import shutil
import tempfile
from pathlib import Path

import pytest

from lessonbook.cli import main
from support.books import VERSION1


def fill_up(monkeypatch, writes_left):
    """A write that fails names no file."""
    room, write_bytes = iter(range(writes_left)), Path.write_bytes

    def filling(path, content):
        write_bytes(path, content[: len(content) // 2])
        if next(room, None) is None:
            raise OSError(errno.ENOSPC, "No space left on device")
        return write_bytes(path, content)

    monkeypatch.setattr(Path, "write_bytes", filling)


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
