"""The part of the ledger that the site's review switch may show."""

from collections import defaultdict
from dataclasses import asdict
from typing import Any

from lessonbook.ledger.records import Ledger, Origin, Use
from lessonbook.ledger.source import Chapter
from lessonbook.ledger.visibility import ANSWERS, View, published
from lessonbook.outputs.site.appearances import appearances
from lessonbook.outputs.site.edition import page_of, title_of
from lessonbook.problems import Place
from lessonbook.project import Project
from lessonbook.project.language import Words


def _on_pages(pages: dict[str, str], say: Words) -> dict[str, list[tuple[str, str, str, int]]]:
    """By key or claim: the page, section, sentence and place of each appearance."""
    found: dict[str, list[tuple[str, str, str, int]]] = defaultdict(list)
    for path, page in pages.items():
        for name, section, sentence, place in appearances(page, say):
            if not found[name] or found[name][-1][:3] != (path, section, sentence):
                found[name].append((path, section, sentence, place))
    return found


def _not_on_pages(chapters: list[Chapter], say: Words) -> dict[Place, tuple[str, str | None]]:
    """The lines whose values have no mark: why not, and the id of the figure if they are its alt text."""
    site, found = View("site", ANSWERS), dict[Place, tuple[str, str | None]]()
    for line in (line for chapter in chapters for line in chapter.lines if line.divs):
        if not site.shows(line) or "html" not in line.formats:
            found[line.place] = say("review.on-paper"), None
        elif "alt" in line.divs[-1].classes:
            found[line.place] = say("review.in-alt"), next((div.id for div in reversed(line.divs) if div.id), None)
    return found


def review_data(project: Project, chapters: list[Chapter], ledger: Ledger, pages: dict[str, str]) -> dict[str, Any]:
    """Only what stands on a page, and of that nothing from passages that its readers may not see."""
    public = published(project).audiences
    private = {line.place for chapter in chapters for line in chapter.lines if line.audience not in public}
    on_pages, unseen = _on_pages(pages, project.words), _not_on_pages(chapters, project.words)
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

    def uses(name: str, found: list[Use]) -> list[int]:
        """Those on the pages, each sentence once in each place, and then those that no page shows."""
        elsewhere = [(use, *unseen[use.place]) for use in found if use.audience in public and use.place in unseen]
        apart = [(page_of(use.chapter), f"{use.section} ({why})", use.sentence, at) for use, why, at in elsewhere]
        return list(dict.fromkeys(position(*each) for each in (*on_pages[name], *apart)))

    def is_public(found: list[Use]) -> bool:
        return not found or any(use.audience in public for use in found)

    return {
        "values": {
            key: {"kind": entry.kind, "shown": entry.shown, "value": str(entry.value), "meaning": entry.meaning}
            | {"uses": uses(key, entry.uses), **origin(entry.source, entry.origin)}
            for key, entry in ledger.entries.items()
            if key in on_pages and is_public(entry.uses)
        },
        "claims": {
            claim.id: {"shown": claim.text, "predicate": claim.predicate, "holds": claim.holds}
            | {
                "verdict": claim.verdict,
                "grounds": asdict(claim.grounds),
                "uses": uses(claim.id, claim.uses),
                **origin(claim.source, claim.origin),
            }
            for claim in ledger.claims
            if claim.id in on_pages and is_public(claim.uses)
        },
        "figures": {
            figure.label: origin(figure.source, figure.origin) for figure in ledger.figures if figure.audience in public
        },
        "pages": {path: title_of(page) for path, page in pages.items()},
        "shared": list(shared),
    }
