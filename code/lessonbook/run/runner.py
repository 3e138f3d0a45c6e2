"""Runs chapters side by side, and keeps their journals."""

import time
from typing import Self

from lessonbook.ledger.journal import Briefing, Journal
from lessonbook.ledger.source import Chapter
from lessonbook.problems import BuildError, progress
from lessonbook.project import Project
from lessonbook.run.journals import Journals, is_late
lazy from lessonbook.run.kernels import KernelPool  # a build with nothing to run never loads Jupyter
lazy from lessonbook.run.parallel import Hook, side_by_side


class Runner:
    """It keeps its kernels until its `with` block is left."""

    def __init__(self, *, quiet: bool = False, meanwhile: Hook | None = None) -> None:
        self._pool: KernelPool | None = None
        self._meanwhile = meanwhile
        self._say = (lambda message: None) if quiet else progress

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        if self._pool:
            self._pool.close()

    def pool(self) -> KernelPool:
        self._pool = self._pool or KernelPool()
        return self._pool

    def warm_up(self, project: Project, chapters: list[Chapter]) -> None:
        """Have a kernel with the book's libraries loaded before the first edit, by running its largest chapter."""
        if not self._pool and (early := [each for each in chapters if each.running and not is_late(each)]):
            pool, largest = self.pool(), max(early, key=lambda chapter: len(chapter.running))
            side_by_side(
                lambda chapter: pool.run(project, chapter, Briefing({})), [largest], pool.cancel, self._meanwhile
            )

    def say_reused(self, files: list[str]) -> None:
        for file in files:
            self._say(f"  reused    {file}")

    def run(self, journals: Journals, jobs: list[tuple[Chapter, Briefing]]) -> dict[str, Journal]:
        """By file. A chunk's failure is in its journal."""
        pool = self.pool()
        done: dict[str, Journal] = {}

        def run(job: tuple[Chapter, Briefing]) -> None:
            started, file = time.perf_counter(), job[0].file
            journal = done[file] = pool.run(journals.project, *job)
            outcome = "waits" if journal.waits else "failed" if journal.failure else "ran"
            self._say(f"  {outcome:9} {file} ({time.perf_counter() - started:.1f} s)")

        try:
            side_by_side(run, sorted(jobs, key=lambda job: -len(job[0].running)), pool.cancel, self._meanwhile)
        finally:  # what finished before a cancellation need not run again
            changed = journals.changed_inputs()
            for chapter, briefing in jobs:
                if not changed and (journal := done.get(chapter.file)) and not journal.failure:
                    journals.keep(chapter, briefing.survey, journal)
        if changed:
            raise InputsChangedError(f"{', '.join(changed)}: changed while the chapters ran. Does a chunk write there?")
        return done


class InputsChangedError(BuildError):
    """The results cannot be tied to one state of the files, so they are not kept."""
