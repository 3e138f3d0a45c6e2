"""Which journals are still true, and where they are kept."""

import contextlib
import sys
from pathlib import Path

from lessonbook.files import digest
from lessonbook.ledger.journal import Briefing, Journal, inline_key
from lessonbook.ledger.source import Chapter
from lessonbook.project import Project, cache
from lessonbook.run.changes import Snapshot, differing, snapshot
from lessonbook.run.inputs import engine_fingerprint, is_input, libraries, path_state

_KEPT = 3  # for each chapter, so that undoing an edit costs nothing


def is_late(chapter: Chapter) -> bool:
    """Whether the chapter reads the others' results, and so runs after them."""
    return calls(chapter, "other_chapters") or calls(chapter, "model_answers")


def calls(chapter: Chapter, function: str) -> bool:
    return any(f"{function}(" in chunk.body for chunk in chapter.running)


class Journals:
    """`kind` is "build" or "quarto". Plain Quarto keeps the chunks' outputs itself, so its journals lack them."""

    def __init__(self, project: Project, kind: str, files: Snapshot | None = None) -> None:
        self.project, self.kind = project, kind
        self._files = files or snapshot(project.root)
        inputs = sorted(item for item in self._files.items() if is_input(item[0]))
        settings = project.settings.get("plot-style"), project.words
        self.inputs = digest(inputs, settings, libraries(), sys.version, engine_fingerprint())

    def changed_inputs(self) -> list[str]:
        return list(filter(is_input, differing(self._files, snapshot(self.project.root))))

    def _path(self, chapter: Chapter, briefing: Briefing | None, kind: str) -> Path:
        chunks = [
            (chunk.body, chunk.options, [div.id for div in chunk.divs if div.id.startswith("fig-")])
            for chunk in chapter.running
        ]
        key = digest(self.inputs, chunks, briefing)
        return self.project.work / "journals" / kind / digest(chapter.file)[:12] / key[:24]

    def find(self, chapter: Chapter, briefing: Briefing | None) -> Journal | None:
        if not chapter.running and not chapter.inlines:
            return Journal()
        for kind in dict.fromkeys((self.kind, "build")):
            journal: Journal | None = cache.load(self._path(chapter, briefing, kind))
            if (
                journal
                and all(inline_key(inline) in journal.inlines for inline in chapter.inlines)
                and all(path_state(self.project.root / file) == state for file, state in journal.watched.items())
            ):
                return journal
        return None

    def keep(self, chapter: Chapter, briefing: Briefing | None, journal: Journal) -> None:
        path = self._path(chapter, briefing, self.kind)
        cache.store(path, journal)
        with contextlib.suppress(OSError):  # `compare` and plain Quarto take no lock, and may be tidying too
            for old in sorted(path.parent.glob("[!.]*"), key=lambda file: file.stat().st_mtime_ns)[:-_KEPT]:
                old.unlink()
