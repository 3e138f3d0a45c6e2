"""From sources to a checked ledger."""

from collections.abc import Iterator
from dataclasses import dataclass

from lessonbook.ledger.conditions import read_for_edition
from lessonbook.ledger.lessons import Lesson, lessons
from lessonbook.ledger.records import Ledger
from lessonbook.ledger.source import Chapter
from lessonbook.ledger.text import Text
from lessonbook.problems import BuildError, Problem, counted
from lessonbook.project import Project
from lessonbook.run.changes import Snapshot
from lessonbook.run.journals import Journals
from lessonbook.run.order import Order
from lessonbook.run.runner import InputsChangedError, Runner
lazy from lessonbook.checks.results import check_results
lazy from lessonbook.checks.source import check_sources, terms_of
lazy from lessonbook.ledger.assemble import assemble
lazy from lessonbook.run.parallel import Hook


@dataclass
class Results:
    texts: list[Text]
    ledger: Ledger
    problems: list[Problem]
    lessons: list[Lesson]
    inputs: str  # a checksum of the data and code

    @property
    def chapters(self) -> list[Chapter]:
        return [text.chapter for text in self.texts]


def report(problems: list[Problem]) -> str:
    return "\n".join([*map(str, problems), f"{counted(len(problems), 'check')} failed."])


def read_chapters(project: Project) -> list[Chapter]:
    return [read_for_edition(project, file) for file in project.chapter_files]


def _run(
    project: Project, chapters: list[Chapter], runner: Runner, kind: str, files: Snapshot | None
) -> tuple[list[Text], Journals]:
    try:
        return Order(journals := Journals(project, kind, files), chapters).finish(runner), journals
    except InputsChangedError:
        return Order(journals := Journals(project, kind), chapters).finish(runner), journals


def compute(project: Project, runner: Runner, kind: str = "build", files: Snapshot | None = None) -> Results:
    """`files` spares a second look at the project, if the caller has just had one."""
    chapters = read_chapters(project)
    typed, constants = check_sources(project, chapters)
    try:
        texts, journals = _run(project, chapters, runner, kind, files)
    except BuildError as error:
        raise BuildError("\n".join([*map(str, typed), str(error)])) from error
    ledger, found = assemble(texts, constants)
    found += check_results(texts, ledger, terms_of(project))
    order = {file: index for index, file in enumerate(dict.fromkeys(_files(chapters)))}
    problems = sorted({*typed, *found}, key=lambda problem: (order.get(problem.place.file, -1), problem))
    return Results(texts, ledger, problems, lessons(project, chapters), journals.inputs)


def _files(chapters: list[Chapter]) -> Iterator[str]:
    return (line.place.file for chapter in chapters for line in chapter.lines)


def current_texts(project: Project, meanwhile: Hook | None = None) -> list[Text]:
    """The chapters as they are now. Nothing is checked, so claims may be false."""
    with Runner(quiet=True, meanwhile=meanwhile) as runner:
        return _run(project, read_chapters(project), runner, "build", None)[0]


def current_ledger(project: Project) -> Ledger:
    return assemble(current_texts(project), [])[0]
