"""What Quarto's `pre-render` and `post-render` run."""

import os
import shutil
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from lessonbook import locations
from lessonbook.checks.source import check_sources
from lessonbook.files import checksum
from lessonbook.ledger.lessons import lessons
from lessonbook.ledger.records import Ledger
from lessonbook.outputs import stage
from lessonbook.outputs.downloads import with_downloads
from lessonbook.outputs.freshness import Freshness, basis, wording
from lessonbook.outputs.publish import figure_names, for_staff, site_documents
from lessonbook.outputs.site.edition import page_of
from lessonbook.problems import BuildError, InputError, describe, progress
from lessonbook.project import SITE, Project, cache
from lessonbook.project.written import Written, state
from lessonbook.run.results import Results, compute, read_chapters, report
from lessonbook.run.runner import Runner
lazy from lessonbook import fonts
lazy from lessonbook.ledger.csv_file import ledger_csv
lazy from lessonbook.outputs.site.finish import finish_site
lazy from lessonbook.outputs.word import styled_book


@dataclass(frozen=True)
class _Before:
    """What the first hook saw, for the second."""

    basis: str
    chapters: list[str]
    watched: dict[str, str]
    dates: dict[str, int]


def run_hook(hook: Callable[[Project], None]) -> None:
    sys.stderr.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]
    try:
        # Quarto's `--output-dir` is in no file.
        hook(Project.load().with_site_in(os.environ["QUARTO_PROJECT_OUTPUT_DIR"]))
    except (InputError, BuildError, OSError) as error:
        progress(describe(error) if isinstance(error, OSError) else str(error))
        sys.exit(1)


def before_render(project: Project) -> None:
    locations.refuse_unusable_folder(project.root)
    chapters = read_chapters(project)
    if problems := check_sources(project, chapters)[0]:
        raise BuildError(report(problems))
    written, now = Written(project), basis(project)
    freshness = Freshness(project, written)
    documents = site_documents(project, lessons(project, chapters))
    _clear_the_way(project, written, documents, keep_site=freshness.stands_on(now))
    before = _Before(now, [*map(wording, chapters)], freshness.watched_now(), _dates_in_site(project))
    cache.store(project.work / "before-render", before)
    for font in (fonts.REGULAR, fonts.BOLD):
        fonts.copied(font, project.work / "fonts")
    if fonts.EMOJI:
        fonts.copied(fonts.EMOJI, project.work / "fonts/emoji")
    stage.lay_out(project.root, stage.theme_files(project) | stage.labels_file(project, chapters))
    stage.lay_out(project.root, stage.edition_file(project, Ledger(), draft=False))


def _clear_the_way(project: Project, written: Written, documents: list[str], *, keep_site: bool) -> None:
    """Rendering one chapter leaves the other pages, and `quarto preview` reuses results even with freeze off."""
    shutil.rmtree(project.root / ".quarto" / "_freeze", ignore_errors=True)
    written.claim(SITE)
    of_site = [file for file in written.files if file.startswith(f"{SITE}/")]
    if keep_site:
        written.protect([*of_site, *documents])
        return
    figures = [file for file in written.files if file.startswith("figures/")]
    removed = written.update({}, [*of_site, *documents, *figures])
    if any(file.endswith(".html") for file in removed) and not os.environ.get("QUARTO_PROJECT_RENDER_ALL"):
        progress("The data, code or settings changed, so the other pages were removed. `quarto render` remakes them.")


def _rendered(project: Project) -> list[str]:
    site = project.output_folders[SITE].resolve()
    paths = [(project.root / file).resolve() for file in os.environ["QUARTO_PROJECT_OUTPUT_FILES"].splitlines()]
    inside = [path.relative_to(site).as_posix() for path in paths if path.is_relative_to(site)]
    return [f"{SITE}/{file}" for file in (*inside, "search.json")]


def _dates_in_site(project: Project) -> dict[str, int]:
    site = project.output_folders[SITE]
    found: dict[str, int] = {}
    for folder, below, names in site.walk():
        below[:] = [name for name in below if not name.startswith(".")]
        found |= {(folder / name).relative_to(site).as_posix(): (folder / name).lstat().st_mtime_ns for name in names}
    return found


def _supporting(project: Project, before: _Before) -> Iterator[str]:
    """Quarto lists only its documents. It also wrote its libraries, and copies of the book's resources."""
    for file, date in _dates_in_site(project).items():
        is_quartos = file.startswith("site_libs/") or "_files/" in file or file in ("sitemap.xml", "robots.txt")
        if before.dates.get(file) != date and (is_quartos or (project.root / file).is_file()):
            yield f"{SITE}/{file}"


def _checked(project: Project, before: _Before, written: Written, freshness: Freshness) -> Results:
    try:
        with Runner(quiet=True) as runner:
            results = compute(project, runner, "quarto")
        now = basis(project), [wording(text.chapter) for text in results.texts]
        if now != (before.basis, before.chapters) or freshness.watched_now() != before.watched:
            raise BuildError("A source changed meanwhile, so the new pages were removed. Render again.")
        if results.problems:
            raise BuildError(report(results.problems) + " The pages just rendered were removed.")
    except BaseException:
        written.update({}, _rendered(project))
        raise
    return results


def after_render(project: Project) -> None:
    before: _Before = cache.load(project.work / "before-render") or _Before("", [], {}, {})
    written, rendered = Written(project), _rendered(project)
    if f"{SITE}/index.html" not in rendered and "index.html" not in before.dates:
        written.path(f"{SITE}/index.html").unlink(missing_ok=True)  # Quarto's stand-in, which redirects to itself
    written.adopt([*rendered, *_supporting(project, before)])
    freshness = Freshness(project, written)
    results = _checked(project, before, written, freshness)
    outdated = [file for file in freshness.outdated(results.texts) if file not in rendered]
    if gone := [file for file in written.update({}, outdated) if file.startswith(SITE)]:
        progress(f"Removed, as out of date: {written.listed(gone)}")
    ledger, numbers = results.ledger, ledger_csv(results.ledger)
    others = [file for file in for_staff(results.lessons) if written.path(file).exists()]
    if others and state(written.path("_review/numbers.csv")) != checksum(numbers):
        progress(f"OLD, and remade only by `lessonbook build`: {written.listed(others)}")
    wanted = stage.figure_files(ledger) | stage.figure_tables(ledger) | {"_review/numbers.csv": numbers}
    for file in (file for file in rendered if file.endswith(".docx")):
        wanted[file] = styled_book(written.path(file), project, ledger, draft=False)
    pages = [page for page in map(page_of, project.chapter_files) if written.path(f"{SITE}/{page}").is_file()]
    if pages:
        wanted |= {f"{SITE}/{file}": content for file, content in stage.public_figures(project, ledger).items()}
    drawn = [file for file in written.files if file.startswith("figures/") and not file.endswith(".pdf")]
    written.update(wanted, [*drawn, *(f"{SITE}/{file}" for file in drawn), *figure_names(ledger, f"{SITE}/figures")])
    if pages:
        _finish(project, results, written)
        written.adopt([*(f"{SITE}/{file}" for file in (*pages, "search.json")), *_supporting(project, before)])
    freshness.vouch(before.basis, results.texts)


def _finish(project: Project, results: Results, written: Written) -> None:
    def is_made(file: str) -> bool:
        return written.path(file).is_file()

    site = project.output_folders[SITE]
    finish_site(site, project, results)
    for chapter in project.chapter_files:
        if (site / (page := page_of(chapter))).is_file():
            linked = with_downloads((site / page).read_bytes(), chapter, results.lessons, is_made, project.words)
            stage.lay_out(site, {page: linked})
