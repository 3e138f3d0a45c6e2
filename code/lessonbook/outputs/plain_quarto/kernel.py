"""In the kernel that Quarto started: keeps the chapter's journal, and lays out what the renderer will look for."""

import json
import os
from pathlib import Path
from typing import Any

from lessonbook.ledger.conditions import read_for_edition
from lessonbook.ledger.journal import Briefing
from lessonbook.ledger.source import Chapter
from lessonbook.outputs import stage
from lessonbook.problems import InputError
from lessonbook.project import Project
from lessonbook.project.schema import SECTION, misplaced
from lessonbook.project.written import Written
from lessonbook.run.driver import the_driver
from lessonbook.run.journals import Journals, is_late
from lessonbook.run.results import brief, compute, early_texts, read_chapters
from lessonbook.run.runner import Runner


def _check_command_line(project: Project, metadata: dict[str, Any]) -> None:
    """The hooks cannot see `--metadata` or `--metadata-file`, so they would publish what the filter withholds."""
    own = metadata.get(SECTION)
    differs = (own if isinstance(own, dict) else {}).get("answers", True) != project.publishes_answers
    if differs or any(misplaced({name: setting for name, setting in metadata.items() if name != SECTION})):
        raise InputError("Set `answers:` under `lessonbook:` in _quarto.yml or a profile, and nowhere else.")


def _briefing(project: Project, chapter: Chapter) -> Briefing:
    """Quarto has usually just run the other chapters. Any that it has not are run now."""
    with Runner(quiet=True) as runner:
        return brief(early_texts(runner, Journals(project, "quarto"), read_chapters(project)), chapter, "quarto")


def _after_chapter(project: Project, chapter: Chapter, format_: str) -> None:
    """Typst comes before the post-render hook, and its footers need the whole ledger's fingerprint."""
    if format_ == "typst" and chapter.file == [each.file for each in read_chapters(project) if each.running][-1]:
        with Runner(quiet=True) as runner:
            ledger = compute(project, runner, "quarto").ledger
        stage.lay_out(project.root, stage.edition_file(project, ledger, draft=False))


def follow_quarto() -> None:
    project = Project.load()
    info = json.loads(Path(os.environ["QUARTO_EXECUTE_INFO"]).read_text(encoding="utf-8"))
    file = (project.root / info["document-path"]).resolve().relative_to(project.root).as_posix()
    _check_command_line(project, info["format"]["metadata"])
    chapter, journals, driver = read_for_edition(project, file), Journals(project, "quarto"), the_driver()
    briefing = _briefing(project, chapter) if is_late(chapter) else None
    driver.start(project, chapter, briefing)
    recorder, placed = driver.recorder, 0

    def after_step() -> None:
        nonlocal placed
        if new := recorder.journal.figures[placed:]:
            Written(project).update({f"figures/{drawn.label}.svg": drawn.svg.encode() for drawn in new})
            placed += len(new)
        if recorder.finished and not recorder.journal.failure:
            journals.keep(chapter, briefing, recorder.journal)
            _after_chapter(project, chapter, info["format"]["identifier"]["base-format"])

    driver.after_step = after_step
    recorder.begin_chunk()  # the first chunk is under way: it is what imported `lessonbook.page`
