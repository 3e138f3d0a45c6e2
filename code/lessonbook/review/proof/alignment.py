"""Which token of the proof is which token of the manuscript.

Passages are first placed wherever they match best, since floats move. Then what lies between them is filled in.
No token of the proof is used twice, so a copy of a sentence elsewhere never stands in for one that is missing.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from itertools import groupby, islice, takewhile
from typing import Any, NamedTuple

from rapidfuzz.distance import Indel, Levenshtein

from lessonbook.ledger.text import SENTENCE_END
from lessonbook.review.proof.manuscript import Manuscript
from lessonbook.review.proof.stream import NUMBER, Stream

FREE = -1
_CONTEXT = 30  # tokens on each side of a passage that tell its copies apart
_COMMON = 64  # a run that the proof has more often than this places nothing
_SURE = 0.15  # a match that costs less than this needs no long run to be believed
_LIKELY = 0.5
_SLACK = 40  # tokens that a layout may put in, such as a title
_LONGEST_GAP = 1_500  # tokens without one run in common are not the same text
_BESIDE = 300  # tokens from a heading to its text, with a caption between
_PRESENT = 0.4  # of a passage's letters


class Seeds:
    """Where each short run of tokens is in the proof."""

    def __init__(self, proof: Stream) -> None:
        is_alphabetic = 2 * len(proof.masked.encode("ascii", "ignore")) > 1.6 * len(proof)
        self.size = 15 if is_alphabetic else 6  # about three words
        self.at: dict[str, list[int]] = defaultdict(list)
        for start in range(len(proof) - self.size + 1):
            self.at[proof.exact[start : start + self.size]].append(start)


class _Candidate(NamedTuple):
    """A place for a passage. The best sorts first: a missing row must not take the text of one much like it."""

    has_other_words: bool
    cost: float  # how unlike the text there and around it is
    passage: int
    shift: int  # from the manuscript's tokens to the proof's
    is_doubtful: bool  # it waits until the text around it has had its turn


class Alignment:
    def __init__(self, book: Manuscript, proof: Stream, seeds: Seeds) -> None:
        self.book, self.proof, self._seeds = book, proof, seeds
        self.to_proof, self.to_book = [FREE] * len(book.stream), [FREE] * len(proof)
        # A value as long as a sentence, such as a list, is found by its own words.
        values = (place.tokens for place in book.places if place.kind == "value" and len(place.tokens) < 4 * seeds.size)
        self._in_value = {token for tokens in values for token in tokens}
        self._shortest = seeds.size // 3
        candidates = sorted(self._candidates())
        self._doubtful = [each for each in candidates if each.is_doubtful]
        for each in (each for each in candidates if not each.is_doubtful):
            self._place(book.passages[each.passage].tokens, each.shift, is_sure=each.cost < _SURE)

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

    def _candidates(self) -> Iterator[_Candidate]:
        """Each passage where its own words, or its neighbours', suggest."""
        ours, theirs = self.book.stream.exact, self.proof.exact
        shifts = [set(), *(self._shifts(passage.tokens) for passage in self.book.passages), set()]
        for index, passage in enumerate(self.book.passages):
            start, stop = passage.tokens.start, passage.tokens.stop
            own, wide = ours[start:stop], ours[max(start - _CONTEXT, 0) : stop + _CONTEXT]
            words = self.book.stream.masked[start:stop] if len(own) >= 2 * self._seeds.size else None
            for shift in shifts[index] | shifts[index + 1] | shifts[index + 2]:
                first, last = max(start + shift, 0), max(stop + shift, 0)
                unlike = Indel.distance(own, theirs[first:last])
                if shift in shifts[index + 1] or unlike < len(own):
                    around = Indel.distance(wide, theirs[max(first - _CONTEXT, 0) : last + _CONTEXT])
                    cost = (unlike + around) / (len(own) + 2 * _CONTEXT)
                    is_doubtful = cost >= _LIKELY and 2 * unlike >= len(own)
                    yield _Candidate(words != self.proof.masked[first:last], cost, index, shift, is_doubtful)

    def _place(self, tokens: range, shift: int, *, is_sure: bool) -> None:
        ours, theirs, start, stop = self.book.stream, self.proof, tokens.start, tokens.stop
        if FREE not in self.to_proof[start:stop]:
            return
        is_sure = is_sure and max(self.to_proof[start:stop]) == FREE  # only one place can be sure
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

    def opposite(self, gap: range) -> list[int]:
        """What the proof has in the place of unpaired tokens: after what precedes them, and before what follows."""
        most = 2 * len(gap) + _SLACK
        left = self.to_proof[gap.start - 1] if gap.start else FREE
        right = self.to_proof[gap.stop] if gap.stop < len(self.to_proof) else FREE
        after = self.free_beside(left, 1, most) if left != FREE else []
        return list(dict.fromkeys(after + (self.free_beside(right, -1, most) if right != FREE else [])))

    def gaps(self, tokens: range) -> list[range]:
        runs = re.finditer(b"\1+", bytes(map(FREE.__eq__, self.to_proof[tokens.start : tokens.stop])))
        return [tokens[slice(*run.span())] for run in runs]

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

    def around(self, tokens: range) -> list[int]:
        """As `beside`, and as far as the neighbouring passages."""
        gaps = self.gaps(range(self.gap_before(tokens.start).start, self.gap_after(tokens[-1]).stop))
        after = range(tokens.stop, tokens.stop)
        return sorted({*self.beside(tokens), *(free for gap in (*gaps, after) for free in self.opposite(gap))})

    def is_present(self, tokens: range) -> bool:
        """Whether enough of a passage's own words were found. A row of values has none, and its neighbours decide."""
        if FREE not in self.to_proof[tokens.start : tokens.stop]:
            return True
        words = [token for token in tokens if token not in self._in_value and token not in self.book.stream.numbers]
        found = sum(self.to_proof[token] != FREE for token in words)
        return len(words) < self._seeds.size or found >= _PRESENT * len(words)

    def _fill(self, gap: range, free: list[int]) -> None:
        """`free` is what the proof has where `gap` should be."""
        ours = self.book.stream.masked[gap.start : gap.stop]
        if not free or not ours.strip(NUMBER) or min(len(gap), len(free)) > _LONGEST_GAP:
            return
        theirs = "".join(self.proof.masked[printed] for printed in free)
        # The fewest edits keep like rows apart. If one side is much longer they scatter; the longest runs do not.
        if abs(len(ours) - len(theirs)) <= min(len(ours), len(theirs)) / 2:
            blocks: Iterable[Any] = Levenshtein.opcodes(ours, theirs).as_matching_blocks()
        else:
            blocks = SequenceMatcher(None, ours, theirs, autojunk=False).get_matching_blocks()
        for start, first, size in blocks:
            block, printed = gap[start : start + size], free[first : first + size]
            words = sum(token not in self._in_value for token in block)
            is_long = words >= self._shortest or (words and size >= 2 * self._shortest)
            if is_long or (
                size
                and (self._are_paired(block[0] - 1, printed[0] - 1) or self._are_paired(block[-1] + 1, printed[-1] + 1))
            ):
                self._pair_letters(zip(block, printed, strict=True))

    def _are_paired(self, token: int, printed: int) -> bool:
        return 0 <= token < len(self.to_proof) and self.to_proof[token] == printed != FREE

    def in_sentence(self, printed: int, step: int, most: int) -> list[int]:
        """As `free_beside`, but no further than the end of the sentence."""
        free = self.free_beside(printed, step, most)[::step]
        return list(takewhile(lambda at: not SENTENCE_END.search(self.proof.before(at + (step < 0))), free))[::step]

    def _extend(self, passage: range) -> None:
        """From the part of a passage that was found, to the rest."""
        for gap in self.gaps(passage):
            most = len(gap) * 5 // 4 + self._shortest
            if gap.start > passage.start and gap.stop < passage.stop:
                self._fill(gap, self.opposite(gap))
            elif gap.start > passage.start:
                self._fill(gap, self.in_sentence(self.to_proof[gap.start - 1], 1, most))
            elif gap.stop < passage.stop:
                self._fill(gap, self.in_sentence(self.to_proof[gap.stop], -1, most))

    def _keep_if_present(self, passage: range) -> None:
        self.release(() if self.is_present(passage) else passage)

    def _stands_alone(self, index: int) -> bool:
        """Whether a heading was found far from the text around it, as in the table of contents."""
        passages = self.book.passages
        at = max(self.to_proof[passages[index].tokens.start : passages[index].tokens.stop])
        for side in (range(index - 1, -1, -1), range(index + 1, len(passages))):
            texts = (passages[each].tokens for each in side if passages[each].kind != "heading")
            near = (self.to_proof[token] for tokens in islice(texts, 3) for token in tokens)
            if any(printed != FREE and abs(printed - at) < _BESIDE for printed in near):
                return False
        return True

    def complete(self, passages: range) -> None:
        """Fill the gaps within these passages, the surest first, and give up all the other passages."""
        inside = [passage.tokens for passage in self.book.passages[passages.start : passages.stop]]
        tokens, starts = range(inside[0].start, inside[-1].stop), [passage.start for passage in inside]
        self.release([*range(tokens.start), *range(tokens.stop, len(self.to_proof))])
        for index in (index for index in passages if self.book.passages[index].kind == "heading"):
            self.release(self.book.passages[index].tokens if self._stands_alone(index) else ())
        unfinished = [passage for passage in inside if FREE in self.to_proof[passage.start : passage.stop]]
        for passage in unfinished:
            self._extend(passage)
        for each in (each for each in self._doubtful if each.passage in passages):
            self._place(self.book.passages[each.passage].tokens, each.shift, is_sure=False)
        for passage in unfinished:
            self._extend(passage)
            self._keep_if_present(passage)
        for gap in self.gaps(tokens):
            self._fill(gap, self.opposite(gap))
        for passage in unfinished:
            self._keep_if_present(passage)
        for gap in self.gaps(tokens):  # those that changed places, or whose words a missing one had taken
            free = self.opposite(gap)
            for passage in inside[bisect_left(starts, gap.start) : bisect_left(starts, gap.stop)] if free else ():
                if passage.stop <= gap.stop and len(free) <= _LONGEST_GAP:
                    self._fill(passage, [printed for printed in free if self.to_book[printed] == FREE])
                    self._keep_if_present(passage)
        for passage in unfinished:
            self._extend(passage)
