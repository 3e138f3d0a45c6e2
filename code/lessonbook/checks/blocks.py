"""Blocks that would lose a student's answer, leak a model answer or break a handout."""

import difflib
import re

from lessonbook.checks.findings import Findings
from lessonbook.checks.markdown import Marked, without_inlines
from lessonbook.ledger.markup import BLANK_SPAN
from lessonbook.ledger.source import ANSWER_CLASSES, TEACHER_CLASSES, Chapter, Div
from lessonbook.problems import Place

_HIDING = ANSWER_CLASSES | TEACHER_CLASSES
_SAVED = frozenset(
    {"predict", "checkpoint", "mission", "runnable", "sentence", "scorecard", "exercise", "question", "simulator"}
)
_ASKING = _SAVED | {"task"}
_SYNONYMS = {"solution": "answer", "solutions": "answer", "정답": "answer", "답": "answer", "교사용": "teacher"}
_ID = re.compile(r"[A-Za-z][\w.-]*", re.ASCII)
_SHEETS = 8


def check_blocks(findings: Findings, chapter: Chapter, marked: list[Marked]) -> None:
    for div in chapter.divs:
        _check_block(findings, chapter, div)
        _check_hiding(findings, chapter, div)
        if "runnable" in div.classes:
            _check_runnable(findings, chapter, div)
    for mark in marked:
        place, text = chapter.lines[mark.line].place, chapter.lines[mark.line].text
        _check_spelling(findings, mark.classes, place)
        for name in _HIDING.intersection(mark.classes):
            findings.report(place, "leak", f"`.{name}` hides only a block. Put this text inside `::: {name}`.")
        if "blank" in mark.classes and len(BLANK_SPAN.findall(line := without_inlines(text))) != line.count(".blank"):
            findings.report(place, "leak", "Part of this blank's answer would reach students. Keep it on one line.")
        if mark.id.startswith("fig-") and not mark.attributes.get("fig-alt", "").strip():
            findings.report(place, "alt text", f'#{mark.id} has no alt text. Add fig-alt="…".')
    for chunk in chapter.chunks:
        if str(label := chunk.options.get("label")).startswith("fig-") and not chunk.options.get("fig-alt"):
            findings.report(chunk.place, "alt text", f"{label} has no alt text. Add `#| fig-alt:`.")


def _check_block(findings: Findings, chapter: Chapter, div: Div) -> None:
    if (saved := _SAVED.intersection(div.classes)) and not _ID.fullmatch(div.id):
        message = f"Answers are saved under a block's id. Give this one an ASCII id: `{{.{min(saved)} #name}}`."
        findings.report(div.place, "block", message)
    sheet = div.attributes.get("sheet", "1")
    if sheet not in [str(page + 1) for page in range(_SHEETS)]:
        findings.report(div.place, "block", f"sheet={sheet} is no page of the worksheet. Use 1 to {_SHEETS}.")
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
    answers = (_HIDING - {"teacher"}).intersection(div.classes)
    if answers and not any(_ASKING.intersection(outer.classes) for outer in fence.divs[:-1]):
        message = f"This `.{min(answers)}` answers nothing. Move it into its question, prediction, task or exercise."
        findings.report(div.place, "block", message)


def _check_spelling(findings: Findings, names: tuple[str, ...], place: Place, *, is_class: bool = True) -> None:
    known = [*_HIDING, "blank"]
    for name in names:
        if is_class and (name in known or name in _ASKING):
            continue
        word = name.lower().strip("{}.,;")
        meant = _SYNONYMS.get(word) or next(iter(difflib.get_close_matches(word, known, 1, 0.8)), None)
        if is_class and not meant:
            meant = next((part for part in re.split("[-_.,]", word) if part.removesuffix("s") in _HIDING), None)
        if meant:
            findings.report(place, "leak", f"`{name}` hides nothing, so students would see this. Write `.{meant}`.")


def _check_runnable(findings: Findings, chapter: Chapter, div: Div) -> None:
    shown = [chunk for chunk in chapter.chunks if div in chunk.divs and chunk.options.get("echo") is True]
    blank = div.attributes.get("blank", "")
    if len(shown) != 1:
        message = f"A runnable holds exactly one chunk with `#| echo: true`, and this one has {len(shown)}."
        findings.report(div.place, "block", message)
    elif blank and not re.search(rf"(?<!\w){re.escape(blank)}(?!\w)", shown[0].body):
        findings.report(div.place, "block", f'blank="{blank}" is no word of this code. Name the word to leave out.')
