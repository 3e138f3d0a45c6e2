"""One user's own folder in a place that all users of a Windows computer can write to."""

import contextlib
import os
import re
from pathlib import Path
lazy import secrets
lazy import shutil
lazy import subprocess
lazy import tempfile


def _run_system_program(name: str, *arguments: str) -> bytes:
    program = Path(os.environ["SYSTEMROOT"], "System32", f"{name}.exe")  # Git's shell has another whoami on PATH
    done = subprocess.run([str(program), *arguments], stdin=subprocess.DEVNULL, capture_output=True)
    if done.returncode:
        raise OSError(f"{name} ended with status {done.returncode}")
    return done.stdout


def _shut_others_out(folder: Path) -> None:
    """Python does this for a new folder only since 3.12.4."""
    identifiers = re.findall(rb"S-1(?:-\d+)+", _run_system_program("whoami", "/user", "/fo", "csv", "/nh"))
    if not identifiers:
        raise OSError("whoami named no user")
    _run_system_program("icacls", str(folder), "/inheritance:r", "/grant:r", f"*{identifiers[-1].decode()}:(OI)(CI)F")
    if any(folder.iterdir()):
        raise OSError(f"something else wrote to {folder}")


def _recorded(record: Path) -> Path | None:
    """The record names a file in the folder. Whoever makes a deleted folder anew cannot know that file's name."""
    with contextlib.suppress(OSError, ValueError):
        secret = Path(record.read_text(encoding="utf-8").strip())
        if secret.is_file():
            return secret.parent
    return None


def private_folder(shared: Path, record: Path) -> Path:
    """The same folder under `shared` each time. `record` remembers it, and must be out of other users' reach."""
    if known := _recorded(record):
        return known
    folder = Path(tempfile.mkdtemp(prefix="lessonbook-", dir=shared))
    try:
        _shut_others_out(folder)
        if known := _recorded(record):  # another first run was quicker
            folder.rmdir()
            return known
        secret = folder / f"{secrets.token_hex(16)}.key"
        secret.touch()
        record.parent.mkdir(parents=True, exist_ok=True)
        record.write_text(f"{secret}\n", encoding="utf-8")
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise
    return folder
