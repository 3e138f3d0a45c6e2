"""Writing files so that an interruption never leaves half of one."""

import hashlib
import os
import shutil
import time
import uuid
from collections.abc import Callable, Iterable
from pathlib import Path

from lessonbook.problems import InputError

type Content = str | bytes | Path  # UTF-8 text with its line ends kept, bytes, or a file to copy

_PAUSES = (0, 0.05, 0.15, 0.3, 0.5)  # seconds


def write_beside(path: Path, content: Content, name: str = "") -> Path:
    """Write a hidden file that is ready to take the place of `path`."""
    partial = path.with_name(name or f".{uuid.uuid4().hex[:12]}.partial")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, Path):
            shutil.copyfile(content, partial)
        else:
            partial.write_bytes(content.encode("utf-8") if isinstance(content, str) else content)
    except BaseException as error:
        if os.path.lexists(partial):
            partial.unlink()
        if isinstance(error, FileExistsError):
            raise InputError(f"{error.filename}: this is in the way of a folder. Move it.") from error
        if isinstance(error, OSError):
            raise InputError(f"{path}: cannot be written: {error.strerror}.") from error
        raise
    return partial


def still_held[Item](action: Callable[[Item], object], items: Iterable[Item]) -> list[Item]:
    """Do `action` to each, and return those that stay refused.

    Windows does not let go of a file that is open. A virus scanner or OneDrive holds it for a moment only.
    """
    held = list(items)
    for pause in _PAUSES:
        time.sleep(pause * bool(held))
        waiting, held = held, []
        for item in waiting:
            try:
                action(item)
            except PermissionError:
                held.append(item)
    return held


def _rename(partial: Path, path: Path) -> None:
    try:
        if still_held(partial.replace, [path]):
            raise InputError(f"{path}: cannot be written. Close the program that has it open.")
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror}.") from error


def write_file(path: Path, content: Content) -> None:
    """Write beside the target, then rename."""
    partial = write_beside(path, content)
    try:
        _rename(partial, path)
    finally:
        partial.unlink(missing_ok=True)


def write_together(files: dict[Path, bytes]) -> None:
    """All of them, or none. Putting an old one back must need no room on the disk, so it is copied beforehand."""
    new: dict[Path, Path] = {}
    old: dict[Path, Path] = {}
    replaced = []
    try:
        for path, content in files.items():
            if path.is_file():
                if path.read_bytes() == content:
                    continue
                old[path] = write_beside(path, path)
            new[path] = write_beside(path, content)
        for path, partial in new.items():
            _rename(partial, path)
            replaced.append(path)
    except BaseException:
        for path in replaced:
            if path in old:
                _rename(old[path], path)
            else:
                path.unlink()
        raise
    finally:
        for partial in (*new.values(), *old.values()):
            partial.unlink(missing_ok=True)


def checksum(content: bytes | Path) -> str:
    """The SHA-256 of a file or its bytes, in hexadecimal."""
    if isinstance(content, bytes):
        return hashlib.sha256(content).hexdigest()
    with content.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def digest(*parts: object) -> str:
    """The SHA-256 of values whose `repr` is the same in every run."""
    return hashlib.sha256(repr(parts).encode("utf-8")).hexdigest()
