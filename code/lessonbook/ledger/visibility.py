"""Who sees what. Every output asks here; the Lua filter is handed the answers."""

from typing import NamedTuple

from lessonbook.ledger.blocks import HIDING, KINDS, MEDIA, kinds
from lessonbook.ledger.source import Line
from lessonbook.project import Project

ANSWERS = kinds(lambda kind: kind.audience == "answer")


class View(NamedTuple):
    medium: str | None  # None for text that goes into several, where the filter sees to the rest
    opens: frozenset[str] = frozenset()  # the kinds of block that are shown although not everyone may see them

    def hides(self, name: str) -> bool:
        kind = KINDS.get(name)
        return kind is not None and (name in HIDING - self.opens or self.medium not in (None, *kind.media))

    def shows(self, line: Line) -> bool:
        return not line.withheld and not any(self.hides(name) for div in line.divs for name in div.classes)

    @property
    def audiences(self) -> set[str]:
        return {"all", *(KINDS[name].audience for name in self.opens)}


STUDENT = View("sheet")
TEACHER = View("sheet", HIDING)
FILLED_SHEET = View("sheet", frozenset({"short"}))  # the pages with which the teacher's copy begins
APPENDIX = View(None, ANSWERS)
TEACHERS_KEY = View(None, ANSWERS | {"rubric"})


def published(project: Project) -> View:
    return View(None, ANSWERS if project.publishes_answers else frozenset())


def in_every_edition(line: Line) -> bool:
    return all(View(medium).shows(line) for medium in MEDIA)


def hidden_kinds() -> dict[str, dict[str, bool]]:
    """For each document that the filter may be rendering, whether each kind of block is taken out."""
    views = {"student": STUDENT, "teacher": TEACHER}
    for medium in ("site", "book"):
        views |= {medium: View(medium, ANSWERS), f"{medium} without answers": View(medium)}
    return {document: {name: view.hides(name) for name in KINDS} for document, view in views.items()}
