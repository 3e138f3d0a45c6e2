"""Running one chapter after another in the same kernel, with the same results as in a fresh one.

Importing the libraries takes longer than most chapters do, so kernels are reused. The namespace, matplotlib's
settings, the global random seeds and the project's own modules start afresh. A chapter that changes anything
else which is shared, such as a pandas option, is the last that its kernel runs.
"""

import ast
import importlib
import re
import sys
from pathlib import Path

from lessonbook.ledger.source import Chapter
from lessonbook.ledger.trace import TOOLING

_ALTERS = re.compile(
    r"set|use$|enable|disable|config|filter|simplefilter|chdir|putenv|register|patch|append|insert|update|.*_limits"
)
_RESET_ANYWAY = ("matplotlib", "lessonbook")


def _project_modules(root: Path) -> dict[str, Path]:
    kept = ("lessonbook", *(f"lessonbook.{name}" for name in TOOLING))
    files = {name: Path(getattr(module, "__file__", None) or "") for name, module in list(sys.modules.items())}
    return {
        name: file
        for name, file in files.items()
        if ".".join(name.split(".")[:2]) not in kept
        and file.is_relative_to(root)
        and not file.is_relative_to(sys.prefix)
    }


def forget_project_modules(root: Path) -> None:
    for name in _project_modules(root):
        del sys.modules[name]
        parent, _, child = name.rpartition(".")
        if parent in sys.modules:
            vars(sys.modules[parent]).pop(child, None)
    importlib.invalidate_caches()


def _root_name(node: ast.expr) -> str:
    while isinstance(node, (ast.Attribute, ast.Subscript)):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


def alters_a_library(code: str) -> bool:
    try:
        nodes = list(ast.walk(ast.parse(code)))
    except SyntaxError:  # an IPython magic, which may do anything
        return True
    imported = {"setattr"}
    for node in nodes:
        if isinstance(node, (ast.Import, ast.ImportFrom)):
            for alias in node.names:
                if not (getattr(node, "module", None) or alias.name).startswith(_RESET_ANYWAY):
                    imported.add((alias.asname or alias.name).split(".")[0])
    scoped = [node for node in nodes if isinstance(node, ast.With) and "catch_warnings" in ast.unparse(node.items[-1])]
    undone = {inner for node in scoped for inner in node.body if "warnings." in ast.unparse(inner)}
    for node in set(nodes) - undone:
        if isinstance(node, (ast.Attribute, ast.Subscript)) and not isinstance(node.ctx, ast.Load):
            if _root_name(node) in imported:
                return True
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            called = node.value.func
            if _root_name(called) in imported and _ALTERS.match(ast.unparse(called).rpartition(".")[2]):
                return True
    return False


def changes_globals(root: Path, chapter: Chapter) -> bool:
    modules = [file.read_text(encoding="utf-8") for file in _project_modules(root).values() if file.suffix == ".py"]
    return any(map(alters_a_library, ["\n".join(chunk.body for chunk in chapter.running), *modules]))
