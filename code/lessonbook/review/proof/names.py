"""A value that is printed in letters: where it is if it has moved, and whether it has grown into another name."""

import re
from itertools import combinations, groupby

from lessonbook.checks.names import WORD_END
from lessonbook.ledger.korean import numerals
from lessonbook.ledger.records import Entry
from lessonbook.review.proof.alignment import FREE, Alignment
from lessonbook.review.proof.manuscript import Place
from lessonbook.review.proof.pages import Proof

_LONGEST_AFFIX = 4  # letters
_NO_WORD_FITS = re.compile(r"|\(|,\s?| ?\| ?(?:\n\| ?)?")  # between a name and its particle, its list or the next cell


class Names:
    def __init__(self, alignment: Alignment, proof: Proof, suffixes: set[str]) -> None:
        self._alignment, self._proof, self._suffixes = alignment, proof, suffixes
        self._book, self._ours, self._theirs = alignment.book, alignment.book.stream, proof.stream

    def _over_the_line(self, token: int, step: int) -> list[int]:
        """The few letters that a name has gained on the next or the last line, where the book has no word."""
        alignment, theirs, printed = self._alignment, self._theirs, self._alignment.to_proof[token]
        added, between = alignment.free_beside(printed, step, _LONGEST_AFFIX), self._ours.before(token + (step > 0))
        if not added or not _NO_WORD_FITS.fullmatch(between) or not theirs.numbers.keys().isdisjoint((printed, *added)):
            return []
        beyond = printed + step * (len(added) + 1)
        if alignment.to_book[beyond : beyond + 1] != [token + step] or self._proof.is_cut(printed, beyond):
            return []
        is_the_neighbours = between and not theirs.before(beyond + (step < 0))
        is_one_word = "".join(map(theirs.before, sorted([printed, *added])[1:])).strip(" ") == "\n"
        return added if is_one_word and not is_the_neighbours else []

    def _is_added(self, printed: int, step: int) -> bool:
        """Whether the proof's word goes on beyond this letter, to one side, with letters that are not the book's."""
        theirs = self._theirs
        for token in (printed + step, printed + 2 * step):
            is_letter = 0 <= token < len(theirs) and theirs.numbers.keys().isdisjoint((printed, token))
            if not is_letter or theirs.before(token + (step < 0)):
                return False
            if self._alignment.to_book[token] == FREE:
                return True
        return False

    def _is_a_word(self, found: list[int]) -> bool:
        """A name may have grown into another one. It may only have gained a particle."""
        if self._is_added(found[0], -1):
            return False
        return not self._is_added(found[-1], 1) or self._ends_its_word(self._theirs.end(found[-1]))

    def _ends_its_word(self, start: int) -> bool:
        """Whether the proof has no more than a suffix and a particle from here on."""
        text = f"_{self._theirs.text[start : start + 20]}"  # as if the name stood straight before it
        ends = (1 + len(suffix) for suffix in ("", *self._suffixes) if text.startswith(suffix, 1))
        return any(WORD_END.match(text, end) for end in ends)

    def search(self, place: Place, entry: Entry | None, among: list[int]) -> list[int]:
        """The value among these tokens: as it is, or a count in words for one in digits, or the reverse."""
        theirs = self._theirs
        count = entry.value if entry and isinstance(entry.value, int) else None
        in_digits = [token for token in among if theirs.numbers.get(token) == str(count)]
        if in_digits and not place.shown[-1].isdigit():
            return in_digits[:1]
        letters = theirs.spelling(among)
        spelled = numerals(count) if count is not None else []
        own = self._ours.spelling(place.tokens)
        for spelling in [own] * (len(own) > 1 or own.isalpha()) + spelled:
            for match in re.finditer(re.escape(spelling), letters):
                if self._is_a_word(found := among[match.start() : match.end()]):
                    return found
        return []

    def search_over_the_page(self, place: Place) -> list[int]:
        """A name in a row that is cut: its start ends a line on one page, and its end opens a line on the next."""
        if (row := self._book.passages[place.passage]).kind != "row":
            return []
        own, free = self._ours.spelling(place.tokens), self._alignment.around(row.tokens)
        words = [list(word) for _, word in groupby(free, self._proof.on_line_of)]
        for start, end in combinations(words, 2):
            if self._theirs.spelling(start + end) == own and self._proof.is_cut(start[0], end[0]):
                return start + end
        return []

    def _whole_words(self, tokens: list[int]) -> list[int]:
        theirs, first, last = self._theirs, tokens[0], tokens[-1]
        while first and not theirs.before(first) and self._alignment.to_book[first - 1] == FREE:
            first -= 1
        while last + 1 < len(theirs) and not theirs.before(last + 1) and self._alignment.to_book[last + 1] == FREE:
            last += 1
        return [*range(first, tokens[0]), *tokens, *range(tokens[-1] + 1, last + 1)]

    def grown(self, place: Place, found: list[int]) -> list[int]:
        """The longer word that the proof has here, if it has one."""
        before, after = self._over_the_line(place.tokens[0], -1), self._over_the_line(place.tokens[-1], 1)
        if before or (after and not self._ends_its_word(self._theirs.starts[after[0]])):
            return [*before, *found, *after]
        return [] if self._is_a_word(found) else self._whole_words(found)
