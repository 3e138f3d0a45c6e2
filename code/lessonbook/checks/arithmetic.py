"""Sums that the reader can do: each must come out on the printed digits, and on the full values."""

import ast
import math
import operator
import re
from collections.abc import Callable, Iterator
from itertools import pairwise, permutations
from typing import NamedTuple

from lessonbook.checks.phrasing import DOWN, HEDGE, UNIT, UP
from lessonbook.checks.quantities import Quantity
from lessonbook.ledger.printed import parse_printed
from lessonbook.ledger.sentences import VALUE, Sentence

_FORMULA = re.compile(r"\$\$(.+?)\$\$|\$(.+?)\$")
_IN_PROSE = re.compile(rf"(?<![^\s(:,])(?:{VALUE}|[\d(−-])(?:{VALUE}|[\d\s.,%()+−–×÷*/=≈<>≤≥-])+")
_TEX = {
    r"\\\\(?=[\s&]*(?:=|\\approx))": "",  # a row that goes on with the one above
    r"\\(?:left|right|displaystyle|q?quad(?=\s*[=\\]))|(?<!\\)\\[,;! ]|&|\\(?:begin|end)\{\w+\*?\}": "",
    r"\\(?:const|mathbf|boldsymbol|boxed|textbf|underline)\s*\{([^{}]*)\}": r"\1",
    r"\\(?:times|cdot)|×": "*",
    r"\\div|÷": "/",
    "[−–]": "-",
    r"\|([^|]+)\|": r"(((\1)^2)^(1/2))",
    r"\\%": "%",
    r"\\(?:approx|simeq|fallingdotseq)|≒": "≈",
    r"\\leq?(?![a-z])": "≤",
    r"\\geq?(?![a-z])": "≥",
    r"\\lt": "<",
    r"\\gt": ">",
    r"(?<=\d)(?:,|\{,\})(?=\d{3})": "",
}
_SIGN = "[-+−–×÷*/]"
_GROUP = r"\{([^{}]*)\}"
_OPERATORS: dict[type, Callable[[float, float], float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,
}
_ORDERS = {"<": operator.lt, ">": operator.gt, "≤": operator.le, "≥": operator.ge}
_IN_WORDS: dict[str, Callable[[float, float], float]] = {
    f"[빼뺀뺍]|더[하한합해]|합[하한치쳐계은이]|차이?[는가]|만큼|보다|{UP}|{DOWN}": operator.add,
    "나[누눈눕눠]|곱[하한합해]": operator.mul,
}
_MOST_VALUES = 6  # among more, three may add up by chance
_NOISE = 1e-9


class _Side(NamedTuple):
    full: float
    printed: float
    step: float | None  # one in its last digit, if it is a single number


def _evaluate(node: ast.expr, numbers: list[float]) -> float:
    match node:
        case ast.Name(name):
            return numbers[int(name[1:])]
        case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, operand):
            return _evaluate(operand, numbers) * (-1 if isinstance(sign, ast.USub) else 1)
        case ast.BinOp(left, kind, right) if type(kind) in _OPERATORS:
            return _OPERATORS[type(kind)](_evaluate(left, numbers), _evaluate(right, numbers))
    raise ValueError


def _side(text: str, quantities: dict[str, Quantity]) -> _Side | None:
    """None unless it is all numbers."""
    numbers: list[_Side] = []

    def named(number: re.Match[str]) -> str:
        if found := quantities.get(number[1]):
            read = found.full, found.printed, found.step
        elif typed := parse_printed(number[1]):
            read = float(typed.value), float(typed.value), float(typed.step)
        else:
            raise ValueError
        numbers.append(_Side(*(each / (100 if number[2] else 1) for each in read)))
        return f" n{len(numbers) - 1} "

    while (plainer := _unfolded(text)) != text:
        text = plainer
    try:
        if re.search(r"[^\W\d]|\\", text):
            return None
        code = re.sub(rf"({VALUE}|\d+(?:\.\d+)?)\s*(%)?", named, text).replace("^", "**")
        tree = ast.parse(re.sub(r"(?<=[\d)])\s*\(", "*(", code).strip(" .,"), mode="eval").body
        results = (_evaluate(tree, [number[at] for number in numbers]) for at in (0, 1))  # type: ignore[misc]
        return _Side(next(results), next(results), numbers[0].step if len(numbers) == 1 else None)
    except SyntaxError, ValueError, ArithmeticError, RecursionError, MemoryError:
        return None


def _unfolded(tex: str) -> str:
    tex = re.sub(rf"\\[dt]?frac\s*{_GROUP}\s*{_GROUP}", r"((\1)/(\2))", tex)
    return re.sub(rf"\^{_GROUP}", r"^(\1)", re.sub(rf"\\sqrt\s*{_GROUP}", r"((\1)^(1/2))", tex))


def _rounds_to(result: float, printed: float, step: float) -> bool:
    return abs(result - printed) <= step / 2 * (1 + _NOISE) + _NOISE * abs(printed) * 1e-3


