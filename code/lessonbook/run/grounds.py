"""A claim's test for a reviewer who reads no Python: its numbers, what each one means, and how it came out."""

import ast
import numbers
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from lessonbook.ledger.records import Ground
from lessonbook.ledger.values import Value, as_recorded
from lessonbook.project.language import Words
from lessonbook.run.evidence import definition, evaluated, named_test

_SIGNS: dict[type, str] = {ast.Lt: "<", ast.LtE: "≤", ast.Gt: ">", ast.GtE: "≥", ast.Eq: "=", ast.NotEq: "≠"}
_SIGNS |= {ast.In: "∈", ast.NotIn: "∉", ast.Is: "=", ast.IsNot: "≠"}
_SIGNS |= {ast.Add: "+", ast.Sub: "−", ast.Mult: "×", ast.Div: "÷", ast.Pow: "^"}
_MODULES = ("np", "numpy", "math", "statistics")
_MOST_ITEMS = 8


def _call(node: ast.expr) -> tuple[str, list[ast.expr]]:
    """`max(a, b)`, `np.max(a)` and `a.max()` alike."""
    match node:
        case ast.Call(ast.Name(name), arguments):
            return name, arguments
        case ast.Call(ast.Attribute(ast.Name(module), name), arguments) if module in _MODULES:
            return name, arguments
        case ast.Call(ast.Attribute(owner, name), []):
            return name, [owner]
    return "", []


def _is_chosen(node: ast.expr) -> bool:
    """Made of typed values and CONSTANTS alone."""
    match node:
        case ast.Name(name) | ast.Attribute(_, name):
            return name.isupper() and len(name) > 1
        case ast.Subscript(whole):
            return _is_chosen(whole)
        case ast.BinOp(left, _, right):
            return _is_chosen(left) and _is_chosen(right)
        case ast.UnaryOp(_, operand):
            return _is_chosen(operand)
    return isinstance(node, ast.Constant)


def _items(found: Any) -> list[tuple[object, Any]] | None:
    if hasattr(found, "items") and getattr(found, "ndim", 1) == 1:
        return list(found.items())
    return list(enumerate(found, 1)) if isinstance(found, list | tuple | set) or np.ndim(found) == 1 else None


