"""Writing files so that an interruption never leaves half of one."""

import hashlib
import os
import uuid
from pathlib import Path

from lessonbook.problems import InputError


def write_file(path: Path, content: str | bytes) -> None:
    """Write beside the target, then rename. Text is UTF-8, and its line ends are kept."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{uuid.uuid4().hex[:12]}.partial")
    try:
        partial.write_bytes(content.encode("utf-8") if isinstance(content, str) else content)
        os.replace(partial, path)
    except PermissionError as error:
        raise InputError(f"{path}: cannot be written. Close the program that has it open.") from error
    finally:
        partial.unlink(missing_ok=True)


def checksum(path: Path) -> str:
    """The SHA-256 of a file, in hexadecimal."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def digest(*parts: object) -> str:
    """The SHA-256 of values whose `repr` is the same in every run."""
    return hashlib.sha256(repr(parts).encode("utf-8")).hexdigest()
