"""All of a chapter that is not Python: front matter, prose, the attributes of its blocks, and raw text."""

import re
from itertools import groupby

from lessonbook.checks.findings import Findings, without
from lessonbook.checks.markdown import SPAN, Markdown, check_attributes, without_inlines
from lessonbook.checks.raw import keep_only, visible_raw
from lessonbook.checks.settings import check_settings
from lessonbook.ledger.source import Chapter, Line, parse_attributes
from lessonbook.problems import Place

_OTHER_ENGINE = re.compile(r"`\{(r|julia|ojs|bash|sql)[\s,}]")
_PLAIN_TEXT = frozenset({"", "text", "txt", "default", "output", "console"})
_PASTED_OUTPUT = re.compile(
    r"^[^=#\n]*\d\.\d{2}[^=#\n]*$"
    r"|^[^=#\"'\n]*\d%?[가-힣][^=#\"'\n]*$|^(?:[A-Z]{3,}|[가-힣 ]+) = [−-]?\d+\.\d+%?$",
    re.MULTILINE,
)
DIAGRAM = re.compile(r"`\{(mermaid|dot)\}")
_DIAGRAM_LABEL = re.compile(r'"(?!#)[^"\n]*"|\[[^\]=\n]*\]|\([^)\n]*\)|\|[^|\n]*\|')


def check_prose(findings: Findings, chapter: Chapter) -> Markdown:
    """The lines of the result are indexes into `chapter.lines`."""
    lines = chapter.lines
    if (front := chapter.front_matter).text:
        check_settings(findings, front.text, Place(front.file, front.first_line), chapter.shortcodes.fill)
    for div in chapter.divs:
        check_attributes(findings, div.attributes, div.place, lines[div.start].text)
        if "const" in div.classes:
            within = (line.place for line in lines[div.start : div.end] if line.kind == "prose")
            findings.in_constant_block |= dict.fromkeys(within, div.attributes.get("why", ""))
    for inline in chapter.inlines:
        if lines[inline.line].kind == "prose" and lines[inline.line].text.startswith("# "):
            message = "Quarto reads a chapter's title before anything runs. Move the value to a `##` heading or text."
            findings.report(inline.place, "misplaced value", message)
        elif lines[inline.line].kind == "raw":
            message = "In a raw block, a value is printed with its markup. Move it into the text."
            findings.report(inline.place, "misplaced value", message)
    for kind, group in groupby(enumerate(lines), lambda item: item[1].kind):
        if kind in ("raw", "listing"):
            indexes = [index for index, _ in group]
            _check_fenced(findings, lines[indexes[0] - 1], [lines[index] for index in indexes])
    text = "\n".join(line.text if line.kind == "prose" else "" for line in lines)
    return Markdown(findings, text, [line.place for line in lines]).check()


def _check_fenced(findings: Findings, fence: Line, body: list[Line]) -> None:
    text = without_inlines("\n".join(line.text for line in body))
    info = fence.text.strip().lstrip("`~").strip()
    if body[0].kind == "raw":
        seen = visible_raw(text, info.strip("{=} "))
    elif DIAGRAM.search(fence.text):
        seen = keep_only(text, [label.span() for label in _DIAGRAM_LABEL.finditer(text)])
    else:
        if engine := _OTHER_ENGINE.search(fence.text):
            message = f"What a {{{engine[1]}}} chunk shows never reaches the ledger. Compute it in a {{python}} chunk."
            findings.report(fence.place, "unchecked text", message)
        _, classes, attributes = parse_attributes(info)
        check_attributes(findings, attributes, fence.place, fence.text)
        if not engine and _PLAIN_TEXT.issuperset(classes):
            text = without(text, filter(None, attributes.get("const", "").split("|")))
            results = keep_only(text, [line.span() for line in _PASTED_OUTPUT.finditer(text)])
            findings.check_numbers(results, [line.place for line in body], '```{.text const="…"}')
        return
    findings.check_visible(seen, [line.place for line in body], f"{SPAN}, outside this block")
