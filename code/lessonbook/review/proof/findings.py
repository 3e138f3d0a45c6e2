"""What the proof prints in each place, held against what the book has there."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, groupby, pairwise
from typing import Literal, NamedTuple

from lessonbook.checks.names import WORD_END
from lessonbook.ledger.korean import numerals
from lessonbook.ledger.markup import shortened
from lessonbook.ledger.records import Entry
from lessonbook.review.proof.alignment import FREE, Alignment
from lessonbook.review.proof.manuscript import Place
from lessonbook.review.proof.pages import Proof
from lessonbook.review.proof.pairing import Numbers
from lessonbook.review.proof.senses import same_negation, says_the_same
from lessonbook.review.proof.signs import with_signs
from lessonbook.review.proof.wording import Wording

type Status = Literal["changed", "not found", "extra", "same"]
REWORDED = "Reworded, and no word of it is turned round. Read it."
_LONGEST_AFFIX = 4  # letters
_NO_WORD_FITS = re.compile(r"|\(|,\s?| ?\| ?(?:\n\| ?)?")  # between a name and its particle, its list or the next cell


@dataclass(frozen=True)
class Finding:
    status: Status
    key: str  # or the claim's id. A number that is not the ledger's has none
    meaning: str
    printed: str
    right: str
    page: int  # as `Line.page`. Of a place that was not found: where it would be
    section: str
    sentence: str  # the proof's, where that matters, and otherwise the book's
    tokens: tuple[int, ...]  # of the proof, to mark
    note: str = ""


class Facts(NamedTuple):
    """What the book knows of its places beyond their text."""

    entries: dict[str, Entry]
    false_claims: set[str]
    otherwise: dict[str, str]  # by claim: the other wording of an `either`
    suffixes: set[str]  # that may follow a name, as 시 follows a town's


class Places:
    def __init__(self, alignment: Alignment, numbers: Numbers, proof: Proof, facts: Facts) -> None:
        self._alignment, self._numbers, self._proof, self._facts = alignment, numbers, proof, facts
        self._book, self._ours, self._theirs = alignment.book, alignment.book.stream, proof.stream
        self._wording = Wording(alignment, proof)

    def _finding(self, status: Status, place: Place, tokens: list[int], note: str = "") -> Finding:
        passage, entry = self._book.passages[place.passage], self._facts.entries.get(place.name)
        printed, sentence = place.shown if tokens else "", self._book.quote(place.passage)
        if status == "changed" or note:
            printed = with_signs(self._theirs, tokens[0], tokens[-1], self._wording.text(tokens))
            sentence = self._wording.sentence(passage.tokens) or printed
        tokens = tokens or [self._alignment.nearest(place.tokens.start)]
        where = self._proof.line(tokens[0]).page, passage.section, shortened(sentence), tuple(tokens)
        return Finding(status, place.name, entry.meaning if entry else "", printed, place.shown, *where, note)

    def _intact(self, tokens: range) -> list[int]:
        """The proof's tokens, if each of these is paired and nothing has come between them."""
        paired = self._alignment.to_proof[tokens.start : tokens.stop]
        if FREE in paired or paired != sorted(paired):
            return []
        pieces = [self._numbers.pieces(printed) for printed in paired]
        for before, after in pairwise(pieces):
            if FREE in self._alignment.to_book[before[-1] : after[0]] and not self._is_cut(before[-1], after[0]):
                return []
        return [piece for each in pieces for piece in each]

    def _is_cut(self, before: int, after: int) -> bool:
        """Whether a row goes on over the page here, so that other cells and the table's header come between."""
        row = self._book.passage_of(self._alignment.to_book[before])
        return row.kind == "row" and self._proof.is_cut(before, after)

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
        ends = (1 + len(suffix) for suffix in ("", *self._facts.suffixes) if text.startswith(suffix, 1))
        return any(WORD_END.match(text, end) for end in ends)

    def _search(self, place: Place, among: list[int]) -> list[int]:
        """The value among these tokens: as it is, or a count in words for one in digits, or the reverse."""
        entry, theirs = self._facts.entries.get(place.name), self._theirs
        count = entry.value if entry and isinstance(entry.value, int) else None
        in_digits = [token for token in among if theirs.numbers.get(token) == str(count)]
        if in_digits and not place.shown[-1].isdigit():
            return in_digits[:1]
        letters = "".join(theirs.exact[token] for token in among)
        spelled = numerals(count) if count is not None else []
        own = self._ours.exact[place.tokens.start : place.tokens.stop]
        for spelling in [own] * (len(own) > 1 or own.isalpha()) + spelled:
            for match in re.finditer(re.escape(spelling), letters):
                if self._is_a_word(found := among[match.start() : match.end()]):
                    return found
        return []

    def _search_over_the_page(self, place: Place) -> list[int]:
        """A name in a row that is cut: its start ends a line on one page, and its end opens a line on the next."""
        row, theirs = self._book.passages[place.passage], self._theirs
        own, free = self._ours.exact[place.tokens.start : place.tokens.stop], self._alignment.around(row.tokens)
        words = [list(word) for _, word in groupby(free, self._proof.on_line_of)]
        for start, end in combinations(words, 2) if row.kind == "row" else ():
            if "".join(theirs.exact[token] for token in start + end) == own and self._proof.is_cut(start[0], end[0]):
                return start + end
        return []

    def _whole_words(self, tokens: list[int]) -> list[int]:
        theirs, first, last = self._theirs, tokens[0], tokens[-1]
        while first and not theirs.before(first) and self._alignment.to_book[first - 1] == FREE:
            first -= 1
        while last + 1 < len(theirs) and not theirs.before(last + 1) and self._alignment.to_book[last + 1] == FREE:
            last += 1
        return [*range(first, tokens[0]), *tokens, *range(tokens[-1] + 1, last + 1)]

    def _is_number(self, place: Place) -> bool:
        return place.tokens.start in self._ours.numbers and len(place.tokens) == 1

    def _found_value(self, place: Place, found: list[int]) -> Finding:
        before, after = self._over_the_line(place.tokens[0], -1), self._over_the_line(place.tokens[-1], 1)
        if before or (after and not self._ends_its_word(self._theirs.starts[after[0]])):
            return self._finding("changed", place, [*before, *found, *after])
        if not self._is_a_word(found):
            return self._finding("changed", place, self._whole_words(found))
        agrees = all(self._numbers.agrees(token) for token in place.tokens if token in self._ours.numbers)
        return self._finding("same" if agrees else "changed", place, found)

    def _value(self, place: Place) -> Finding:
        alignment, passage = self._alignment, self._book.passages[place.passage].tokens
        if found := self._intact(place.tokens):
            return self._found_value(place, found)
        if not alignment.is_present(passage):
            return self._finding("not found", place, [])
        opposite = self._wording.opposite(place.tokens, passage)
        alignment.release(place.tokens)
        own = [printed for printed in opposite if alignment.to_book[printed] == FREE]
        among = own if len(own) > 1 else alignment.beside(passage)  # one letter is a particle
        if found := self._search(place, among) or self._search_over_the_page(place):
            for token, printed in zip(place.tokens, found, strict=False):  # so that no other place finds it too
                alignment.pair(token, printed)
            spelling = "".join(self._theirs.exact[printed] for printed in found)
            is_respelled = spelling != self._ours.exact[place.tokens.start : place.tokens.stop]
            return self._finding("same", place, found) if is_respelled else self._found_value(place, found)
        is_placed = passage == place.tokens or max(alignment.to_proof[passage.start : passage.stop]) != FREE
        has_lost_words = self._is_number(place) and self._wording.widened(place.tokens, passage) != place.tokens
        if opposite and is_placed and not has_lost_words:
            return self._finding("changed", place, opposite)
        return self._finding("not found", place, [])

    def _claim(self, place: Place) -> Finding:
        passage, ours = self._book.passages[place.passage].tokens, self._ours
        start, stop = place.tokens.start, place.tokens.stop
        while start > passage.start and not ours.before(start):
            start -= 1
        while stop < passage.stop and not ours.before(stop):
            stop += 1
        passage = range(passage.start, max(passage.stop, stop))  # a claim may be two sentences
        opposite = self._wording.opposite(range(start, stop), passage)
        if not opposite or not self._alignment.is_present(passage):
            return self._finding("not found", place, [])
        if place.name in self._facts.false_claims:
            return self._finding("changed", place, opposite, "The data no longer bear this out. Run `check`.")
        wide = self._wording.widened(range(start, stop), passage)
        right, printed = ours.source[ours.starts[wide.start] : ours.end(wide[-1])], self._wording.text(opposite)
        if found := self._intact(place.tokens):
            is_same = len(opposite) == len(wide) == stop - start or same_negation(right, printed)
            return self._finding("same", place, found) if is_same else self._finding("changed", place, opposite)
        other = self._facts.otherwise.get(place.name)
        if says_the_same(right, printed, right.replace(place.shown, other) if other else ""):
            return self._finding("same", place, opposite, REWORDED)
        return self._finding("changed", place, opposite)

    def _in_order(self, names: list[tuple[Place, Finding]]) -> Iterator[tuple[Place, Finding]]:
        """Two names that were exchanged within a sentence are both still in it."""
        # A row's cells may go on over the page.
        on_one_page = len({self._proof.line(finding.tokens[0]).frame for _, finding in names}) == 1
        as_printed = sorted((finding for _, finding in names), key=lambda each: each.tokens)
        for (place, own), there in zip(names, as_printed, strict=True):
            if on_one_page and there.right != own.right:
                yield place, self._finding("changed", place, list(there.tokens))

    def findings(self, passages: range) -> list[Finding]:
        places = [place for place in self._book.places if place.passage in passages]
        found = [(place, (self._claim if place.kind == "claim" else self._value)(place)) for place in places]
        names = [
            (place, finding)
            for place, finding in found
            if (place.kind, finding.status) == ("value", "same") and not self._is_number(place)
        ]
        by_passage = (list(group) for _, group in groupby(names, lambda each: each[0].passage))
        exchanged = dict(pair for group in by_passage for pair in self._in_order(group))
        return [
            exchanged.get(place, finding)
            for place, finding in found
            if finding.status != "not found" or not self._book.passages[place.passage].optional
        ]
