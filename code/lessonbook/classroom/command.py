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


def _published_edition() -> tuple[str, Edition] | None:
    """The title and edition of the site last built, when the command is run inside a book."""
    try:
        site = json.loads((Project.load().output_folders[SITE] / SITE_EDITION).read_bytes())
    except (InputError, OSError, ValueError):
        return None
    return site["title"], Edition(**site["edition"])


def run(arguments: argparse.Namespace) -> int:
    folder: Path = arguments.folder
    output: Path = arguments.output or folder / "answers.xlsx"
    if not folder.is_dir():
        raise InputError(f"{folder}: this is not a folder. Put the students' files in one, unzipped, and name that.")
    if output.suffix.lower() != ".xlsx":
        raise InputError(f"{output}: the workbook's name must end in .xlsx.")
    if output.exists() and not is_untouched(output):
        raise InputError(f"{output}: this may hold your own work. Rename it, or name another file with --output.")
    gathered = gather(folder.resolve(), output.resolve(), _published_edition())
    for finding in gathered.findings:
        print(finding)
    if not gathered.students:
        raise InputError(f"{folder}: no hand-in could be read here. Students save theirs with 내 답안 on the site.")
    write_file(output, workbook(gathered))
    to_check = len({finding.file for finding in gathered.findings})
    print(f"Wrote {output}. Students: {len(gathered.students):,}. Files to look at: {to_check:,}.")
    return 0
