"""A lesson is the chapters that share one set of handouts, named by `handouts:` in their front matter."""

import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from lessonbook.ledger.markup import escape, plain_text
from lessonbook.ledger.source import Chapter, Div
from lessonbook.project import SITE, Project
from lessonbook.project.configuration import local_layers

FOR_STUDENTS = ("student.pdf", "student.docx", "lesson.ipynb")
PAGE = re.compile(r"[1-9][0-9]{0,3}")
_NAME = re.compile(r"(?!(?:con|prn|aux|nul|com\d|lpt\d)$)\w[\w-]{0,39}", re.IGNORECASE)  # a folder's, on any system


@dataclass(frozen=True)
class Lesson:
    name: str  # "" for the chapters that name none
    title: str  # Markdown
    chapters: list[Chapter]

    def path(self, file: str) -> str:
        folder = f"{SITE}/handouts" if file in FOR_STUDENTS else "_teacher"
        return "/".join(filter(None, (folder, self.name, file)))

    @cached_property
    def pages(self) -> dict[int, list[tuple[Chapter, Div]]]:
        """The blocks on each page of the worksheet."""
        pages = defaultdict(list)
        for chapter in self.chapters:
            for div in on_sheet(chapter):
                pages[int(div.attributes["sheet"])].append((chapter, div))
        return dict(sorted(pages.items()))

    @property
    def notes(self) -> list[tuple[Chapter, Div]]:
        notes = ((chapter, div) for chapter in self.chapters for div in chapter.divs if "teacher" in div.classes)
        return [(chapter, div) for chapter, div in notes if not chapter.lines[div.start].withheld]


def on_sheet(chapter: Chapter) -> list[Div]:
    placed = (div for div in chapter.divs if PAGE.fullmatch(div.attributes.get("sheet", "")))
    return [div for div in placed if not chapter.lines[div.start].withheld]


def _name(project: Project, chapter: Chapter, taken: dict[str, str]) -> str:
    """A folder's `_metadata.yml` may give it too."""
    layers = [layer for layer in local_layers(project.root, chapter.front_matter) if "handouts" in layer.settings]
    if not layers:
        return ""
    name = unicodedata.normalize("NFC", layers[-1].as_typed("handouts"))
    if not _NAME.fullmatch(name) or isinstance(layers[-1].settings["handouts"], bool | None):
        cause = "`handouts:` names the lesson's folder: up to 40 letters, digits and hyphens, as in unit-2."
        raise layers[-1].fault(("handouts",), cause)
    if taken.setdefault(name.casefold(), name) != name:
        cause = f"on Windows, {name} and {taken[name.casefold()]} are one folder. Spell them alike, or rename one."
        raise layers[-1].fault(("handouts",), cause)
    return name


def _title(name: str, chapters: list[Chapter]) -> str:
    """That of the first chapter which puts something in the handouts."""
    taught = (each for each in chapters if on_sheet(each) or any("mission" in div.classes for div in each.divs))
    if not (chapter := next(taught, chapters[0] if name else None)):
        return ""
    headings = (line for line in chapter.lines if line.kind == "prose" and line.text.startswith("# "))
    public = (line.text for line in headings if line.audience == "all" and not line.comments_out(0))
    return escape(plain_text(str(chapter.front_matter.settings.get("title") or next(public, ""))))


def lessons(project: Project, chapters: list[Chapter]) -> list[Lesson]:
    """In the book's order. A book that is one lesson gives it its own title."""
    named, taken = defaultdict(list), dict[str, str]()
    for chapter in chapters:
        named[_name(project, chapter, taken)].append(chapter)
    of_book = str(project.config["book"].get("title", ""))
    return [Lesson(name, (any(named) and _title(name, own)) or of_book, own) for name, own in named.items()]
