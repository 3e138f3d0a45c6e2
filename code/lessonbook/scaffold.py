"""`lessonbook new`: a blank book, or a copy of this one. The wheel's build imports this, so it stays light."""

import argparse
from collections.abc import Iterator
from pathlib import Path

from lessonbook.problems import InputError

PACKAGE = Path(__file__).resolve().parent
PACKED = "book-sources"  # inside the installed package
_OF_THIS_PROJECT = b"[tool.hatch.build.targets.wheel.hooks"  # pyproject.toml from here on
_GUIDES = ("architecture", "authoring", "handouts", "importing", "installing", "publishing", "reviewing", "site")
_IN_EVERY_BOOK = (
    *("run.py", "environment.yml", "pyproject.toml", "_environment", ".gitignore", ".gitattributes"),
    ".python-version",
    *("code/*_render.py", "theme/filters", "theme/js", "theme/scss", "theme/typst", "figures/README.md"),
    *(f"docs/{name}.md" for name in _GUIDES),
)
_IN_A_COPY = (
    *("_quarto.yml", "index.qmd", "chapters", "data", "theme", "code/book", "code/*.py", "starter", "docs"),
    *("README.md", "CHANGELOG.md", "tests", "benchmarks", "package.json", "eslint.config.js", "jsconfig.json"),
    ".npmrc",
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


def book_files(root: Path, patterns: tuple[str, ...] = (*_IN_EVERY_BOOK, *_IN_A_COPY)) -> dict[str, Path]:
    """A book's sources by relative name, apart from the package in code/lessonbook."""
    return dict(entry for pattern in patterns for entry in _files(root, pattern))


def sources(blank: str | None = None) -> dict[str, bytes]:
    """A copy of the whole book, or a blank one in that language. From the wheel, or else from this checkout."""
    packed = PACKAGE / PACKED
    root = packed if packed.is_dir() else PACKAGE.parents[1]
    if not (root / ("starter" if blank else "_quarto.yml")).exists():
        raise InputError(f"{PACKAGE}: this copy of lessonbook came without those sources. Use an installed one.")
    paths = book_files(root, _IN_EVERY_BOOK) if blank else book_files(root)
    paths |= {f"code/{name}": path for name, path in _files(PACKAGE.parent, PACKAGE.name) if packed not in path.parents}
    files = {name: path.read_bytes() for name, path in paths.items()}
    if blank:
        for part in ("common", blank):
            files |= {name: path.read_bytes() for name, path in _files(root / "starter" / part, "*")}
        # Stored in two parts, and under other names, so that Quarto takes starter/ for no project.
        files["_quarto.yml"] = files.pop("book.yml") + files.pop("engine.yml")
        files["pyproject.toml"] = files["pyproject.toml"].partition(_OF_THIS_PROJECT)[0] + files.pop("tools.toml")
    return files


def lay_out(folder: Path, files: dict[str, bytes]) -> None:
    """Fill a new or empty folder, or leave nothing behind."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(f"{folder}: exists and is not an empty folder. `new` never overwrites; name another folder.")
    made: list[Path] = []
    try:
        for name, content in files.items():
            target = folder / name
            for parent in reversed(target.parents):
                if not parent.is_dir():
                    parent.mkdir()
                    made.append(parent)
            with target.open("xb") as file:
                made.append(target)
                file.write(content)
    except BaseException:
        for path in reversed(made):
            (path.rmdir if path.is_dir() else path.unlink)()
        raise


def run(arguments: argparse.Namespace) -> int:
    if arguments.lang and not arguments.blank:
        raise InputError("--lang is the language of a blank book. Add --blank, or leave it out to copy this one.")
    files = sources((arguments.lang or "ko") if arguments.blank else None)
    try:
        lay_out(arguments.folder, files)
    except OSError as error:
        raise InputError(f"{arguments.folder}: cannot be written: {error.strerror}.") from error
    print(f"Laid out {len(files)} files in {arguments.folder}. In that folder, run `lessonbook build`.")
    return 0
