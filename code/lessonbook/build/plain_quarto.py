"""The checks under plain `quarto render` and `quarto preview`, which run the chapters themselves."""

import hashlib
import os
import shutil
import sys
from collections.abc import Callable
from pathlib import Path

from lessonbook.build import cache, stage
from lessonbook.build.inputs import path_state
from lessonbook.build.journals import Journals
from lessonbook.build.results import brief, compute, early_texts, own_runner, progress, read_chapters, report
from lessonbook.checks.source import check_sources
from lessonbook.files import digest, write_file
from lessonbook.ledger.journal import Briefing
from lessonbook.ledger.records import Ledger
from lessonbook.ledger.source import Chapter
from lessonbook.problems import BuildError, InputError
from lessonbook.project import Project


def run_hook(hook: Callable[[Project], None]) -> None:
    try:
        hook(Project.load())
    except (InputError, BuildError) as error:
        sys.stderr.buffer.write(f"{error}\n".encode())
        sys.exit(1)


def before_render(project: Project) -> None:
    chapters = read_chapters(project)
    if problems := check_sources(project, chapters)[0]:
        raise BuildError(report(problems))
    _forget_stale_pages(project, chapters)
    from lessonbook import fonts

    for font in (fonts.REGULAR, fonts.BOLD):
        if not (project.work / "fonts" / font.name).exists():
            write_file(project.work / "fonts" / font.name, font.read_bytes())
    if not (project.root / stage.EDITION_FILE).exists():
        stage.lay_out(project.root, stage.edition_file(Ledger(), draft=False))


def _forget_stale_pages(project: Project, chapters: list[Chapter]) -> None:
    """Rendering one chapter leaves the other pages, and `quarto preview` reuses results even with freeze off."""
    shutil.rmtree(project.root / ".quarto" / "_freeze", ignore_errors=True)
    journals, record = Journals(project, "quarto"), project.work / "rendered-from"
    watched = sorted(cache.load(project.work / "watched") or ())
    state = digest(journals.inputs, project.publishes_answers, [path_state(project.root / file) for file in watched])
    if cache.load(record) != state:
        pages = [(project.root / "_book" / chapter.file).with_suffix(".html") for chapter in chapters]
        if any(map(Path.exists, pages)) and not os.environ.get("QUARTO_PROJECT_RENDER_ALL"):
            progress("The data or code changed, so the other pages were removed. `quarto render` makes them again.")
        for page in pages:
            page.unlink(missing_ok=True)
        for stale in ("book.pdf", "search.json"):
            (project.root / "_book" / stale).unlink(missing_ok=True)
        shutil.rmtree(project.root / "_book" / "handouts", ignore_errors=True)
        for figure in [*project.root.glob("figures/fig-*"), *project.root.glob("figures/figure-*")]:
            figure.unlink()
    cache.store(record, state)


def briefing_for(project: Project, chapter: Chapter) -> Briefing:
    """Quarto has usually just run the other chapters. Any that it has not are run now."""
    with own_runner(quiet=True) as runner:
        return brief(early_texts(runner, Journals(project, "quarto"), read_chapters(project)), chapter, "quarto")


def after_chapter(project: Project, chapter: Chapter, format_: str) -> None:
    """Typst comes before the post-render hook, and its footers need the whole ledger's fingerprint."""
    if format_ == "typst" and chapter.file == [each.file for each in read_chapters(project) if each.running][-1]:
        with own_runner(quiet=True) as runner:
            stage.lay_out(project.root, stage.edition_file(compute(project, runner, "quarto").ledger, draft=False))


def after_render(project: Project) -> None:
    from lessonbook.build.downloads import link_downloads
    from lessonbook.build.outputs import finish
    from lessonbook.review.ledger_csv import ledger_csv

    site = project.root / os.environ["QUARTO_PROJECT_OUTPUT_DIR"]
    try:
        with own_runner(quiet=True) as runner:
            results = compute(project, runner, "quarto")
        if results.problems:
            raise BuildError(report(results.problems) + " The pages just rendered were removed.")
    except BaseException:
        for file in [*os.environ["QUARTO_PROJECT_OUTPUT_FILES"].splitlines(), str(site / "search.json")]:
            (project.root / file).unlink(missing_ok=True)
        raise
    cache.store(project.work / "watched", {file for text in results.texts for file in text.journal.watched})
    table, numbers = project.root / "_review" / "numbers.csv", ledger_csv(results.ledger)
    others = [*table.parent.glob("review.pdf"), *table.parent.glob("numbers.xlsx"), *project.root.glob("_teacher/*")]
    if others and path_state(table) != hashlib.sha256(numbers).hexdigest():
        progress(f"OLD, and remade only by `lessonbook build`: {', '.join(path.name for path in others)}")
    write_file(table, numbers)
    stage.lay_out(project.root, stage.figure_files(results.ledger) | stage.figure_tables(results.ledger))
    if any(site.rglob("*.html")):
        finish(site, project, results.ledger)
        link_downloads(site)
