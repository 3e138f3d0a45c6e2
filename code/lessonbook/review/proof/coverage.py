"""Which document a proof is of, and how much of it."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from lessonbook.review.proof.alignment import FREE, Alignment, Seeds
from lessonbook.review.proof.manuscript import Manuscript
from lessonbook.review.proof.stream import Stream

_A_FEW_SENTENCES = 25  # seeds. Less of a chapter than this may be a quotation, or the end of a page
_PLAINLY = 0.85  # a document that is this much of the proof, and the proof this much of it, has no rival


@dataclass(frozen=True)
class Coverage:
    alignment: Alignment
    passages: range
    in_part: tuple[str, ...]  # the first or last part, if the proof has less than half of it
    found: int  # tokens
    completeness: float


def _coverage(alignment: Alignment, seed: int) -> Coverage | None:
    """From the first part that the proof has to the last. A table of contents has every heading, so none counts."""
    passages, present = alignment.book.passages, []
    found = [
        len(each.tokens) - alignment.to_proof[each.tokens.start : each.tokens.stop].count(FREE) for each in passages
    ]
    for part, group in groupby(range(len(passages)), lambda index: passages[index].part):
        indexes = list(group)
        text = [at for at in indexes if passages[at].kind != "heading" and not passages[at].optional] or indexes
        has, size = sum(found[at] for at in text), sum(len(passages[at].tokens) for at in text)
        if 2 * has >= size:
            present.append((indexes, "", has, size))
        elif has >= _A_FEW_SENTENCES * seed:
            # Its first and last page may end in mid-sentence.
            whole = [at for at in text if found[at] >= max(0.8 * len(passages[at].tokens), 2 * seed)]
            present += [(whole, part, has, size)] * bool(whole)
    if not present:
        return None
    covered = range(present[0][0][0], present[-1][0][-1] + 1)
    in_part = tuple(dict.fromkeys(filter(None, (present[0][1], present[-1][1]))))
    completeness = sum(each[2] for each in present) / sum(each[3] for each in present)
    return Coverage(alignment, covered, in_part, sum(found[covered.start : covered.stop]), completeness)


def best_coverage(documents: Iterable[Manuscript], proof: Stream) -> Coverage | None:
    """The document that has most of the proof. A worksheet is all in the teacher's copy, so the fuller match wins."""
    seeds, candidates = Seeds(proof), []
    for document in documents:
        if coverage := _coverage(Alignment(document, proof, seeds), seeds.size):
            # A worksheet may be nearly all of a chapter or two.
            parts = {document.passages[index].part for index in coverage.passages}
            if len(parts) > 2 and min(coverage.found / len(proof), coverage.completeness) >= _PLAINLY:
                return coverage
            candidates.append(coverage)
    most = max((each.found for each in candidates), default=0)
    return max((each for each in candidates if each.found >= 0.95 * most), key=lambda c: c.completeness, default=None)
