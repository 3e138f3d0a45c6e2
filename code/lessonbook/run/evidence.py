"""The predicate of a claim as its author wrote it, and the values that decided it."""

import ast
import inspect
import linecache
import math
import numbers
import textwrap
import warnings
from collections.abc import Iterator
from functools import lru_cache
from types import FrameType, ModuleType
from typing import Any

import numpy as np

_LONGEST = 160


@lru_cache(maxsize=256)
def parsed(source: str) -> ast.Module:
    """Empty if the code holds an IPython magic."""
    try:
        return ast.parse(source)
    except SyntaxError:
        return ast.Module([], [])


def predicate_in(frame: FrameType) -> ast.expr | None:
    """The first argument of the call that `frame` is making."""
    at = inspect.getframeinfo(frame, context=0).positions
    for node in ast.walk(parsed("".join(linecache.getlines(frame.f_code.co_filename)))):
        if isinstance(node, ast.Call) and at and (node.end_lineno, node.end_col_offset) == (at[1], at[3]):
            return node.args[0] if node.args else node.keywords[0].value
    return None


def definition(name: str, code: list[str]) -> ast.expr | None:
    """What `name` was last given in these chunks, if that was by a plain assignment."""
    for chunk in (chunk for chunk in reversed(code) if name in chunk):
        for statement in reversed(parsed(chunk).body):
            if any(node.id == name and type(node.ctx) is ast.Store for node in _variables(statement)):
                is_plain = isinstance(statement, ast.Assign) and isinstance(statement.targets[0], ast.Name)
                return statement.value if is_plain else None  # type: ignore[attr-defined]
    return None


def _variables(node: ast.AST) -> Iterator[ast.Name]:
    """A comprehension's own are none of the chapter's."""
    if isinstance(node, ast.Name):
        yield node
    for child in () if isinstance(node, ast.comprehension) else ast.iter_child_nodes(node):
        yield from _variables(child)


def evaluated(node: ast.expr, scope: dict[str, Any]) -> Any:
    """None if it fails: it may be a branch that the test never took, or its variables were since given to others."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return eval(compile(ast.fix_missing_locations(ast.Expression(node)), "<claim>", "eval"), scope)
    except Exception:
        return None


def named_test(name: str, scope: dict[str, Any], code: list[str]) -> ast.expr | None:
    """`higher = a > b` in a chunk is as good as `a > b` in the claim, while it still comes out the same."""
    if not isinstance(now := scope.get(name), bool | np.bool_) or not (test := definition(name, code)):
        return None
    again = None if name in _names(test) else evaluated(test, scope)
    return test if isinstance(again, bool | np.bool_) and again == now else None


def _parts(node: ast.expr) -> Iterator[ast.expr]:
    """Both sides of each comparison, and the variables and ledger values that stand alone in a test."""
    if isinstance(node, ast.Compare):
        yield from (node.left, *node.comparators)
    elif isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):  # `(a < b).all()`
        for operand in (node.func.value, *node.args):
            yield from _parts(operand)
    elif isinstance(node, (ast.Name, ast.Attribute, ast.Subscript)):
        yield node
    else:
        if isinstance(node, ast.comprehension):
            yield node.iter
        for child in ast.iter_child_nodes(node):
            yield from _parts(child)  # type: ignore[arg-type]


def _names(node: ast.expr) -> set[str]:
    return {inner.id for inner in ast.walk(node) if isinstance(inner, ast.Name)}


def _describe(found: object) -> str:
    found = found.tolist() if hasattr(found, "tolist") else found
    if isinstance(found, (list, tuple)):
        return f"[{', '.join(map(_describe, found[:_LONGEST]))}]"
    if isinstance(found, dict):
        return "{" + ", ".join(f"{key}: {_describe(item)}" for key, item in found.items()) + "}"
    if isinstance(found, (set, frozenset)):
        return "{" + ", ".join(sorted(map(_describe, found))) + "}"
    if isinstance(found, numbers.Real) and not isinstance(found, numbers.Integral):
        return f"{float(found):.6g}"
    return str(found) if type(found).__repr__ is not object.__repr__ else type(found).__name__


def explain(predicate: ast.expr, scope: dict[str, Any]) -> dict[str, str]:
    """What its parts come to."""
    evidence = {}
    nodes = list(ast.walk(predicate))
    compared = [side for node in nodes if isinstance(node, ast.Compare) for side in (node.left, *node.comparators)]
    # A loop's variable may have a namesake in the chapter, whose value would mislead.
    looping = {name for node in nodes if isinstance(node, ast.comprehension) for name in _names(node.target)}
    variables = {name: found for name, found in scope.items() if name not in looping}
    for part in _parts(predicate):
        text = ast.unparse(part)
        try:
            with warnings.catch_warnings(action="ignore"):
                found = eval(text, variables)
        except Exception:  # a loop's own variable, or a branch that the predicate never took
            continue
        if part in compared and isinstance(found, numbers.Real) and math.isnan(found):
            raise ValueError(f"{text} is NaN, so comparing it tests nothing. Find where the computation went wrong.")
        if not (isinstance(part, ast.Constant) or callable(found) or isinstance(found, (ModuleType, Iterator))):
            evidence[text] = textwrap.shorten(_describe(found), _LONGEST, placeholder=" …")
    return evidence
