"""A book on disk: its root, its settings, its chapters and where its outputs go."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from lessonbook.problems import InputError
from lessonbook.project.configuration import CONFIG, Configuration, listed, resolve
from lessonbook.project.language import Words, with_own, words_in
from lessonbook.project.reading import parse_yaml, read_source

__all__ = ["CONFIG", "Project", "parse_yaml", "read_source"]

SITE = "_book"
OUTPUT_FOLDERS = (SITE, "_review", "_teacher", "figures")
RECORD = ".lessonbook-written.json"  # in each output folder, whatever `output-dir` calls it
ASSETS = "site_libs/lessonbook"  # in the site
SITE_EDITION = f"{ASSETS}/edition.json"
ENGINE = ("code/lessonbook/", "code/pre_render.py", "code/post_render.py", "code/wheel_hook.py", "run.py")


def is_engine(root: Path, file: Path | str) -> bool:
    """The rest of the project's Python is the book's: it is checked, traced and loaded afresh for each chapter."""
    return any((root / file).is_relative_to(root / part) for part in ENGINE)


def find_root(start: Path | None = None) -> Path:
    """The nearest folder, from `start` upward, that holds `_quarto.yml`."""
    here = (start or Path.cwd()).resolve()
    for folder in (here, *here.parents):
        if (folder / CONFIG).is_file():
            return folder
    raise InputError(f"{here}: no {CONFIG} here or above. Go to a book's folder, or make one with `lessonbook new`.")


def _listed_files(items: list[Any]) -> Iterator[str]:
    for item in items:
        if isinstance(item, dict):
            yield from _listed_files([item.get(name) for name in ("part", "href", "file")] + item.get("chapters", []))
        elif isinstance(item, str) and item.endswith((".qmd", ".md", ".ipynb")):
            yield item


@dataclass(frozen=True)
class Project:
    root: Path
    configuration: Configuration

    @classmethod
    def load(cls, start: Path | None = None) -> Project:
        root = find_root(start)
        return cls(root, resolve(root))

    def with_site_in(self, folder: str) -> Project:
        merged = self.config | {"project": self.config.get("project", {}) | {"output-dir": folder}}
        return replace(self, configuration=replace(self.configuration, merged=merged))

    @property
    def config(self) -> dict[str, Any]:
        """`_quarto.yml`, with its profiles and metadata files merged in."""
        return self.configuration.merged

    @property
    def settings(self) -> dict[str, Any]:
        """The `lessonbook:` section."""
        return self.config.get("lessonbook") or {}

    @property
    def publishes_answers(self) -> bool:
        return bool(self.settings.get("answers", True))

    @property
    def formats(self) -> list[str]:
        asked = self.config.get("format")
        return list(asked) if isinstance(asked, dict) else [*map(str, listed(asked))]

    @property
    def language(self) -> str:
        """`ko` for `lang: ko-KR`."""
        return str(self.config.get("lang") or "en").lower().replace("_", "-").partition("-")[0]

    @cached_property
    def words(self) -> Words:
        words = words_in(self.language)
        return with_own(words, self.root, self.settings["words"]) if "words" in self.settings else words

    @property
    def simulators(self) -> str:
        """The folder that holds KIND.js for each kind of simulator."""
        return Path(self.settings.get("simulators", "theme/book/simulators")).as_posix()

    @property
    def chapter_files(self) -> list[str]:
        """Chapters and appendices in the book's order."""
        if not (files := self._listed):
            raise InputError(f"{CONFIG}: `book: chapters:` lists no chapter.")
        if twice := [file for file, count in Counter(files).items() if count > 1]:
            raise InputError(f"{CONFIG}: {twice[0]} is listed twice under `book:`.")
        return files

    @property
    def _listed(self) -> list[str]:
        book = self.config.get("book", {})
        return list(_listed_files([*book.get("chapters", []), *book.get("appendices", [])]))

    @cached_property
    def output_folders(self) -> dict[str, Path]:
        """Where each of `OUTPUT_FOLDERS` is: the site is in `output-dir`."""
        site = self.root / self.config.get("project", {}).get("output-dir", SITE)
        folders = {name: self.root / name for name in OUTPUT_FOLDERS} | {SITE: site}
        private = [*OUTPUT_FOLDERS[1:], "data", "code", "theme", ".lessonbook", *self._listed]
        for name in private:
            published, path = site.resolve(), (self.root / name).resolve()
            if path.is_relative_to(published) or published.is_relative_to(path):
                raise InputError(
                    f"{CONFIG}: the site's folder, {published}, overlaps {name}, which is not to be published. "
                    "Give `project: output-dir:` a folder of its own."
                )
        if len({folder.resolve() for folder in folders.values()}) < len(folders):
            raise InputError(f"Two of {', '.join(OUTPUT_FOLDERS[1:])} are links to one folder. Give each its own.")
        return folders

    def shown(self, path: Path) -> str:
        """A path for a message."""
        return path.relative_to(self.root).as_posix() if path.is_relative_to(self.root) else str(path)

    @property
    def work(self) -> Path:
        """Caches and half-made outputs. Deleting this folder costs only time."""
        return self.root / ".lessonbook"
