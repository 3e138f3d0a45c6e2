"""The proof's own words for a stretch of the manuscript."""

from math import inf

from lessonbook.review.proof.alignment import FREE, Alignment
from lessonbook.review.proof.pages import Proof


class Wording:
    def __init__(self, alignment: Alignment, proof: Proof) -> None:
        self._alignment, self._proof = alignment, proof
        self._ours, self._theirs = alignment.book.stream, proof.stream

    def widened(self, tokens: range, passage: range) -> range:
        """With the unpaired tokens next to them in their passage."""
        start, stop = self._alignment.gap_before(tokens.start).start, self._alignment.gap_after(tokens[-1]).stop
        return range(max(start, passage.start), min(stop, passage.stop))

    def _added(self, printed: int, step: int, most: int, missing: float) -> list[int]:
        """The unpaired tokens to one side of a paired one, as far as its sentence goes.

        Once there are enough for those `missing` at that end of the passage, the next line is another passage's.
        """
        added = list[int]()
        for token in self._alignment.in_sentence(printed, step, most)[::step]:
            if len(added) >= missing and "\n" in self._theirs.before(token + (step < 0)):
                break
            added += [token] * (not self._proof.line(token).in_margin)
        return added[::step]

    def opposite(self, tokens: range, passage: range) -> list[int]:
        """The proof's tokens for `widened(tokens)`, with what was put in among and beside them, as printed."""
        wide, to_proof = self.widened(tokens, passage), self._alignment.to_proof
        most, found = 2 * len(wide) + 8, list[int]()
        ends = range(max(wide.start - 1, passage.start), min(wide.stop + 1, passage.stop))
        if not (paired := [token for token in ends if to_proof[token] != FREE]):
            gap = range(self._alignment.gap_before(wide.start).start, self._alignment.gap_after(wide[-1]).stop)
            return self._alignment.opposite(gap)[:most] if len(gap) <= most else []
        for token in paired:
            first = last = to_proof[token]
            while last + 1 < len(self._theirs) and self._alignment.to_book[last + 1] == token:
                last += 1  # a number in pieces
            if token >= wide.start:
                found += self._added(
                    first,
                    -1,
                    most,
                    token - passage.start if token == paired[0] and wide.start == passage.start else inf,
                )
            found += range(first, last + 1) if token in wide else ()
            if token < wide.stop:
                found += self._added(
                    last, 1, most, passage[-1] - token if token == paired[-1] and wide.stop == passage.stop else inf
                )
        return sorted(set(found))

    def text(self, tokens: list[int]) -> str:
        """On one line. Where the layout has broken a word that the manuscript has whole, it is whole again."""
        parts, to_book, theirs = [], self._alignment.to_book, self._theirs
        for previous, token in zip([FREE, *tokens], tokens, strict=False):
            between = theirs.source[theirs.end(previous) : theirs.starts[token]] if token == previous + 1 else " "
            follows = previous != FREE and to_book[previous] != FREE and to_book[token] == to_book[previous] + 1
            if follows and between.isspace() and not self._ours.before(to_book[token]):
                between = ""
            parts += [between * (previous != FREE), theirs.source[theirs.starts[token] : theirs.end(token)]]
        return " ".join("".join(parts).replace("\t", " | ").split())

    def sentence(self, passage: range) -> str:
        """The proof's sentence or row, with the signs that open and close it."""
        if not (tokens := self.opposite(passage, passage)):
            return ""
        lead, tail = self._theirs.before(tokens[0]), self._theirs.before(tokens[-1] + 1)
        return f"{f'|{lead}|'.split()[-1].strip('|')}{self.text(tokens)}{f'|{tail}|'.split()[0].strip('|')}"
