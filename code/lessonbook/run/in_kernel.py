"""What the build has a kernel do before and after a chapter's chunks. Each is given the file that they share."""

from functools import cache
from pathlib import Path

from lessonbook.project.cache import load, store
from lessonbook.run.driver import the_driver
from lessonbook.run.isolation import Witness, forget_project_modules

_witness = cache(Witness)


def begin(order: str) -> None:
    project, chapter, briefing = load(Path(order))
    driver = the_driver()
    driver.shell.reset(new_session=False)
    forget_project_modules(project.root)
    driver.start(project, chapter, briefing)
    _witness(project.root).begin_chapter()
    driver.after_step = driver.recorder.evaluate_due
    driver.recorder.evaluate_due()


def end(result: str) -> None:
    recorder, shell = the_driver().recorder, the_driver().shell
    # A magic changes the shell itself, which has too many settings to compare.
    magic = any("get_ipython()" in shell.transform_cell(chunk.body) for chunk in recorder.chapter.running)
    recorder.journal.left_behind = _witness(recorder.root).changes() + ["a magic"] * magic + ["exit"] * shell.exit_now
    store(Path(result), recorder.journal)
