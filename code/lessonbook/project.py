"""A book on disk: its root, its settings and the chapters that `_quarto.yml` lists."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from lessonbook.problems import InputError

CONFIG = "_quarto.yml"


def find_root(start: Path | None = None) -> Path:
    """The nearest folder, from `start` upward, that holds `_quarto.yml`."""
    here = (start or Path.cwd()).resolve()
    for folder in (here, *here.parents):
        if (folder / CONFIG).is_file():
            return folder
    raise InputError(f"{here}: no {CONFIG} here or above. Go to a book's folder, or make one with `lessonbook new`.")


def read_source(root: Path, file: str) -> str:
    """A source file's text. Sources are UTF-8, as Quarto requires."""
    try:
        return (root / file).read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        raise InputError(f"{file}:{line}: this is not UTF-8. Save the file as UTF-8.") from error
    except OSError as error:
        raise InputError(f"{file}: cannot be read: {error.strerror}.") from error


def parse_yaml(text: str, file: str, first_line: int = 1) -> dict[str, Any]:
    """A YAML mapping that starts at `first_line` of `file`."""
    try:
        parsed = yaml.load(text, Loader=yaml.CSafeLoader) or {}
    except yaml.MarkedYAMLError as error:
        line = first_line + (error.problem_mark.line if error.problem_mark else 0)
        raise InputError(f"{file}:{line}: this is not valid YAML: {error.problem}.") from error
    if not isinstance(parsed, dict):
        raise InputError(f"{file}:{first_line}: expected `name: value` lines.")
    return parsed


def _listed_files(items: list[Any]) -> Iterator[str]:
    for item in items:
        if isinstance(item, dict):
            yield from _listed_files([item.get(name) for name in ("part", "href", "file")] + item.get("chapters", []))
        elif isinstance(item, str) and item.endswith((".qmd", ".md", ".ipynb")):
            yield item


@dataclass(frozen=True)
class Project:
    root: Path
    config: dict[str, Any]

    @classmethod
    def load(cls, start: Path | None = None) -> "Project":
        root = find_root(start)
        return cls(root, parse_yaml(read_source(root, CONFIG), CONFIG))

    @property
    def settings(self) -> dict[str, Any]:
        """The `lessonbook:` section of `_quarto.yml`."""
        return self.config.get("lessonbook") or {}

    @property
    def publishes_answers(self) -> bool:
        setting = self.settings.get("answers", True)
        if not isinstance(setting, bool):
            raise InputError(f"{CONFIG}: `lessonbook: answers:` must be true or false, not {setting!r}.")
        return setting

    @property
    def chapter_files(self) -> list[str]:
        """Chapters and appendices in the book's order."""
        book = self.config.get("book") or {}
        files = list(_listed_files([*book.get("chapters", []), *book.get("appendices", [])]))
        if not files:
            raise InputError(f"{CONFIG}: `book: chapters:` lists no chapter.")
        return files

    @property
    def work(self) -> Path:
        """Caches and half-made outputs. Deleting this folder costs only time."""
        return self.root / ".lessonbook"
