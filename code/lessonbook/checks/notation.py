"""Digits that are no result: those in words, labels and notation, and those that give a formula its shape."""

import re
from collections.abc import Iterator
from functools import cache

from lessonbook.project.reading import read_own_yaml

_SENTENCE_END = re.compile(r"(?<=[가-힣a-z)])[.?!] ")
_FITTED = re.compile(r"\\(?:wide)?hat ?\{?y\}? ?=")
_RELATION = re.compile(r"[=<>≈≤≥$]|\\(?:leq?|geq?|lt|gt|neq?|approx|sim|simeq|equiv|q?quad|to)(?![A-Za-z])|\\\\|,\s")
_INDEX = re.compile(r"[_^] ?(?:\{[^{}]*\}|\d)|\\sqrt\[\d\]")
_NUMBER = re.compile(r"\d(?:\d|(?:\.|,|\{,\})(?=\d))*(?P<unit> ?(?:\\?%|(?:\\[,; ])?\\(?:text|mathrm)|[가-힣]))?")
_OPERATOR = re.compile(r"\\(?:[dt]?frac|sqrt|times|cdot|div|left|right|pm|text(?=\{[^{}]*\d))")
_FAMILIAR = re.compile(
    r"\\[dt]?frac(?:\{1\}\{2\}|12)|(?<=\\times )100\s*\\%|(?<=\\alpha = )0\.0[15]|1\.(?:5|96)(?=\s*\\times)"
)


@cache
def _patterns() -> list[tuple[re.Pattern[str], re.Pattern[str] | None, re.Pattern[str] | None]]:
    """Each with what its line must say, and what its sentence may not."""
    groups = dict(read_own_yaml("checks/notation.yml"))
    parts = groups.pop("parts")

    def compiled(pattern: str) -> re.Pattern[str]:
        return re.compile(re.sub("<([A-Z]+)>", lambda part: parts[part[1]], pattern))

    rules = [each if isinstance(each, dict) else {"digits": each} for group in groups.values() for each in group]
    return [
        (
            compiled(rf"(?!(?<=\d)\d|(?<=\d[.,])\d)(?:{rule['digits']})(?!(?<=\d)[.,]?\d)"),  # whole numbers only
            compiled(rule["near"]) if "near" in rule else None,
            compiled(rule["unless"]) if "unless" in rule else None,
        )
        for rule in rules
    ]


def _sentence_around(line: str, start: int, end: int) -> str:
    return _SENTENCE_END.split(line[:start])[-1] + line[start:end] + _SENTENCE_END.split(line[end:], 1)[0]


def in_words(line: str) -> Iterator[tuple[int, int]]:
    for digits, near, unless in _patterns():
        for found in digits.finditer(line) if not near or near.search(line) else ():
            if not (unless and unless.search(_sentence_around(line, *found.span()))):
                yield found.span()


def in_formula(formula: str) -> Iterator[tuple[int, int]]:
    """Exponents and indexes, 0 and 1, and small whole numbers among symbols. `r = 0.5` and `n = 7` are results."""
    shape = [found.span() for found in _FAMILIAR.finditer(formula)]
    for index in _INDEX.finditer(formula):
        if not re.search(r"\d\.\d|\d{3}" if index[0].startswith("_") else r"\d\.?\d", index[0]):
            shape.append(index.span())
    yield from shape
    for start, end in shape:
        formula = formula[:start] + " " * (end - start) + formula[end:]
    start = 0
    for cut in [*(relation.span() for relation in _RELATION.finditer(formula)), (len(formula),) * 2]:
        side = _OPERATOR.sub(" ", formula[start : cut[0]])
        small = {"0", "1"}
        if any(map(str.isalpha, side)) and not _FITTED.search(formula, 0, start):
            small |= {*map(str, range(11)), "100"}
        elif "\ue000" in side:  # among values
            small |= {"2", "100"}
        numbers = _NUMBER.finditer(formula, start, cut[0])
        yield from (found.span() for found in numbers if found[0] in small)
        start = cut[1]