def _fault(left: _Side, relation: str, right: _Side, *, in_percent: bool) -> str:
    if order := _ORDERS.get(relation):
        if not order(left.full, right.full):
            return "is not so"
        return "" if order(left.printed, right.printed) else "does not hold on the printed digits. Print more of them"
    work, result = (right, left) if right.step is None or (left.step or 0) > right.step else (left, right)
    step = result.step or _NOISE * max(abs(result.printed), 1)
    # a / b × 100 = 53%, or 16 + 30 = 46%
    if in_percent and abs(work.full / 100 - result.full) < abs(work.full - result.full):
        work = _Side(work.full / 100, work.printed / 100, None)
    in_full = _rounds_to(work.full, result.printed, step) or math.isclose(work.full, result.full, rel_tol=_NOISE)
    as_printed = _rounds_to(work.printed, result.printed, step)
    if relation == "≈":
        is_near = in_full or as_printed or math.isclose(work.full, result.full, rel_tol=0.05, abs_tol=step)
        return "" if is_near else f"is not so: it comes to {work.full:.6g}"
    if in_full and as_printed:
        return ""
    if not in_full and not as_printed:
        return f"is not so: it comes to {work.full:.6g}"
    on = (
        f"the printed digits, which give {work.printed:.6g}"
        if in_full
        else f"the full values, which give {work.full:.6g}"
    )
    return f"does not hold on {on}. Write ≈ (\\approx in a formula), or print more digits"


def _chains(marked: str) -> Iterator[str]:
    marked = re.sub(rf"\$ ?([=≈]) ?({VALUE})", r" \1 \2$", marked)  # a result just outside its formula
    for formula in _FORMULA.finditer(marked):
        yield formula[1] or formula[2]
    prose = _FORMULA.sub("$", marked)
    units = set(re.findall(rf"(?<={VALUE})({UNIT})(?= ?(?:{_SIGN}|[=≈]))", prose)) - {"", "%"}
    if len(units) == 1 and re.search(_SIGN, prose):
        prose = re.sub(rf"(?<={VALUE}){re.escape(units.pop())}", "", prose)
    for chain in _IN_PROSE.finditer(prose := re.sub(r" ?\(([=≈] ?[^()]+)\)", r" \1 ", prose)):
        clause, after = re.split(r"[가-힣], ", prose[: chain.start()])[-1], prose[chain.end() :]
        # After an operator or beside a letter, it is only part of a sum.
        is_part = re.search(rf" {_SIGN} |(?:{_SIGN}|[$A-Za-z])\s*$|(?:\d|{VALUE}) ?: ?$", clause)
        goes_on = re.match(r"[A-Za-z]" if chain[0][-1].isspace() else r"[천만억조]", after) or after.startswith(":")
        if not is_part and not goes_on:
            yield chain[0].rstrip(" .,(")


def written_out(sentence: Sentence, quantities: dict[str, Quantity]) -> Iterator[str]:
    """What is wrong with each equation or inequality that holds a value."""
    for chain in _chains(sentence.marked) if re.search(r"[=≈<>≤≥\\]", sentence.marked) else ():
        for pattern, plain in _TEX.items():
            chain = re.sub(pattern, plain, chain)
        for statement in re.split(r"\\\\|\\q?quad|,", chain):
            parts = re.split("([=≈<>≤≥])", statement)
            sides = [(text, _side(text, quantities)) for text in parts[::2]]
            for ((one, left), (other, right)), relation in zip(pairwise(sides), parts[1::2], strict=True):
                if left and right and re.search(VALUE, one + other):
                    fault = _fault(left, relation, right, in_percent=bool(re.search(r"\*\s*100\b|%", one + other)))
                    yield from [f"“{sentence.read(one + relation + other)}” {fault}."] * bool(fault)


def in_words(sentence: Sentence, quantities: dict[str, Quantity]) -> Iterator[str]:
    """Three values that do add up, in a sentence that says so, whose printed digits do not."""
    if not 3 <= len(quantities) <= _MOST_VALUES or re.search(f"{HEDGE}|=", sentence.marked):
        return
    for words, combine in _IN_WORDS.items():
        for one, other, whole in permutations(quantities.values(), 3) if re.search(words, sentence.marked) else ():
            if one.full and other.full and math.isclose(combine(one.full, other.full), whole.full, rel_tol=_NOISE):
                ways = [(combine(one.printed, other.printed), whole)]
                for part, rest in ((one, other), (other, one)):  # the reader may be subtracting or dividing
                    undone = (
                        whole.printed - rest.printed if combine is operator.add else whole.printed / (rest.printed or 1)
                    )
                    ways.append((undone, part))
                if not any(_rounds_to(result, said.printed, said.step) for result, said in ways):
                    three = ", ".join(each.shown for each in (one, other, whole))
                    yield f"{three} do not work out as they are printed. Say 약 or “about”, or print more digits."
                    return
