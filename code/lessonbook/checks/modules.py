"""The project's own Python: the modules that draw or call the ledger, and the constants of any module."""

import ast
import re
import warnings
from collections.abc import Iterable
from functools import lru_cache

from lessonbook.checks.findings import Findings
from lessonbook.checks.literals import Scope
from lessonbook.checks.names import Name, Names
from lessonbook.checks.rules import Rules
from lessonbook.ledger.source import Chapter
from lessonbook.problems import Place
from lessonbook.project import Project, is_engine, read_source
from lessonbook.project.configuration import listed

_IMPORT = re.compile(r"^[ \t]*(?:from ([\w.]+) )?import (\([^)]*|.*)", re.MULTILINE)
_WORTH_READING = re.compile(
    r"[가-힣]|matplotlib|IPython|page|plot|print\(|\.(?:text|annotate|set_\w+)\("  # it may reach a reader
    r"|default_rng|Random|now\(|today\(|https?://"  # it may be unrepeatable
)


def parse(code: str) -> list[ast.stmt]:
    """Code that does not parse is left to the kernel, whose message is the better one."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(code).body
    except SyntaxError, ValueError:
        return []


def _module(file: str) -> str:
    return file.removeprefix("code/").removesuffix(".py").removesuffix("/__init__").replace("/", ".")


class Modules:
    def __init__(self, sources: dict[str, str], names: Names, terms: tuple[str, ...]) -> None:
        self.findings = Findings(names, terms)
        self._sources = sources
        self._files = {_module(file): file for file in sources}
        self._scopes: dict[str, Scope] = {}
        for module, file in self._files.items():
            if _WORTH_READING.search(sources[file]):
                self._read(module)

    def is_constant(self, name: str) -> bool:
        """Whether a dotted name is a module's literal, such as `K = 4`."""
        module, _, attribute = name.rpartition(".")
        if module not in self._files:
            return False
        scope = self._read(module)
        return scope.imports.get(attribute) != name and scope.know(ast.Name(attribute)).is_literal

    def _read(self, module: str) -> Scope:
        if module not in self._scopes:
            file = self._files[module]
            package = module if file.endswith("__init__.py") else module.rpartition(".")[0]
            self._scopes[module] = Scope(self.is_constant, package)
            Rules(self.findings, self._scopes[module]).check(parse(self._sources[file]), Place(file, 1))
        return self._scopes[module]


def _reached(modules: Iterable[str], files: dict[str, str], sources: dict[str, str]) -> set[str]:
    """The files of these modules, and of all that they import."""
    found, waiting = set[str](), list(modules)
    while waiting:
        if (file := files.get(waiting.pop())) and file not in found:
            found.add(file)
            waiting += _imported(sources[file])
    return found


def _imported(code: str) -> list[str]:
    return [
        name
        for package, names in _IMPORT.findall(code)
        for name in (package, *(f"{package}.{each}".lstrip(".") for each in re.findall(r"[\w.]+", names)))
    ]


def check_modules(project: Project, chapters: list[Chapter], findings: Findings) -> Modules:
    root = project.root
    paths = sorted(path for path in (*root.glob("*.py"), *root.glob("code/**/*.py")) if not is_engine(root, path))
    sources = {file: read_source(root, file) for file in map(project.shown, paths)}
    files = {_module(file): file for file in sources}
    # What only an importer or a sheet uses speaks to the author or the reviewer, never to the reader.
    plugged = [str(name).split(":")[0] for key in ("importers", "sheets") for name in listed(project.settings.get(key))]
    of_chapters = _imported("\n".join(chunk.body for chapter in chapters for chunk in chapter.chunks))
    unread = _reached(plugged, files, sources) - _reached(of_chapters, files, sources)
    return _checked(
        tuple(item for item in sources.items() if item[0] not in unread), findings.names.all, findings.terms
    )


@lru_cache(maxsize=1)  # `preview` checks at every save, and the modules, which are half the work, seldom change
def _checked(sources: tuple[tuple[str, str], ...], names: tuple[Name, ...], terms: tuple[str, ...]) -> Modules:
    return Modules(dict(sources), Names(names), terms)
