"""Blocks that would lose a student's answer, leak a model answer or break a handout."""

import difflib
import re

from lessonbook.checks.findings import Findings
from lessonbook.checks.markdown import Marked, without_inlines
from lessonbook.ledger.blanks import blanked
from lessonbook.ledger.blocks import ASKING, HIDING, KINDS, kinds
from lessonbook.ledger.lessons import PAGE
from lessonbook.ledger.markup import BLANK_SPAN
from lessonbook.ledger.source import Chapter, Div
from lessonbook.problems import Place

_NEED_AN_ID = kinds(lambda kind: kind.id or kind.input)
_ANSWERING = kinds(lambda kind: kind.within)
_SYNONYMS = {
    "answer": r"ans|solutions?|.*(?:답|답안|해설|풀이)",
    "teacher": r"(?:교사|선생님).*",
    "rubric": r"채점.*",
    "blank": r"빈-?칸",
}
_HIDING_WORD = rf"\b({'|'.join(sorted(HIDING))})\b"
# What is meant to hide text and is no block: too few colons, text beside them, a quotation, HTML.
_NO_BLOCK = re.compile(
    rf"""(?:(?:[:：]{{2,}}|^\s*;{{3,}})\s*(?:\{{[^{{}}]*?)?\.?|<\w+\s[^<>]*class=["']?[\w ]*?){_HIDING_WORD}"""
)
_NO_BLANK = re.compile(r"[{(]\s*[.#]blank\b|\{\s*blank\b")
_CODE = re.compile(r"(`+).+?\1")
_LIST_MARKER = re.compile(r"\s*(?:[-*+:]|\(?\w+[.)])\s+")
_ATTRIBUTES = frozenset({"sheet", "lines", "level", "blank", "choices", "needs", "title", "hint"})
_ID = re.compile(r"[A-Za-z][\w.-]*", re.ASCII)


def check_blocks(findings: Findings, chapter: Chapter, marked: list[Marked]) -> None:
    for div in chapter.divs:
        _check_block(findings, chapter, div)
        _check_hiding(findings, chapter, div)
        if "runnable" in div.classes:
            _check_runnable(findings, chapter, div)
        _check_indent(findings, chapter, div)
    for prose in (line for line in chapter.lines if line.kind == "prose" and not line.comments):
        _check_near_misses(findings, _CODE.sub(" ", prose.text), prose.place)
    _check_footnotes(findings, chapter)
    for mark in marked:
        place = chapter.lines[mark.line].place
        _check_spelling(findings, mark.classes, place)
        for name in HIDING.intersection(mark.classes):
            findings.report(place, "leak", f"`.{name}` hides only a block. Put this text inside `::: {name}`.")
        if mark.id.startswith("fig-") and not mark.attributes.get("fig-alt", "").strip():
            findings.report(place, "alt text", f'#{mark.id} has no alt text. Add fig-alt="…".')
    for line in (chapter.lines[index] for index in {mark.line for mark in marked if "blank" in mark.classes}):
        if len(BLANK_SPAN.findall(text := without_inlines(line.text))) != text.count(".blank"):
            message = "Part of this blank's answer would reach students. Keep it on one line."
            findings.report(line.place, "leak", message)
    for chunk in chapter.chunks:
        if str(label := chunk.options.get("label")).startswith("fig-") and not chunk.options.get("fig-alt"):
            findings.report(chunk.place, "alt text", f"{label} has no alt text. Add `#| fig-alt:`.")


def _check_block(findings: Findings, chapter: Chapter, div: Div) -> None:
    if (saved := _NEED_AN_ID.intersection(div.classes)) and not _ID.fullmatch(div.id):
        message = f"Answers are saved under a block's id. Give this one an ASCII id: `{{.{min(saved)} #name}}`."
        findings.report(div.place, "block", message)
    for name in div.attributes.keys() - _ATTRIBUTES:
        for meant in difflib.get_close_matches(name.lower(), _ATTRIBUTES, 1, 0.85):
            findings.report(div.place, "block", f"`{name}=` does nothing. Write `{meant}=`.")
    sheet = div.attributes.get("sheet", "1")
    if not PAGE.fullmatch(sheet):
        findings.report(div.place, "block", f"sheet={sheet} is no page of the worksheet. Use a number from 1 up.")
    levels = chapter.words.under("level")
    if "task" in div.classes and (level := div.attributes.get("level")) not in (None, *levels):
        findings.report(div.place, "block", f'level="{level}" would not be printed. Use {", ".join(levels)}.')
    if div.id.startswith("fig-") and not _has_alt_text(chapter, div):
        findings.report(div.place, "alt text", f"#{div.id} has no alt text. Add a `::: alt` block above its caption.")


