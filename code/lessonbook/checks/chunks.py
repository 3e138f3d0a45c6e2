"""A chapter's Python, in the order in which it runs: chunks and inline expressions."""

import re
from collections.abc import Callable
from itertools import takewhile

from lessonbook.checks.findings import Findings, without
from lessonbook.checks.literals import Scope
from lessonbook.checks.modules import parse
from lessonbook.checks.rules import IN_SHOWN_CODE, Rules
from lessonbook.checks.settings import check_settings
from lessonbook.checks.shown_code import comments_and_numbers
from lessonbook.ledger.source import Chapter, Chunk, Inline

_MAGIC = re.compile(r"^([ \t]*)(?:(%time[ \t]+)|(?:%{1,2}[A-Za-z]|![^=]).*)", re.MULTILINE)
_IMPORTS_PAGE = re.compile(r"^\s*(?:(?:from|import) lessonbook\.page\b|from lessonbook import [^#]*\bpage\b)", re.M)
_RESULT = re.compile(r"\d+\.\d{2,}")


def check_chunks(findings: Findings, chapter: Chapter, is_constant: Callable[[str], bool]) -> None:
    _check_setup(findings, chapter)
    rules = Rules(findings, Scope(is_constant))
    steps: list[tuple[int, Chunk | Inline]] = [(chunk.start, chunk) for chunk in chapter.chunks]
    steps += [(inline.line, inline) for inline in chapter.inlines]
    for _, step in sorted(steps, key=lambda step: step[0]):
        if isinstance(step, Inline):
            # An inline that is no ledger value is caught when it runs.
            if not step.expression.isidentifier():
                rules.shown, rules.declared = False, []
                rules.check(parse(step.expression), step.place)
            continue
        rules.declared = _check_options(findings, chapter, step)
        rules.shown = bool(step.options.get("echo"))
        if rules.shown:
            _check_comments(findings, step, rules.declared)
        if step.runs:
            statements = parse(step.body) or parse(_MAGIC.sub(_stand_in, step.body))
            rules.check(
                statements, step.place_of(1), shows_last=not (step.is_silent or step.body.rstrip().endswith(";"))
            )


def _check_options(findings: Findings, chapter: Chapter, chunk: Chunk) -> list[str]:
    if not chunk.options:
        return []
    options = takewhile(str.strip, chunk.code.removesuffix(chunk.body).split("\n"))
    text = "\n".join(line.partition("|")[2].removeprefix(" ") for line in options)
    return check_settings(findings, text, chunk.place, chapter.shortcodes.fill, of_chunk=True)


def _stand_in(magic: re.Match[str]) -> str:
    """IPython's own lines, as Python. `%time` leaves the statement that it times."""
    return magic[1] + ("" if magic[2] else "pass")


def _check_comments(findings: Findings, chunk: Chunk, declared: list[str]) -> None:
    """Shown code may hold any number, but `# 0.25` beside it is a result, typed."""
    comments, in_code = comments_and_numbers(chunk.body)
    for line, comment in comments:
        typed = findings.without_notation(without(comment, declared + in_code), [chunk.place_of(line)])
        findings.check_numbers(" ".join(_RESULT.findall(typed)), [chunk.place_of(line)], IN_SHOWN_CODE)


def _check_setup(findings: Findings, chapter: Chapter) -> None:
    steps: list[Chunk | Inline] = [*chapter.chunks, *chapter.inlines]
    if steps and not (chapter.chunks and _IMPORTS_PAGE.search(chapter.chunks[0].code)):
        message = "Nothing records this chapter's values. Import from lessonbook.page in its first chunk."
        findings.report(steps[0].place, "setup", message)
