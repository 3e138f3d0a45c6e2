"""`lessonbook import`: an official file in, the tables of `data/` out, and a report of what became of the rows."""

import argparse
from multiprocessing.pool import ThreadPool
from pathlib import Path

from lessonbook.files import checksum, write_together
from lessonbook.importing.importer import Imported, Importer
from lessonbook.problems import InputError
from lessonbook.project import CONFIG, Project
from lessonbook.project.plugins import plugins
from lessonbook.tabular.reader import KOREAN_ENCODINGS, NoHeaderError, read_cells


def _read(importers: list[Importer], words: list[str], folder: Path, report: list[str]) -> dict[str, bytes]:
    """The files for `folder`. Nothing is written."""
    kinds = " or ".join(importer.name for importer in importers)
    parser = argparse.ArgumentParser("lessonbook import", description=f"Turn a {kinds} file into tables in data/.")
    parser.add_argument("file", type=Path, metavar="FILE")
    flags = {flag: keywords for importer in importers for flag, keywords in importer.options.items()}
    actions = {flag: parser.add_argument(flag, **keywords) for flag, keywords in flags.items()}
    options = parser.parse_args(words)
    given = [flag for flag, action in actions.items() if getattr(options, action.dest) != action.default]
    print(f"Importing {options.file} …")
    # A daemon thread, so that a refusal does not wait for the checksum of a huge file.
    with ThreadPool(1) as beside:
        sha256 = beside.apply_async(checksum, (options.file,))
        return _imported(importers, options, given, folder, report).files(options.file, sha256.get())


def _imported(
    importers: list[Importer], options: argparse.Namespace, given: list[str], folder: Path, report: list[str]
) -> Imported:
    fitting: dict[str, Importer] = {}  # judged on the header as it was saved: `cells` has lost its unnamed columns

    def is_header(row: list[str]) -> bool:
        found = {each.name: each for each in importers if each.is_header(row)}
        fitting.update(found)
        return bool(found)

    try:
        cells = read_cells(
            options.file,
            is_header=is_header,
            holds_numbers=lambda header: any(each.holds_numbers(header) for each in importers),
            encodings=[*KOREAN_ENCODINGS, *(name for each in importers for name in each.encodings)],
        )
    except NoHeaderError as error:
        known = " ".join(f"A {each.name} file has {each.columns}." for each in importers)
        raise InputError(f"{error} {known} If this is such a file, it may be cut off.") from error
    importer, *others = fitting.values()
    if others:
        raise InputError(f"{cells.path}: its header is that of a {importer.name} file and of a {others[0].name} file.")
    for flag in (flag for flag in given if flag not in importer.options):
        owners = " or ".join(each.name for each in importers if flag in each.options)
        own = " and ".join(importer.options) or "no option"
        raise InputError(f"{cells.path}: this is a {importer.name} file. {flag} is for {owners} files; it takes {own}.")
    return importer.read(cells, options, folder, report)


def run(arguments: argparse.Namespace) -> int:
    project, report = Project.load(), list[str]()
    if not (importers := plugins(project, "importers")):
        raise InputError(f"{CONFIG}: `lessonbook: importers:` names no importer. Put a tidy table in data/ as it is.")
    try:
        files = _read(importers, arguments.rest, project.root / "data", report)
        write_together({project.root / "data" / name: content for name, content in files.items()})
    except InputError as error:
        raise InputError(f"{error}\nNothing in data/ was changed.") from error
    print(*report, sep="\n")
    print(f"Wrote {', '.join(f'data/{name}' for name in files)}.")
    print("Next, `check` lists the sentences that these data make untrue.")
    return 0
