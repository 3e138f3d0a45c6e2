"""The project's own Python under `code/`: the modules that draw or call the ledger, and the constants of any."""

import ast
import re
import warnings
from pathlib import Path

from lessonbook.checks.facts import Facts
from lessonbook.checks.findings import Findings
from lessonbook.checks.flow import Flow
from lessonbook.checks.rules import Rules
from lessonbook.problems import Place
from lessonbook.project import read_source

# The tooling speaks to the author, never to the reader.
_TOOLING = re.compile(
    r"code/(?:p(?:re|ost)_render\.py|lessonbook/(?:(?:build|checks|classroom|data|handouts|ledger|review|site)/.*"
    r"|(?:__\w+__|cli|files|fonts|page|problems|project|scaffold)\.py))"
)
_MAY_REACH_READER = re.compile(r"[가-힣]|matplotlib|IPython|page|plot|print\(|\.(?:text|annotate|set_\w+)\(")


def parse(code: str) -> list[ast.stmt]:
    """Code that does not parse is left to the kernel, whose message is the better one."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(code).body
    except (SyntaxError, ValueError):
        return []


class Modules:
    def __init__(self, root: Path, findings: Findings) -> None:
        self._root, self._findings = root, findings
        paths = [*root.glob("*.py"), *(root / "code").rglob("*.py")]
        files = sorted(path.relative_to(root).as_posix() for path in paths)
        self._files = {
            file.removeprefix("code/").removesuffix(".py").removesuffix("/__init__").replace("/", "."): file
            for file in files
            if not _TOOLING.fullmatch(file) and file != "run.py"
        }
        self._names: dict[str, dict[str, Facts]] = {}

    def check(self) -> None:
        for module, file in self._files.items():
            if module not in self._names and _MAY_REACH_READER.search(read_source(self._root, file)):
                self._read(module)

    def is_literal(self, name: str, seen: frozenset[str] = frozenset()) -> bool:
        """Whether a dotted name is a module's constant, such as `K = 4`."""
        module, _, attribute = name.rpartition(".")
        if module not in self._files or name in seen:
            return False
        facts = self._read(module).get(attribute)
        return bool(facts and facts.literal and all(self.is_literal(other, seen | {name}) for other in facts.imports))

    def _read(self, module: str) -> dict[str, Facts]:
        if module not in self._names:
            file = self._files[module]
            source = read_source(self._root, file)
            lines = source.split("\n")
            package = module if file.endswith("__init__.py") else module.rpartition(".")[0]
            flow = Flow(Rules(self._findings, self.is_literal, lambda place: lines[place.line - 1]), package)
            self._names[module] = flow.names
            statements = parse(source)
            flow.run([node for node in statements if not _is_docstring(node)], Place(file, 1))
            self._names[module] = flow.names
        return self._names[module]


def _is_docstring(node: ast.stmt) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
