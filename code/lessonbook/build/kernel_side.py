"""Inside a chapter's kernel: ties the recorder to IPython, whether the build or plain Quarto is driving."""

import json
import os
import random
import sys
import warnings
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TextIO, cast

import matplotlib as mpl
import numpy as np
from IPython.core.getipython import get_ipython
from matplotlib.figure import Figure
from threadpoolctl import threadpool_limits

from lessonbook.build import cache as stored
from lessonbook.build.isolation import Witness, forget_project_modules
from lessonbook.ledger.conditions import read_for_edition
from lessonbook.ledger.journal import Briefing
from lessonbook.ledger.recorder import Recorder
from lessonbook.ledger.source import Chapter
from lessonbook.ledger.text import Text
from lessonbook.project import Project

_show_figure: Callable[[Figure], None]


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
        self.shell.display_formatter.ipython_display_formatter.for_type(Figure, lambda drawn: _show_figure(drawn))
        self._copies = _Copy(sys.stdout), _Copy(sys.stderr)
        sys.stdout, sys.stderr = self._copies

    def start(self, root: Path, chapter: Chapter, briefing: Callable[[], Briefing]) -> None:
        self.recorder = Recorder.current = Recorder(root, chapter, self.shell.user_ns, briefing)
        os.environ["OMP_NUM_THREADS"] = "1"  # k-means sums in another order on more threads
        threadpool_limits(1)
        random.seed(0)  # a forgotten `random_state` must not make two builds differ
        np.random.seed(0)
        with warnings.catch_warnings():  # leaving this makes Python repeat what it told an earlier chapter
            pass
        sys.dont_write_bytecode = True  # a .pyc hides an edit of the same length made within the same second
        mpl.rcdefaults()
        from lessonbook.plots.theme import apply_theme

        apply_theme()

    def _before_cell(self, cell: Any) -> None:
        coming = self.recorder.chapter.running[len(self.recorder.journal.steps) :]
        if coming and cell.raw_cell.split() == coming[0].body.split():
            self.recorder.begin_chunk()

    def _after_cell(self, result: Any) -> None:
        if self.recorder.in_chunk:
            self.recorder.step.stdout, self.recorder.step.stderr = (copy.take() for copy in self._copies)
            self.recorder.end_chunk(result.error_before_exec or result.error_in_exec)
            self.after_step()

    def _inline_results(self, expressions: dict[str, str]) -> dict[str, Any]:
        if not expressions:
            return {}
        recorder = self.recorder
        here = {each.expression: each for each in recorder.evaluate_due()}
        text = Text(recorder.chapter, recorder.journal)
        self.after_step()
        return {
            name: {"status": "ok", "metadata": {}, "data": {"text/markdown": text.span(here[expression.strip()])}}
            for name, expression in expressions.items()
            if expression.strip() in here
        }


@cache
def _driver() -> _Driver:
    return _Driver()


@cache
def _witness(root: Path) -> Witness:
    return Witness(root)


def close_figure(drawn: Figure) -> None:
    """Keep pyplot from showing the figure again when the chunk ends."""
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close(drawn)


def begin(order: str) -> None:
    """The build calls this, with the file that holds its order, before it sends a chapter's chunks."""
    import lessonbook.page  # noqa: F401

    root, chapter, briefing = stored.load(Path(order))
    driver = _driver()
    driver.shell.reset(new_session=False)
    forget_project_modules(root)
    driver.start(root, chapter, lambda: briefing or _not_late())
    _witness(root).begin_chapter()
    driver.after_step = driver.recorder.evaluate_due
    driver.recorder.evaluate_due()


def _not_late() -> Briefing:
    raise RuntimeError("Call `other_chapters()` or `model_answers()` by that name in a chunk of the chapter itself.")


def end(result: str) -> None:
    recorder, shell = _driver().recorder, _driver().shell
    # A magic changes the shell itself, which has too many settings to compare.
    magic = any("get_ipython()" in shell.transform_cell(chunk.body) for chunk in recorder.chapter.running)
    recorder.journal.left_behind = _witness(recorder.root).changes() + ["a magic"] * magic + ["exit"] * shell.exit_now
    stored.store(Path(result), recorder.journal)


def connect(show_figure: Callable[[Figure], None]) -> None:
    """Called when `lessonbook.page` is imported. Under plain Quarto, that is how a chapter's record begins."""
    global _show_figure
    _show_figure = show_figure
    if "QUARTO_EXECUTE_INFO" in os.environ and get_ipython():
        _follow_quarto()


def _follow_quarto() -> None:
    from lessonbook.build.journals import Journals, is_late
    from lessonbook.build.plain_quarto import after_chapter, briefing_for, check_command_line, place_figures

    project = Project.load()
    info = json.loads(Path(os.environ["QUARTO_EXECUTE_INFO"]).read_text(encoding="utf-8"))
    file = (project.root / info["document-path"]).resolve().relative_to(project.root).as_posix()
    check_command_line(project, info["format"]["metadata"])
    chapter, journals, driver = read_for_edition(project, file), Journals(project, "quarto"), _driver()
    briefing = briefing_for(project, chapter) if is_late(chapter) else None
    driver.start(project.root, chapter, lambda: briefing or _not_late())
    recorder, placed = driver.recorder, 0

    def after_step() -> None:
        nonlocal placed
        if new := recorder.journal.figures[placed:]:
            place_figures(project, new)
            placed += len(new)
        if recorder.finished and not recorder.journal.failure:
            journals.keep(chapter, briefing, recorder.journal)
            after_chapter(project, chapter, info["format"]["identifier"]["base-format"])

    driver.after_step = after_step
    recorder.begin_chunk()  # the first chunk is under way: it is what imported `lessonbook.page`
