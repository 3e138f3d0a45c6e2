"""A chapter run cell by cell, in Jupyter or an editor. Results are shown, and nothing is written."""

import os
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from IPython.core.getipython import get_ipython

from lessonbook.ledger.journal import Briefing, Spot, Step, Verdict
from lessonbook.ledger.records import Ledger
from lessonbook.ledger.source import Chapter, Chunk
from lessonbook.ledger.values import Value
from lessonbook.problems import InputError, Place
from lessonbook.project import Project
from lessonbook.project import cache as stored
from lessonbook.run.driver import seed_and_style
from lessonbook.run.journals import LAST_VALUES
from lessonbook.run.recorder import Recorder


class Scratch(Recorder):
    """To this, the whole session is one chunk."""

    def __init__(self) -> None:
        super().__init__(Path.cwd(), Chapter("cells"), {}, Briefing({}))
        self.journal.steps.append(Step())
        self.in_chunk = True
        self.project: Project | None = None
        with suppress(InputError):  # outside a book, the functions still work
            self.project = Project.load()
            self.chapter.words = self.project.words

    def set_up_as_a_build_does(self) -> None:
        if self.project:
            if Path.cwd().resolve() != self.project.root:
                os.chdir(self.project.root)
                print(f"The cells now run in {self.project.root}, as they do in a build.")
            if (code := str(self.project.root / "code")) not in sys.path:
                sys.path.append(code)
        seed_and_style(self.project)

    @property
    def chunk(self) -> Chunk:
        return Chunk("", {}, Place("", 0), 0, 0, ())

    @property
    def code_so_far(self) -> list[str]:
        shell: Any = get_ipython()
        return list(shell.user_ns.get("In", [])) if shell else []

    def spot(self, what: str) -> Spot:
        return Spot(0)

    def last_ledger(self) -> Ledger:
        """As the last `check` or build left it."""
        return Ledger((self.project and stored.load(self.project.work / LAST_VALUES)) or {})

    def value(self, key: str) -> Any:
        self.briefing = self.briefing if key in self.values else Briefing(self.last_ledger().entries)
        try:
            return super().value(key)
        except LookupError as error:
            raise LookupError(f"{error} Other chapters' values are those of the last `lessonbook check`.") from None

    def describe(self, found: object) -> str:
        if isinstance(found, Value):
            return f"{found.shown}    {found.key}: {self.meanings.get(found.key, '')}".removesuffix(": ")
        if not isinstance(found, Verdict):
            return str(found)
        mark = "FALSE CLAIM" if not found.holds else "NOT AS PRINTED" if found.blurred else "holds"
        lines = [f"{mark}: {found.wordings[found.choice]}", *[f"test: {found.predicate}"] * bool(found.predicate)]
        lines += [f"{part} = {result}" for part, result in found.evidence.items()]
        lines += [f"{key} is printed with too few digits to show it" for key in found.blurred]
        return "\n    ".join(lines)


@cache
def scratch() -> Scratch:
    return Scratch()
