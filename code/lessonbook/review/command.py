"""`lessonbook compare`."""

import argparse

from lessonbook.problems import InputError, progress
from lessonbook.project import SITE, Project
from lessonbook.project.written import replace_own
from lessonbook.review.comparison import compare
from lessonbook.review.errata import errata_csv, is_errata, report
from lessonbook.review.tables import EARLIER_EDITION, EXPLANATIONS, read_explanations, read_reference
from lessonbook.run.results import current_ledger


def run(arguments: argparse.Namespace) -> int:
    project = Project.load()
    file = arguments.file or project.root / EARLIER_EDITION
    if not arguments.file and not file.exists():
        raise InputError(f"Name a FILE to compare with: this book has no {EARLIER_EDITION.as_posix()}.")
    output = arguments.output or project.root / "_review" / "errata.csv"
    if output.suffix.lower() != ".csv":
        raise InputError(f"{output}: the errata sheet is a CSV file. Give --output a name that ends in .csv.")
    if output.resolve() in (file.resolve(), project.root / EXPLANATIONS, project.root / EARLIER_EDITION):
        raise InputError(f"{output}: the errata sheet would overwrite a table that is read. Give another --output.")
    if output.resolve().is_relative_to(project.output_folders[SITE].resolve()):
        raise InputError(f"{output}: the errata sheet quotes answers, and would be published. Give another --output.")
    if output.is_dir() or (output.is_file() and not is_errata(output)):
        raise InputError(f"{output}: exists and is no errata sheet. Remove it, or give another --output.")
    # Read first: a mistyped path should not wait for the chapters to run.
    reference, explanations = read_reference(file), read_explanations(project.root / EXPLANATIONS)
    outcomes = compare(current_ledger(project), reference, explanations)
    try:
        print(*report(outcomes), sep="\n")
    finally:  # `compare | head` stops the report, and must not leave an old sheet
        if replace_own(project, output, errata_csv(outcomes)):
            progress(f"A reason counts once it is in {EXPLANATIONS.as_posix()}.")
    print(f"Errata sheet: {output}")
    return int(any(outcome.unexplained for outcome in outcomes))
