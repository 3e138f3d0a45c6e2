"""`lessonbook compare`."""

import argparse
import gc
from pathlib import Path
lazy from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
lazy from multiprocessing import get_context

from lessonbook.problems import InputError, progress
from lessonbook.project import SITE, Project
from lessonbook.project.written import remove_own, replace_own
from lessonbook.review.errata import EARLIER_EDITION, EXPLANATIONS, is_errata
from lessonbook.review.proof.opening import is_proof, read_proof
lazy from lessonbook.review import report as table_report
lazy from lessonbook.review.comparison import compare
lazy from lessonbook.review.proof import report as proof_report
lazy from lessonbook.review.proof.comparison import Comparison, compare_proof
lazy from lessonbook.review.proof.marking import marked_copy
lazy from lessonbook.review.tables import read_explanations, read_reference
lazy from lessonbook.run.results import current_ledger, current_texts


def _errata_path(project: Project, file: Path, asked: Path | None) -> Path:
    output = asked or project.root / "_review" / "errata.csv"
    if output.suffix.lower() != ".csv":
        raise InputError(f"{output}: the errata sheet is a CSV file. Give --output a name that ends in .csv.")
    if output.resolve() in (file.resolve(), project.root / EXPLANATIONS, project.root / EARLIER_EDITION):
        raise InputError(f"{output}: the errata sheet would overwrite a table that is read. Give another --output.")
    if output.resolve().is_relative_to(project.output_folders[SITE].resolve()):
        raise InputError(f"{output}: the errata sheet quotes answers, and would be published. Give another --output.")
    if output.is_dir() or (output.is_file() and not is_errata(output)):
        raise InputError(f"{output}: exists and is no errata sheet. Remove it, or give another --output.")
    return output


def _with_table(project: Project, file: Path, output: Path) -> bool:
    # Read first: a mistyped path should not wait for the chapters to run.
    reference, explanations = read_reference(file), read_explanations(project.root / EXPLANATIONS)
    outcomes = compare(current_ledger(project), reference, explanations)
    try:
        print(*table_report.report(outcomes), sep="\n")
    finally:  # `compare | head` stops the report, and must not leave an old sheet
        if replace_own(project, output, table_report.errata_csv(outcomes)):
            progress(f"A reason counts once it is in {EXPLANATIONS.as_posix()}.")
    print(f"Errata sheet: {output}")
    return any(outcome.unexplained for outcome in outcomes)


def _compare_beside_reading(project: Project, file: Path) -> Comparison | None:
    """The proof is read while the book is loaded. A reader that crashes on it takes only its own process."""
    other_core = ProcessPoolExecutor(1, get_context("spawn"))
    reading = other_core.submit(read_proof, file)
    other_core.shutdown(wait=False)

    def refuse_early() -> None:  # a file that cannot be read does not wait for the chapters to run
        if reading.done():
            reading.result()

    try:
        return compare_proof(project, current_texts(project, refuse_early), reading.result)
    except BrokenExecutor:
        raise InputError(f"{file}: is damaged: the program that reads it broke off. Ask for it again.") from None


def _with_proof(project: Project, file: Path, output: Path) -> bool:
    gc.set_threshold(200_000)  # the usual passes over all the tokens take a tenth of the time, and free nothing
    if not (comparison := _compare_beside_reading(project, file)):
        raise InputError(
            f"{file}: has no chapter or handout of this book, or under a page of one. "
            "If text copied from it comes out garbled, ask for a file with other fonts, or in another format."
        )
    marked = output.with_name(f"{file.stem}-marked.pdf")
    is_marked = bool(comparison.faults and comparison.proof.extracted.pages)
    try:
        print(*proof_report.report(comparison), sep="\n")
    finally:
        replace_own(project, output, proof_report.errata_csv(comparison))
        if is_marked:
            replace_own(project, marked, marked_copy(file, comparison, project.words))
        elif comparison.proof.extracted.pages:
            remove_own(project, marked)
    print(f"Errata sheet: {output}" + f"\nMarked copy: {marked}" * is_marked)
    return bool(comparison.faults)


def run(arguments: argparse.Namespace) -> int:
    project = Project.load()
    file = arguments.file or project.root / EARLIER_EDITION
    if not arguments.file and not file.exists():
        raise InputError(f"Name a FILE to compare with: this book has no {EARLIER_EDITION.as_posix()}.")
    output = _errata_path(project, file, arguments.output)
    return int((_with_proof if is_proof(file) else _with_table)(project, file, output))
