"""`lessonbook collect`."""

import argparse
import json
from pathlib import Path

from lessonbook.classroom.gather import gather
from lessonbook.classroom.hand_in import Edition
from lessonbook.classroom.workbook import is_untouched, workbook
from lessonbook.files import write_file
from lessonbook.problems import InputError
from lessonbook.project import SITE, SITE_EDITION, Project
from lessonbook.project.language import Words


def _from_the_book() -> tuple[tuple[str, Edition] | None, dict[str, Words]]:
    """The title and edition of the site last built, and the book's words, when the command is run inside a book."""
    try:
        project = Project.load()
        site = json.loads((project.output_folders[SITE] / SITE_EDITION).read_bytes())
        return (site["title"], Edition(**site["edition"])), {project.language: project.words}
    except InputError, OSError, ValueError:
        return None, {}


def run(arguments: argparse.Namespace) -> int:
    folder: Path = arguments.folder
    output: Path = arguments.output or folder / "answers.xlsx"
    if not folder.is_dir():
        raise InputError(f"{folder}: this is not a folder. Put the students' files in one, unzipped, and name that.")
    if output.suffix.lower() != ".xlsx":
        raise InputError(f"{output}: the workbook's name must end in .xlsx.")
    if output.exists() and not is_untouched(output):
        raise InputError(f"{output}: this may hold your own work. Rename it, or name another file with --output.")
    gathered = gather(folder.resolve(), output.resolve(), *_from_the_book())
    for finding in gathered.findings:
        print(finding)
    if not gathered.students:
        raise InputError(f"{folder}: no hand-in could be read here. Students save theirs as a file on the site.")
    write_file(output, workbook(gathered))
    to_check = len({finding.file for finding in gathered.findings})
    print(f"Wrote {output}. Students: {len(gathered.students):,}. Files to look at: {to_check:,}.")
    return 0
