"""What the proof prints in each place, held against what the book has there."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import Literal, NamedTuple

from lessonbook.ledger.markup import shortened
from lessonbook.ledger.records import Entry
from lessonbook.review.proof.alignment import FREE, Alignment
from lessonbook.review.proof.labels import exchanged_labels
from lessonbook.review.proof.manuscript import Place
from lessonbook.review.proof.names import Names
from lessonbook.review.proof.pages import Proof
from lessonbook.review.proof.pairing import Numbers
from lessonbook.review.proof.senses import same_negation, says_the_same
from lessonbook.review.proof.signs import with_signs
from lessonbook.review.proof.wording import Wording

type Status = Literal["changed", "not found", "extra", "same"]
REWORDED = "Reworded. No word that is known to turn a claim round has changed, but read it."
LABEL = "This word says which value is which."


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
        self._wording, self._names = Wording(alignment, proof), Names(alignment, proof, facts.suffixes)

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

    def _is_number(self, place: Place) -> bool:
        return place.tokens.start in self._ours.numbers and len(place.tokens) == 1

    def _found_value(self, place: Place, found: list[int]) -> Finding:
        if grown := self._names.grown(place, found):
            return self._finding("changed", place, grown)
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
        entry = self._facts.entries.get(place.name)
        if found := self._names.search(place, entry, among) or self._names.search_over_the_page(place):
            for token, printed in zip(place.tokens, found, strict=False):  # so that no other place finds it too
                alignment.pair(token, printed)
            is_respelled = self._theirs.spelling(found) != self._ours.spelling(place.tokens)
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
        right, printed = ours.quoted(wide), self._wording.text(opposite)
        if found := self._intact(place.tokens):
            is_same = len(opposite) == len(wide) == stop - start or same_negation(right, printed)
            return self._finding("same", place, found) if is_same else self._finding("changed", place, opposite)
        other = self._facts.otherwise.get(place.name)
        if self._theirs.spelling(opposite) == ours.spelling(wide):
            return self._finding("same", place, opposite)  # a float has cut it in two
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

    def _label(self, tokens: range, printed: list[int]) -> Finding:
        passage, right = self._book.passage_of(tokens.start), self._ours.quoted(tokens)
        sentence = self._wording.sentence(passage.tokens)
        where = self._proof.line(printed[0]).page, passage.section, shortened(sentence), tuple(printed)
        return Finding("changed", "", "", self._wording.text(printed), right, *where, LABEL)

    def findings(self, passages: range) -> list[Finding]:
        places = [place for place in self._book.places if place.passage in passages]
        labels = dict(exchanged_labels(self._alignment, self._wording, passages, self._facts.entries.values()))
        found = [(place, (self._claim if place.kind == "claim" else self._value)(place)) for place in places]
        names = [
            (place, finding)
            for place, finding in found
            if (place.kind, finding.status) == ("value", "same") and not self._is_number(place)
        ]
        by_passage = (list(group) for _, group in groupby(names, lambda each: each[0].passage))
        exchanged = dict(pair for group in by_passage for pair in self._in_order(group))
        for place, finding in found if labels else ():
            inside = [labels.pop(label) for label in list(labels) if label.start in place.tokens]
            if inside and (place.kind, finding.status) == ("claim", "same"):
                exchanged[place] = self._finding("changed", place, list(finding.tokens))
        return [self._label(*label) for label in labels.items()] + [
            exchanged.get(place, finding)
            for place, finding in found
            if finding.status != "not found" or not self._book.passages[place.passage].optional
        ]
