"""From sources to a checked ledger."""

from collections.abc import Iterator
from dataclasses import dataclass

from lessonbook.checks.source import check_sources
from lessonbook.ledger.assemble import assemble
from lessonbook.ledger.conditions import read_for_edition
from lessonbook.ledger.excerpts import ANSWERS_GO_HERE, answer_key
from lessonbook.ledger.journal import Briefing
from lessonbook.ledger.records import Entry, Ledger
from lessonbook.ledger.source import Chapter
from lessonbook.ledger.text import Text
from lessonbook.problems import BuildError, Place, Problem
from lessonbook.project import Project
from lessonbook.run.changes import Snapshot
from lessonbook.run.journals import Journals, calls, is_late
from lessonbook.run.runner import InputsChangedError, Runner


@dataclass
class Results:
    texts: list[Text]
    ledger: Ledger
    problems: list[Problem]
    inputs: str  # a checksum of the data and code

    @property
    def chapters(self) -> list[Chapter]:
        return [text.chapter for text in self.texts]


def report(problems: list[Problem]) -> str:
    count = f"{len(problems)} check{'s' * (len(problems) != 1)} failed."
    return "\n".join([*map(str, problems), count])


def read_chapters(project: Project) -> list[Chapter]:
    return [read_for_edition(project, file) for file in project.chapter_files]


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
            texts = _all_texts(runner, journals := Journals(project, kind, files), chapters)
        except InputsChangedError:
            texts = _all_texts(runner, journals := Journals(project, kind), chapters)
    except BuildError as error:
        raise BuildError("\n".join([*map(str, typed), str(error)])) from error
    ledger, found = assemble(texts, constants)
    order = {file: index for index, file in enumerate(dict.fromkeys(_files(chapters)))}
    problems = sorted({*typed, *found}, key=lambda problem: (order.get(problem.place.file, -1), problem))
    return Results(texts, ledger, problems, journals.inputs)


def _files(chapters: list[Chapter]) -> Iterator[str]:
    return (line.place.file for chapter in chapters for line in chapter.lines)


def current_ledger(project: Project) -> Ledger:
    """The ledger of the sources as they are now, even if claims are false."""
    with Runner(quiet=True) as runner:
        return compute(project, runner).ledger
