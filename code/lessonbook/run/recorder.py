"""Keeps the journal of the chapter that is running in this kernel."""

import ast
import difflib
import linecache
import re
import sys
import traceback
import warnings
from collections import Counter
from pathlib import Path
from types import FrameType
from typing import Any

from lessonbook.files import digest
from lessonbook.ledger.journal import (
    Briefing,
    Fault,
    Journal,
    Loan,
    Made,
    Phrase,
    Result,
    Shown,
    Spot,
    Step,
    Verdict,
    inline_key,
)
from lessonbook.ledger.origins import names_in
from lessonbook.ledger.records import Entry
from lessonbook.ledger.source import Chapter, Chunk, Inline
from lessonbook.ledger.values import Value, as_recorded, as_value
from lessonbook.project import is_engine
from lessonbook.run.evidence import parsed
from lessonbook.run.trace import tracer

_KEY = re.compile(r"[\w-]+(\.[\w-]+)*")


class Recorder:
    current: Recorder | None = None

    def __init__(self, root: Path, chapter: Chapter, namespace: dict[str, Any], briefing: Briefing):
        self.root, self.chapter, self.namespace, self.briefing = root, chapter, namespace, briefing
        self.journal = Journal()
        self.values: dict[str, Any] = {}  # by key: a value, or a series or frame of them
        self.by_size: dict[object, Value] = {}  # each number that is printed rounded, by its full value
        self.meanings: dict[str, str] = {}  # by key, of its own values and of those that it borrowed
        self._tables: Counter[str] = Counter()
        self.in_chunk = False

    @property
    def chunk(self) -> Chunk:
        return self.chapter.running[len(self.journal.steps) - 1]

    @property
    def step(self) -> Step:
        return self.journal.steps[-1]

    @property
    def finished(self) -> bool:
        ran_all = len(self.journal.steps) == len(self.chapter.running) and not self.in_chunk
        return ran_all and all(inline_key(inline) in self.journal.inlines for inline in self.chapter.inlines)

    def begin_chunk(self) -> None:
        self.journal.steps.append(Step())
        self.step.names = names_in(self.chunk.body)
        self.in_chunk = True
        warnings.formatwarning = self._warning
        tracer.start(self.root, self.step, self.journal.watched)

    def _warning(self, message: Warning | str, category: type[Warning], *_where: Any, **_line: Any) -> str:
        """Python would name the kernel's temporary file, which tells the author nothing."""
        if self.in_chunk:
            self.step.warned_at = self.step.warned_at or self.spot("").line
        return f"{category.__name__}: {message}\n"

    def end_chunk(self, error: BaseException | None) -> None:
        tracer.stop()
        self.in_chunk = False
        if error and not self.chunk.teaches_an_error:
            self.journal.failure = self.failure(error)

    def failure(self, error: BaseException) -> tuple[Spot, str]:
        frames = list(traceback.walk_tb(error.__traceback__))
        lines = [line for frame, line in frames if frame.f_globals is self.namespace]
        line = lines[0] if lines else getattr(error, "lineno", None) or 1
        message = f"{type(error).__name__}: {getattr(error, 'msg', error)}"
        for frame, number in frames:
            file = Path(frame.f_code.co_filename)
            if file.is_relative_to(self.root / "code") and not is_engine(self.root, file):
                message += f"\n    through {file.relative_to(self.root).as_posix()}:{number}"
        return Spot(len(self.journal.steps) - 1, line), message

    def spot(self, what: str) -> Spot:
        """The line of the running chunk that led to this call."""
        if not self.in_chunk:
            raise TypeError(f"{what} belongs in a chunk. Give its result a name there, and use the name here.")
        line, frame = 1, sys._getframe().f_back
        while frame:
            line = frame.f_lineno if frame.f_globals is self.namespace else line
            frame = frame.f_back
        return Spot(len(self.journal.steps) - 1, line)

    def record(self, made: Made, value: Value) -> None:
        own = made.item.whole if made.item else made.key  # an item's part of the key is its label, in any script
        if not _KEY.fullmatch(made.key) or not own.isascii():
            raise ValueError(f"The key {own!r} must be ASCII words joined by dots, such as `scores.mean`.")
        if not made.meaning.strip():
            raise ValueError(f"Say what {made.key} is, for the reviewer: its meaning is the third argument.")
        self.journal.values.append(made)
        self.values[made.key], self.meanings[made.key] = self._noted(value), made.meaning

    def _noted(self, value: Value) -> Value:
        if isinstance(value, float) and not value.is_integer():
            finest = self.by_size.setdefault(size := as_recorded(value), value)
            self.by_size[size] = max(finest, value, key=lambda each: len(each.shown))
        return value

    def keep_whole[T](self, key: str, whole: T) -> T:
        self.values[key] = whole
        return whole

    def _borrowed(self, entry: Entry) -> Value:
        if self.in_chunk:
            self.step.files += [file for file in entry.origin.data if file not in self.step.files]
        self.meanings[entry.key] = entry.meaning
        return self._noted(as_value(entry.key, entry.value, entry.shown))

    def value(self, key: str) -> Any:
        if key in self.values:
            return self.values[key]
        answer = self.briefing.look_up(key, self.chapter.file)
        self.journal.loans.append(Loan(key, answer, len(self.journal.values) if self.in_chunk else None))
        if isinstance(answer, Entry):
            return self._borrowed(answer)
        if isinstance(answer, tuple):
            from lessonbook.run.items import gathered

            return gathered([(entry.item, self._borrowed(entry)) for entry in answer if entry.item])
        close = difflib.get_close_matches(key, [*self.values, answer], 1)
        advice = f"Did you mean {close[0]}?" if close else "Enter it above this line, or in another chapter."
        raise LookupError(f"No value has the key {key}. {advice}")

    def _label(self, prefix: str, unnamed: str) -> str:
        """That of the running chunk or of a div around it."""
        labels = [str(self.chunk.options.get("label", "")), *(div.id for div in reversed(self.chunk.divs))]
        named = (name for name in labels if re.fullmatch(rf"{prefix}-[\w-]+", name, re.ASCII))
        return next(named, f"{unnamed}-{digest(self.chapter.file)[:6]}")

    def key_for_table(self) -> str:
        self._tables[label := self._label("tbl", "table")] += 1
        return f"{label}-{self._tables[label]}" if self._tables[label] > 1 else label

    def label_for_figure(self) -> str:
        label = self._label("fig", "figure")
        earlier = sum(drawn.label.split(".")[0] == label for drawn in self.journal.figures)
        return f"{label}.{earlier + 1}" if earlier else label

    @property
    def code_so_far(self) -> list[str]:
        code = [chunk.body for chunk in self.chapter.running[: len(self.journal.steps)]]
        if self.in_chunk:  # what it assigns further down has not happened yet
            line = self.spot("").line
            code[-1] = ast.unparse(ast.Module([each for each in parsed(code[-1]).body if each.lineno < line], []))
        return code

    def evaluate_due(self) -> list[Inline]:
        """Evaluate the inline expressions that stand between the last chunk and the next."""
        due = [inline for inline in self.chapter.inlines if inline.chunks_before == len(self.journal.steps)]
        for inline in due:
            if inline_key(inline) not in self.journal.inlines:
                self.journal.inlines[inline_key(inline)] = self._evaluate(inline.expression)
        return due

    def _evaluate(self, expression: str) -> Result:
        file = f"<inline {digest(expression)[:12]}>"
        linecache.cache[file] = (len(expression), None, [expression], file)  # a claim reads its predicate from here
        tracer.start(self.root, Step(), self.journal.watched)
        try:
            with warnings.catch_warnings(record=True) as warned:
                found = eval(compile(expression, file, "eval"), self.namespace)
        except Exception as error:
            return Fault("inline error", f"`{expression}` raised {type(error).__name__}: {error}", "?")
        finally:
            tracer.stop()
        if warned:
            return Fault("warning", f"`{expression}` warns: {warned[0].message}. Mend its cause.", "?")
        if isinstance(found, Verdict | Phrase):
            return found
        if isinstance(found, Value):
            return Shown(found.key, found.shown)
        remedy = 'In a chunk, write `x = number("key", …, "meaning")` or `name(…)`, and put `x` here.'
        if any(found is each for each in self.values.values()):
            remedy = f"Write `listing({expression})`, or pick one item."
        return Fault("not in the ledger", f"`{expression}` is a bare {type(found).__name__}. {remedy}", str(found)[:40])


def caller() -> FrameType:
    """The frame that called the function which calls this."""
    return sys._getframe(2)
