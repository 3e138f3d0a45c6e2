"""Seeing which files a chunk reads and which of the project's functions it runs, with nothing declared."""

import atexit
import inspect
import os
import sys
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import CodeType
from typing import Any

import matplotlib as mpl

from lessonbook.ledger.journal import Step
from lessonbook.ledger.records import DataFile, Snippet
from lessonbook.problems import Place
from lessonbook.project import is_engine
from lessonbook.run.inputs import holds_no_sources, is_input, is_library, is_scratch, path_state

_TOOL = 4  # a `sys.monitoring` id that debuggers, coverage and profilers do not claim
_DATA_SUFFIXES = (
    *(".csv", ".tsv", ".txt", ".dat", ".json", ".xml", ".yml", ".yaml", ".toml", ".xlsx", ".xlsm", ".xls", ".ods"),
    *(".parquet", ".feather", ".npy", ".npz", ".pkl", ".pickle", ".xz", ".gz", ".bz2", ".zip"),
)


class _Tracer:
    """One for the process, because an audit hook cannot be removed."""

    def __init__(self) -> None:
        self.root = Path()
        self.step: Step | None = None
        self.watched: dict[str, str] = {}
        self._code = "\0"
        self._installed = False

    def start(self, root: Path, step: Step, watched: dict[str, str]) -> None:
        self.root, self.step, self.watched = root, step, watched
        self._code = f"{root / 'code'}{os.sep}"
        if not self._installed:
            self._installed = True
            sys.addaudithook(self._on_audit)
            atexit.register(sys.monitoring.set_events, _TOOL, 0)  # or it is called while modules are torn down
            sys.monitoring.use_tool_id(_TOOL, "lessonbook")
            sys.monitoring.register_callback(_TOOL, sys.monitoring.events.PY_START, self._on_call)
            sys.monitoring.set_events(_TOOL, sys.monitoring.events.PY_START)
        sys.monitoring.restart_events()

    def stop(self) -> None:
        self.step = None

    @contextmanager
    def paused(self) -> Iterator[None]:
        step, self.step = self.step, None
        try:
            yield
        finally:
            self.step = step

    def _on_audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event not in ("open", "os.listdir", "os.scandir") or self.step is None or isinstance(arguments[0], int):
            return
        if event == "open" and arguments[2] & os.O_WRONLY:
            return
        if event != "open" and "importlib" in sys._getframe(1).f_code.co_filename:  # looking for a module
            return
        step = self.step
        with self.paused():  # taking a checksum opens the file again
            self._note(step, os.path.abspath(os.fsdecode(arguments[0] or ".")))  # noqa: PTH100

    def _note(self, step: Step, absolute: str) -> None:
        path = Path(absolute)
        if is_library(self.root, path):
            return
        if not path.is_relative_to(self.root):
            if path.suffix.lower() in _DATA_SUFFIXES and not path.is_relative_to(mpl.get_cachedir()):
                self.watched.setdefault(absolute, path_state(path))
            return
        file = path.relative_to(self.root).as_posix()
        is_code = file.partition("/")[0] == "code"
        if is_scratch(file) or (is_code and (path.is_dir() or path.suffix == ".py")):
            return
        in_passed_over_folder = any(map(holds_no_sources, path.parents[: file.count("/")]))
        if path.is_dir() or not is_input(file) or in_passed_over_folder:
            self.watched.setdefault(file, path_state(path))
        if path.is_file() and not is_code and all(file != read.file for read in step.files):
            step.files.append(DataFile(file, path_state(path)))

    def _on_call(self, code: CodeType, _offset: int) -> object:
        file = code.co_filename
        is_ours = file.startswith(self._code) and not is_engine(self.root, file)
        if self.step and is_ours and code.co_flags & inspect.CO_OPTIMIZED and "<" not in code.co_qualname:
            lines, first = inspect.getsourcelines(code)
            place = Place(Path(file).relative_to(self.root).as_posix(), first)
            self.step.functions.append((code.co_name, Snippet(place, textwrap.dedent("".join(lines)).rstrip())))
        return sys.monitoring.DISABLE  # each function is heard of once a chunk, so this costs next to nothing


tracer = _Tracer()
