"""Pairs the numbers that stand between the same words, whether or not they agree."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from rapidfuzz import fuzz
from rapidfuzz.distance import Hamming, LCSseq

from lessonbook.review.proof.alignment import FREE, Alignment
from lessonbook.review.proof.furniture import Furniture
from lessonbook.review.proof.pages import Proof
from lessonbook.review.proof.signs import same_signs
from lessonbook.review.proof.stream import digits_of

_MOST_PIECES = 8
_BREAK = re.compile(r"\s*[.,]?\s*")


def _is_slip(printed: str, right: str) -> bool:
    return len(printed) == len(right) > 2 and (
        sorted(printed) == sorted(right) or Hamming.distance(printed, right) == 1
    )


class Numbers:
    def __init__(self, alignment: Alignment, furniture: Furniture, proof: Proof) -> None:
        self._alignment, self._furniture, self._is_cut = alignment, furniture, proof.is_cut
        self._book, self._proof, self._is_paged = alignment.book, alignment.proof, proof.extracted.pages > 0
        self._on_line_of = proof.on_line_of
        self._whole: dict[int, tuple[str, Sequence[int]]] = {}  # a number that the layout cut up: its text and pieces
        self._run_together: set[int] = set()  # of the manuscript

    def text(self, printed: int) -> str:
        return self._whole.get(printed, (self._proof.numbers[printed],))[0]

    def pieces(self, printed: int) -> Sequence[int]:
        return self._whole.get(printed, ("", [printed]))[1]

    def agrees(self, token: int) -> bool:
        """Whether a paired number of the manuscript is printed as it is."""
        if token in self._run_together:
            return True
        first = self._alignment.to_proof[token]
        signs = same_signs(self._book.stream, token, self._proof, first, self.pieces(first)[-1])
        return signs and self._ours([token]) == self._theirs([first])

    def _ours(self, tokens: list[int]) -> list[str]:
        return [digits_of(self._book.stream.numbers[token]) for token in tokens]

    def _theirs(self, printed: list[int]) -> list[str]:
        return [digits_of(self.text(each)) for each in printed]

    def _joins(self, first: int) -> Iterator[tuple[str, range]]:
        """The number that starts here, if a narrow cell or a formula's spacing has broken it."""
        text, proof = self._proof.numbers[first], self._proof
        for piece in range(first + 1, first + _MOST_PIECES):
            if piece not in proof.numbers or self._alignment.to_book[piece] != FREE:
                return
            if not _BREAK.fullmatch(between := proof.before(piece)) or "\t" in between:
                return
            text += between.strip() + proof.numbers[piece]
            yield text, range(first, piece + 1)

    def _mended(self, printed: list[int], tokens: list[int]) -> list[int]:
        """The numbers among `printed`, with those made whole that then are what the manuscript has."""
        wanted, mended = self._ours(tokens), list[int]()
        # A note's mark is raised, which the text of a PDF does not show.
        marked = [each for each, token in zip(wanted, tokens, strict=True) if token + 1 in self._book.numbered]
        for first in (each for each in printed if each in self._proof.numbers):
            if mended and first in self.pieces(mended[-1]):
                continue
            own = digits_of(self._proof.numbers[first])
            if own not in wanted and self._furniture.numbers_a_caption(first):
                continue
            mended.append(first)
            joins = list(self._joins(first))
            joined = [each for each in joins if digits_of(each[0]) in wanted]
            if not joined and own not in wanted:  # broken, and mistyped too
                joined = [each for each in joins if any(_is_slip(digits_of(each[0]), right) for right in wanted)]
            if joined and (own, self._proof.numbers[first + 1]) not in pairwise(wanted):
                self._whole[first] = joined[-1]
            elif own not in wanted and (bare := [n for n in marked if re.fullmatch(rf"{re.escape(n)}\.?\d\d?", own)]):
                self._whole[first] = bare[0], [first]
        return mended

    def _gathered(self, first: int, right: str, among: list[int]) -> list[int]:
        """The pieces of `right`, if it starts here and goes on straight away or over the page."""
        proof, pieces, text = self._proof, [first], digits_of(self._proof.numbers[first])
        for piece in among:
            if text != right and (piece == pieces[-1] + 1 or (piece > first and self._is_cut(pieces[-1], piece))):
                point = "." * (proof.before(pieces[-1] + 1).startswith(".") or proof.before(piece).endswith("."))
                if right.startswith(longer := text + point + proof.numbers[piece].replace(",", "")):
                    pieces, text = [*pieces, piece], longer
        return pieces * (text == right)

    def _pair_cut_row(self, row: range) -> None:
        """A row that runs over two pages has the start of each cell on the first, and the ends on the second."""
        alignment, tokens, whole = self._alignment, self._unpaired(row), dict[int, tuple[str, Sequence[int]]]()
        free = [printed for printed in alignment.around(row) if printed in self._proof.numbers]
        if not free or not self._is_cut(free[0], free[-1]):
            return
        for right in reversed(self._ours(tokens)):  # it is the last row of its page
            firsts = (first for first in reversed(free) if first < min(whole, default=len(self._proof)))
            if not (pieces := next(filter(None, (self._gathered(first, right, free) for first in firsts)), None)):
                return
            whole[pieces[0]], free = (right, pieces), [printed for printed in free if printed not in pieces]
        if any(self._is_cut(pieces[0], pieces[-1]) for _, pieces in whole.values()):
            self._whole |= whole
            self._take(tokens, sorted(whole))

    def _pair_tight_code(self, line: range) -> None:
        """Tight letter-spacing hides the spaces from the reader of a PDF, and code has only those between numbers."""
        tokens = self._unpaired(line)
        lines = {self._on_line_of(at) for at in self._alignment.to_proof[line.start : line.stop] if at != FREE}
        printed = [
            at for at in self._alignment.beside(line) if at in self._proof.numbers and self._on_line_of(at) in lines
        ]
        ours, theirs = self._ours(tokens), self._theirs(printed)
        if len(theirs) < len(ours) and "".join(ours) == "".join(theirs):
            owners = [first for first, digits in zip(printed, theirs, strict=True) for _ in digits]
            for token, start in zip(tokens, accumulate(map(len, ours), initial=0), strict=False):
                self._alignment.pair(token, owners[start])
            self._run_together.update(tokens)

    def _plain(self, printed: list[int]) -> list[int]:
        return [each for each in printed if each in self._whole or not self._furniture.has(each)]

    def _take(self, tokens: list[int], printed: list[int]) -> None:
        for token, first in zip(tokens, printed, strict=True):
            for piece in reversed(self.pieces(first)):
                self._alignment.pair(token, piece)

    def _equal(self, tokens: list[int], printed: list[int]) -> list[tuple[int, int]]:
        blocks = LCSseq.opcodes(self._ours(tokens), self._theirs(printed)).as_matching_blocks()
        return [(block.a + step, block.b + step) for block in blocks for step in range(block.size)]

    def _pair(self, tokens: list[int], free: list[int]) -> None:
        """If there are as many on both sides, by their order alone: two values may have been exchanged."""
        printed = self._mended(free, tokens)
        if self._ours(tokens) == self._theirs(printed):
            return self._take(tokens, printed)
        plain = self._plain(printed)
        if len(equal := self._equal(tokens, plain)) == len(tokens):
            return self._take(tokens, [plain[at] for _, at in equal])
        # A small value may look like the layout's number, so those at the ends are left out only as needed.
        rows = (printed[start : start + len(tokens)] for start in range(len(printed) - len(tokens) + 1))
        if choices := [row for row in (plain, *rows) if len(row) == len(tokens) and set(plain) <= set(row)]:
            return self._take(
                tokens, min(choices, key=lambda row: Hamming.distance(self._ours(tokens), self._theirs(row)))
            )
        equal = self._equal(tokens, printed)
        for (ours, theirs), (next_ours, next_theirs) in pairwise([(-1, -1), *equal, (len(tokens), len(printed))]):
            self._take(tokens[next_ours : next_ours + 1], printed[next_theirs : next_theirs + 1])
            self._pair_alike(tokens[ours + 1 : next_ours], printed[theirs + 1 : next_theirs])
        return None

    def _pair_alike(self, tokens: list[int], printed: list[int]) -> None:
        printed = self._plain(printed)
        if len(tokens) == len(printed):
            return self._take(tokens, printed)
        for token, right in zip(tokens, self._ours(tokens), strict=True):
            likeness = [fuzz.ratio(right, each) for each in self._theirs(printed)]
            if max(likeness, default=0) >= 60:
                self._take([token], [printed.pop(likeness.index(max(likeness)))])
        return None

    def pair_all(self, passages: range) -> None:
        alignment, inside = self._alignment, self._book.passages[passages.start : passages.stop]
        unfinished = [each for each in inside if FREE in alignment.to_proof[each.tokens.start : each.tokens.stop]]
        is_absent = {
            each.tokens: not alignment.is_present(each.tokens) or (each.optional and not alignment.beside(each.tokens))
            for each in unfinished
        }
        for each in (each for each in unfinished if not is_absent[each.tokens]):
            if each.kind == "row":
                self._pair_cut_row(each.tokens)
            elif each.kind == "code" and self._is_paged:
                self._pair_tight_code(each.tokens)
        waiting = {token for tokens, absent in is_absent.items() if not absent for token in self._unpaired(tokens)}
        for gap in alignment.gaps(range(inside[0].tokens.start, inside[-1].tokens.stop)):
            if tokens := [token for token in gap if token in waiting]:
                self._pair(tokens, alignment.opposite(gap))
        for own, absent in is_absent.items():
            if not (tokens := self._unpaired(own)):
                continue
            if not absent:  # moved within its sentence, or in a row that runs over two pages
                self._pair(tokens, alignment.beside(own))
                continue
            # A sentence that was written anew stands where it stood, with all of its numbers.
            gap = range(alignment.gap_before(tokens[0]).start, alignment.gap_after(tokens[0]).stop)
            free = self._mended(alignment.opposite(gap) if len(gap) < 4 * len(own) else [], tokens)
            printed = self._plain(free)
            if len(equal := self._equal(tokens, printed)) == len(tokens):
                self._take(tokens, [printed[at] for _, at in equal])

    def _unpaired(self, tokens: range) -> list[int]:
        numbers = self._book.stream.numbers
        return [token for token in tokens if token in numbers and self._alignment.to_proof[token] == FREE]
