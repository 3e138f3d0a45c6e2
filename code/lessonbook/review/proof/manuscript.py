"""A document as a proof should have it: its sentences, and the places in them that show a value or a claim."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from lessonbook.ledger.korean import word_after
from lessonbook.ledger.markup import plain_text, replace_spans
from lessonbook.ledger.source import CODE_FENCE, DIV_FENCE, parse_attributes
from lessonbook.ledger.text import SENTENCE_END, STARTS_PASSAGE
from lessonbook.ledger.visibility import TEACHER, View
from lessonbook.review.proof.printout import Printout
from lessonbook.review.proof.stream import Reader, Stream, composed

# While the markup is stripped, these stand around a place, and where the typesetter puts a number of his own.
_OPEN, _CLOSE, _NUMBERED = "\ue010", "\ue011", "\ue012"
_FIRST = 0x100000  # after `_OPEN`, the place's index among those of its passage
_MARKS = re.compile(f"{_OPEN}.|{_CLOSE}|{_NUMBERED}")
_CONTENT = r"(?<!\\)\[((?:\\.|[^\[\]\\]|\[[^\[\]]*\])*)\]"
_PLACE = re.compile(_CONTENT + r'\{\.(value|claim|words)\b(?:[^{}]*? (?:key|claim)="([^"]*)")?[^{}]*\}')
_FIX = re.compile(r' fix="([^"]*)"\}')
_SPAN = re.compile(_CONTENT + r"(\{[^{}]*\})")
_NUMBERED_BY_LAYOUT = re.compile(
    r"(?<![\w\\])\[?-?@(?:[A-Za-z][\x21-\x5c\x5e-\x7e]*(?<![.,;)])|\w+)\]?|\[\^[^\]]*\]:?|\{#eq-[^{}]*\}|\^(?=\[)"
)
_UNPRINTED = re.compile(
    r"<!--.*?-->|(?<=\]\()[^()]*(?=\))|&#?\w+;|\{[#.][\w-][^{}]*\}\s*$|^\s*\[[^^\]]+\]:\s.*", re.DOTALL
)
_CODE = re.compile(r"(`+)(.+?)\1")

type Kind = Literal["text", "row", "heading", "code"]


class Passage(NamedTuple):
    """A sentence, a table's row, a heading or a line of code."""

    tokens: range
    offsets: slice  # in the stream's text
    part: str
    section: str
    kind: Kind
    optional: bool  # some of the document's own layouts leave it out


class Place(NamedTuple):
    kind: str  # value or claim
    name: str  # the key, or the claim's id
    shown: str
    tokens: range
    passage: int


class _Block(NamedTuple):
    markdown: str
    divs: tuple[tuple[str, ...], ...]  # the classes and the attributes' names of each div around it
    is_code: bool = False


def _blocks(markdown: str) -> Iterator[_Block]:
    """Each paragraph, list item, row, block title and line of code."""
    divs: tuple[tuple[str, ...], ...] = ()
    lines: list[str] = []
    fence: re.Match[str] | None = None
    for line in [*markdown.split("\n"), ""]:
        if fence:
            if line.strip().startswith(fence[2]) and not line.strip().strip(fence[2][0]):
                fence = None
            elif not fence[3].startswith(("{=html", "{dot", "{mermaid")):
                yield _Block(line, (*divs, ("when-format",)) if fence[3].startswith("{") else divs, is_code=True)
            continue
        fence, marker = CODE_FENCE.fullmatch(line), DIV_FENCE.fullmatch(line)
        if lines and (fence or marker or not line.strip() or STARTS_PASSAGE.match(line) or lines[-1].startswith("#")):
            yield _Block(" ".join(lines), divs)
            lines = []
        if marker and marker[1]:
            _, classes, attributes = parse_attributes(marker[1])
            divs = (*divs, (*classes, *attributes))
            yield _Block(attributes.get("title", "") + _NUMBERED * marker[1].startswith("{#"), divs)
            choices = attributes.get("choices", "").replace("|", " ")
            yield _Block(choices + attributes.get("fig-cap", ""), (*divs, ("when-format",)))
        elif marker:
            divs = divs[:-1]
        elif line.strip() and not fence:
            lines.append(line)


def _is_optional(block: _Block, around: set[str]) -> bool:
    """The answers repeat a task's words, but not its empty tables, nor code that has a blank."""
    repeats_task = "answer-key" in around and around.isdisjoint(("answer", "rubric"))
    is_empty_row = block.markdown.lstrip().startswith("|") and ".blank" not in block.markdown
    by_format = not around.isdisjoint(("when-format", "unless-format")) or "-format=" in block.markdown
    return by_format or (repeats_task and (is_empty_row or "blank" in around))


