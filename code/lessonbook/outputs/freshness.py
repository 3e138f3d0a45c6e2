"""Which published documents are still true. Plain Quarto may render one chapter, and leaves the others as they were."""

from dataclasses import dataclass

from lessonbook.files import digest
from lessonbook.ledger.excerpts import answer_key
from lessonbook.ledger.source import Chapter
from lessonbook.ledger.text import Text
from lessonbook.outputs.downloads import WHOLE_BOOK
from lessonbook.outputs.site.edition import page_of
from lessonbook.project import SITE, Project, cache
from lessonbook.project.written import Written, state
from lessonbook.run.changes import Snapshot
from lessonbook.run.inputs import path_state
from lessonbook.run.journals import Journals, calls, is_late
from lessonbook.run.order import survey


@dataclass(frozen=True)
class _Stamp:
    basis: str
    watched: dict[str, str]
    documents: dict[str, tuple[str, str]]  # by name: what it was made from, and its checksum


def basis(project: Project, files: Snapshot | None = None) -> str:
    """What every document is made from."""
    settings = {name: setting for name, setting in project.config.items() if name != "project"}
    return digest(Journals(project, "quarto", files).inputs, settings, project.configuration.profiles)


def wording(chapter: Chapter) -> str:
    return digest([line.text for line in chapter.lines])


class Freshness:
    def __init__(self, project: Project, written: Written) -> None:
        self._project, self._written = project, written
        self._path = project.work / "freshness" / digest(project.shown(project.output_folders[SITE]))[:12]
        self._stamp: _Stamp = cache.load(self._path) or _Stamp("", {}, {})

    def watched_now(self) -> dict[str, str]:
        """The state of the files that only the chapters' last run showed to matter."""
        return {file: path_state(self._project.root / file) for file in self._stamp.watched}

    def stands_on(self, now: str) -> bool:
        return (self._stamp.basis, self._stamp.watched) == (now, self.watched_now())

    def _sources(self, texts: list[Text]) -> dict[str, str]:
        """A page is made from its chapter and what that is told of the others, and a PDF or handout from all."""
        answers, values = answer_key(texts), survey(text for text in texts if not is_late(text.chapter))
        pages = {
            f"{SITE}/{page_of(each.file)}": digest(
                wording(each), journal.loans, is_late(each) and values, calls(each, "model_answers") and answers
            )
            for each, journal in ((text.chapter, text.journal) for text in texts)
        }
        recorded = self._written.files
        of_figures = [file for file in recorded if file.startswith("figures/") and file.endswith(".pdf")]
        handouts = [file for file in recorded if file.startswith(f"{SITE}/handouts/") and file not in pages]
        whole = dict.fromkeys([*WHOLE_BOOK, *handouts, *of_figures], digest(pages))
        return {file: sources for file, sources in (pages | whole).items() if file in recorded}

    def outdated(self, texts: list[Text]) -> list[str]:
        return [
            file
            for file, sources in self._sources(texts).items()
            if self._stamp.documents.get(file) != (sources, state(self._written.path(file)))
        ]

    def vouch(self, now: str, texts: list[Text]) -> None:
        """All that is published was made from these."""
        documents = {file: (each, state(self._written.path(file))) for file, each in self._sources(texts).items()}
        watched = {file: found for text in texts for file, found in text.journal.watched.items()}
        cache.store(self._path, _Stamp(now, watched, documents))
