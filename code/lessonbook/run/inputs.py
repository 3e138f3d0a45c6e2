"""Everything that a chapter's results could depend on, boiled down to checksums."""

import os
import sys
import sysconfig
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import lessonbook
from lessonbook.files import checksum, digest
from lessonbook.project import OUTPUT_FOLDERS, RECORD

_NOT_SOURCES = (RECORD, "pyvenv.cfg", "conda-meta")  # a folder that holds one of these
_GENERATED = frozenset({*OUTPUT_FOLDERS, "_freeze", "dist", "site_libs", "node_modules", "index_files"})
# Editing these must not rerun every chapter. One that a chapter does open is watched through its journal.
_RARELY_READ_FOLDERS = ("theme/", "docs/", "tests/", "benchmarks/", "starter/")
_RARELY_READ_SUFFIXES = (".qmd", ".md", "_quarto.yml", ".docx", ".hwpx", ".hwp")
_LEFT_BY_TOOLS = ("~", ".swp", ".tmp", ".pyc", "_files", ".egg-info", ".log", "nohup.out")
_LIBRARIES = (sys.prefix, sys.base_prefix, *map(sysconfig.get_path, ("stdlib", "purelib", "platlib")))


def is_library(root: Path, path: Path) -> bool:
    """The environment may be beside the book, inside it or around it."""
    return any(path.is_relative_to(folder) and not root.is_relative_to(folder) for folder in _LIBRARIES)


def is_own(root: Path, path: Path) -> bool:
    return path.is_relative_to(root) and not is_library(root, path)


def holds_no_sources(folder: Path) -> bool:
    return any((folder / mark).exists() for mark in _NOT_SOURCES)


def is_scratch(file: str) -> bool:
    """Whether this is something that Python or the build writes for itself."""
    return file.startswith((".lessonbook", ".quarto", ".conda")) or "__pycache__" in file


def is_input(file: str) -> bool:
    """Whether a change to this project file recomputes every chapter."""
    if file.startswith("data/"):
        return not any(map(_ignored, file.split("/")))
    rarely_read = file.startswith(_RARELY_READ_FOLDERS) or file.endswith(_RARELY_READ_SUFFIXES)
    return is_source(file) and not rarely_read and not is_quarto_intermediate(file)


def is_source(file: str) -> bool:
    parts = file.split("/")
    return parts[0] not in _GENERATED and not any(map(_ignored, parts))


def _ignored(name: str) -> bool:
    return name.startswith((".", "~$")) or name in ("__pycache__", "node_modules") or name.endswith(_LEFT_BY_TOOLS)


def is_quarto_intermediate(file: str) -> bool:
    """Plain `quarto render` writes these beside the chapters while it works."""
    return file.endswith((".html", ".typ", ".pdf")) or ".quarto_ipynb" in file


def source_files(root: Path, folder: str = "") -> Iterator[str]:
    """The project's own files, in no particular order."""
    for entry in os.scandir(root / folder):
        file = folder + entry.name
        if not is_source(file):
            continue
        if entry.is_file():
            yield file
        elif entry.is_dir() and not holds_no_sources(Path(entry)):
            yield from source_files(root, file + "/")


def path_state(path: Path) -> str:
    """A file's checksum, a folder's listing, or that there is nothing."""
    if path.is_dir():
        names = (entry.name for entry in path.iterdir())
        return digest(sorted(name for name in names if is_source(name) and not is_quarto_intermediate(name)))
    return checksum(path) if path.is_file() else "absent"


def libraries() -> list[str]:
    """Installed distributions. Each folder's name holds its version."""
    # A kernel's path differs from the builder's by folders that hold none of these.
    folders = [Path(folder) for folder in sys.path if Path(folder).is_dir()]
    return sorted({found.name for folder in folders for found in folder.glob("*-*.*-info")})


@cache
def engine_fingerprint() -> str:
    """Taken once, so that it describes the code which this process is running."""
    package = Path(lessonbook.__file__).parent
    return digest([(file, checksum(package / file)) for file in sorted(source_files(package))])
