"""Noticing that the author saved a file while the build was at work."""

import contextlib
from collections.abc import Callable, Iterable
from pathlib import Path

from lessonbook.files import checksum
from lessonbook.ledger.text import Text
from lessonbook.run.inputs import is_input, path_state, source_files

type Snapshot = dict[str, object]

_TRIES = 20


def _look_at(root: Path, by_content: Callable[[str], bool]) -> Snapshot:
    def look(file: str) -> object:
        if by_content(file):
            return checksum(root / file)
        found = (root / file).stat()
        return found.st_mtime_ns, found.st_size

    for _ in range(_TRIES):
        with contextlib.suppress(FileNotFoundError):  # an editor is in the middle of saving
            return {file: look(file) for file in source_files(root)}
    return {file: look(file) for file in source_files(root)}


def dates(root: Path) -> Snapshot:
    """Cheap enough to take ten times a second. A folder that cannot be read is a state like any other."""
    try:
        return _look_at(root, lambda file: False)
    except OSError as error:
        return {str(error): None}


def snapshot(root: Path) -> Snapshot:
    """The chapters' inputs go by content, since a chunk may write one again with the same bytes."""
    return _look_at(root, is_input)


def differing(before: Snapshot, now: Snapshot) -> list[str]:
    return sorted({file for file, _ in before.items() ^ now.items()})


def changed_since_read(root: Path, texts: Iterable[Text]) -> list[str]:
    """Of the files that only a chapter's run shows to matter. One that is gone was the chapter's own scratch."""
    read = {seen for text in texts for seen in text.journal.watched.items()}
    return sorted({file for file, state in read if path_state(root / file) not in (state, "absent")})
