"""The step after Quarto has rendered the pages. Running it again changes nothing."""

import json
from pathlib import Path
from typing import Any

from lessonbook.files import digest, write_file
from lessonbook.outputs.site import markup, scripts, webfont
from lessonbook.outputs.site.edition import edition_of, page_of
from lessonbook.outputs.site.review_data import review_data
from lessonbook.outputs.site.runner_data import runner_data
from lessonbook.project import ASSETS, SITE_EDITION, Project
from lessonbook.run.results import Results


def finish_site(site: Path, project: Project, results: Results) -> None:
    """Add the theme's scripts, font, data and footer to the pages in `site`."""
    ledger, chapters = results.ledger, results.chapters
    paths = [page for page in map(page_of, project.chapter_files) if (site / page).is_file()]
    pages = {
        page: markup.trimmed((site / page).read_text(encoding="utf-8"), page, ledger, project.words) for page in paths
    }
    edition = edition_of(project, ledger, pages)
    texts = {
        **scripts.bundles(project),
        "review.js": scripts.data_script("review", review_data(project, chapters, ledger, pages)),
        "runner.js": scripts.data_script("runner", runner_data(site, project, ledger, pages)),
    }
    readable = [*pages.values(), *(text for name, text in texts.items() if name != "runner.js")]
    assets = {name: text.encode("utf-8") for name, text in texts.items()} | webfont.subsets(readable)
    # A browser that still holds last month's data must not show it beside this month's pages.
    addresses = {name: f"{name}?{digest(content)[:8]}" for name, content in assets.items()}
    for name, content in assets.items():
        _update(site / ASSETS / name, content)
    _update(site / SITE_EDITION, json.dumps(edition, ensure_ascii=False).encode("utf-8"))
    # Quarto skips a `<template>`, but indexes a page that shows model answers openly, and keeps one that is gone.
    searchable = {page for page, html in pages.items() if 'class="block solved"' not in html}
    _unindex(site / "search.json", set(map(page_of, project.chapter_files)) - searchable)
    book: dict[str, Any] = {**edition, "files": addresses}
    for page, html in pages.items():
        _update(site / page, markup.completed(html, page, book, project.words).encode("utf-8"))


def _unindex(index: Path, pages: set[str]) -> None:
    if index.is_file():
        kept = [entry for entry in json.loads(index.read_bytes()) if entry["href"].split("#")[0] not in pages]
        _update(index, json.dumps(kept, ensure_ascii=False).encode("utf-8"))


def _update(path: Path, content: bytes) -> None:
    if not path.is_file() or path.read_bytes() != content:
        write_file(path, content)
