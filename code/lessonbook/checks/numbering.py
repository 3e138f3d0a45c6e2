"""The particle after a cross-reference. Quarto numbers figures last of all, so it can be checked but not corrected."""

import re

from lessonbook.ledger.korean import fit_particle, varies
from lessonbook.ledger.source import Chapter, Line
from lessonbook.ledger.visibility import in_every_edition
from lessonbook.project.language import Words


def readings(labels: list[tuple[str, Line]], chapter: Chapter, say: Words, *, appendix: bool) -> dict[str, str]:
    """How a reference to each of one chapter's labels ends, where that is the same in every edition."""
    found = {}
    # A panel is 1.1 (a), and what is in brackets is not read. With a list of captions, each panel is a figure.
    parts = {
        panel: chunk.labels[0]
        for chunk in chapter.chunks
        for panel in chunk.labels[1:]
        if "subcap" in str(list(chunk.options))
    }
    split = {chunk.labels[0] for chunk in chapter.chunks if chunk.labels[1:]} - set(parts.values())
    for label, line in labels:
        heading = re.match(r"(#+) (?!.*(?:unnumbered|\{-))", line.text)
        if label.startswith("sec-") and heading and not appendix:
            found[label] = say("reference.chapter" if heading[1] == "#" else "reference.section", number="")
    for prefix in ("fig-", "tbl-", "eq-", "lst-"):
        count = 0
        for label, line in labels:
            is_part = any(div.id.startswith(prefix) and div.id != label for div in line.divs)
            if label.startswith(prefix) and not (is_part or label in parts or label in split):
                if not in_every_edition(line):
                    break
                count += 1
                found[label] = str(count)
    return found | {panel: found[whole] for panel, whole in parts.items() if whole in found}


def particle_fault(label: str, particle: str, reading: str | None, line: Line) -> str:
    """What is wrong with `particle`, typed after `@label` in `line`, or nothing."""
    neutral = "a particle that never changes, such as 에서, 의 or 처럼"
    in_handout = line.audience != "all" or any("sheet" in div.attributes for div in line.divs)
    if reading is None or in_handout:  # a handout numbers its figures afresh
        unsure = f"{particle} may not fit the number of @{label}, which can differ between the outputs. Use {neutral}."
        return unsure if varies(particle) else ""
    fitting = fit_particle(reading, particle)
    return f"@{label} ends in “{reading}”. Write @{label}{fitting}, or {neutral}." if fitting != particle else ""
