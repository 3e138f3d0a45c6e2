"""Ids across the whole book, and everything that points at one."""

import difflib
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from lessonbook.checks.findings import Findings
from lessonbook.checks.handouts import check_handouts
from lessonbook.checks.markdown import Markdown
from lessonbook.checks.numbering import particle_fault, readings
from lessonbook.ledger.blocks import HIDING
from lessonbook.ledger.lessons import lessons
from lessonbook.ledger.references import label_of, spellings, works
from lessonbook.ledger.source import Chapter, Div, Line
from lessonbook.ledger.visibility import View
from lessonbook.project import Project

_MEDIA = {"html": ("site",), "typst": ("book", "sheet"), "docx": ("book", "sheet")}
_CROSS_REFERENCE = re.compile(r"(?:fig|tbl|sec|eq|lst)-", re.IGNORECASE)


def check_references(findings: Findings, book: list[tuple[Chapter, Markdown]], project: Project) -> None:
    targets: dict[str, Line] = {}
    holders: dict[str, list[Line]] = defaultdict(list)
    endings: dict[str, str] = {}
    appendices = str(project.config["book"].get("appendices"))
    for chapter, prose in book:
        labels = list(_ids(chapter, prose))
        endings |= readings(labels, chapter, project.words, appendix=repr(chapter.file) in appendices)
        for label, line in labels:
            if twin := next((other for other in holders[label] if _meet(line, other)), None):
                message = f"#{label} is already the id of {twin.place}. Give each its own."
                findings.report(line.place, "duplicate id", message)
            holders[label].append(line)
            targets.setdefault(label, line)
    references, cited = [], works(project, [chapter for chapter, _ in book])
    for chapter, prose in book:
        for index, typed in prose.references:
            if (line := chapter.lines[index]).withheld:
                continue
            if not _CROSS_REFERENCE.match(typed):
                if cited:
                    _check_citation(findings, line, typed, cited | targets.keys(), prose.source)
                continue
            label = spellings(label_of(typed, targets))[1]
            if not (target := targets.get(label)):
                findings.report(line.place, "reference", f"@{label} points at nothing.{_suggestion(label, targets)}")
            elif target.audience == "answer" or target.audience not in ("all", line.audience):
                # On paper an answer stands only in the appendix, where its figures have no number.
                message = (
                    f"@{label} is in text that not every edition has ({target.place}). Move it, or name it in words."
                )
                findings.report(line.place, "reference", message)
            elif line.divs and "alt" in line.divs[-1].classes:
                findings.report(line.place, "reference", f"Alt text would read “@{label}”. Name its target in words.")
            elif message := particle_fault(label, typed[len(label) :], endings.get(label), line):
                findings.report(line.place, "particle", message)
            if target:
                references.append((line, label, target))
    for lesson in lessons(project, [chapter for chapter, _ in book]):
        check_handouts(findings, lesson, references)
    divs = [div for chapter, _ in book for div in chapter.divs]
    for div in divs:
        if "recall" in div.classes:
            _check_pointer(findings, div, "of", [div.attributes.get("of", "")], "predict", divs)
        kind = div.attributes.get("kind", "")
        if "simulator" in div.classes and not (project.root / project.simulators / f"{kind}.js").is_file():
            findings.report(div.place, "reference", f'kind="{kind}" needs the file {project.simulators}/{kind}.js.')
        if "needs" in div.attributes:
            _check_pointer(findings, div, "needs", div.attributes["needs"].split(), "runnable", divs[: divs.index(div)])


def _meet(one: Line, other: Line) -> bool:
    """Whether any output has both."""
    media = [medium for format_ in one.formats & other.formats for medium in _MEDIA[format_]]
    return any(View(medium, HIDING).shows(one) and View(medium, HIDING).shows(other) for medium in media)


def _ids(chapter: Chapter, prose: Markdown) -> Iterator[tuple[str, Line]]:
    labels = [(div.start, div.id) for div in chapter.divs] + [(mark.line, mark.id) for mark in prose.marked]
    seen = [chunk for chunk in chapter.chunks if not chunk.commented]
    labels += [(chunk.start + 1, label) for chunk in seen for label in chunk.labels]
    for index, label in sorted(labels):
        line = chapter.lines[index]
        # A set-up chunk may be included by every chapter under one label.
        if label and not line.withheld and (line.kind != "chunk" or _CROSS_REFERENCE.match(label)):
            yield label, line


def _check_citation(findings: Findings, line: Line, typed: str, known: set[str], source: str) -> None:
    key = label_of(typed, known)
    if known.isdisjoint(spellings(key)) and f"(@{key})" not in source:  # which is an item of a numbered example list
        advice = "".join(f" Did you mean {close}?" for close in difflib.get_close_matches(key, known, 1))
        message = f"@{key} is no id, and no key of a `bibliography:`.{advice} For a plain @, write \\@."
        findings.report(line.place, "reference", message)


def _suggestion(label: str, known: Iterable[str]) -> str:
    close = difflib.get_close_matches(label, list(known), 1)
    return f" Did you mean {close[0]}?" if close else " Give its target that id."


def _check_pointer(findings: Findings, div: Div, attribute: str, ids: list[str], kind: str, among: list[Div]) -> None:
    known = [other.id for other in among if kind in other.classes]
    which = f"{'earlier ' if attribute == 'needs' else ''}.{kind}"
    for label in ids:
        if label not in known:
            message = f'{attribute}="{label}" is the id of no {which} block.{_suggestion(label, known)}'
            findings.report(div.place, "reference", message)
