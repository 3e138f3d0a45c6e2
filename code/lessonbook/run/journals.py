"""Which journals are still true, and where they are kept."""

import contextlib
import io
import sys
import tokenize
from functools import cache as memoized
from itertools import pairwise
from pathlib import Path

from lessonbook.files import digest
from lessonbook.ledger.journal import Journal, inline_key
from lessonbook.ledger.records import Entry, Ledger
from lessonbook.ledger.source import Chapter
from lessonbook.project import Project, cache
from lessonbook.run.changes import Snapshot, differing, snapshot
from lessonbook.run.inputs import engine_fingerprint, is_input, libraries, path_state

LAST_VALUES = "last-values"
_KEPT = 3  # for each chapter, so that undoing an edit costs nothing


def is_late(chapter: Chapter) -> bool:
    """Whether the chapter surveys all the others' results, and so runs after them."""
    return calls(chapter, "other_chapters")


def calls(chapter: Chapter, function: str) -> bool:
    return any(function in _called(chunk.body) for chunk in chapter.running if function in chunk.body)


@memoized
def _called(code: str) -> set[str]:
    """By tokens, which pass over comments and strings and, unlike the parser, put up with IPython's magics."""
    called = set()
    with contextlib.suppress(tokenize.TokenError, SyntaxError):
        for name, following in pairwise(tokenize.generate_tokens(io.StringIO(code).readline)):
            if following.string == "(":
                called.add(name.string)
    return called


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

    def _path(self, chapter: Chapter, survey: Ledger | None, kind: str) -> Path:
        chunks = [
            (chunk.body, chunk.options, [div.id for div in chunk.divs if div.id.startswith(("fig-", "tbl-"))])
            for chunk in chapter.running
        ]
        key = digest(self.inputs, chunks, survey)
        return self.project.work / "journals" / kind / digest(chapter.file)[:12] / key[:24]

    def find(self, chapter: Chapter, survey: Ledger | None) -> Journal | None:
        if not chapter.running and not chapter.inlines:
            return Journal()
        for kind in dict.fromkeys((self.kind, "build")):
            journal: Journal | None = cache.load(self._path(chapter, survey, kind))
            if (
                journal
                and all(inline_key(inline) in journal.inlines for inline in chapter.inlines)
                and all(path_state(self.project.root / file) == state for file, state in journal.watched.items())
            ):
                return journal
        return None

    def keep_last(self, values: dict[str, Entry]) -> None:
        """For a chapter that is run cell by cell."""
        cache.store(self.project.work / LAST_VALUES, values)

    def keep(self, chapter: Chapter, survey: Ledger | None, journal: Journal) -> None:
        path = self._path(chapter, survey, self.kind)
        cache.store(path, journal)
        with contextlib.suppress(OSError):  # `compare` and plain Quarto take no lock, and may be tidying too
            for old in sorted(path.parent.glob("[!.]*"), key=lambda file: file.stat().st_mtime_ns)[:-_KEPT]:
                old.unlink()
