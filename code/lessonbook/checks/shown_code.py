"""Code that the reader sees: its settings must be the book's, and a result in a comment must be what it printed."""

import ast
import io
import re
import tokenize
from collections.abc import Iterator
from contextlib import suppress
from functools import cache

from lessonbook.checks.findings import without
from lessonbook.ledger.journal import Tie
from lessonbook.ledger.printed import parse_printed
from lessonbook.ledger.text import Text
from lessonbook.ledger.values import same_value
from lessonbook.problems import Problem
from lessonbook.project.configuration import listed

_DIGITS = r"-?[0-9][0-9_]*(?:,[0-9]{3}(?![0-9]))*(?:\.[0-9]+)?(?:e[-+]?[0-9]+)?%?"
_NUMBER = rf"(?<![A-Za-z\d_.]){_DIGITS}"
_TOKEN = re.compile(r"\w+|\S")
_LITERAL = r"""(-?[0-9][0-9_]*(?:\.[0-9]+)?(?:e[-+]?[0-9]+)?%?|"[^"\n]*"|'[^'\n]*'|\[[^\[\]]*\])"""
_SAID_TO_BE_PRINTED = re.compile(
    r"(?<![가-힣])(?:결과|출력|정?답)(?:값|은|는)? ?[:：=→]|(?:[Rr]esult|[Oo]ut(?:put)?):|^#\s*(?:[=-]*>|→|=(?!=))"
)
_BARE = re.compile(r"#\s*(?:약 ?|≈ ?)?[-\d\s.,%\[\]()]+(?:(?!단계|번째?)[가-힣A-Za-z]{1,2})?\s*")
_STATED = re.compile(rf"(?:[은는:=]|결과|출력) (?:약 )?({_NUMBER})[가-힣]?\s*$")


@cache
def comments_and_numbers(code: str) -> tuple[list[tuple[int, str]], list[str]]:
    """Each comment with its line, and the numbers in the code itself."""
    tokens: list[tokenize.TokenInfo] = []
    with suppress(tokenize.TokenError, SyntaxError):
        tokens += tokenize.generate_tokens(io.StringIO(code).readline) if "#" in code else ()
    comments = [(token.start[0], token.string) for token in tokens if token.type == tokenize.COMMENT]
    return comments, [token.string for token in tokens if token.type == tokenize.NUMBER]


def _is_among(typed: str, output: str) -> bool:
    said = parse_printed(typed)
    found = (parse_printed(each) for each in re.findall(_DIGITS, output))
    return not said or any(each and said.admits(float(each.value)) for each in found)


def _results_in(comment: str, in_code: list[str], *, beside_output: bool) -> list[str]:
    """The numbers that a comment gives as printed. Among words, a whole number is seldom one."""
    if marker := _SAID_TO_BE_PRINTED.search(comment):
        comment, in_code, beside_output = "#" + comment[marker.end() :], [], True
    rest = without(comment, in_code)
    decimals = [each for each in re.findall(_NUMBER, rest) if "." in each]
    if not beside_output:
        return decimals if _BARE.fullmatch(comment) else []
    return re.findall(_NUMBER, comment) if _BARE.fullmatch(comment) else [*{*decimals, *_STATED.findall(rest)}]


def _contradicted(text: Text) -> Iterator[Problem]:
    steps = {chunk.start: step for chunk, step in zip(text.chapter.running, text.journal.steps, strict=True)}
    for chunk in (chunk for chunk in text.chapter.chunks if chunk.options.get("echo") and chunk.start in steps):
        output, lines = f"{steps[chunk.start].stdout} {steps[chunk.start].result}", chunk.body.rstrip().split("\n")
        comments, in_code = comments_and_numbers(chunk.body)
        for line, comment in comments:
            code = lines[line - 1].removesuffix(comment).strip() or lines[line - 2].strip()
            shows = "print(" in code or (line == len(lines) and not re.match(r"[\w\s,.\[\]]+=", code))
            comment = without(comment, map(str, listed(chunk.options.get("const"))))
            said = _results_in(comment, in_code, beside_output=shows) if output.strip() else []
            for typed in (each for each in said if not _is_among(each, output)):
                message = (
                    f"The comment says {typed}, which this code does not print. Take the result out of the comment, "
                    f'or declare a true constant: `#| const: ["{typed}"]` at the top of the chunk'
                )
                yield Problem(chunk.place_of(line), "shown code", message)


def _agrees(typed: str, tie: Tie) -> bool:
    if isinstance(tie.value, int | float):
        printed = parse_printed(typed.replace("_", ""))
        return printed is not None and same_value(float(printed.value), tie.value)
    with suppress(ValueError, SyntaxError):
        return bool(ast.literal_eval(typed) == tie.value)
    return False


def _untied(text: Text) -> Iterator[Problem]:
    chapter, shown = text.chapter, text.chapter.echoed
    lines = [line for at, line in enumerate(chapter.lines) if at in shown or line.kind == "listing"]
    code = "\n".join(line.text for line in lines)
    for tie in text.journal.ties:
        before, after = (r"\s*".join(map(re.escape, _TOKEN.findall(part))) for part in tie.pattern.split("{}"))
        whole = rf"{before}\s*{_LITERAL}\s*{after}"
        places = list(re.finditer(r"(?<!\w)" * bool(re.match(r"\w", tie.pattern)) + whole, code))
        if not places:
            message = f"No shown code of this chapter has `{tie.pattern}`. Mend the pattern, or the code."
            yield Problem(tie.spot.place(chapter), "shown code", message)
        for found in (found for found in places if not _agrees(found[1], tie)):
            wanted = f"{tie.value * 100:g}%" if found[1].endswith("%") and isinstance(tie.value, float) else tie.value
            spelled = wanted if found[1].endswith("%") else repr(wanted).replace("'", '"')
            message = f"This has {found[1]}, but the book has {spelled} ({tie.spot.place(chapter)}). Make them agree."
            yield Problem(lines[code.count("\n", 0, found.start(1))].place, "shown code", message)


def check_shown_code(text: Text) -> list[Problem]:
    return [*_contradicted(text), *_untied(text)]
