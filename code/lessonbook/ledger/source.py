"""A chapter as the author typed it: lines, chunks, divs and inline expressions, each with its place.

Pandoc's reader gives no line numbers, so the block structure that the checks need is read here.
"""

import posixpath
import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import dropwhile, takewhile
from pathlib import Path
from typing import Any, Literal

from lessonbook.ledger.blocks import KINDS
from lessonbook.ledger.records import Audience
from lessonbook.ledger.shortcodes import Shortcodes
from lessonbook.problems import InputError, Place
from lessonbook.project import parse_yaml, read_source
from lessonbook.project.language import Words, words_in
from lessonbook.project.schema import Layer

INLINE = re.compile(r"(?<!`)`\{python\}[ \t]([^`]+)`")  # the form that Quarto evaluates
FORMATS = frozenset({"html", "typst", "docx"})
_MOST_PANELS = 26  # under `fig-subcap: true`, only a run shows how many there are
_INCLUDE = re.compile(r"""\s*\{\{<\s*include\s+["']?(.+?)["']?\s*>\}\}\s*""")
CODE_FENCE = re.compile(r"(\s*)(`{3,}|~{3,})\s*([^`]*)")
DIV_FENCE = re.compile(r"\s*:{3,}\s*(\{.*\}|[^\s:{]+)?[\s:]*")
_ATTRIBUTE = re.compile(r"""([#.])([^\s}]+)|([\w-]+)=(?:"((?:\\.|[^"\\])*)"|'([^']*)'|([^\s}]*))""")
_CODE_OR_COMMENT = re.compile(r"(`+).*?\1|(?P<comment><!--.*?(?:-->|(?P<unclosed>$)))")
_OPTION = re.compile(r"\s*#\s*\| ?(.*)")

# front: YAML front matter. div, fence: a line that opens or closes a div or a code block.
# chunk: executed code. listing: code that is only shown. raw: the inside of a ```{=format} block.
LineKind = Literal["front", "prose", "div", "fence", "chunk", "listing", "raw"]


@dataclass(eq=False)
class Div:
    id: str
    classes: tuple[str, ...]
    attributes: dict[str, str]
    place: Place
    start: int  # index of the opening line in `Chapter.lines`
    end: int = -1  # index of the closing line


@dataclass(frozen=True)
class Line:
    text: str
    place: Place
    kind: LineKind
    divs: tuple[Div, ...]  # those around it, outermost first; a div's own fences count as inside
    comments: tuple[tuple[int, int], ...] = ()  # columns within `<!-- -->` or a hidden span, in order
    formats: frozenset[str] = FORMATS  # those in which Quarto's conditions leave it

    @property
    def withheld(self) -> bool:
        return not self.formats

    def comments_out(self, column: int) -> bool:
        opened = bisect_left(self.comments, (column + 1,))
        return opened > 0 and column < self.comments[opened - 1][1]

    @property
    def audience(self) -> Audience:
        found = {KINDS[name].audience for div in self.divs for name in div.classes if name in KINDS}
        return "teacher" if self.withheld or "teacher" in found else "answer" if "answer" in found else "all"


@dataclass(frozen=True)
class Chunk:
    code: str  # with its `#|` lines, so that line n of it is `place.line + n - 1`
    options: dict[str, Any]
    place: Place  # of the first line inside the fence
    start: int  # index of the opening fence in `Chapter.lines`
    end: int  # index of the closing fence
    divs: tuple[Div, ...]
    commented: bool = False  # Quarto runs it all the same, but no reader sees its output

    @cached_property
    def body(self) -> str:
        """The code as a reader sees it."""
        return "\n".join(dropwhile(lambda line: not line.strip() or _OPTION.fullmatch(line), self.code.split("\n")))

    @cached_property
    def _lines_above_body(self) -> int:
        return self.code.count("\n") - self.body.count("\n")

    def place_of(self, body_line: int) -> Place:
        """Where line `body_line` of `body`, counted from 1, is in the file."""
        return Place(self.place.file, self.place.line + self._lines_above_body + body_line - 1)

    @property
    def labels(self) -> list[str]:
        """Its own, then those that Quarto gives its panels."""
        label = str(self.options.get("label", ""))
        captions = self.options.get(f"{label[:3]}-subcap") or self.options.get(f"{label[:3]}-cap")
        count = _MOST_PANELS if captions is True else len(captions) if isinstance(captions, list) else 0
        return [label, *(f"{label}-{panel}" for panel in range(1, count + 1))]

    @property
    def is_silent(self) -> bool:
        return self.options.get("include") is False or self.options.get("output") is False

    @property
    def teaches_an_error(self) -> bool:
        return self.options.get("error") is True and self.options.get("echo") is True

    @property
    def runs(self) -> bool:
        return bool(self.body.strip()) and self.options.get("eval", True) is not False


