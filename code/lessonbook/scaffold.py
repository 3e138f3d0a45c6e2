"""`lessonbook new`: the book's sources in a folder of one's own. The wheel's build imports this, so it stays light."""

import argparse
from collections.abc import Iterator
from pathlib import Path

from lessonbook.problems import InputError

PACKAGE = Path(__file__).resolve().parent
PACKED = "book-sources"  # inside the installed package
_SOURCES = (
    *(
        "_quarto.yml",
        "_environment",
        "index.qmd",
        "chapters",
        "theme",
        "data",
        "code/*.py",
        "code/book",
        "figures/README.md",
    ),
    *("run.py", "environment.yml", "pyproject.toml", ".gitignore", ".gitattributes", "README.md", "docs"),
)


def _files(root: Path, pattern: str) -> Iterator[tuple[str, Path]]:
    for match in sorted(root.glob(pattern)):
        for path in [match] if match.is_file() else sorted(match.rglob("*")):
            inside = path.relative_to(match).parts
            is_litter = any(
                part.startswith(".") or part.endswith(("__pycache__", "_files", ".quarto_ipynb")) for part in inside
            )
            if path.is_file() and not is_litter:
                yield path.relative_to(root).as_posix(), path


def book_files(root: Path) -> dict[str, Path]:
    """A book's sources by relative name, apart from the package in code/lessonbook."""
    return dict(entry for pattern in _SOURCES for entry in _files(root, pattern))


def sources() -> dict[str, Path]:
    """Everything that a new book holds, from the wheel or else from the checkout that this file is in."""
    packed = PACKAGE / PACKED
    files = book_files(packed if packed.is_dir() else PACKAGE.parents[1])
    if "_quarto.yml" not in files:
        raise InputError(f"{PACKAGE}: this copy of lessonbook came without the book's sources. Install it again.")
    return files | {
        f"code/{name}": path for name, path in _files(PACKAGE.parent, PACKAGE.name) if packed not in path.parents
    }


def lay_out(folder: Path) -> int:
    """Fill a new or empty folder, or leave nothing behind. Returns the number of files."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(f"{folder}: exists and is not an empty folder. `new` never overwrites; name another folder.")
    files = sources()
    made: list[Path] = []
    try:
        for name, source in files.items():
            target = folder / name
            for parent in reversed(target.parents):
                if not parent.is_dir():
                    parent.mkdir()
                    made.append(parent)
            with target.open("xb") as file:
                made.append(target)
                file.write(source.read_bytes())
    except BaseException:
        for path in reversed(made):
            (path.rmdir if path.is_dir() else path.unlink)()
        raise
    return len(files)


def run(arguments: argparse.Namespace) -> int:
    try:
        count = lay_out(arguments.folder)
    except OSError as error:
        raise InputError(f"{arguments.folder}: cannot be written: {error.strerror}.") from error
    print(f"Laid out {count} files in {arguments.folder}. In that folder, run `lessonbook build`.")
    return 0