def _with_particles(markdown: str) -> str:
    """As filters/values.lua corrects them."""
    edits = {}
    for span in _FIX.finditer(markdown):
        fitting = dict(fix.split(":")[1:] for fix in span[1].split())
        if (after := word_after(markdown, span.end())) and after.word in fitting:
            edits[after.span] = fitting[after.word]
    return replace_spans(markdown, edits)


def _marked(block: _Block, view: View, *, filled: bool, names: list[tuple[str, str]]) -> str:
    """The block as plain text with marks. The kind and name of each place is added to `names`."""

    def place(found: re.Match[str]) -> str:
        content = re.sub(r"\\(.)", r"\1", found[1]) if block.is_code else found[1]
        if not found[3]:
            return content
        names.append((found[2], found[3]))
        return f"{_OPEN}{chr(_FIRST + len(names) - 1)}{content}{_CLOSE}"

    def span(found: re.Match[str]) -> str:
        classes = parse_attributes(found[2])[1]
        is_hidden = any(map(view.hides, classes)) or ("blank" in classes and not filled)
        return " " if is_hidden else _SPAN.sub(span, found[1])

    text = _PLACE.sub(place, _with_particles(block.markdown)) if "]{." in block.markdown else block.markdown
    if block.is_code:
        return composed(text)
    text = _CODE.sub(lambda code: re.sub(r"(?<!\\)[\[\]<>{}$@&]", r"\\\g<0>", code[2]), text)
    text = _UNPRINTED.sub(
        "", _NUMBERED_BY_LAYOUT.sub(lambda found: _NUMBERED + "…" * ("@" in found[0]), _SPAN.sub(span, text))
    )
    return composed(plain_text(text))


@dataclass
class Manuscript:
    name: str
    stream: Stream
    passages: list[Passage] = field(default_factory=list)
    places: list[Place] = field(default_factory=list)
    numbered: set[int] = field(default_factory=set)  # tokens before which a reference or a note's mark may stand

    def passage_of(self, token: int) -> Passage:
        return self.passages[max(bisect_right(self.passages, token, key=lambda each: each.tokens.start) - 1, 0)]

    def quote(self, passage: int) -> str:
        return " ".join(self.stream.source[self.passages[passage].offsets].strip("| ").split())


def manuscript(printout: Printout, reader: Reader) -> Manuscript:
    pieces, size = list[str](), 0
    sentences, spans, numbered = [], [], []  # by their offsets, until there are tokens
    for part, markdown in printout.parts.items():
        section = ""
        for block in _blocks(markdown):
            around, names, opened = {word for div in block.divs for word in div}, list[tuple[str, str]](), []
            if not block.markdown.strip() or "alt" in around:
                continue
            filled = "answer-key" in around or printout.view == TEACHER
            marked, start, done = _marked(block, printout.view, filled=filled, names=names), size, 0
            for mark in _MARKS.finditer(marked):
                size, done = size + mark.start() - done, mark.end()
                if mark[0] == _NUMBERED:
                    numbered.append(size)
                elif mark[0] != _CLOSE:
                    opened.append((*names[ord(mark[0][1]) - _FIRST], size))
                elif opened:
                    spans.append((*opened.pop(), size))
            pieces.append(text := _MARKS.sub("", marked))
            size = start + len(text) + 1
            kind: Kind = "code" if block.is_code else "row" if text.startswith("|") else "text"
            if not block.is_code and re.match("#+ ", block.markdown):
                kind, section = "heading", text.strip()
            ends = [end.end() for end in SENTENCE_END.finditer(text)] if kind == "text" else []
            for first, last in zip([0, *ends], [*ends, len(text)], strict=True):
                offsets = slice(start + first, start + last)
                sentences.append(Passage(range(0), offsets, part, section, kind, _is_optional(block, around)))
    made = Manuscript(printout.name, stream := reader.stream("\n".join(pieces)))
    made.numbered = set(map(stream.token_from, numbered))
    owners: list[int] = []
    for sentence in sentences:
        if tokens := range(stream.token_from(sentence.offsets.start), stream.token_from(sentence.offsets.stop)):
            owners += [len(made.passages)] * len(tokens)
            made.passages.append(sentence._replace(tokens=tokens))
    for what, name, first, last in sorted(spans, key=lambda span: span[2]):
        start = stream.token_from(first)
        start -= start > 0 and stream.end(start - 1) > first  # a typed digit may stand straight before it
        if tokens := range(start, stream.token_from(last)):
            made.places.append(Place(what, name, stream.source[first:last], tokens, owners[start]))
    return made
