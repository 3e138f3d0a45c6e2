"""Putting finished products where people look for them."""

from pathlib import Path

from lessonbook.ledger.lessons import FOR_STUDENTS, Lesson
from lessonbook.ledger.records import Ledger
from lessonbook.outputs.downloads import WHOLE_BOOK, with_downloads
from lessonbook.outputs.products import Product
from lessonbook.outputs.site.edition import page_of
from lessonbook.problems import progress
from lessonbook.project import OUTPUT_FOLDERS, SITE, Project
from lessonbook.project.written import Written
from lessonbook.run.results import Results


def for_staff(lessons: list[Lesson]) -> list[str]:
    for_review = ("_review/review.pdf", "_review/numbers.xlsx", "_review/book.docx")
    return [*for_review, *(lesson.path("teacher.pdf") for lesson in lessons)]


def site_documents(project: Project, lessons: list[Lesson]) -> list[str]:
    pages = [f"{SITE}/{file}" for file in (*map(page_of, project.chapter_files), "search.json")]
    whole = WHOLE_BOOK[: 1 + ("docx" in project.formats)]
    return [*pages, *whole, *(lesson.path(file) for lesson in lessons for file in FOR_STUDENTS)]


def figure_names(ledger: Ledger, folder: str) -> list[str]:
    return [f"{folder}/{figure.label}.{kind}" for figure in ledger.figures for kind in ("svg", "csv", "pdf")]


def publish(project: Project, written: Written, results: Results, products: list[Product]) -> None:
    """Make the output folders hold the files of `products`, and nothing of an earlier build."""
    wanted: dict[str, bytes | Path] = {
        file: product.out / file
        for product in products
        for file in (product.previous.files if product.previous else ())
        if file.partition("/")[0] in OUTPUT_FOLDERS
    }
    ledger, lessons = results.ledger, results.lessons
    for chapter in project.chapter_files:
        if isinstance(source := wanted.get(page := f"{SITE}/{page_of(chapter)}"), Path):
            wanted[page] = with_downloads(source.read_bytes(), chapter, lessons, wanted.__contains__, project.words)
    # Under one of the book's own names, even a file that is in no record passes for this edition's.
    documents = [*site_documents(project, lessons), *for_staff(lessons)]
    figures = [*figure_names(ledger, "figures"), *figure_names(ledger, f"{SITE}/figures")]
    removed = written.update(wanted, [*written.files, *documents, *figures])
    if gone := [file for file in removed if file in documents and not file.endswith(".json")]:
        progress(f"  removed   {written.listed(gone)}: out of date, and not asked for")
