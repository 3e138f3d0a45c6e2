"""A product is a set of output files, kept with the key of what it was made from and remade when that changes."""

import shutil
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path

from lessonbook.files import checksum
from lessonbook.project import cache


def checksums(folder: Path) -> dict[str, str]:
    return {path.relative_to(folder).as_posix(): checksum(path) for path in folder.rglob("*") if path.is_file()}


def clear(folder: Path) -> None:
    if folder.exists():
        shutil.rmtree(folder)
    folder.mkdir(parents=True)


@dataclass(frozen=True)
class Manifest:
    key: str
    files: dict[str, str]  # checksum by path under `out`, which is laid out like the project
    parts: dict[str, str]


@dataclass
class Product:
    name: str
    folder: Path  # to work in
    key: str
    make: Callable[[Product], None]
    parts: dict[str, str] = field(default_factory=dict)  # keys of pieces that `make` can redo one by one
    previous: Manifest | None = None  # what `out` holds, if it is whole

    def __post_init__(self) -> None:
        manifest: Manifest | None = cache.load(self.folder / "manifest")
        if manifest and manifest.files == checksums(self.out):
            self.previous = manifest

    @property
    def out(self) -> Path:
        return self.folder / "out"

    @property
    def current(self) -> bool:
        return self.previous is not None and self.previous.key == self.key

    def remake(self) -> None:
        (self.folder / "manifest").unlink(missing_ok=True)
        if not self.parts:
            clear(self.folder)
        self.make(self)
        self.previous = Manifest(self.key, checksums(self.out), self.parts)
        cache.store(self.folder / "manifest", self.previous)

    def doubt(self) -> None:
        """It may have read a file that changed after its key was taken. Its parts stand: their files were in hand."""
        if self.previous:
            cache.store(self.folder / "manifest", replace(self.previous, key=""))
