"""Running one chapter after another in the same kernel, with the same results as in a fresh one.

Importing the libraries takes longer than most chapters do, so kernels are reused. The namespace, matplotlib's
settings, the global random seeds and the project's own modules start afresh. A chapter that leaves any other
shared state changed is the last that its kernel runs.
"""

import builtins
import importlib
import sys
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

from lessonbook.project import is_engine
from lessonbook.run.inputs import is_own
from lessonbook.run.shared_state import Attributes, is_known, settings


def _is_books(root: Path, module: dict[str, Any]) -> bool:
    """`module` is a module's namespace. A folder without `__init__.py` has a path and no file."""
    return _is_books_file(root, module.get("__file__") or next(iter(module.get("__path__", ())), ""))


@cache
def _is_books_file(root: Path, file: str) -> bool:
    return is_own(root, Path(file)) and not is_engine(root, file)


def forget_project_modules(root: Path) -> None:
    for name in [
        name for name, module in sys.modules.copy().items() if _is_books(root, getattr(module, "__dict__", {}))
    ]:
        del sys.modules[name]
        parent, _, child = name.rpartition(".")
        if parent in sys.modules:
            vars(sys.modules[parent]).pop(child, None)
    importlib.invalidate_caches()


class Witness:
    """Sees each import that the book's code makes, to tell what a library did on loading from what the book did."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._import = builtins.__import__
        builtins.__import__ = self._watched_import
        self._libraries = {"builtins"}
        self._attributes = Attributes()
        self._attributes.remember(self._libraries)
        self._settings = settings()

    def begin_chapter(self) -> None:
        self._settings = settings()

    def changes(self) -> list[str]:
        """What differs from a fresh kernel, or may."""
        unknown = [library for library in self._libraries if not is_known(library)]
        altered = [name for name, setting in settings().items() if setting != self._settings.get(name)]
        return [*unknown, *altered, *self._attributes.changed()]

    def _watched_import(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> ModuleType:
        importer = sys._getframe(1).f_globals
        by_book = importer.get("__name__") == "__main__" or _is_books(self._root, importer)
        package = name.partition(".")[0]
        loaded = name in sys.modules and all(each in vars(sys.modules[name]) for each in fromlist or ())
        if level or not by_book or (loaded and (package in self._libraries or package == "lessonbook")):
            return self._import(name, globals, locals, fromlist, level)
        before = settings()
        module = self._import(name, globals, locals, fromlist, level)
        if not _is_books(self._root, vars(sys.modules.get(name, module))):
            self._libraries.add(package)
            self._attributes.remember(self._libraries)
            untouched = {kind: now for kind, now in settings().items() if before.get(kind) == self._settings.get(kind)}
            self._settings |= untouched
        return module
