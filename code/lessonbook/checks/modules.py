"""The project's own Python: the modules that draw or call the ledger, and the constants of any module."""

import ast
import re
import warnings
from functools import lru_cache
from pathlib import Path

from lessonbook.checks.findings import Findings
from lessonbook.checks.flow import Flow, without_docstrings
from lessonbook.checks.names import Name, Names
from lessonbook.checks.rules import Rules
from lessonbook.problems import Place
from lessonbook.project import read_source

# The tooling speaks to the author, never to the reader.
_TOOLING = re.compile(
    r"run\.py|code/(?:pre_render|post_render|wheel_hook)\.py"
    r"|code/lessonbook/(?:build|checks|classroom|data|handouts|ledger|project|review|site)/.*"
    r"|code/lessonbook/(?:__\w+__|cli|files|fonts|locations|page|private_folder|problems|scaffold)\.py"
)
_WORTH_READING = re.compile(
    r"[가-힣]|matplotlib|IPython|page|plot|print\(|\.(?:text|annotate|set_\w+)\("  # it may reach a reader
    r"|default_rng|Random|now\(|today\(|https?://"  # it may be unrepeatable
)


def parse(code: str) -> list[ast.stmt]:
    """Code that does not parse is left to the kernel, whose message is the better one."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(code).body
    except (SyntaxError, ValueError):
        return []


class Modules:
    def __init__(self, sources: dict[str, str], names: Names) -> None:
        self.findings = Findings(names)
        self._sources = sources
        self._files = {
            file.removeprefix("code/").removesuffix(".py").removesuffix("/__init__").replace("/", "."): file
            for file in sources
        }
        self._flows: dict[str, Flow] = {}
        for module, file in self._files.items():
            if _WORTH_READING.search(sources[file]):
                self._read(module)

    def is_literal(self, name: str, seen: frozenset[str] = frozenset()) -> bool:
        """Whether a dotted name is a module's constant, such as `K = 4`."""
        module, _, attribute = name.rpartition(".")
        if module not in self._files or name in seen:
            return False
        facts = self._read(module).names.get(attribute)
        return bool(facts and facts.literal and all(self.is_literal(other, seen | {name}) for other in facts.imports))

    def _read(self, module: str) -> Flow:
        if module not in self._flows:
            file = self._files[module]
            lines = self._sources[file].split("\n")
            package = module if file.endswith("__init__.py") else module.rpartition(".")[0]
            rules = Rules(self.findings, self.is_literal, lambda place: lines[place.line - 1])
            self._flows[module] = Flow(rules, package)
            self._flows[module].run(without_docstrings(parse(self._sources[file])), Place(file, 1))
        return self._flows[module]


def check_modules(root: Path, names: Names) -> Modules:
    files = sorted(path.relative_to(root).as_posix() for path in (*root.glob("*.py"), *root.glob("code/**/*.py")))
    return _checked(tuple((file, read_source(root, file)) for file in files if not _TOOLING.fullmatch(file)), names.all)


@lru_cache(maxsize=1)  # `preview` checks at every save, and the modules, which are half the work, seldom change
def _checked(sources: tuple[tuple[str, str], ...], names: tuple[Name, ...]) -> Modules:
    return Modules(dict(sources), Names(names))
