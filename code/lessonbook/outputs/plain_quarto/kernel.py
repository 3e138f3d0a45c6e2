"""In the kernel that Quarto started: keeps the chapter's journal, and lays out what the renderer will look for."""

import json
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from lessonbook.ledger.conditions import read_for_edition
from lessonbook.ledger.excerpts import answer_key, answered_blocks
from lessonbook.ledger.journal import Answer, Briefing
from lessonbook.ledger.source import Chapter
from lessonbook.outputs import stage, typst
from lessonbook.problems import InputError
from lessonbook.project import Project
from lessonbook.project.schema import SECTION, misplaced
from lessonbook.project.written import Written
from lessonbook.run.driver import the_driver
from lessonbook.run.journals import Journals, is_late
from lessonbook.run.order import Order
from lessonbook.run.results import compute, read_chapters
from lessonbook.run.runner import Runner
from lessonbook.run.trace import tracer


def _check_command_line(project: Project, metadata: dict[str, Any]) -> None:
    """The hooks cannot see `--metadata` or `--metadata-file`, so they would publish what the filter withholds."""
    own = metadata.get(SECTION)
    differs = (own if isinstance(own, dict) else {}).get("answers", True) != project.publishes_answers
    if differs or any(misplaced({name: setting for name, setting in metadata.items() if name != SECTION})):
        raise InputError("Set `answers:` under `lessonbook:` in _quarto.yml or a profile, and nowhere else.")


class _OnRequest(Briefing):
    """Quarto has usually just run the other chapters. Any that are needed and that it has not run are run now."""

    def __init__(self, journals: Journals, chapter: Chapter) -> None:
        super().__init__({})
        self._journals = journals
        self._order: Order | None = None
        if is_late(chapter):
            self.survey = self._until(lambda order: order.briefing.survey is not None).briefing.survey

    def _until(self, is_enough: Callable[[Order], bool]) -> Order:
        with tracer.paused(), Runner(quiet=True) as runner:
            order = self._order = self._order or Order(self._journals, read_chapters(self._journals.project))
            while not is_enough(order) and order.advance(runner):
                pass
        return order

    def look_up(self, key: str, chapter: str) -> Answer:
        return self._until(lambda order: bool(order.briefing.find(key))).briefing.look_up(key, chapter)

    def answers(self) -> str:
        def have_all_answered(order: Order) -> bool:
            settled = {text.chapter.file for text in order.settled()}
            return all(chapter.file in settled or not answered_blocks(chapter) for chapter in order.chapters)

        return answer_key(self._until(have_all_answered).texts())


def _after_chapter(project: Project, chapter: Chapter, format_: str) -> None:
    """A whole book is made before the post-render hook: Typst needs the edition's name, and Word its pictures."""
    if format_ in ("typst", "docx") and chapter.file == [c.file for c in read_chapters(project) if c.running][-1]:
        with Runner(quiet=True) as runner:
            ledger = compute(project, runner, "quarto").ledger
        stage.lay_out(project.root, stage.edition_file(project, ledger, draft=False))
        typst.figures_for_word(project.root, list(stage.figure_files(ledger)) if format_ == "docx" else [])


def follow_quarto() -> None:
    project = Project.load()
    info = json.loads(Path(os.environ["QUARTO_EXECUTE_INFO"]).read_text(encoding="utf-8"))
    file = (project.root / info["document-path"]).resolve().relative_to(project.root).as_posix()
    _check_command_line(project, info["format"]["metadata"])
    chapter, journals, driver = read_for_edition(project, file), Journals(project, "quarto"), the_driver()
    briefing = _OnRequest(journals, chapter)
    driver.start(project, chapter, briefing)
    recorder, placed = driver.recorder, 0

    def after_step() -> None:
        nonlocal placed
        if new := recorder.journal.figures[placed:]:
            Written(project).update({f"figures/{drawn.label}.svg": drawn.svg.encode() for drawn in new})
            placed += len(new)
        if recorder.finished and not recorder.journal.failure:
            journals.keep(chapter, briefing.survey, recorder.journal)
            _after_chapter(project, chapter, info["format"]["identifier"]["base-format"])

    driver.after_step = after_step
    recorder.begin_chunk()  # the first chunk is under way: it is what imported `lessonbook.page`
