"""The part of the ledger that the site's review switch may show."""

import re
from dataclasses import asdict
from typing import Any

from lessonbook.ledger.records import Ledger, Origin, Use
from lessonbook.ledger.source import Chapter
from lessonbook.ledger.visibility import published
from lessonbook.outputs.site.edition import page_of, title_of
from lessonbook.problems import Place
from lessonbook.project import Project

_MARK = re.compile(r'data-(?:key|claim)="([^"]*)"')


def review_data(project: Project, chapters: list[Chapter], ledger: Ledger, pages: dict[str, str]) -> dict[str, Any]:
    """Only what stands on a page, and of that nothing from passages that its readers may not see."""
    public = published(project).audiences
    private = {line.place for chapter in chapters for line in chapter.lines if line.audience not in public}
    marked = {name for page in pages.values() for names in _MARK.findall(page) for name in names.split()}
    # Many values share a chunk, a data file or a sentence, so each is stored once and referred to by position.
    shared: dict[tuple[Any, ...], int] = {}

    def position(*item: object) -> int:
        return shared.setdefault(item, len(shared))

    def origin(source: Place, of: Origin) -> dict[str, Any]:
        snippets = [snippet for snippet in of.code if snippet.place not in private]
        return {
            "source": [source.file, source.line],
            "code": [position(snippet.place.file, snippet.place.line, snippet.code) for snippet in snippets],
            "data": [position(data.file, data.sha256) for data in of.data],
        }

    def uses(found: list[Use]) -> list[int]:
        shown = (use for use in found if use.audience in public)
        return list(dict.fromkeys(position(page_of(use.chapter), use.section, use.sentence) for use in shown))

    def is_public(found: list[Use]) -> bool:
        return not found or any(use.audience in public for use in found)

    return {
        "values": {
            key: {"kind": entry.kind, "shown": entry.shown, "value": str(entry.value), "meaning": entry.meaning}
            | {"uses": uses(entry.uses), **origin(entry.source, entry.origin)}
            for key, entry in ledger.entries.items()
            if key in marked and is_public(entry.uses)
        },
        "claims": {
            claim.id: {"shown": claim.text, "predicate": claim.predicate, "holds": claim.holds}
            | {"verdict": claim.verdict, "grounds": asdict(claim.grounds), "uses": uses(claim.uses), **origin(claim.source, claim.origin)}
            for claim in ledger.claims
            if claim.id in marked and is_public(claim.uses)
        },
        "figures": {
            figure.label: origin(figure.source, figure.origin) for figure in ledger.figures if figure.audience in public
        },
        "pages": {path: title_of(page) for path, page in pages.items()},
        "shared": list(shared),
    }
