"""From sources to a checked ledger: runs the chapters that are stale and reuses the rest."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

from lessonbook.build.changes import Snapshot
from lessonbook.build.journals import Journals, calls, is_late
from lessonbook.build.parallel import Hook, side_by_side
from lessonbook.checks.source import check_sources
from lessonbook.ledger.assemble import assemble
from lessonbook.ledger.conditions import read_for_edition
from lessonbook.ledger.excerpts import ANSWERS_GO_HERE, answer_key
from lessonbook.ledger.journal import Briefing, Journal
from lessonbook.ledger.records import Entry, Ledger
from lessonbook.ledger.source import Chapter
from lessonbook.ledger.text import Text
from lessonbook.problems import BuildError, Place, Problem, progress
from lessonbook.project import Project

if TYPE_CHECKING:
    from lessonbook.build.kernels import KernelPool


@dataclass
class Results:
    texts: list[Text]
    ledger: Ledger
    problems: list[Problem]


def report(problems: list[Problem]) -> str:
    count = f"{len(problems)} check{'s' * (len(problems) != 1)} failed."
    return "\n".join([*map(str, problems), count])


def read_chapters(project: Project) -> list[Chapter]:
    return [read_for_edition(project, file) for file in project.chapter_files]


class Runner:
    """Gives each chapter's journal. It keeps its kernels until its `with` block is left."""

    def __init__(self, *, quiet: bool = False, meanwhile: Hook | None = None) -> None:
        self._pool: KernelPool | None = None
        self._meanwhile = meanwhile
        self._say = (lambda message: None) if quiet else progress

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        if self._pool:
            self._pool.close()

    def pool(self, project: Project) -> "KernelPool":
        from lessonbook.build.kernels import KernelPool  # a build with nothing to run never loads Jupyter

        self._pool = self._pool or KernelPool(project.root)
        return self._pool

    def warm_up(self, project: Project, chapters: list[Chapter]) -> None:
        """Have a kernel with the book's libraries loaded before the first edit, by running its largest chapter."""
        if not self._pool and (early := [each for each in chapters if each.running and not is_late(each)]):
            pool, largest = self.pool(project), max(early, key=lambda chapter: len(chapter.running))
            side_by_side(lambda chapter: pool.run(chapter, None), [largest], pool.cancel, self._meanwhile)

    def texts(self, journals: Journals, briefed: list[tuple[Chapter, Briefing | None]]) -> list[Text]:
        found = {chapter.file: journals.find(chapter, briefing) for chapter, briefing in briefed}
        stale = [(chapter, briefing) for chapter, briefing in briefed if found[chapter.file] is None]
        for file in (file for file, journal in found.items() if journal):
            self._say(f"  reused    {file}")
        if stale:
            found |= self._run(journals, stale)
        return [Text(chapter, journal) for chapter, _ in briefed if (journal := found[chapter.file])]

    def _run(self, journals: Journals, stale: list[tuple[Chapter, Briefing | None]]) -> dict[str, Journal]:
        pool = self.pool(journals.project)
        done: dict[str, Journal] = {}

        def run(job: tuple[Chapter, Briefing | None]) -> None:
            started, file = time.perf_counter(), job[0].file
            journal = done[file] = pool.run(*job)
            self._say(f"  {'failed' if journal.failure else 'ran':9} {file} ({time.perf_counter() - started:.1f} s)")

        try:
            side_by_side(run, sorted(stale, key=lambda job: -len(job[0].running)), pool.cancel, self._meanwhile)
        finally:  # what finished before a cancellation need not run again
            changed = journals.changed_inputs()
            for chapter, briefing in stale:
                if not changed and (journal := done.get(chapter.file)) and not journal.failure:
                    journals.keep(chapter, briefing, journal)
        if changed:
            raise InputsChangedError(f"{', '.join(changed)}: changed while the chapters ran. Does a chunk write there?")
        failed = ((chapter, done[chapter.file].failure) for chapter, _ in stale)
        if failures := [f"{failure[0].place(chapter)}: {failure[1]}" for chapter, failure in failed if failure]:
            raise BuildError("\n".join(failures))
        return done


class InputsChangedError(BuildError):
    """The results cannot be tied to one state of the files, so they are not kept."""


def brief(early: list[Text], chapter: Chapter, kind: str) -> Briefing:
    """Places are left out, so that editing the others' prose does not rerun a late chapter."""
    entries: dict[str, Entry] = {}
    for text in early if calls(chapter, "other_chapters") else ():
        for made in text.journal.values:
            entry = Entry(made.key, made.kind, made.shown, made.value, made.meaning, Place(text.chapter.file, 0))
            entries.setdefault(made.key, entry)
    # The build puts the answers in when it renders, so rewording one runs no chunk. Plain Quarto needs them now.
    answers = answer_key(early) if kind == "quarto" and calls(chapter, "model_answers") else ANSWERS_GO_HERE
    return Briefing(Ledger(dict(sorted(entries.items()))), answers)


def early_texts(runner: Runner, journals: Journals, chapters: list[Chapter]) -> list[Text]:
    return runner.texts(journals, [(chapter, None) for chapter in chapters if not is_late(chapter)])


def _all_texts(runner: Runner, journals: Journals, chapters: list[Chapter]) -> list[Text]:
    early = early_texts(runner, journals, chapters)
    late = runner.texts(journals, [(each, brief(early, each, journals.kind)) for each in chapters if is_late(each)])
    by_file = {text.chapter.file: text for text in early + late}
    return [by_file[chapter.file] for chapter in chapters]


def compute(project: Project, runner: Runner, kind: str = "build", files: Snapshot | None = None) -> Results:
    """`files` spares a second look at the project, if the caller has just had one."""
    chapters = read_chapters(project)
    typed, constants = check_sources(project, chapters)
    try:
        try:
            texts = _all_texts(runner, Journals(project, kind, files), chapters)
        except InputsChangedError:
            texts = _all_texts(runner, Journals(project, kind), chapters)
    except BuildError as error:
        raise BuildError("\n".join([*map(str, typed), str(error)])) from error
    ledger, found = assemble(texts, constants)
    order = {file: index for index, file in enumerate(dict.fromkeys(_files(chapters)))}
    problems = sorted({*typed, *found}, key=lambda problem: (order.get(problem.place.file, -1), problem))
    return Results(texts, ledger, problems)


def _files(chapters: list[Chapter]) -> Iterator[str]:
    return (line.place.file for chapter in chapters for line in chapter.lines)


def current_ledger(project: Project) -> Ledger:
    """The ledger of the sources as they are now, even if claims are false."""
    with Runner(quiet=True) as runner:
        return compute(project, runner).ledger
