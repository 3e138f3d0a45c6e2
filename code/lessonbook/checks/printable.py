"""What would stop the PDF with an error that names no line of the chapter."""

import re
import unicodedata

from lessonbook.checks.findings import Findings
from lessonbook.checks.letters import lacking_letters
from lessonbook.checks.prose import DIAGRAM
from lessonbook.ledger.blocks import HIDING
from lessonbook.ledger.source import Chapter, Line
from lessonbook.ledger.visibility import View
from lessonbook.project import Project
from lessonbook.project.configuration import format_options

_ON_THE_SITE_ONLY = '`::: {.content-visible when-format="html"}`'


def check_printable(findings: Findings, chapter: Chapter, project: Project) -> None:
    if "typst" not in project.formats:
        return
    printed = [line for line in chapter.lines if "typst" in line.formats and View("book", HIDING).shows(line)]
    if "ua-1" in str(format_options(project.config, "typst").get("pdf-standard")):
        _check_headings(findings, [line for line in printed if line.audience == "all"])
    for line in printed:
        if line.kind == "fence" and (diagram := DIAGRAM.search(line.text)):
            message = f"A {{{diagram[1]}}} diagram cannot be printed. Draw it with matplotlib, or save it as an image"
            findings.report(line.place, "unprintable", f"{message}, or put it in {_ON_THE_SITE_ONLY}.")
    code = {chapter.lines[at].place for at in chapter.echoed}
    _check_letters(findings, [line for line in printed if line.kind != "chunk" or line.place in code])


def _check_headings(findings: Findings, lines: list[Line]) -> None:
    above = 1
    for line in lines:
        heading = re.match("(#{1,6}) ", line.text) if line.kind == "prose" and not line.comments_out(0) else None
        if heading and not any(name.startswith("callout") for div in line.divs for name in div.classes):
            if len(heading[1]) > above + 1:
                message = f"An accessible PDF cannot skip a level of heading. Write {'#' * (above + 1)} here."
                findings.report(line.place, "unprintable", message)
            above = len(heading[1])


def _check_letters(findings: Findings, lines: list[Line]) -> None:
    lacking = lacking_letters(unicodedata.normalize("NFC", "".join(line.text for line in lines)))
    for line in lines if lacking else ():
        for letter in (each for at, each in enumerate(line.text) if each in lacking and not line.comments_out(at)):
            message = f"No font of the PDF has “{letter}” (U+{ord(letter):04X}). Use another character, or an image."
            findings.report(line.place, "unprintable", message)
