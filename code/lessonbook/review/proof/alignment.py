"""Which token of the proof is which token of the manuscript.

Passages are first placed wherever they match best, since floats move. Then what lies between them is filled in.
No token of the proof is used twice, so a copy of a sentence elsewhere never stands in for one that is missing.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from itertools import groupby

from rapidfuzz.distance import Indel

from lessonbook.review.proof.manuscript import Manuscript
from lessonbook.review.proof.stream import NUMBER, Stream

FREE = -1
_CONTEXT = 30  # tokens on each side of a passage that tell its copies apart
_COMMON = 64  # a run that the proof has more often than this places nothing
_SURE = 0.15  # a match that costs less than this needs no long run to be believed
_LIKELY = 0.5
_LONGEST_GAP = 1_500  # tokens without one run in common are not the same text
_PRESENT = 0.4  # of a passage's letters


class Seeds:
    """Where each short run of tokens is in the proof."""

    def __init__(self, proof: Stream) -> None:
        is_alphabetic = 2 * len(proof.masked.encode("ascii", "ignore")) > 1.6 * len(proof)
        self.size = 15 if is_alphabetic else 6  # about three words
        self.at: dict[str, list[int]] = defaultdict(list)
        for start in range(len(proof) - self.size + 1):
            self.at[proof.exact[start : start + self.size]].append(start)


class Alignment:
    def __init__(self, book: Manuscript, proof: Stream, seeds: Seeds) -> None:
        self.book, self.proof, self._seeds = book, proof, seeds
        self.to_proof, self.to_book = [FREE] * len(book.stream), [FREE] * len(proof)
        self._in_value = {token for place in book.places if place.kind == "value" for token in place.tokens}
        self._shortest = seeds.size // 3
        self._doubtful: list[tuple[int, int]] = []  # they wait until the text around them has had its turn
        for cost, is_alike, index, shift in sorted(self._candidates()):
            if is_alike or cost < _LIKELY:
                self._place(book.passages[index].tokens, shift, is_sure=cost < _SURE)
            else:
                self._doubtful.append((index, shift))

    def pair(self, token: int, printed: int, count: int = 1) -> None:
        self.to_proof[token : token + count] = range(printed, printed + count)
        self.to_book[printed : printed + count] = range(token, token + count)

    def release(self, tokens: Iterable[int]) -> None:
        for token in tokens:
            if self.to_proof[token] != FREE:
                self.to_book[self.to_proof[token]], self.to_proof[token] = FREE, FREE

    def _shifts(self, tokens: range) -> set[int]:
        size, exact = self._seeds.size, self.book.stream.exact
        starts = range(tokens.start, max(tokens.stop - size, tokens.start) + 1, size // 2)
        found = ((start, self._seeds.at.get(exact[start : start + size], ())) for start in starts)
        return {at - start for start, places in found if len(places) <= _COMMON for at in places}

    def _candidates(self) -> Iterator[tuple[float, bool, int, int]]:
        """Each passage where its own words, or its neighbours', suggest, with how unlike the text there is."""
        ours, theirs = self.book.stream.exact, self.proof.exact
        shifts = [set(), *(self._shifts(passage.tokens) for passage in self.book.passages), set()]
        for index, passage in enumerate(self.book.passages):
            start, stop = passage.tokens.start, passage.tokens.stop
            own, wide = ours[start:stop], ours[max(start - _CONTEXT, 0) : stop + _CONTEXT]
            for shift in shifts[index] | shifts[index + 1] | shifts[index + 2]:
                first, last = max(start + shift, 0), max(stop + shift, 0)
                unlike = Indel.distance(own, theirs[first:last])
                if shift in shifts[index + 1] or unlike < len(own):
                    around = Indel.distance(wide, theirs[max(first - _CONTEXT, 0) : last + _CONTEXT])
                    yield (unlike + around) / (len(own) + 2 * _CONTEXT), 2 * unlike < len(own), index, shift

    def _place(self, tokens: range, shift: int, *, is_sure: bool) -> None:
        ours, theirs, start, stop = self.book.stream, self.proof, tokens.start, tokens.stop
        if FREE not in self.to_proof[start:stop]:
            return
        is_whole = start + shift >= 0 and ours.exact[start:stop] == theirs.exact[start + shift : stop + shift]
        is_whole = is_whole and max(self.to_proof[start:stop] + self.to_book[start + shift : stop + shift]) == FREE
        if is_whole and (is_sure or len(tokens) >= self._seeds.size):
            self.pair(start, start + shift, len(tokens))
            return

        def fits(token: int) -> bool:
            is_free = self.to_proof[token] == self.to_book[token + shift] == FREE
            return is_free and ours.masked[token] == theirs.masked[token + shift]

        for matches, group in groupby(range(max(start, -shift), min(stop, len(theirs) - shift)), fits):
            run = list(group)
            # A name does not vouch for its own place: two may have been exchanged.
            letters = sum(token not in self._in_value and token not in ours.numbers for token in run) * matches
            if letters >= (self._shortest if is_sure else self._seeds.size):
                self._pair_letters(zip(run, (token + shift for token in run), strict=True))

    def _pair_letters(self, pairs: Iterable[tuple[int, int]]) -> None:
        """Numbers are paired last of all, by where they stand and not by what they are."""
        for token, printed in pairs:
            if token not in self.book.stream.numbers:
                self.pair(token, printed)

    def free_beside(self, printed: int, step: int, most: int) -> list[int]:
        """The unpaired tokens of the proof that follow (`step` 1) or lead up to (-1) one, in their order."""
        found: list[int] = []
        while len(found) < most and 0 <= (printed := printed + step) < len(self.proof):
            if self.to_book[printed] != FREE:
                break
            found.append(printed)
        return found[::step]

    def opposite(self, gap: range, most: int) -> list[int]:
        """What the proof has in the place of unpaired tokens: after what precedes them, and before what follows."""
        left = self.to_proof[gap.start - 1] if gap.start else FREE
        right = self.to_proof[gap.stop] if gap.stop < len(self.to_proof) else FREE
        after = self.free_beside(left, 1, most) if left != FREE else []
        return list(dict.fromkeys(after + (self.free_beside(right, -1, most) if right != FREE else [])))

    def gaps(self, tokens: range) -> list[range]:
        runs = (list(run) for free, run in groupby(tokens, lambda token: self.to_proof[token] == FREE) if free)
        return [range(run[0], run[-1] + 1) for run in runs]

    def gap_before(self, token: int) -> range:
        start = token
        while start and self.to_proof[start - 1] == FREE:
            start -= 1
        return range(start, token)

    def gap_after(self, token: int) -> range:
        stop = token + 1
        while stop < len(self.to_proof) and self.to_proof[stop] == FREE:
            stop += 1
        return range(token + 1, stop)

    def nearest(self, token: int) -> int:
        """The proof's token after which, or failing that before which, this one would stand."""
        start = self.gap_before(token).start
        return self.to_proof[start - 1] if start else next(at for at in self.to_proof if at != FREE)

    def beside(self, tokens: range) -> list[int]:
        """The unpaired tokens of the proof within and next to a passage."""
        paired = [printed for printed in self.to_proof[tokens.start : tokens.stop] if printed != FREE]
        return sorted({free for at in paired for step in (-1, 1) for free in self.free_beside(at, step, len(tokens))})

    def is_present(self, tokens: range) -> bool:
        """Whether enough of a passage's own words were found. A row of values has none, and its neighbours decide."""
        if FREE not in self.to_proof[tokens.start : tokens.stop]:
            return True
        words = [token for token in tokens if token not in self._in_value and token not in self.book.stream.numbers]
        found = sum(self.to_proof[token] != FREE for token in words)
        return len(words) < self._seeds.size or found >= _PRESENT * len(words)

    def _fill(self, gap: range) -> None:
        ours = self.book.stream.masked[gap.start : gap.stop]
        if not ours.strip(NUMBER) or min(len(gap), len(free := self.opposite(gap, 2 * len(gap) + 40))) > _LONGEST_GAP:
            return
        theirs = "".join(self.proof.masked[printed] for printed in free)
        for start, first, size in SequenceMatcher(None, ours, theirs, autojunk=False).get_matching_blocks():
            block = gap[start : start + size]
            is_flush = start == first == 0 or (start + size, first + size) == (len(gap), len(free))
            if is_flush or (size >= self._shortest and not self._in_value.issuperset(block)):
                self._pair_letters(zip(block, free[first : first + size], strict=True))

    def complete(self, passages: range) -> None:
        """Fill the gaps within these passages, and give up all the others."""
        inside = self.book.passages[passages.start : passages.stop]
        tokens = range(inside[0].tokens.start, inside[-1].tokens.stop)
        self.release([*range(tokens.start), *range(tokens.stop, len(self.to_proof))])
        for doubtful in ((), self._doubtful, ()):  # what a missing passage took by chance is free the next time
            for index, shift in (each for each in doubtful if each[0] in passages):
                self._place(self.book.passages[index].tokens, shift, is_sure=False)
            for gap in self.gaps(tokens):
                self._fill(gap)
            for passage in inside:
                self.release(() if self.is_present(passage.tokens) else passage.tokens)
