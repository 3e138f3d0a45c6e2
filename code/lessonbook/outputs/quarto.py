"""Calling Quarto's command line."""

import contextlib
import os
import re
import shutil
import subprocess
import sys
import threading
from functools import cache
from pathlib import Path

from lessonbook import locations
from lessonbook.problems import BuildError, InputError
from lessonbook.project import find_root
from lessonbook.run import guard
lazy from lessonbook import fonts

_COPYING = threading.Lock()  # products are made side by side
OLDEST = (1, 9, 38)
_INSTALL = (
    f"Install Quarto {'.'.join(map(str, OLDEST))} or newer from https://quarto.org/docs/get-started/, "
    "or use `python run.py`, which brings its own."
)
_COLOUR = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
_WARNING = re.compile(r"(^\(W\)|^WARN|^\[WARNING\]|\bwarning: ).*(\n[ \t].*)*", re.MULTILINE)
_TRACE = re.compile("Stack trace:|stack traceback:")
_running: set[subprocess.Popen[bytes]] = set()


@cache
def _program() -> str:
    if not (found := shutil.which("quarto")):
        raise InputError(f"Quarto was not found on PATH. {_INSTALL}")
    locations.refuse_unusable_quarto(Path(found))
    return found


@cache
def version() -> str:
    said = subprocess.run([_program(), "--version"], capture_output=True, encoding="utf-8", errors="replace")
    if not (found := re.search(r"(\d+)\.(\d+)\.(\d+)", said.stdout)):
        raise InputError(f"{_program()} does not run: {said.stderr.strip()} {_INSTALL}")
    if tuple(map(int, found.groups())) < OLDEST:
        raise InputError(f"{_program()} is Quarto {found[0]}, which is too old. {_INSTALL}")
    return found[0]


def _environment() -> dict[str, str]:
    folders = [fonts.REGULAR.parent, fonts.BOLD.parent]
    if fonts.EMOJI:
        with _COPYING:
            folders.append(fonts.copied(fonts.EMOJI, find_root() / ".lessonbook/fonts/emoji"))
    outer = ("QUARTO_PROJECT", "QUARTO_PROFILE")  # a stage is a project of its own
    return {name: text for name, text in os.environ.items() if not name.startswith(outer)} | {
        "NO_COLOR": "1",
        "QUARTO_PYTHON": sys.executable,
        "TYPST_FONT_PATHS": os.pathsep.join(map(str, folders)),
        "TYPST_IGNORE_SYSTEM_FONTS": "true",  # what this computer has installed must not change a page
        **locations.quarto_variables(find_root()),
    }


def run(folder: Path, *arguments: str, strict: bool = True) -> None:
    """Run `quarto ARGUMENTS` in `folder`. If `strict`, a warning is a failure: it means a flaw in the output."""
    command = [sys.executable, "-P", guard.__file__, _program(), *arguments]
    pipe = subprocess.PIPE
    with subprocess.Popen(
        command,
        cwd=folder,
        env=_environment(),
        stdin=pipe,
        stdout=pipe,
        stderr=subprocess.STDOUT,
        # Out of reach of Ctrl+C, which would end the guard first and leave it nobody's job to end the rest.
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    ) as process:
        assert process.stdout
        _running.add(process)
        try:
            said = _COLOUR.sub("", process.stdout.read().decode("utf-8", "replace"))
            status = process.wait()
        finally:
            _running.discard(process)
    if status:
        cause = said[found.start() :] if (found := re.search(r"(?im)^error", said)) else said[-3000:]
        raise BuildError(f"Quarto failed:\n{_TRACE.split(cause)[0].strip()[:3000]}")
    warnings = [found[0] for found in _WARNING.finditer(said) if "verapdf" not in found[0].lower()]
    if warnings and strict:
        raise BuildError("Quarto warned of a flaw in the output:\n" + "\n".join(dict.fromkeys(warnings)))


def stop_all() -> None:
    for process in list(_running):
        with contextlib.suppress(OSError):
            assert process.stdin
            process.stdin.close()
