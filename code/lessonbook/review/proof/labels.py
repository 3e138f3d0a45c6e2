"""The words that say which value is which. Exchanged, they make two right numbers wrong.

They are learnt from the ledger: two meanings that differ in one word make those two words rivals.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import permutations

from rapidfuzz.distance import Hamming, Levenshtein

from lessonbook.ledger.records import Entry
from lessonbook.review.proof.alignment import Alignment
from lessonbook.review.proof.wording import Wording

_PARTICLE = re.compile(r"(?<=..)[의만가]$")


def _rivals(entries: Iterable[Entry]) -> set[tuple[str, str]]:
    """In the letters of `Stream.masked`. A word of one letter is found inside too many others."""
    fillers = defaultdict(set)
    for words in (entry.meaning.lower().split() for entry in entries):
        for at, word in enumerate(words if len(words) > 1 else ()):
            if len(letters := re.sub(r"[\W_]", "", word)) > 1 and letters.isalpha():
                fillers[tuple(words[:at]), tuple(words[at + 1 :])].add(letters)
    pairs = {pair for group in {frozenset(group) for group in fillers.values()} for pair in permutations(group, 2)}
    return {(_PARTICLE.sub("", a), _PARTICLE.sub("", b)) if a[-1] == b[-1] else (a, b) for a, b in pairs}


def exchanged_labels(
    alignment: Alignment, wording: Wording, passages: range, entries: Iterable[Entry]
) -> Iterator[tuple[range, list[int]]]:
    """Each label's tokens, and those of the rival in its place: in sentences that show something, and in tables."""
    if not (rivals := _rivals(entries)):
        return
    book, theirs = alignment.book, alignment.proof.masked
    any_label = re.compile("|".join(sorted({label for label, _ in rivals}, key=len, reverse=True)))
    showing = {place.passage for place in book.places}
    for index in passages:
        tokens, first = book.passages[index].tokens, alignment.to_proof[book.passages[index].tokens.start]
        is_whole = alignment.to_proof[tokens.start : tokens.stop] == list(range(first, first + len(tokens)))
        if is_whole or not (index in showing or book.passages[index].kind == "row") or not alignment.is_present(tokens):
            continue
        printed = wording.opposite(tokens, tokens)
        right = list(any_label.finditer(book.stream.masked, tokens.start, tokens.stop))
        found = list(any_label.finditer("".join(theirs[token] for token in printed)))
        edits = (Hamming if len(right) == len(found) else Levenshtein).editops(
            *([m[0] for m in each] for each in (right, found))
        )
        for old, new in ((right[edit.src_pos], found[edit.dest_pos]) for edit in edits if edit.tag == "replace"):
            if (old[0], new[0]) in rivals:
                yield range(*old.span()), printed[slice(*new.span())]
