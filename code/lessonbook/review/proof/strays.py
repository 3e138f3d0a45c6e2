"""The proof's numbers that stand in no place of the ledger's: typed ones that changed, and those that were added."""

from collections import defaultdict
from collections.abc import Iterator

from lessonbook.ledger.korean import numerals
from lessonbook.ledger.markup import shortened
from lessonbook.review.proof.alignment import FREE, Alignment
from lessonbook.review.proof.findings import Finding
from lessonbook.review.proof.furniture import Furniture
from lessonbook.review.proof.pages import Proof
from lessonbook.review.proof.pairing import Numbers
from lessonbook.review.proof.signs import same_signs, with_signs
from lessonbook.review.proof.wording import Wording

_QUOTED = 5  # tokens that, with a number, show a line to be the book's own


class Strays:
    def __init__(self, alignment: Alignment, numbers: Numbers, furniture: Furniture, proof: Proof) -> None:
        self._alignment, self._numbers, self._furniture, self._proof = alignment, numbers, furniture, proof
        self._book, self._ours, self._theirs = alignment.book, alignment.book.stream, proof.stream
        self._by_number = defaultdict(list)
        for token in self._ours.numbers:
            self._by_number[self._ours.exact[token]].append(token)

    def _repeats_the_book(self, printed: int) -> bool:
        """A table's header on its second page does, and so does a sentence quoted in the margin."""
        ours, theirs, line = self._ours, self._theirs, self._proof.on_line_of(printed)
        least = min(_QUOTED, len(line) - 1) if len(line) > 2 else _QUOTED - 1  # a narrow cell has lines of its own
        within = line if len(line) > 2 else range(len(theirs))
        starts = range(max(printed - least, within.start), min(printed + 1, within.stop - least))
        return any(
            ours.exact.startswith(theirs.exact[start : start + least + 1], at - printed + start)
            and same_signs(ours, at, theirs, printed, printed)
            for at in self._by_number[theirs.exact[printed]]
            for start in starts
        )

    def _comes_of_rewording(self, printed: int) -> bool:
        """Its sentence has it already, perhaps in words."""
        alignment, number, near = self._alignment, self._theirs.numbers[printed], self._furniture.neighbours(printed)
        sentences = {self._book.passage_of(token).tokens for token in near}
        equal = self._by_number[self._theirs.exact[printed]]
        if len(sentences) == 1 and any(token in sentence for sentence in sentences for token in equal):
            return True
        spelled = numerals(int(number)) if number.isdecimal() and len(number) < 3 else []
        gaps = [gap for token in near for gap in (alignment.gap_before(token), alignment.gap_after(token))]
        return any(word in self._ours.masked[gap.start : gap.stop] for word in spelled for gap in gaps if len(gap) < 20)

    def _is_added(self, printed: int, incidental: set[str]) -> bool:
        furniture = self._furniture
        is_apart = furniture.is_free(self._proof.on_line_of(printed)) or furniture.is_at_reference(printed)
        if (self._theirs.numbers[printed] in incidental and is_apart) or self._repeats_the_book(printed):
            return False
        return not (furniture.has(printed) or self._comes_of_rewording(printed))

    def findings(self, told: list[Finding], incidental: set[str]) -> Iterator[Finding]:
        """`incidental` numbers are the book's although no chapter has them: the cover's and the bibliography's."""
        alignment, ours, theirs = self._alignment, self._ours, self._theirs
        wording = Wording(alignment, self._proof)
        placed = {token for place in self._book.places if place.kind == "value" for token in place.tokens}
        seen = {
            token for finding in told if finding.status != "not found" and finding.meaning for token in finding.tokens
        }
        for printed, number in theirs.numbers.items():
            token = alignment.to_book[printed]
            if printed in seen or token in placed or (token != FREE and self._numbers.agrees(token)):
                continue
            text, page = with_signs(theirs, printed, printed, number), self._proof.line(printed).page
            if token != FREE and not self._furniture.has(printed):
                passage, right = self._book.passage_of(token), with_signs(ours, token, token, ours.numbers[token])
                sentence = shortened(wording.sentence(passage.tokens))
                yield Finding("changed", "", "", text, right, page, passage.section, sentence, (printed,))
            elif token == FREE and self._is_added(printed, incidental):
                near, line = self._furniture.neighbours(printed), self._proof.on_line_of(printed)
                around = theirs.starts[max(line.start, printed - 60)], theirs.end(min(line[-1], printed + 60)) + 1
                section, sentence = (
                    self._book.passage_of(near[0]).section if near else "",
                    theirs.source[slice(*around)],
                )
                yield Finding("extra", "", "", text, "", page, section, " ".join(sentence.split()), (printed,))
