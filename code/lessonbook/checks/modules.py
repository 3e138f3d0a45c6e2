"""The project's own Python: the modules that draw or call the ledger, and the constants of any module."""

import ast
import re
import warnings
from collections.abc import Iterable
from functools import lru_cache

from lessonbook.checks.findings import Findings
from lessonbook.checks.flow import Flow, without_docstrings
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
    except (SyntaxError, ValueError):
        return []


def _module(file: str) -> str:
    return file.removeprefix("code/").removesuffix(".py").removesuffix("/__init__").replace("/", ".")


class Modules:
    def __init__(self, sources: dict[str, str], names: Names) -> None:
        self.findings = Findings(names)
        self._sources = sources
        self._files = {_module(file): file for file in sources}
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


def check_modules(project: Project, chapters: list[Chapter], names: Names) -> Modules:
    root = project.root
    paths = sorted(path for path in (*root.glob("*.py"), *root.glob("code/**/*.py")) if not is_engine(root, path))
    sources = {file: read_source(root, file) for file in map(project.shown, paths)}
    files = {_module(file): file for file in sources}
    # What only an importer or a sheet uses speaks to the author or the reviewer, never to the reader.
    plugged = [str(name).split(":")[0] for key in ("importers", "sheets") for name in listed(project.settings.get(key))]
    of_chapters = _imported("\n".join(chunk.body for chapter in chapters for chunk in chapter.chunks))
    unread = _reached(plugged, files, sources) - _reached(of_chapters, files, sources)
    return _checked(tuple(item for item in sources.items() if item[0] not in unread), names.all)


@lru_cache(maxsize=1)  # `preview` checks at every save, and the modules, which are half the work, seldom change
def _checked(sources: tuple[tuple[str, str], ...], names: tuple[Name, ...]) -> Modules:
    return Modules(dict(sources), Names(names))
