"""A proof as lines of text, whatever file it came from."""

from bisect import bisect_right
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from lessonbook.review.proof.stream import Reader, composed


class Line(NamedTuple):
    text: str
    page: int  # from 1. A file without pages counts its paragraphs here
    column: int = 0  # where it starts in the text of its page, in UTF-16 units
    in_margin: bool = False  # it may be a running head or a page number
    frame: int = 0  # it changes where the text goes on in another column or on another page


@dataclass(frozen=True)
class Extracted:
    lines: list[Line]
    pages: int = 0  # none, if the file leaves that to the program that opens it
    without_text: tuple[int, ...] = ()  # pages that are pictures


class Proof:
    def __init__(self, extracted: Extracted, reader: Reader) -> None:
        self.extracted, self.lines = extracted, extracted.lines
        texts = [composed(line.text) for line in self.lines]
        self._starts = [0, *accumulate(len(text) + 1 for text in texts)]
        self.stream = reader.stream("\n".join(texts))

    def _index(self, token: int) -> int:
        return bisect_right(self._starts, self.stream.starts[token]) - 1

    def line(self, token: int) -> Line:
        return self.lines[self._index(token)]

    def is_cut(self, before: int, after: int) -> bool:
        return self.line(before).frame != self.line(after).frame

    def on_line_of(self, token: int) -> range:
        index = self._index(token)
        return range(self.stream.token_from(self._starts[index]), self.stream.token_from(self._starts[index + 1]))

    def columns(self, token: int) -> tuple[int, int]:
        """Where a token starts and ends in the text of its page."""
        index = self._index(token)
        line, start = self.lines[index], self.stream.starts[token] - self._starts[index]
        # The shortest start of the line as it was read, which has grown or shrunk to `start` characters.
        cut = bisect_right(range(len(line.text) + 1), start, key=lambda end: len(composed(line.text[:end]))) - 1
        column = line.column + len(line.text[:cut].encode("utf-16-le", "replace")) // 2
        return column, column + self.stream.end(token) - self.stream.starts[token]
