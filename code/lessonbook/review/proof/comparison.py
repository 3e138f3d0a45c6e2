"""A proof held against the book, from its text to the findings."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from lessonbook.ledger.journal import Verdict, inline_key
from lessonbook.ledger.lessons import lessons
from lessonbook.ledger.markup import plain_text
from lessonbook.ledger.records import Ledger
from lessonbook.ledger.references import works
from lessonbook.ledger.text import Text
from lessonbook.project import Project
from lessonbook.project.configuration import listed
from lessonbook.project.language import Words
from lessonbook.review.proof.coverage import Coverage, best_coverage
from lessonbook.review.proof.findings import Facts, Finding, Places
from lessonbook.review.proof.furniture import Furniture
from lessonbook.review.proof.manuscript import Manuscript, manuscript
from lessonbook.review.proof.pages import Extracted, Proof
from lessonbook.review.proof.pairing import Numbers
from lessonbook.review.proof.printout import handouts, the_book
from lessonbook.review.proof.strays import Strays
from lessonbook.review.proof.stream import Reader
from lessonbook.run.order import survey


@dataclass(frozen=True)
class Comparison:
    proof: Proof
    coverage: Coverage
    findings: list[Finding]  # in the order of the pages
    editions: set[str]  # the fingerprints that the proof carries
    fingerprint: str  # the book's

    @property
    def faults(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.status != "same"]


def _facts(project: Project, texts: list[Text], ledger: Ledger) -> Facts:
    suffixes = {str(source.get("suffix", "")) for source in listed(project.settings.get("names"))}
    facts = Facts(ledger.entries, set(), {}, suffixes)
    for text in texts:
        for inline in text.chapter.inlines:
            if isinstance(verdict := text.journal.inlines[inline_key(inline)], Verdict) and not verdict.holds:
                facts.false_claims.add(text.claim_id(inline))
            elif other := text.other_wording(inline):
                facts.otherwise[text.claim_id(inline)] = plain_text(other)
    return facts


def _editions(proof: Proof, say: Words) -> set[str]:
    name = r"\s*".join(map(re.escape, say("edition", fingerprint="\0").split())).replace("\0", "([0-9a-f]{8})")
    return set(re.findall(name, proof.stream.text))


def _incidental(project: Project, texts: list[Text], ledger: Ledger, editions: set[str]) -> set[str]:
    chapters = [text.chapter for text in texts]
    settings = [project.config["book"], *(chapter.front_matter.settings for chapter in chapters)]
    text = " ".join([ledger.edition_name(project.words), *editions, str(settings), *works(project, chapters)])
    return {*re.findall(r"\d+", text), *re.findall(r"\d+(?:\.\d+)+", text)}


def compare_proof(project: Project, texts: list[Text], extracted: Callable[[], Extracted]) -> Comparison | None:
    """None if the proof has nothing of the book. `extracted` is waited for once the book's side is ready."""
    ledger, reader = survey(texts), Reader()
    book, facts = manuscript(the_book(project, texts), reader), _facts(project, texts, ledger)
    proof = Proof(extracted(), reader)

    def documents() -> Iterator[Manuscript]:
        yield book
        for printout in handouts(project, texts, lessons(project, [text.chapter for text in texts])):
            yield manuscript(printout, reader)

    if not (coverage := best_coverage(documents(), proof.stream)):
        return None
    (alignment := coverage.alignment).complete(coverage.passages)
    numbers = Numbers(alignment, furniture := Furniture(alignment, proof, project.words), proof)
    numbers.pair_all(coverage.passages)
    findings = Places(alignment, numbers, proof, facts).findings(coverage.passages)
    editions = _editions(proof, project.words)
    incidental = _incidental(project, texts, ledger, editions)
    findings += list(Strays(alignment, numbers, furniture, proof).findings(findings, incidental))
    findings.sort(key=lambda finding: (finding.page, finding.tokens[0]))
    return Comparison(proof, coverage, findings, editions, ledger.fingerprint)
