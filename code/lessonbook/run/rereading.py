"""A claim's test once more, on the digits that the reader sees.

A comparison is read again only if the reader has both its sides: printed values, and round numbers such as a threshold.
"""

import ast
import copy
import numbers
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any

import numpy as np

from lessonbook.ledger.printed import parse_printed
from lessonbook.ledger.values import Value, as_recorded
from lessonbook.run.evidence import evaluated, named_test

_READER = "__reader"
_READABLE = ("abs", "min", "max", "sum")


class _UnseenError(Exception):
    pass


class _Reader:
    def __init__(self, by_size: Mapping[object, Value]) -> None:
        self._by_size = by_size
        self._seen: list[tuple[str, Fraction]] = []  # in this comparison: each key, with its last printed place
        self._thresholds: list[Fraction] = []
        self.blurred: list[str] = []

    def see(self, found: Any) -> Any:
        if isinstance(found, list | tuple) or getattr(found, "ndim", 0) == 1:
            return np.array([self.see(each) for each in found], dtype=object)
        if not isinstance(found, numbers.Real):
            raise _UnseenError
        value = found if isinstance(found, Value) else self._by_size.get(as_recorded(float(found)))
        if value and (printed := parse_printed(value.shown)):
            self._seen.append((value.key, Fraction(printed.step)))
            return Fraction(printed.value)
        if value or (float(f"{float(found):.4g}") != found and not isinstance(found, numbers.Integral)):
            raise _UnseenError
        return self.typed(float(found))

    def typed(self, number: float) -> Fraction:
        self._thresholds.append(threshold := Fraction(repr(number)))
        return threshold

    def compare(self, in_full: Any, as_printed: Callable[[], Any]) -> Any:
        self._seen, self._thresholds = [], []
        try:
            outcome = as_printed()
        except _UnseenError, ArithmeticError, TypeError, ValueError:
            return in_full
        # `abs(a - b) < 1e-9` asks whether two results are the same, and not how they look.
        is_tolerance = any(
            0 < abs(each) < min(step, Fraction(1, 1000)) for each in self._thresholds for _, step in self._seen
        )
        if is_tolerance or not self._seen or np.array_equal(outcome, in_full):
            return in_full
        self.blurred += [key for key, _ in self._seen]
        return outcome


def _ask(method: str, *arguments: ast.expr) -> ast.expr:
    return ast.Call(ast.Attribute(ast.Name(_READER, ast.Load()), method, ast.Load()), list(arguments), [])


def _as_printed(node: ast.expr) -> ast.expr:
    match node:
        case ast.Constant(int() | float()):
            return _ask("typed", node)
        case ast.BinOp(left, operator, right):
            return ast.BinOp(_as_printed(left), operator, _as_printed(right))
        case ast.UnaryOp(operator, operand):
            return ast.UnaryOp(operator, _as_printed(operand))
        case ast.Call(ast.Name(name) as function, arguments, []) if name in _READABLE:
            return ast.Call(function, [*map(_as_printed, arguments)], [])
    return _ask("see", node)


class _Rewrite(ast.NodeTransformer):
    def __init__(self, scope: dict[str, Any], code: list[str]) -> None:
        self._scope, self._code = scope, code
        self._expanding: set[str] = set()

    def visit_Compare(self, node: ast.Compare) -> ast.expr:
        if all(isinstance(operator, ast.Eq) for operator in node.ops) and isinstance(node.left, ast.BinOp):
            return node  # parts that make up a whole need not do so once they are rounded
        printed = ast.Compare(_as_printed(node.left), node.ops, [*map(_as_printed, node.comparators)])
        return _ask("compare", node, ast.Lambda(ast.arguments(), printed))

    def visit_Name(self, node: ast.Name) -> ast.expr:
        if node.id in self._expanding or not (test := named_test(node.id, self._scope, self._code)):
            return node
        self._expanding.add(node.id)
        expanded: ast.expr = self.visit(copy.deepcopy(test))
        self._expanding.remove(node.id)
        return expanded


def blurred_by_rounding(
    predicate: ast.expr, holds: bool, scope: dict[str, Any], by_size: Mapping[object, Value], code: list[str]
) -> tuple[str, ...]:
    """The keys of the values whose printed digits turn the test round. `code` is the chunks that have run."""
    reader = _Reader(by_size)
    rewritten = _Rewrite(scope, code).visit(copy.deepcopy(predicate))
    outcome = evaluated(rewritten, scope | {_READER: reader})
    turned = isinstance(outcome, bool | np.bool_) and outcome != holds
    return tuple(dict.fromkeys(reader.blurred)) if turned else ()
