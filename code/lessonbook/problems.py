"""How faults are reported: a place, a cause and a remedy."""

import sys
from dataclasses import dataclass


@dataclass(frozen=True, order=True)
class Place:
    """A line of a file. The path is relative to the project and uses forward slashes."""

    file: str
    line: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


@dataclass(frozen=True, order=True)
class Problem:
    """A failed check. `build --draft` renders in spite of these."""

    place: Place
    kind: str
    message: str

    def __str__(self) -> str:
        return f"{self.place}: {self.kind}: {self.message}"


class InputError(Exception):
    """Bad input or use. The command prints the message and exits with 2."""


class BuildError(Exception):
    """A check, a chunk or a renderer failed. The command prints the message and exits with 1."""


def counted(count: int, thing: str) -> str:
    return f"{count} {thing}{'s' * (count != 1)}"


def progress(message: str) -> None:
    sys.stderr.write(f"{message}\n")


def describe(error: OSError) -> str:
    """A full disk often names no file."""
    return (
        f"{error.filename}: cannot be used: {error.strerror}."
        if error.filename
        else f"Stopped: {error.strerror or error}."
    )
