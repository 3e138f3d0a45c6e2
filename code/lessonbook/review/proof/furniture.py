"""The numbers that a layout adds: of pages, sections, figures, list items and notes."""

import re
from functools import cached_property

from rapidfuzz import fuzz, process

from lessonbook.project.language import Words
from lessonbook.review.proof.alignment import FREE, Alignment
from lessonbook.review.proof.pages import Proof
from lessonbook.review.proof.stream import NUMBER

_LABEL = re.compile(r"0?[1-9]\d?(?:\.\d\d?){0,3}")
_PAGE = re.compile(r"\d{1,4}")
_LONGEST_LABEL = 12  # tokens, as in Figure A.1


class Furniture:
    def __init__(self, alignment: Alignment, proof: Proof, say: Words) -> None:
        self._alignment, self._proof, self._book = alignment, proof, alignment.book
        self._openings = {passage.tokens.start for passage in self._book.passages}
        self._captioned = re.compile(rf"(?i)(?:{say('figure')}|{say('table')})\W*(?:[A-Z]\W*|\d+\W+)?$")

    def is_free(self, tokens: range) -> bool:
        return all(self._alignment.to_book[token] == FREE for token in tokens)

    def _nearest(self, printed: int, step: int) -> int:
        """The manuscript's token that is paired nearest to one side of this, if any is near."""
        at = printed + step * (len(self._alignment.free_beside(printed, step, _LONGEST_LABEL)) + 1)
        return self._alignment.to_book[at] if 0 <= at < len(self._proof.stream) else FREE

    def neighbours(self, printed: int) -> list[int]:
        return [token for token in (self._nearest(printed, -1), self._nearest(printed, 1)) if token != FREE]

    def is_at_reference(self, printed: int) -> bool:
        left, right = self._nearest(printed, -1), self._nearest(printed, 1)
        near = [*(range(left, left + 4) if left != FREE else ()), *range(max(right - 3, 0), right + 1)]
        return not self._book.numbered.isdisjoint(near)

    def _opens_passage(self, printed: int) -> bool:
        line, right = self._proof.on_line_of(printed), self._nearest(printed, 1)
        if right == FREE or printed - line.start > _LONGEST_LABEL or not self.is_free(range(line.start, printed)):
            return False
        gap = self._alignment.gap_before(right)
        # `3장` or `3.` before a heading, but not a sentence of the typesetter's that starts with a number.
        skipped = self._alignment.to_proof[right] - printed - 1
        return skipped <= len(gap) + 3 and not self._openings.isdisjoint(range(gap.start, right + 1))

    def _lead(self, printed: int) -> str:
        """What stands before a token on its line."""
        stream = self._proof.stream
        return stream.text[stream.starts[self._proof.on_line_of(printed).start] : stream.starts[printed]]

    def _numbers_an_appendix(self, printed: int) -> bool:
        return bool(re.fullmatch(r"[A-Z]\.", self._lead(printed)))

    @cached_property
    def _headings(self) -> list[str]:
        headings = (each.tokens for each in self._book.passages if each.kind == "heading")
        return [self._book.stream.masked[tokens.start : tokens.stop].replace(NUMBER, "") for tokens in headings]

    def _in_contents(self, printed: int) -> bool:
        stream, line = self._proof.stream, self._proof.on_line_of(printed)
        if re.search(r"[.·…] ?[.·…] ?[.·…]\s*$", stream.before(printed)):
            return True
        letters = stream.masked[line.start : line.stop].replace(NUMBER, "")
        if not letters:
            return self.is_free(line) and len(line) <= 2 and self._proof.extracted.pages > 0
        is_after_one_word = len(self._lead(printed).split()) <= 1
        is_outermost = is_after_one_word or printed - line.start <= 3 or printed == line[-1]
        return is_outermost and bool(process.extractOne(letters, self._headings, scorer=fuzz.ratio, score_cutoff=60))

    def numbers_a_caption(self, printed: int) -> bool:
        """If its word were the manuscript's, as in "the table, 12", it would be paired."""
        stream, start = self._proof.stream, self._proof.stream.starts[printed]
        word = self._captioned.search(stream.text, max(start - 20, 0), start)
        return word is not None and self._alignment.to_book[stream.token_from(word.start())] == FREE

    def has(self, printed: int) -> bool:
        """Whether an unpaired number of the proof is the layout's."""
        stream = self._proof.stream
        number = stream.numbers[printed]
        if self._proof.line(printed).in_margin:
            return True
        if stream.before(printed + 1).lstrip().startswith("%"):
            return False
        labels = self.numbers_a_caption, self.is_at_reference, self._opens_passage, self._numbers_an_appendix
        if _LABEL.fullmatch(number) and any(is_label(printed) for is_label in labels):
            return True
        return bool(_LABEL.fullmatch(number) or _PAGE.fullmatch(number)) and self._in_contents(printed)
