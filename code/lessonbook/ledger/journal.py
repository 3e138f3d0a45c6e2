"""What one run of one chapter recorded.

A journal holds no line numbers of the file, only of chunks, so it stays true while the prose is edited.
"""

import ast
import difflib
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from lessonbook.ledger.records import DataFile, Entry, Ground, Item, Kind, Ledger, Snippet
from lessonbook.ledger.source import Chapter, Inline
from lessonbook.problems import Place

ANSWERS_GO_HERE = "<!-- model answers -->"


@dataclass(frozen=True)
class Spot:
    chunk: int  # index in `Chapter.running`
    line: int = 1  # of the chunk's body

    def place(self, chapter: Chapter) -> Place:
        return chapter.running[self.chunk].place_of(self.line)


@dataclass(frozen=True)
class Made:
    """A value handed to the ledger."""

    key: str
    kind: Kind
    shown: str
    value: int | float | str
    meaning: str
    spot: Spot
    item: Item | None = None


@dataclass(frozen=True)
class Shown:
    """An inline expression that gave a ledger value."""

    key: str
    text: str


@dataclass(frozen=True)
class Phrase:
    """Values with words between them, as `listing` gives."""

    parts: tuple[Shown | str, ...]

    @property
    def text(self) -> str:
        return "".join(part if isinstance(part, str) else part.text for part in self.parts)

    def __str__(self) -> str:
        return self.text

    def _ipython_display_(self) -> None:
        """A chunk that ends with `listing(...)` prints nothing."""


@dataclass(frozen=True)
class Verdict:
    """A claim whose predicate has been evaluated."""

    wordings: tuple[str, ...]
    choice: int  # which wording fits the data
    holds: bool
    predicate: str
    evidence: dict[str, str]
    spot: Spot | None  # None if it was made in the sentence itself
    blurred: tuple[str, ...] = ()  # keys of the values on whose printed digits the test comes out the other way
    grounds: Ground = field(default_factory=lambda: Ground(""))

    def __bool__(self) -> bool:
        return self.holds

    def _ipython_display_(self) -> None:
        """A chunk that ends with `claim(...)` prints nothing."""


@dataclass(frozen=True)
class Fault:
    """An inline expression that may not stand in the text, or a call that found something wrong."""

    kind: str
    message: str
    text: str = ""  # what a draft shows in its place


Result = Shown | Phrase | Verdict | Fault
# A value; the items of a series or frame; or, if there is neither, the nearest key.
Answer = Entry | tuple[Entry, ...] | str


def values_in(result: Result) -> list[Shown]:
    return [part for part in (result.parts if isinstance(result, Phrase) else [result]) if isinstance(part, Shown)]


@dataclass(frozen=True)
class Tie:
    """What shown code must have in the place of `{}`, wherever `pattern` stands in it."""

    pattern: str
    value: object
    spot: Spot


@dataclass(frozen=True)
class Drawn:
    label: str
    svg: str
    csv: str
    spot: Spot


@dataclass(frozen=True)
class Loan:
    """A value that the chapter asked of the others. Its journal is true while the answer stays the same."""

    key: str
    answer: Answer  # from `Briefing.look_up`
    after: int | None  # how many of its own values came before it. None for a sentence's, on which none depends


type Names = tuple[tuple[str, ...], tuple[str, ...]]  # the variables and attributes mentioned, and the variables bound


@dataclass
class Step:
    """What one chunk did."""

    names: Names = ((), ())  # kept, so that a command with nothing to run parses no chunk
    files: list[DataFile] = field(default_factory=list)  # data that it read
    functions: list[tuple[str, Snippet]] = field(default_factory=list)  # project functions that it ran, by name
    stdout: str = ""
    stderr: str = ""
    result: str = ""  # of its last expression, if the chunk is shown
    warned_at: int = 0  # line of the body that led to its first warning
    markdown: list[str] = field(default_factory=list)  # its figures and tables
    table_rows: list[tuple[str, str]] = field(default_factory=list)  # each key in those tables, with its row as text


@dataclass
class Journal:
    steps: list[Step] = field(default_factory=list)
    values: list[Made] = field(default_factory=list)
    confirmed: list[tuple[str, Spot]] = field(default_factory=list)  # keys that a second computation bore out
    faults: list[tuple[Fault, Spot]] = field(default_factory=list)
    ties: list[Tie] = field(default_factory=list)
    verdicts: list[Verdict] = field(default_factory=list)  # those made in chunks
    inlines: dict[tuple[int, str], Result] = field(default_factory=dict)  # by `inline_key`
    loans: list[Loan] = field(default_factory=list)
    figures: list[Drawn] = field(default_factory=list)
    attachments: list[tuple[str, Any, Spot]] = field(default_factory=list)
    watched: dict[str, str] = field(default_factory=dict)  # state of each path read that the cache key leaves out
    outputs: list[list[dict[str, Any]]] = field(default_factory=list)  # Jupyter's, for each chunk
    failure: tuple[Spot, str] | None = None
    left_behind: list[str] = field(default_factory=list)  # what makes its kernel unfit for another chapter

    @property
    def waits(self) -> bool:
        """Whether it failed for want of a value that another chapter may yet make."""
        return bool(self.failure) and any(isinstance(loan.answer, str) for loan in self.loans if loan.after is not None)


@dataclass
class Briefing:
    """All that a chapter may know of the others."""

    values: dict[str, Entry]
    survey: Ledger | None = None  # for a chapter that calls `other_chapters()`; it is part of its cache key

    def look_up(self, key: str, chapter: str) -> Answer:
        others = (other for other, entry in self.values.items() if entry.source.file != chapter)
        return self.find(key) or "".join(difflib.get_close_matches(key, others, 1))

    def find(self, key: str) -> Entry | tuple[Entry, ...]:
        items = (entry for entry in self.values.values() if entry.item and entry.item.whole == key)
        return self.values.get(key) or tuple(items)

    def answers(self) -> str:
        """The build puts them in when it renders, so rewording one runs no chunk."""
        return ANSWERS_GO_HERE


@cache
def split_wording(expression: str) -> tuple[str, tuple[str, ...]]:
    """`claim(a < b, "…")` as its test and its wordings, so that rewording it needs no new run."""
    if expression.startswith(("claim(", "either(")):
        try:
            call = ast.parse(expression, mode="eval").body
        except SyntaxError:
            return expression, ()
        if isinstance(call, ast.Call) and isinstance(call.func, ast.Name) and call.args and not call.keywords:
            test, *rest = call.args
            wordings = [node.value for node in rest if isinstance(node, ast.Constant) and isinstance(node.value, str)]
            if len(wordings) == len(rest):
                return f"{call.func.id}({ast.unparse(test)}{', …' * len(rest)})", tuple(wordings)
    return expression, ()


def inline_key(inline: Inline) -> tuple[int, str]:
    return inline.chunks_before, split_wording(inline.expression)[0]