def _has_alt_text(chapter: Chapter, figure: Div) -> bool:
    return any(
        "fig-alt" in line.text or (line.kind == "prose" and line.text.strip() and "alt" in line.divs[-1].classes)
        for line in chapter.lines[figure.start : figure.end]
    )


def _check_hiding(findings: Findings, chapter: Chapter, div: Div) -> None:
    fence = chapter.lines[div.start]
    # Pandoc takes `::: {answer}` for a class with braces in its name.
    _check_spelling(findings, div.classes or (div.id or fence.text.strip(": "),), div.place, is_class=bool(div.classes))
    above = chapter.lines[div.start - 1]
    if (
        div.start
        and above.kind == "prose"
        and above.text.strip()
        and not above.text.lstrip().startswith(("#", "|", "<"))
    ):
        message = "Right under a line of text, `:::` opens no block, and all inside it is printed. Add a blank line."
        findings.report(div.place, "block", message)
    answers = _ANSWERING.intersection(div.classes)
    if answers and not any(ASKING.intersection(outer.classes) for outer in fence.divs[:-1]):
        message = f"This `.{min(answers)}` answers nothing. Move it into its question, prediction, task or exercise."
        findings.report(div.place, "block", message)


def _check_indent(findings: Findings, chapter: Chapter, div: Div) -> None:
    """Pandoc sees a fence only at the margin, which within a list is where the item's text starts."""
    for at in (div.start, div.end):
        if not (indent := _indent(chapter.lines[at].text)):
            continue
        above = (line.text for line in reversed(chapter.lines[:at]) if line.text.strip())
        outer = next((text for text in above if _indent(text) < indent), "")
        item = _LIST_MARKER.match(outer)
        if not (item and len(item[0]) == indent) and not outer.startswith("[^"):
            message = "An indented `:::` is printed as text, so the block hides nothing. Start it at the margin."
            findings.report(chapter.lines[at].place, "block", message)


def _indent(text: str) -> int:
    return len(text.expandtabs(4)) - len(text.expandtabs(4).lstrip())


def _check_near_misses(findings: Findings, text: str, place: Place) -> None:
    if found := _NO_BLOCK.search(text):
        message = f"This opens no block, so students would see it. Put `::: {found[1]}` on a line of its own."
        findings.report(place, "leak", message)
    if _NO_BLANK.search(re.sub(r"\]\{[^{}]*\.blank\b[^{}]*\}", "", text)):
        findings.report(place, "leak", "This is no blank, so students would see its words. Write [words]{.blank}.")


def _check_footnotes(findings: Findings, chapter: Chapter) -> None:
    """A note's text counts as public where it is written, whichever block refers to it."""
    prose = [line for line in chapter.lines if line.kind == "prose" and "[^" in line.text]
    for note in prose:
        if note.audience == "all" and (label := re.match(r"(\[\^[^\]]+\]):", note.text)):
            audiences = {line.audience for line in prose if line is not note and label[1] in line.text}
            if audiences and "all" not in audiences:
                message = f"Only hidden text refers to {label[1]}. Move this note into that block, or it is published."
                findings.report(note.place, "leak", message)


def _check_spelling(findings: Findings, names: tuple[str, ...], place: Place, *, is_class: bool = True) -> None:
    known = [*HIDING, "blank"]
    for name in names:
        if is_class and (name in known or name in KINDS):
            continue
        word = name.lower().strip("{}.,;")
        synonyms = [meant for meant, pattern in _SYNONYMS.items() if re.fullmatch(pattern, word)]
        meant = next(iter(synonyms or difflib.get_close_matches(word, known, 1, 0.8)), None)
        if is_class and not meant:
            meant = next((part for part in re.split("[-_.,]", word) if part.removesuffix("s") in HIDING), None)
        if meant:
            findings.report(place, "leak", f"`{name}` hides nothing, so students would see this. Write `.{meant}`.")


def _check_runnable(findings: Findings, chapter: Chapter, div: Div) -> None:
    shown = [chunk for chunk in chapter.chunks if div in chunk.divs and chunk.options.get("echo") is True]
    blank = div.attributes.get("blank", "")
    if len(shown) != 1:
        message = f"A runnable holds exactly one chunk with `#| echo: true`, and this one has {len(shown)}."
        findings.report(div.place, "block", message)
    elif blank and blanked(shown[0].body, blank) == shown[0].body:
        findings.report(div.place, "block", f'blank="{blank}" is no word of this code. Name the word to leave out.')
