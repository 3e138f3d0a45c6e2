"""Which expressions are typed and which are computed, as far as one reading from top to bottom shows.

A variable is followed while it plainly holds a literal. Loops, branches and calls are taken to compute.
"""

import ast
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from lessonbook.problems import Place

# Functions whose result shows the digits of their first argument.
_CONVERSIONS = frozenset(
    {"float", "int", "round", "abs", "str", "list", "array", "float64", "Decimal", "Fraction", "Series", "DataFrame"}
    | {"Markdown", "HTML"}
)
# The fields of Python's syntax tree that lead to a variable being set.
_BINDING = frozenset(
    {"target", "targets", "elts", "generators", "items", "optional_vars", "args", "posonlyargs", "kwonlyargs"}
    | {"vararg", "kwarg", "body", "orelse", "finalbody", "handlers", "cases"}
)


class Typed(NamedTuple):
    text: str
    place: Place
    is_text: bool  # text survives being joined to a result; a number is lost in arithmetic with one


class Known(NamedTuple):
    is_literal: bool = False
    typed: tuple[Typed, ...] = ()  # the literals that printing it would show


def _together(parts: Iterable[Known], *, keep_numbers: bool) -> Known:
    parts = list(parts)
    is_literal = bool(parts) and all(part.is_literal for part in parts)  # an empty list is about to be filled
    typed = (each for part in parts for each in part.typed if each.is_text or keep_numbers or is_literal)
    return Known(is_literal, tuple(typed))


def _changed(node: ast.AST) -> Iterator[str]:
    """The variables that a statement may set or fill, or that a comprehension or a lambda has of its own."""
    match node:
        case ast.Name(name) | ast.arg(name) | ast.Subscript(ast.Name(name)) | ast.Attribute(ast.Name(name)):
            yield name
        case ast.Starred(ast.Name(name)):
            yield name
        case ast.Expr(ast.Call(ast.Attribute(ast.Name(name)))) | ast.FunctionDef(name):
            yield name
    for field_ in _BINDING.intersection(node._fields):
        parts = getattr(node, field_)
        for part in parts if isinstance(parts, list) else [parts]:
            if isinstance(part, ast.AST) and not (field_ in ("body", "orelse") and isinstance(part, ast.expr)):
                yield from _changed(part)


@dataclass
class Scope:
    is_constant: Callable[[str], bool]  # whether a dotted name is a literal in its own module
    package: str = ""
    first: Place = field(default_factory=lambda: Place("", 1))  # of the code's first line
    imports: dict[str, str] = field(default_factory=dict)
    variables: dict[str, Known] = field(default_factory=dict)

    def place(self, node: ast.expr) -> Place:
        return Place(self.first.file, self.first.line + node.lineno - 1)

    def dotted(self, node: ast.expr) -> str:
        """`numpy.random.seed` for `np.random.seed`, and `.method` on anything that is no name."""
        match node:
            case ast.Name(name):
                return self.imports.get(name, name)
            case ast.Attribute(owner, attribute):
                return f"{self.dotted(owner)}.{attribute}"
        return ""

    def own_function(self, call: ast.Call) -> str:
        """`number` for this package's `number`, however it was imported; nothing for another library's."""
        module, dot, function = self.dotted(call.func).rpartition(".")
        return function if not dot or module.partition(".")[0] == "lessonbook" else ""

    def know(self, node: ast.expr) -> Known:
        match node:
            case ast.Constant(value):
                shows = isinstance(value, str | int | float) and not isinstance(value, bool)
                return Known(True, (Typed(str(value), self.place(node), isinstance(value, str)),) * shows)
            case ast.Name(name) if name in self.variables:
                return self.variables[name]
            case ast.Name() | ast.Attribute():
                return Known(self.is_constant(self.dotted(node)))
            case ast.Tuple(parts) | ast.List(parts) | ast.Dict(_, parts) | ast.JoinedStr(parts):
                return _together(map(self.know, parts), keep_numbers=True)
            case ast.FormattedValue(value) | ast.UnaryOp(_, value) | ast.NamedExpr(_, value):
                return self.know(value)
            case ast.BinOp(left, ast.Mult(), right) if repeated := list(filter(self._is_sequence, (left, right))):
                return self.know(repeated[0])  # "-" * 40
            case ast.BinOp(left, operator, right):
                fills_text = isinstance(operator, ast.Mod) and isinstance(left, ast.Constant)
                return _together(map(self.know, (left, right)), keep_numbers=fills_text)
            case ast.IfExp(test, body, otherwise):
                either = _together(map(self.know, (body, otherwise)), keep_numbers=False)
                return Known(self.know(test).is_literal, tuple(each for each in either.typed if each.is_text))
            case (
                ast.Compare(left, _, rest) | ast.BoolOp(_, [left, *rest]) | ast.Subscript(left, ast.Constant() as rest)
            ):
                parts = [left, *rest] if isinstance(rest, list) else [left]
                return Known(all(self.know(part).is_literal for part in parts))
            case ast.Call() if self.own_function(node) == "constant":
                return Known(True)
            case ast.Call(ast.Attribute(ast.Constant(str()) as text, "format" | "join"), given):
                return _together(map(self.know, (text, *given)), keep_numbers=True)
            case ast.Call(ast.Attribute(frame, "round")) if self.dotted(frame) not in ("np", "numpy"):
                return self.know(frame)
            case ast.Call(function, [first, *_]) if self.dotted(function).rpartition(".")[2] in _CONVERSIONS:
                return self.know(first)
        return Known()

    def _is_sequence(self, node: ast.expr) -> bool:
        return isinstance(node, ast.List | ast.Tuple) or any(each.is_text for each in self.know(node).typed)

    def read(self, statements: list[ast.stmt]) -> Iterator[tuple[ast.stmt, Scope]]:
        """Each statement, with what is known before it. Those inside another follow it."""
        for statement in statements:
            if isinstance(statement, ast.Import | ast.ImportFrom):
                self._import(statement)
            blocks = [getattr(statement, name, []) for name in ("body", "orelse", "finalbody")]
            blocks += [part.body for name in ("handlers", "cases") for part in getattr(statement, name, [])]
            if any(blocks):
                self._forget(statement)
            yield statement, self
            for block in filter(None, blocks):
                yield from replace(self, variables=dict(self.variables)).read(block)
            assigned = dict(self._assigned(statement))
            self._forget(statement)
            self.variables |= assigned

    def inside(self, node: ast.expr) -> Scope:
        """Within a comprehension or a lambda, whose variables hide others of their names."""
        inner = replace(self, variables=dict(self.variables))
        inner._forget(node)
        return inner

    def _forget(self, statement: ast.AST) -> None:
        self.variables |= {name: Known() for name in _changed(statement) if name not in self.imports}

    def _assigned(self, statement: ast.stmt) -> Iterator[tuple[str, Known]]:
        match statement:
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, ast.expr() as value):
                yield name, self.know(value)
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)) if len(targets) == len(values):
                pairs = zip(targets, values, strict=True)
                yield from ((target.id, self.know(value)) for target, value in pairs if isinstance(target, ast.Name))

    def _import(self, node: ast.Import | ast.ImportFrom) -> None:
        for alias in node.names:
            if isinstance(node, ast.ImportFrom):
                base = self.package.rsplit(".", node.level - 1)[0] if node.level else ""
                bound, full = alias.asname or alias.name, ".".join(filter(None, (base, node.module, alias.name)))
            else:
                bound = alias.asname or alias.name.partition(".")[0]
                full = alias.name if alias.asname else bound
            self.imports[bound] = full
            self.variables.pop(bound, None)
