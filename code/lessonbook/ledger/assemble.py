"""The ledger from the chapters' journals, and the checks that need the results."""

from collections import defaultdict
from dataclasses import replace

from lessonbook.ledger.journal import Fault, Made, Spot, Verdict, inline_key, values_in
from lessonbook.ledger.markup import plain_text
from lessonbook.ledger.origins import Origins
from lessonbook.ledger.records import Attachment, Claim, Constant, Entry, Figure, Ledger, Origin, Snippet
from lessonbook.ledger.runnables import runnables
from lessonbook.ledger.source import Inline
from lessonbook.ledger.text import Text
from lessonbook.ledger.values import as_recorded, same_value
from lessonbook.problems import Place, Problem


class _Assembly:
    def __init__(self) -> None:
        self.ledger = Ledger()
        self.problems: list[Problem] = []
        self.confirmed: list[tuple[str, Origin]] = []

    def add_chapter(self, text: Text) -> None:
        chapter, journal = text.chapter, text.journal
        origins, tracker = [], Origins()
        pending = list(reversed(chapter.inlines))
        claims: dict[str, Claim] = {}
        for index in range(len(journal.steps) + 1):
            while pending and pending[-1].chunks_before == index:
                self._add_inline(text, pending.pop(), tracker, claims)
            if index < len(journal.steps):
                chunk, step = chapter.running[index], journal.steps[index]
                origins.append(tracker.of(Snippet(chunk.place_of(1), chunk.body.rstrip()), step))
                if step.stderr.strip() and chunk.options.get("warning") is not False:
                    message = f"{step.stderr.strip()}\n    Mend its cause, or accept it with `#| warning: false`."
                    self.problems.append(Problem(chunk.place_of(step.warned_at or 1), "warning", message))
        self.ledger.claims.extend(claims.values())
        for made in journal.values:
            self._add_value(made, made.spot.place(chapter), origins[made.spot.chunk])
        self.confirmed += [(key, origins[spot.chunk]) for key, spot in journal.confirmed]
        self.problems += [Problem(spot.place(chapter), fault.kind, fault.message) for fault, spot in journal.faults]
        for drawn in journal.figures:
            chunk, origin = chapter.running[drawn.spot.chunk], origins[drawn.spot.chunk]
            if chunk.commented:
                continue
            audience = chapter.lines[chunk.start].audience
            # The source check sees to labelled figures. Only a run shows that a chunk without a label draws.
            labels = [str(chunk.options.get("label")), *(div.id for div in chunk.divs)]
            if not chunk.options.get("fig-alt") and not any(label.startswith("fig-") for label in labels):
                message = "This chunk draws a figure without alt text. Add `#| fig-alt:`, or use `::: {#fig-name}`."
                self.problems.append(Problem(chunk.place, "alt text", message))
            self.ledger.figures.append(
                Figure(drawn.label, drawn.svg, drawn.csv, drawn.spot.place(chapter), origin, audience)
            )
        for kind, payload, spot in journal.attachments:
            self.ledger.attachments.append(Attachment(kind, payload, spot.place(chapter)))
        self.ledger.runnables.extend(runnables(text))
        used: dict[Spot | None, list[Verdict]] = defaultdict(list)
        for inline in text.uses:
            if isinstance(result := journal.inlines[inline_key(inline)], Verdict):
                used[result.spot].append(result)
        for verdict in journal.verdicts:
            if verdict.spot and not verdict.holds and verdict not in used[verdict.spot]:
                self.problems.append(_false_claim(verdict.spot.place(chapter), verdict.wordings[0], verdict))

    def _add_inline(self, text: Text, inline: Inline, tracker: Origins, claims: dict[str, Claim]) -> None:
        result = text.journal.inlines[inline_key(inline)]
        if isinstance(result, Fault) and not inline.commented:
            self.problems.append(Problem(inline.place, result.kind, result.message))
        elif isinstance(result, Verdict) and (use := text.uses.get(inline)):
            identifier = text.claim_id(inline)
            if identifier not in claims:
                source = result.spot.place(text.chapter) if result.spot else inline.place
                origin = tracker.of(Snippet(source, result.predicate))
                wording, other = plain_text(text.wording(inline)), plain_text(text.other_wording(inline))
                fell = ("holds" if result.holds else "fails") if not other else "second" if result.choice else "first"
                verdict = text.chapter.words(f"verdict.{fell}", other=other)
                said = identifier, wording, result.predicate, result.holds, verdict
                claims[identifier] = Claim(*said, result.grounds, source, origin)
            claims[identifier].uses.append(use)
            if not result.holds:
                self.problems.append(_false_claim(inline.place, use.sentence, result))

    def _add_value(self, made: Made, place: Place, origin: Origin) -> None:
        new = Entry(
            made.key, made.kind, made.shown, as_recorded(made.value), made.meaning, place, origin, item=made.item
        )
        first = self.ledger.entries.setdefault(made.key, new)
        if first.shown != made.shown or not same_value(first.value, made.value):
            message = (
                f"{made.key} is {made.shown} ({new.value!r}) here, but {first.shown} ({first.value!r}) "
                f"at {first.source}. Find which is wrong, or give each its own key."
            )
            self.problems.append(Problem(place, "two values", message))
        elif first is not new:
            self.confirmed.append((made.key, origin))

    def add_second_computations(self) -> None:
        """The reviewer sees each computation that the build held equal."""
        for key, origin in self.confirmed:
            first = self.ledger.entries[key]
            if origin.code[0].code not in (snippet.code for snippet in first.origin.code):
                first.origin = replace(first.origin, code=(*first.origin.code, origin.code[0]))

    def add_uses(self, text: Text) -> None:
        found = []
        for inline, use in text.uses.items():
            found += [(inline.line, shown.key, use) for shown in values_in(text.journal.inlines[inline_key(inline)])]
        for chunk, step in zip(text.chapter.running, text.journal.steps, strict=True):
            for key, row in () if chunk.commented else step.table_rows:
                found.append((chunk.start, key, replace(text.use_at(chunk.start, row), place=chunk.place_of(1))))
        for _, key, use in sorted(dict.fromkeys(found), key=lambda item: item[0]):
            self.ledger.entries[key].uses.append(use)


def _false_claim(place: Place, sentence: str, verdict: Verdict) -> Problem:
    values = "".join(f"\n    {part} = {found}" for part, found in verdict.evidence.items())
    return Problem(place, "false claim", f"{sentence}\n    needs: {verdict.predicate}{values}")


def assemble(texts: list[Text], constants: list[Constant]) -> tuple[Ledger, list[Problem]]:
    assembly = _Assembly()
    for text in texts:
        assembly.add_chapter(text)
    for text in texts:  # a late chapter may use a key that a later one makes
        assembly.add_uses(text)
    assembly.ledger.constants = constants
    assembly.add_second_computations()
    assembly.ledger.entries = dict(sorted(assembly.ledger.entries.items()))
    return assembly.ledger, assembly.problems
