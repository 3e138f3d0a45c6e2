"""A disk that misbehaves."""

import errno
import os
import time
from pathlib import Path


def hold(monkeypatch, name, times):
    """As Windows does while a viewer has the file open."""
    refusals, replace = iter(range(times)), os.replace

    def refusing(source, target):
        if Path(target).name == name and next(refusals, None) is not None:
            raise PermissionError(errno.EACCES, "Access is denied")
        replace(source, target)

    monkeypatch.setattr(os, "replace", refusing)
    monkeypatch.setattr(time, "sleep", lambda seconds: None)


def fill_up(monkeypatch, writes_left):
    """A write that fails leaves half a file, and its error names none."""
    room, write_bytes = iter(range(writes_left)), Path.write_bytes

    def filling(path, content):
        if next(room, None) is None:
            write_bytes(path, content[: len(content) // 2])
            raise OSError(errno.ENOSPC, "No space left on device")
        return write_bytes(path, content)

    monkeypatch.setattr(Path, "write_bytes", filling)