class Grounds:
    def __init__(
        self,
        scope: dict[str, Any],
        code: list[str],
        meanings: Mapping[str, str],
        by_size: Mapping[object, Value],
        say: Words,
    ) -> None:
        """`code` is the chunks that have run, and `meanings` are by key."""
        self._scope, self._code, self._meanings, self._by_size, self._say = scope, code, meanings, by_size, say
        self._legend: list[str] = []
        self._in_percent = False

    def _shown(self, found: Any, *, scaled: bool = False) -> str:
        if (items := _items(found)) is not None:
            shown = [self._shown(each, scaled=scaled) for _, each in items[:_MOST_ITEMS]]
            return f"({', '.join(shown + ['…'] * (len(items) > _MOST_ITEMS))})"
        if isinstance(found, bool | np.bool_):
            return self._say("ledger.true" if found else "ledger.false")
        if isinstance(found, Value) or not isinstance(found, numbers.Real):
            return "?" if found is None else " ".join(str(found).split())[:80]
        size = float(found) * (100 if scaled else 1)
        digits = f"{size:,.0f}" if abs(size) >= 1000 else f"{size:.4g}"
        return digits.replace("-", "−") + "%" * scaled

    def _measure(self, node: ast.expr) -> str:
        """The meaning that `measure` gave it, here or where it was named."""
        if isinstance(node, ast.Subscript):
            label = str(evaluated(node.slice, self._scope))
            return self._measure(node.value).replace("{}", label)
        if isinstance(node, ast.Name):
            node = definition(node.id, self._code) or node
        name, arguments = _call(node)
        given = arguments[1:2] + [each.value for each in getattr(node, "keywords", ())]
        return str(evaluated(given[-1], self._scope)) if name == "measure" and given else ""

    def _meaning(self, found: Any) -> str:
        """A long decimal that equals one of the ledger's is that value."""
        if not isinstance(found, Value) and isinstance(found, float) and float(f"{found:.6g}") != found:
            found = self._by_size.get(as_recorded(found))
        return self._meanings.get(found.key, "") if isinstance(found, Value) else ""

    def _term(self, node: ast.expr, *, whole: bool = False) -> str:
        """One side of a comparison, or a part of one. What it is made of goes into the legend."""
        found, (function, arguments) = evaluated(node, self._scope), _call(node)
        shown, meaning = self._shown(found, scaled=whole and self._in_percent), self._measure(node)
        if _is_chosen(node) and not isinstance(found, Value):
            is_named = any(isinstance(part, ast.Name) for part in ast.walk(node))
            self._legend += [f"{shown}: {self._say('grounds.threshold')}"] * (whole or is_named)
            return shown
        if not meaning and (worked := self._worked(node, function, arguments)):
            if whole:  # it is worked out from the full values, of which the printed digits are shown
                return f"{worked} [{'≈' if isinstance(found, float) and found % 1 else '='} {shown}]"
            return f"({worked})" if isinstance(node, ast.BinOp) else worked
        items = (_items(found) or [("", found)])[:_MOST_ITEMS]
        meanings = [meaning.replace("{}", str(label)) or self._meaning(each) for label, each in items]
        if all(meanings) and len(set(meanings)) == len(meanings) > 1:
            self._legend += [f"{self._shown(each)}: {said}" for (_, each), said in zip(items, meanings, strict=True)]
        else:
            said = meanings[0] if all(meanings) else self._say("grounds.unnamed", code=ast.unparse(node))
            self._legend.append(f"{shown}: {said}")
        return shown

    def _worked(self, node: ast.expr, function: str, arguments: list[ast.expr]) -> str:
        if isinstance(node, ast.BinOp) and type(node.op) in _SIGNS:
            return f"{self._term(node.left)} {_SIGNS[type(node.op)]} {self._term(node.right)}"
        if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
            return f"−({self._term(node.operand)})"
        if f"function.{function}" in self._say and arguments and not isinstance(arguments[0], ast.GeneratorExp):
            inside = ", ".join(map(self._term, arguments[: 1 if function == "round" else None]))
            is_bracketed = len(arguments) == 1 and inside.startswith("(") and inside.endswith(")")
            return self._say(f"function.{function}") + (inside if is_bracketed else f"({inside})")
        return ""

    def _compared(self, sides: list[ast.expr], signs: list[str]) -> tuple[str, list[Ground]]:
        found = [evaluated(side, self._scope) for side in sides]
        self._legend, self._in_percent = [], any(isinstance(each, Value) and each.shown[-1] == "%" for each in found)
        terms = [self._term(side, whole=True) for side in sides]
        text = terms[0] + "".join(f" {sign} {term}" for sign, term in zip(signs, terms[1:], strict=True))
        return text, [Ground(line) for line in dict.fromkeys(self._legend)]

    def _joined(self, node: ast.expr, operator: type, within: frozenset[str]) -> Iterator[Ground]:
        test = isinstance(node, ast.Name) and node.id not in within and named_test(node.id, self._scope, self._code)
        if isinstance(inner := test or node, ast.BoolOp) and isinstance(inner.op, operator):
            for part in inner.values:
                yield from self._joined(part, operator, within | {getattr(node, "id", "")})
        else:
            yield self.of(node, within)

    def of(self, node: ast.expr, within: frozenset[str] = frozenset()) -> Ground:
        """`within` are the named tests that this one is a part of."""
        found, (function, arguments) = evaluated(node, self._scope), _call(node)
        outcome, parts = self._shown(found if found is None or np.ndim(found) else bool(found)), list[Ground]()
        if text := self._measure(node):
            pass
        elif (
            isinstance(node, ast.Name)
            and node.id not in within
            and (test := named_test(node.id, self._scope, self._code))
        ):
            return self.of(test, within | {node.id})
        elif function == "bool" and arguments:
            return self.of(arguments[0], within)
        elif isinstance(node, ast.BoolOp):
            text = self._say("grounds.and" if isinstance(node.op, ast.And) else "grounds.or")
            parts = list(self._joined(node, type(node.op), within))
        elif isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
            text, parts = self._say("grounds.not"), [self.of(node.operand, within)]
        elif function in ("all", "any") and arguments and isinstance(arguments[0], ast.Compare):
            text, parts = self._say(f"grounds.{function}"), [self.of(arguments[0], within)]
        elif function in ("isclose", "allclose") and len(arguments) > 1:
            text, parts = self._compared(arguments[:2], ["≈"])
        elif isinstance(node, ast.Compare):
            text, parts = self._compared([node.left, *node.comparators], [_SIGNS[type(each)] for each in node.ops])
        else:
            text = self._say("grounds.unnamed", code=ast.unparse(node))
        return Ground(f"{text} → {outcome}", tuple(parts))
