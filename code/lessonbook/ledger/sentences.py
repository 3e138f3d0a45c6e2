"""A chapter's prose, sentence by sentence, in a form that patterns can be matched against."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from lessonbook.ledger.journal import Fault, Phrase, Shown, Verdict, inline_key
from lessonbook.ledger.markup import plain_text, replace_spans, shortened
from lessonbook.ledger.records import Use
from lessonbook.ledger.source import Inline
from lessonbook.ledger.text import SENTENCE_END, Text

# In a sentence, a value is one private character, and a claim's words stand between two others.
_FIRST = 0x100000
VALUE = "[\U00100000-\U0010fffd]"
OPEN, CLOSE = "\ue001", "\ue002"
_DECLARED = "\ue003"  # in place of each character of a constant or of code, which no pattern is to read
_CONSTANT = re.compile(r"\[(?:[^\[\]]|\[[^\[\]]*\])*\]\{[^{}]*\.const\b[^{}]*\}|(`+)(?:(?!\1).)+\1")
_MARKUP = re.compile(r"\*\*+|\]\([^()\n]*\)|\]\{[^{}\n]*\}|\[\^[^\]\n]*\]:?|\[(?=[^\[\]]*\][({])")
_CELL_END = re.compile(rf"(?<!\\)\||{SENTENCE_END.pattern}")


@dataclass(frozen=True)
class Sentence:
    source: Text
    line: int  # index in `Chapter.lines`
    marked: str
    _quoted: str
    _values: list[Shown]  # of the whole passage

    def value(self, mark: str) -> Shown:
        return self._values[ord(mark) - _FIRST]

    @property
    def marks(self) -> list[str]:
        return re.findall(VALUE, self.marked)

    @property
    def has_claim(self) -> bool:
        return OPEN in self.marked or CLOSE in self.marked

    def read(self, marked: str) -> str:
        """A part of `marked`, as a reader sees it."""
        words = re.sub(f"[{OPEN}{CLOSE}{_DECLARED}]", "", marked)
        return shortened(re.sub(VALUE, lambda mark: self.value(mark[0]).text, plain_text(words)))

    @property
    def use(self) -> Use:
        return self.source.use_at(self.line, self.read(self._quoted))


def _marked(text: Text, inline: Inline, values: list[Shown]) -> str:
    result = text.journal.inlines[inline_key(inline)]
    if isinstance(result, Verdict | Fault):  # a fault is reported already, and may have been meant for a claim
        return OPEN + text.wording(inline) + CLOSE
    pieces = []
    for part in result.parts if isinstance(result, Phrase) else [result]:
        pieces.append(part if isinstance(part, str) else chr(_FIRST + len(values)))
        values += [part] if isinstance(part, Shown) else []
    return "".join(pieces)


def _passage(text: Text, lines: range, inlines: dict[int, list[Inline]]) -> Iterator[Sentence]:
    values: list[Shown] = []
    filled = []
    for index in lines:
        line = text.chapter.lines[index]
        edits = {inline.span: _marked(text, inline, values) for inline in inlines.get(index, ())}
        filled.append(replace_spans(line.text, edits | dict.fromkeys(line.comments, "")))
    whole = "\n".join(filled)
    masked = _CONSTANT.sub(lambda found: re.sub(".", _DECLARED, found[0]), whole)
    start, at = 0, lines.start
    for end in [*(_CELL_END if whole.lstrip().startswith("|") else SENTENCE_END).finditer(masked), None]:
        part = slice(start, end.start() if end else None)
        if marked := " ".join(_MARKUP.sub("", masked[part]).split()):
            yield Sentence(text, at, marked, whole[part], values)
        if end:
            at, start = at + masked.count("\n", start, end.end()), end.end()


def sentences(text: Text) -> Iterator[Sentence]:
    inlines: dict[int, list[Inline]] = {}
    for inline in text.chapter.inlines:
        if not inline.commented:
            inlines.setdefault(inline.line, []).append(inline)
    done = 0
    for index, line in enumerate(text.chapter.lines):
        if index >= done and line.kind == "prose" and line.text.strip():
            done = text.passage(index).stop
            yield from _passage(text, range(index, done), inlines)
