"""Putting finished products where people look for them: all of them, or none."""

import re
import shutil
from pathlib import Path

from lessonbook.build import cache
from lessonbook.build.downloads import link_downloads
from lessonbook.build.inputs import OUTPUT_FOLDERS
from lessonbook.build.products import Product, checksums, clear
from lessonbook.build.results import progress
from lessonbook.problems import InputError
from lessonbook.project import Project

_EDITED_BY_PEOPLE = (".xlsx", ".docx", ".ipynb")
# What a build may have left in a folder that also holds people's own files.
_OURS = re.compile(r"_book/.*|_review/(numbers\.(csv|xlsx)|review\.pdf)|_teacher/teacher\.pdf|figures/fig(ure)?-.*")


def _present(root: Path) -> dict[str, str]:
    return {f"{folder}/{file}": sum_ for folder in OUTPUT_FOLDERS for file, sum_ in checksums(root / folder).items()}


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy2(source, target)


def _swap(root: Path, new: Path, old: Path) -> None:
    moves = [
        (source, target)
        for folder in OUTPUT_FOLDERS
        for source, target in ((root / folder, old / folder), (new / folder, root / folder))
        if source.exists()
    ]
    done = []
    try:
        for source, target in moves:
            source.rename(target)
            done.append((source, target))
    except BaseException as error:
        for moved_from, moved_to in reversed(done):
            moved_to.rename(moved_from)
        if isinstance(error, PermissionError):
            raise InputError(
                f"{source.name}: cannot be replaced. Close the programs that have its files open."
            ) from error
        raise


def publish(project: Project, products: list[Product]) -> None:
    """Make the output folders hold the files of `products`, and nothing of an earlier build."""
    root, record = project.root, project.work / "published"
    wanted = {
        file: (product.out / file, sum_)
        for product in products
        for file, sum_ in (product.previous.files if product.previous else {}).items()
        if file.startswith(tuple(f"{folder}/" for folder in OUTPUT_FOLDERS))
    }
    present = _present(root)
    last: tuple[object, dict[str, str]] = cache.load(record) or (None, {})
    last_wanted, last_written = last
    if wanted == last_wanted and last_written == {
        file: sum_ for file, sum_ in present.items() if _OURS.fullmatch(file)
    }:
        return
    new, old = project.work / "new", project.work / "old"
    clear(new)
    clear(old)
    for file, (source, _) in wanted.items():
        _copy(source, new / file)
    link_downloads(new / "_book")
    written = _present(new)
    for file, sum_ in present.items():
        if not _OURS.fullmatch(file):
            _copy(root / file, new / file)
        elif file.endswith(_EDITED_BY_PEOPLE) and sum_ not in (last_written.get(file), written.get(file)):
            kept = f"_review/kept/{Path(file).stem}-{sum_[:8]}{Path(file).suffix}"  # it may hold a reviewer's sign-offs
            _copy(root / file, new / kept)
            progress(f"  kept      {file} as {kept}, since it may have been edited")
    _swap(root, new, old)
    cache.store(record, (wanted, written))
    shutil.rmtree(old, ignore_errors=True)
    gone = [
        file
        for file in present
        if file not in written and re.search(r"^_.*\.(pdf|docx|xlsx|ipynb)$|^_book/index", file)
    ]
    if gone := [file for file in gone if _OURS.fullmatch(file)]:
        progress(f"  removed   {', '.join(gone)}: out of date, and not asked for")
