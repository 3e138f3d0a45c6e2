"""The ledger: every value, claim, constant and figure of the book, with where it comes from and where it is used."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any, Literal

from lessonbook.files import digest
from lessonbook.problems import Place
from lessonbook.project.language import Words

# Who may see a passage: every reader, those who may see model answers, or the teacher alone.
Audience = Literal["all", "answer", "teacher"]
Kind = Literal["number", "name", "setting"]
# How typed text came to pass: declared in one of these ways, listed under `terms:`, or taken for notation.
Excuse = Literal["span", "formula", "code", "option", "term", "notation"]


@dataclass(frozen=True)
class Item:
    """A value's place in the series or frame that it was entered with."""

    whole: str  # the key of that
    labels: tuple[Hashable, ...]  # of its row, and in a frame of its column
    at: tuple[int, ...]  # their places
    titles: tuple[tuple[Hashable, ...], ...]  # the names of the row labels, then of the column labels or the series


@dataclass(frozen=True)
class Use:
    """One appearance in the text."""

    place: Place
    chapter: str  # the chapter's source file; `place` may be in a file that it includes
    section: str  # the nearest heading above, as plain text
    sentence: str  # as the reader sees it, values filled in
    audience: Audience = "all"


@dataclass(frozen=True)
class Snippet:
    place: Place
    code: str


@dataclass(frozen=True)
class DataFile:
    file: str
    sha256: str


@dataclass(frozen=True)
class Origin:
    """What a result was computed by and from. The first snippet is the chunk that made it."""

    code: tuple[Snippet, ...] = ()
    data: tuple[DataFile, ...] = ()


@dataclass
class Entry:
    key: str
    kind: Kind
    shown: str
    value: int | float | str  # to twelve significant digits, shares as fractions
    meaning: str
    source: Place
    origin: Origin = Origin()
    uses: list[Use] = field(default_factory=list)
    item: Item | None = None


@dataclass(frozen=True)
class Ground:
    """A claim's test or a part of it, in words. Under a comparison stands what each of its numbers means."""

    text: str
    parts: tuple[Ground, ...] = ()

    def lines(self, indent: str = "") -> list[str]:
        return [indent + self.text, *(line for part in self.parts for line in part.lines(indent + "    "))]


@dataclass
class Claim:
    id: str
    text: str
    predicate: str
    holds: bool
    verdict: str  # which way the test fell and what follows from that, in words
    grounds: Ground
    source: Place
    origin: Origin = Origin()
    uses: list[Use] = field(default_factory=list)


@dataclass(frozen=True)
class Constant:
    """Typed text that is taken to be independent of the data."""

    text: str
    place: Place
    context: str  # the line that it stands in
    why: str = ""
    excuse: Excuse = "span"


@dataclass(frozen=True)
class Figure:
    label: str  # `fig-…`
    svg: str
    csv: str  # what it plots
    source: Place
    origin: Origin = Origin()
    audience: Audience = "all"


@dataclass(frozen=True)
class Attachment:
    """JSON data that a chapter hands to another output, such as a sheet of `numbers.xlsx`."""

    kind: str
    payload: Any
    source: Place


@dataclass(frozen=True)
class Runnable:
    """A `.runnable` box: code that students run themselves."""

    id: str
    title: str
    chapter: str
    code: str  # as it ran
    student_code: str  # with `____` in place of the blank
    blank: str  # the word left out, or ""
    hint: str
    needs: tuple[str, ...]  # ids of all the boxes to run first, in order
    files: tuple[str, ...]  # project files that it and those boxes read
    output: str  # what it printed


@dataclass
class Ledger:
    entries: dict[str, Entry] = field(default_factory=dict)  # sorted by key
    claims: list[Claim] = field(default_factory=list)
    constants: list[Constant] = field(default_factory=list)
    unclaimed: list[Use] = field(default_factory=list)  # sentences that read like conclusions and hold no claim
    figures: list[Figure] = field(default_factory=list)
    attachments: list[Attachment] = field(default_factory=list)
    runnables: list[Runnable] = field(default_factory=list)

    def _ipython_display_(self) -> None:
        """A chunk that ends with `other_chapters()` prints nothing."""

    @property
    def fingerprint(self) -> str:
        """Short enough for a footer; changes whenever a shown value does."""
        return digest(sorted((key, entry.shown) for key, entry in self.entries.items()))[:8]

    @property
    def period(self) -> str:
        """The data's period as the footers name it, from the key `edition.period`."""
        entry = self.entries.get("edition.period")
        return entry.shown if entry else ""

    def edition_name(self, say: Words) -> str:
        period = self.period and say("period", period=self.period)
        return " · ".join(filter(None, (period, say("edition", fingerprint=self.fingerprint))))
