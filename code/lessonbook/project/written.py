"""The output folders hold people's own files too. Only what was recorded as written, and is unchanged, may go.

Each folder has its record inside it, so the record lasts as long as the files do, wherever the folder is taken.
A file is named as if the site were in `_book/`.
"""

import contextlib
import json
import os
import shutil
from collections.abc import Collection, Iterable, Mapping
from itertools import count
from pathlib import Path, PurePath

from lessonbook.files import checksum, digest, still_held, write_beside, write_file
from lessonbook.problems import InputError, progress
from lessonbook.project import RECORD, Project, cache

KEPT = "_review/kept"


class HeldError(InputError):
    """Some files could not be replaced, and all the others were."""


def state(path: Path) -> str:
    """A file's checksum, or "" if there is nothing. A link or a folder is never something that was written."""
    if path.is_symlink() or path.is_dir():
        return digest(str(path))
    return checksum(path) if path.exists() else ""


def keep(project: Project, path: Path) -> None:
    """Put a person's file where no command touches it."""
    folder, found = project.root / KEPT, state(path)
    for number in count(1):
        kept = folder / f"{path.stem}-{found[:8]}{f'-{number}' * (number > 1)}{path.suffix}"
        if state(kept) in ("", found):  # the person may have gone on working in an earlier copy
            break
    if path.is_symlink() or path.is_dir():
        folder.mkdir(parents=True, exist_ok=True)
        shutil.move(path, kept)
    else:
        write_file(kept, path)
    progress(f"  kept      {project.shown(path)} as {project.shown(kept)}: it is not as lessonbook wrote it")


def _record_of(project: Project, path: Path) -> Path:
    return project.work / "written" / digest(str(path.resolve()))[:24]


def replace_own(project: Project, path: Path, content: bytes) -> bool:
    """Write one file, in any folder. Returns whether a person's version of it had to be kept."""
    path, record = path.resolve(), _record_of(project, path)
    if edited := state(path) not in ("", checksum(content), cache.load(record)):
        keep(project, path)
    write_file(path, content)
    cache.store(record, checksum(content))
    return edited


def remove_own(project: Project, path: Path) -> None:
    """Remove what `replace_own` wrote, unless a person has changed it since."""
    if state(path) == cache.load(_record_of(project, path)):
        path.unlink()


def _recorded(folder: Path) -> dict[str, list[str]]:
    try:
        record = dict(json.loads((folder / RECORD).read_bytes()))
    except OSError, ValueError, TypeError:
        return {}
    inside = {file for file in record if not PurePath(file).anchor and ".." not in PurePath(file).parts}
    return {file: [*map(str, sums)] for file, sums in record.items() if file in inside and isinstance(sums, list)}


class Written:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._folders = {name: folder.resolve() for name, folder in project.output_folders.items()}
        # More than one checksum while a file is being replaced.
        self._sums = {
            f"{name}/{file}": sums
            for name, folder in self._folders.items()
            for file, sums in (_recorded(folder) or cache.load(self._spare(folder)) or {}).items()
        }
        if not self._sums and (of_first_release := cache.load(project.work / "published")):
            self._sums = {file: [sum_] for file, sum_ in of_first_release[1].items()}

    def _spare(self, folder: Path) -> Path:
        """A copy of a folder's record. Without either, a page that the book no longer has would stay published."""
        return _record_of(self._project, folder)

    @property
    def files(self) -> list[str]:
        return list(self._sums)

    def path(self, file: str) -> Path:
        folder, _, rest = file.partition("/")
        return self._folders[folder] / rest

    def _save(self) -> None:
        for name, folder in self._folders.items():
            inside = {file.partition("/")[2]: sums for file, sums in self._sums.items() if file.startswith(f"{name}/")}
            if inside != _recorded(folder):
                write_file(folder / RECORD, json.dumps(inside, ensure_ascii=False, indent=0, sort_keys=True))
                cache.store(self._spare(folder), inside)

    def claim(self, name: str) -> None:
        """Give an output folder its record now, so that what is about to be rendered there counts as no source."""
        if not (self._folders[name] / RECORD).exists():
            write_file(self._folders[name] / RECORD, "{}")

    def _protect(self, file: str, coming: str = "") -> None:
        if (found := state(self.path(file))) not in ("", coming, *self._sums.get(file, ())):
            keep(self._project, self.path(file))
            self._sums[file] = [found]

    def protect(self, files: Iterable[str]) -> None:
        """Something else is about to write these."""
        still_held(self._protect, files)
        self._save()

    def adopt(self, files: Iterable[str]) -> None:
        """Something else has just written these."""
        self._sums |= {file: [checksum(self.path(file))] for file in files if self.path(file).is_file()}
        self._save()

    def update(self, wanted: Mapping[str, bytes | Path], unwanted: Iterable[str] = ()) -> list[str]:
        """Write what differs and remove what is unwanted, if it is not wanted too. Returns what was removed."""
        sums = {file: checksum(content) for file, content in wanted.items()}
        changed = [file for file in wanted if not self._holds(file, sums[file])]
        going = [
            file
            for file in dict.fromkeys(unwanted)
            if file not in wanted and (file in self._sums or os.path.lexists(self.path(file)))
        ]
        removed = []

        def put_in_place(file: str) -> None:
            path = self.path(file)
            self._protect(file, sums.get(file, ""))
            if file in wanted:
                os.replace(self._partial(file), path)
                self._sums[file] = [sums[file]]
                return
            if path.exists():
                path.unlink()
                removed.append(file)
            self._sums.pop(file, None)

        # Recorded first, so that after a kill the next build knows both versions, and the partial files, as its own.
        for file in changed:
            self._sums[file] = sorted({*self._sums.get(file, ()), sums[file]})
        self._save()
        try:
            for file in changed:  # all of them first: a full disk then leaves the last edition whole
                write_beside(self.path(file), wanted[file], self._partial(file).name)
            held = still_held(put_in_place, [*going, *changed])
        finally:
            self._tidy([*going, *changed])
        self._save()
        if held:
            raise HeldError(
                f"Still OLD, because another program has it open or it is read-only: {self.listed(held)}.\n"
                "Everything else was written. Close it and run the command again."
            )
        return removed

    def _holds(self, file: str, sum_: str) -> bool:
        with contextlib.suppress(PermissionError):
            return self._sums.get(file) == [sum_] and state(self.path(file)) == sum_
        return False

    def _partial(self, file: str) -> Path:
        return self.path(file).with_name(f".{digest(file)[:12]}.partial")

    def _tidy(self, files: Collection[str]) -> None:
        for file in files:
            with contextlib.suppress(OSError):
                self._partial(file).unlink()
        for file in files:
            with contextlib.suppress(OSError):  # only an empty folder goes
                for folder in self.path(file).parents[: file.count("/") - 1]:
                    folder.rmdir()

    def listed(self, files: Iterable[str]) -> str:
        return ", ".join(self._project.shown(self.path(file)) for file in files)
