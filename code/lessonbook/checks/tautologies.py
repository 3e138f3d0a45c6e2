"""Comparisons that look like tests of the data and are none."""

import ast

_OPPOSITES = {ast.Lt: ast.GtE, ast.LtE: ast.Gt, ast.Gt: ast.LtE, ast.GtE: ast.Lt, ast.Eq: ast.NotEq, ast.NotEq: ast.Eq}


def negation(node: ast.expr) -> str:
    """The source of the opposite test, if it has a plain one."""
    match node:
        case ast.UnaryOp(ast.Not(), operand):
            return ast.unparse(operand)
        case ast.Compare(left, [operator], rights) if opposite := _OPPOSITES.get(type(operator)):
            return ast.unparse(ast.Compare(left, [opposite()], rights))
    return ""


def is_idle(node: ast.Compare) -> bool:
    """`x == x` or `len(x) >= 0`."""
    match node:
        case ast.Compare(ast.Call(ast.Name("len" | "abs")), [ast.GtE()], [ast.Constant(0)]):
            return True
        case ast.Compare(left, [_], [right]):
            return type(left) is type(right) and ast.dump(left) == ast.dump(right)
    return False
