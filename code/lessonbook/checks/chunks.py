"""A chapter's Python, in the order in which it runs: chunks and inline expressions."""

import ast
import io
import re
import tokenize
from collections.abc import Callable
from contextlib import suppress
from itertools import takewhile

from lessonbook.checks.findings import Findings, without
from lessonbook.checks.flow import Flow
from lessonbook.checks.modules import parse
from lessonbook.checks.rules import IN_SHOWN_CODE, Rules
from lessonbook.checks.settings import check_settings
from lessonbook.ledger.source import Chapter, Chunk, Inline

_MAGIC = re.compile(r"^([ \t]*)(?:(%time[ \t]+)|(?:%{1,2}[A-Za-z]|![^=]).*)", re.MULTILINE)
_IMPORTS_PAGE = re.compile(r"^\s*(?:(?:from|import) lessonbook\.page\b|from lessonbook import [^#]*\bpage\b)", re.M)
_RESULT = re.compile(r"\d\.\d{2,}")


def check_chunks(findings: Findings, chapter: Chapter, is_literal: Callable[[str], bool]) -> None:
    _check_setup(findings, chapter)
    texts = {line.place: line.text for line in chapter.lines}
    rules = Rules(findings, is_literal, lambda place: texts.get(place, ""))
    flow = Flow(rules)
    steps: list[tuple[int, Chunk | Inline]] = [(chunk.start, chunk) for chunk in chapter.chunks]
    steps += [(inline.line, inline) for inline in chapter.inlines]
    for _, step in sorted(steps, key=lambda step: step[0]):
        if isinstance(step, Inline):
            # An inline that is no ledger value is caught when it runs.
            if not step.expression.isidentifier():
                rules.shown, rules.declared = False, []
                flow.run(parse(step.expression), step.place)
            continue
        rules.declared = _check_options(findings, step)
        rules.shown = bool(step.options.get("echo"))
        if rules.shown:
            _check_comments(findings, step, rules.declared)
        if step.runs:
            statements = parse(step.body) or parse(_MAGIC.sub(_stand_in, step.body))
            last = flow.run(statements, step.place_of(1))
            if statements and _displays(step, statements[-1]):
                rules.show(last, step.place_of(statements[-1].lineno))


def _check_options(findings: Findings, chunk: Chunk) -> list[str]:
    if not chunk.options:
        return []
    options = takewhile(str.strip, chunk.code.removesuffix(chunk.body).split("\n"))
    text = "\n".join(line.partition("|")[2].removeprefix(" ") for line in options)
    return check_settings(findings, text, chunk.place, of_chunk=True)


def _stand_in(magic: re.Match[str]) -> str:
    """IPython's own lines, as Python. `%time` leaves the statement that it times."""
    return magic[1] + ("" if magic[2] else "pass")


def _displays(chunk: Chunk, last: ast.stmt) -> bool:
    silenced = chunk.options.get("include") is False or chunk.options.get("output") is False
    return isinstance(last, ast.Expr) and not silenced and not chunk.code.rstrip().endswith(";")


def _check_comments(findings: Findings, chunk: Chunk, declared: list[str]) -> None:
    """Shown code may hold any number, but `# 0.25` beside it is a result, typed."""
    if not re.search(f"#.*{_RESULT.pattern}", chunk.body):
        return
    with suppress(tokenize.TokenError, SyntaxError):
        tokens = list(tokenize.generate_tokens(io.StringIO(chunk.body).readline))
        in_code = [token.string for token in tokens if token.type == tokenize.NUMBER]
        for token in tokens:
            if token.type == tokenize.COMMENT:
                results = " ".join(_RESULT.findall(without(token.string, declared + in_code)))
                findings.check_numbers(results, [chunk.place_of(token.start[0])], IN_SHOWN_CODE)


def _check_setup(findings: Findings, chapter: Chapter) -> None:
    steps: list[Chunk | Inline] = [*chapter.chunks, *chapter.inlines]
    if steps and not (chapter.chunks and _IMPORTS_PAGE.search(chapter.chunks[0].code)):
        message = "Nothing records this chapter's values. Import from lessonbook.page in its first chunk."
        findings.report(steps[0].place, "setup", message)
