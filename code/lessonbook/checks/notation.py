"""Digits that are no result: those in words, labels and notation, and those that give a formula its shape."""

import re
from collections.abc import Iterator
from functools import cache

from lessonbook.project.reading import read_own_yaml

_PICKED_OUT = re.compile("가장|최[고저대소다]|제일")
_RELATION = re.compile(r"[=<>≈≤≥$]|\\(?:leq?|geq?|lt|gt|neq?|approx|sim|simeq|equiv|q?quad|to)(?![A-Za-z])|\\\\|,\s")
_INDEX = re.compile(r"[_^] ?(?:\{[^{}]*\}|\d)|\\sqrt\[\d\]")
_NUMBER = re.compile(r"\d(?:\d|(?:\.|,|\{,\})(?=\d))*(?P<unit> ?(?:\\?%|(?:\\[,; ])?\\(?:text|mathrm)|[가-힣]))?")
_OPERATOR = re.compile(r"\\(?:[dt]?frac|sqrt|times|cdot|div|left|right|pm|text(?=\{[^{}]*\d))")
_FAMILIAR = re.compile(r"\\[dt]?frac(?:\{1\}\{2\}|12)|100\s*\\%|(?<=\\alpha = )0\.0[15]|1\.(?:5|96)(?=\s*\\times)")


@cache
def _patterns() -> list[re.Pattern[str]]:
    groups = dict(read_own_yaml("checks/notation.yml"))
    parts = groups.pop("parts")
    patterns = (re.sub("<([A-Z]+)>", lambda part: parts[part[1]], each) for group in groups.values() for each in group)
    # No match starts or ends within a number.
    return [re.compile(rf"(?!(?<=\d)\d|(?<=\d[.,])\d)(?:{each})(?!(?<=\d)[.,]?\d)") for each in patterns]


def in_words(line: str) -> Iterator[tuple[int, int]]:
    for pattern in _patterns():
        for found in pattern.finditer(line):
            if found.lastgroup != "year" or not _PICKED_OUT.search(line):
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
        if any(map(str.isalpha, side)):
            small |= {*map(str, range(11)), "100"}
        elif "\ue000" in side:  # among values
            small |= {"2", "100"}
        numbers = _NUMBER.finditer(formula, start, cut[0])
        yield from (found.span() for found in numbers if found[0] in small)
        start = cut[1]