@dataclass(frozen=True)
class Inline:
    expression: str
    place: Place
    line: int  # index in `Chapter.lines`
    span: tuple[int, int]  # columns, backticks included
    chunks_before: int  # how many chunks have run when it is evaluated
    commented: bool = False  # Quarto evaluates it all the same, but no reader sees it


@dataclass
class Chapter:
    file: str
    lines: list[Line] = field(default_factory=list)  # includes are spliced in
    chunks: list[Chunk] = field(default_factory=list)
    divs: list[Div] = field(default_factory=list)
    inlines: list[Inline] = field(default_factory=list)
    words: Words = field(default_factory=words_in)  # of the book's language
    shortcodes: Shortcodes = field(default_factory=lambda: Shortcodes({}))

    @property
    def echoed(self) -> set[int]:
        """The indexes of the lines of those chunks that the reader sees."""
        return {at for chunk in self.chunks if chunk.options.get("echo") for at in range(chunk.start, chunk.end)}

    @cached_property
    def running(self) -> list[Chunk]:
        """The chunks that are executed. A journal refers to a chunk by its index here."""
        return [chunk for chunk in self.chunks if chunk.runs]

    @property
    def front_matter(self) -> Layer:
        front = list(takewhile(lambda line: line.kind == "front", self.lines))[1:-1]
        return Layer(self.file, "\n".join(line.text for line in front), 2)


def parse_attributes(text: str) -> tuple[str, tuple[str, ...], dict[str, str]]:
    """The id, classes and other attributes in `{#id .class name="value"}` or a bare `class`."""
    if not text.startswith("{"):
        return "", (text,), {}
    identifier, classes, attributes = "", [], {}
    for sign, word, name, *values in _ATTRIBUTE.findall(text):
        if sign == "#":
            identifier = word
        elif sign:
            classes.append(word)
        else:
            attributes[name] = "".join(values).replace('\\"', '"')
    return identifier, tuple(classes), attributes


def _spliced(root: Path, file: str, folder: str, parents: tuple[str, ...] = ()) -> Iterator[tuple[str, Place]]:
    for number, text in enumerate(read_source(root, file).removesuffix("\n").split("\n"), 1):
        place = Place(file, number)
        if not (include := _INCLUDE.fullmatch(text)):
            yield text, place
            continue
        # Quarto resolves every include against the chapter's folder, however deeply it is nested.
        target = posixpath.normpath(posixpath.join(folder, include[1])).lstrip("/")
        if target in (*parents, file):
            raise InputError(f"{place}: {target} includes itself.")
        if not (root / target).is_file():
            raise InputError(f"{place}: the included file {target} does not exist.")
        yield from _spliced(root, target, folder, (*parents, file))
        yield "", place


def _chunk(lines: list[Line], start: int, indent: str, commented: bool) -> Chunk:
    body = [line.text.removeprefix(indent) for line in lines[start + 1 : -1]]
    place = Place(lines[start].place.file, lines[start].place.line + 1)
    options = []
    for text in body:
        if not (option := _OPTION.fullmatch(text)):
            break
        options.append(option[1])
    parsed = parse_yaml("\n".join(options), place.file, place.line) if options else {}
    return Chunk("\n".join(body), parsed, place, start, len(lines) - 1, lines[start].divs, commented)


