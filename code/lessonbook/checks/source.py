"""The one check of the unexecuted source, which `build`, `check` and Quarto's `pre-render` all call."""

import unicodedata
from dataclasses import replace
from functools import cache

from lessonbook.checks.blocks import check_blocks
from lessonbook.checks.chunks import check_chunks
from lessonbook.checks.findings import Findings
from lessonbook.checks.modules import check_modules
from lessonbook.checks.names import load_names
from lessonbook.checks.placement import check_placement
from lessonbook.checks.printable import check_printable
from lessonbook.checks.prose import check_prose
from lessonbook.checks.references import check_references
from lessonbook.checks.settings import check_settings
from lessonbook.ledger.markup import shortened
from lessonbook.ledger.records import Constant
from lessonbook.ledger.shortcodes import shortcodes
from lessonbook.ledger.source import Chapter
from lessonbook.problems import Place, Problem
from lessonbook.project import Project, read_source
from lessonbook.project.configuration import folder_settings, listed


def terms_of(project: Project) -> tuple[str, ...]:
    """The longest first."""
    terms = {unicodedata.normalize("NFC", str(term)).strip() for term in listed(project.settings.get("terms"))}
    return tuple(sorted(terms - {""}, key=lambda term: (-len(term), term)))


def check_sources(project: Project, chapters: list[Chapter]) -> tuple[list[Problem], list[Constant]]:
    """What is wrong and what is declared constant, each once and in the order of files and lines."""
    check_placement(project, chapters)
    findings = Findings(load_names(project), terms_of(project))
    modules = check_modules(project, chapters, findings)
    findings.problems |= modules.findings.problems
    findings.constants |= modules.findings.constants
    of_folders = [file for chapter in chapters for file in folder_settings(project.root, chapter.file)]
    of_profiles = [path.name for path in project.root.glob("_quarto*.yml")]  # the inactive ones too
    fill = shortcodes(project, project.config).fill
    for file in {*project.configuration.files, *of_profiles, *of_folders}:
        check_settings(findings, read_source(project.root, file), Place(file, 1), fill)
    book = [(chapter, check_prose(findings, chapter)) for chapter in chapters if chapter.file.endswith(".qmd")]
    for file in {chapter.file for chapter in chapters} - {chapter.file for chapter, _ in book}:
        message = "Only a .qmd chapter is run and checked. Rename it, or use `quarto convert` on a notebook."
        findings.report(Place(file, 1), "chapter", message)
    for chapter, prose in book:
        check_chunks(findings, chapter, modules.is_constant)
        check_printable(findings, chapter, project)
        check_blocks(findings, chapter, prose.marked)
    check_references(findings, book, project)
    lines = cache(lambda file: read_source(project.root, file).split("\n"))
    constants = {
        each if each.context else replace(each, context=shortened(lines(each.place.file)[each.place.line - 1].strip()))
        for each in findings.constants
    }
    return sorted(findings.problems), sorted(constants, key=lambda c: (c.place, c.text, c.why, c.excuse))
