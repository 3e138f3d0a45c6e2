"""Inside a chapter's kernel: ties the recorder to IPython, whether the build or plain Quarto is driving."""

import os
import random
import sys
import unicodedata
import warnings
from collections.abc import Callable
from functools import cache
from typing import Any, TextIO, cast

import matplotlib as mpl
import numpy as np
from IPython.core.getipython import get_ipython
from threadpoolctl import threadpool_limits

from lessonbook.ledger.journal import Briefing
from lessonbook.ledger.source import Chapter
from lessonbook.ledger.text import Text
from lessonbook.plot_style import apply_plot_style
from lessonbook.project import Project
from lessonbook.project.plugins import plugins
from lessonbook.run.recorder import Recorder


def seed_and_style(project: Project | None) -> None:
    """What a chapter starts from, in a build or cell by cell."""
    random.seed(0)  # a forgotten `random_state` must not make two builds differ
    np.random.seed(0)
    for apply_style in (apply_plot_style, *(plugins(project, "plot-style") if project else ())):
        apply_style()


class _Copy:
    """A stream that also keeps what the running chunk writes."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._written: list[str] = []

    def write(self, text: str) -> int:
        if (recorder := Recorder.current) and recorder.in_chunk:
            self._written.append(text)
        return self._stream.write(text)

    def take(self) -> str:
        text, self._written = "".join(self._written), []
        return text

    def __getattr__(self, attribute: str) -> Any:
        return getattr(self._stream, attribute)


class _Driver:
    """Follows the cells that the kernel is sent, and answers its inline expressions."""

    def __init__(self) -> None:
        self.shell = cast(Any, get_ipython())
        self.after_step: Callable[[], object] = lambda: None
        self.shell.events.register("pre_run_cell", self._before_cell)
        self.shell.events.register("post_run_cell", self._after_cell)
        self.shell.user_expressions = self._inline_results
        self._copies = _Copy(sys.stdout), _Copy(sys.stderr)
        sys.stdout, sys.stderr = self._copies

    def start(self, project: Project, chapter: Chapter, briefing: Briefing) -> None:
        self.recorder = Recorder.current = Recorder(project.root, chapter, self.shell.user_ns, briefing)
        os.environ["OMP_NUM_THREADS"] = "1"  # sums come in another order on more threads
        threadpool_limits(1)
        with warnings.catch_warnings():  # leaving this makes Python repeat what it told an earlier chapter
            pass
        sys.dont_write_bytecode = True  # a .pyc hides an edit of the same length made within the same second
        mpl.rcdefaults()
        seed_and_style(project)

    def _before_cell(self, cell: Any) -> None:
        coming = self.recorder.chapter.running[len(self.recorder.journal.steps) :]
        if coming and cell.raw_cell.split() == coming[0].body.split():
            self.recorder.begin_chunk()

    def _after_cell(self, result: Any) -> None:
        if self.recorder.in_chunk:
            self.recorder.step.stdout, self.recorder.step.stderr = (copy.take() for copy in self._copies)
            if result.result is not None and self.recorder.chunk.options.get("echo"):
                self.recorder.step.result = str(result.result)
            self.recorder.end_chunk(result.error_before_exec or result.error_in_exec)
            self.after_step()

    def _inline_results(self, expressions: dict[str, str]) -> dict[str, Any]:
        if not expressions:
            return {}
        recorder = self.recorder
        expressions = {name: unicodedata.normalize("NFC", each) for name, each in expressions.items()}
        here = {each.expression: each for each in recorder.evaluate_due()}
        text = Text(recorder.chapter, recorder.journal)
        self.after_step()
        return {
            name: {"status": "ok", "metadata": {}, "data": {"text/markdown": text.span(here[expression.strip()])}}
            for name, expression in expressions.items()
            if expression.strip() in here
        }


@cache
def the_driver() -> _Driver:
    return _Driver()