def _comments(text: str, within: bool, closed_below: bool) -> tuple[tuple[tuple[int, int], ...], bool]:
    """The commented columns of a line, and whether the next line starts within a comment."""
    opening, spans, unclosed = "<!--" * within, [], False
    for found in _CODE_OR_COMMENT.finditer(opening + text):
        if found["comment"] and (found["unclosed"] is None or closed_below):
            spans.append((max(found.start() - len(opening), 0), found.end() - len(opening)))
            unclosed = found["unclosed"] is not None
    return tuple(spans), unclosed


def _closes_nothing(lines: list[Line], place: Place) -> InputError:
    """The slip is often further up, in a line that was meant to open a div."""
    for line in reversed(lines):
        if line.kind == "prose" and not line.comments and line.text.lstrip().startswith("::"):
            form = '`::: name` or `::: {.name title="…"}`'
            return InputError(f"{line.place}: this opens no div, so the `:::` at {place} closes nothing. Write {form}.")
    return InputError(f"{place}: this `:::` closes nothing. Remove it, or name the div that it opens.")


def read_chapter(root: Path, file: str, shortcodes: Shortcodes | None = None) -> Chapter:
    """Scan one chapter, following its includes."""
    chapter = Chapter(file, shortcodes=shortcodes or Shortcodes({}))
    lines = chapter.lines
    divs: tuple[Div, ...] = ()
    fence: re.Match[str] | None = None
    fence_start = chunks_run = 0
    inside: LineKind = "prose"
    source = list(_spliced(root, file, posixpath.dirname(file)))
    in_comment, last_close = False, max((index for index, (text, _) in enumerate(source) if "-->" in text), default=0)
    for index, (text, place) in enumerate(source):
        kind = inside
        if inside == "prose":  # macOS may save Hangul letter by letter
            text = unicodedata.normalize("NFC", chapter.shortcodes.fill(text))
        if fence:
            if text.strip().startswith(fence[2]) and not text.strip().strip(fence[2][0]):
                lines.append(Line(text, place, "fence", divs))
                if inside == "chunk":
                    chapter.chunks.append(_chunk(lines, fence_start, fence[1], in_comment))
                    chunks_run += chapter.chunks[-1].runs
                fence, inside = None, "prose"
                continue
        elif inside == "front" or (index == 0 and text.rstrip() == "---"):
            kind, inside = "front", "prose" if index and text.rstrip() in ("---", "...") else "front"
        elif fence := CODE_FENCE.fullmatch(text):
            kind, fence_start = "fence", index
            executed = fence[2].startswith("`") and re.match(r"\{python[\s,}]", fence[3])
            inside = "chunk" if executed else "raw" if fence[3].startswith("{=") else "listing"
        elif not in_comment and (marker := DIV_FENCE.fullmatch(text)):
            if marker[1]:
                chapter.divs.append(Div(*parse_attributes(marker[1]), place, index))
                divs = (*divs, chapter.divs[-1])
                lines.append(Line(text, place, "div", divs))
            elif divs:
                lines.append(Line(text, place, "div", divs))
                divs[-1].end, divs = index, divs[:-1]
            else:
                raise _closes_nothing(lines, place)
            continue
        comments: tuple[tuple[int, int], ...] = ()
        if kind == "prose" and (in_comment or "<!--" in text):
            comments, in_comment = _comments(text, in_comment, index < last_close)
        lines.append(Line(text, place, kind, divs, comments))
        if kind in ("prose", "listing", "raw"):
            for found in INLINE.finditer(text):
                commented = lines[-1].comments_out(found.start())
                chapter.inlines.append(Inline(found[1].strip(), place, index, found.span(), chunks_run, commented))
    if fence:
        raise InputError(f"{lines[fence_start].place}: this code block is never closed.")
    if divs:
        raise InputError(f"{divs[-1].place}: this div is never closed with `:::`.")
    return chapter
