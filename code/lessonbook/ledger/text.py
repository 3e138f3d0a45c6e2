"""A chapter's text with its values filled in: as Markdown for the renderer, and as sentences for reports."""

import re
from collections import defaultdict
from functools import cached_property

from lessonbook.files import digest
from lessonbook.ledger.journal import Fault, Journal, Shown, Verdict, inline_key, split_wording
from lessonbook.ledger.korean import fit_particle, fit_to_wording
from lessonbook.ledger.markup import BLANK_SPAN, escape, plain_text, span
from lessonbook.ledger.records import Audience, Use
from lessonbook.ledger.source import INLINE, Chapter, Inline

# The Hangul after a value: past whatever closes emphasis, a span, a link, a formula or a quotation,
# past a footnote's mark, and past a remark in parentheses, which is not read.
_FOLLOWING = re.compile(
    r"""(?:[*_$~’”'"」』]|\](?:\([^()]*\))?(?:\{[^{}]*\})?|\[\^[^\]]*\]|\^\[[^\]]*\]|</\w+>)*"""
    r"(?:\([^()]*\))?([가-힣]+)"
)
# Straight after `!`, `^` or `]`, a span would be read as an image, a footnote or a link. The Lua filter removes this.
_SEPARATOR = "\u2063"
_STARTS_PASSAGE = re.compile(r"\s*(\||#+ |[-*+] |\d+[.)] |\[\^[^\]]*\]:)")
_SENTENCE_END = re.compile(r"(?:(?<=[.?!])|(?<=[.?!][\"”’]))\s+")
_MARK = 0x100000  # a private character stands before each inline while its sentence is cut out
_MARKS = re.compile("[\U00100000-\U0010fffc]")
_JOINER = "\U0010fffd"


class Text:
    def __init__(self, chapter: Chapter, journal: Journal) -> None:
        self.chapter, self.journal = chapter, journal
        self._on_line: dict[int, list[Inline]] = defaultdict(list)
        self._following: dict[Inline, re.Match[str]] = {}
        self._words_after: dict[str, set[str]] = defaultdict(set)  # by expression
        self._separated: set[str] = set()
        for inline in chapter.inlines:
            if inline.commented:
                continue
            self._on_line[inline.line].append(inline)
            masked = INLINE.sub(lambda other: "." * len(other[0]), chapter.lines[inline.line].text)
            if masked.endswith(("!", "^", "]"), 0, inline.span[0]):
                self._separated.add(inline.expression)
            if found := _FOLLOWING.match(masked, inline.span[1]):
                self._following[inline] = found
                self._words_after[inline.expression].add(found[1])

    def wording(self, inline: Inline) -> str:
        """What stands in the place of `inline`, as Markdown."""
        result = self.journal.inlines[inline_key(inline)]
        return _wordings(inline, result)[result.choice] if isinstance(result, Verdict) else escape(result.text)

    def _fitted(self, inline: Inline, word: str) -> str:
        result = self.journal.inlines[inline_key(inline)]
        if isinstance(result, Verdict):
            wordings = [plain_text(wording) for wording in _wordings(inline, result)]
            return fit_to_wording(wordings[result.choice], wordings, word)
        return fit_particle(result.text, word)

    def claim_id(self, inline: Inline) -> str:
        return digest(self.chapter.file, inline.chunks_before, inline.expression)[:8]

    def span(self, inline: Inline) -> str:
        """The Markdown for `inline`, with the particle corrections that the Lua filter is to apply.

        Quarto gives equal expressions one result, so the span lists the corrections for all their places.
        """
        return _SEPARATOR * (inline.expression in self._separated) + self._span(inline)

    def _span(self, inline: Inline) -> str:
        result, wording = self.journal.inlines[inline_key(inline)], self.wording(inline)
        if isinstance(result, Fault):
            return span(wording, "failed")
        fitted = {word: self._fitted(inline, word) for word in sorted(self._words_after[inline.expression])}
        fix = " ".join(f"{word}:{right}" for word, right in fitted.items() if word != right)
        if isinstance(result, Shown):
            return span(wording, "value", key=result.key, fix=fix)
        return span(wording, "claim", *(() if result.holds else ("failed",)), claim=self.claim_id(inline), fix=fix)

    @cached_property
    def markdown(self) -> list[str]:
        """One string for each of `Chapter.lines`."""
        lines = [line.text for line in self.chapter.lines]
        for inline in reversed(self.chapter.inlines):
            text, (start, end) = lines[inline.line], inline.span
            lines[inline.line] = text[:start] + self.span(inline) + text[end:]
        return lines

    def _filled(self, index: int, marked: list[Inline]) -> str:
        line = self.chapter.lines[index]
        edits = [(columns, "") for columns in line.comments]
        for inline in self._on_line.get(index, ()):
            unbroken = self.wording(inline).replace(" ", _JOINER)  # a name with a full stop in it ends no sentence
            edits.append((inline.span, chr(_MARK + len(marked)) + unbroken))
            marked.append(inline)
            if found := self._following.get(inline):
                edits.append((found.span(1), self._fitted(inline, found[1])))
        text = line.text
        for (start, end), new in sorted(dict(edits).items(), reverse=True):
            text = text[:start] + new + text[end:]
        return text

    def for_students(self, index: int) -> str:
        """Line `index` as Markdown that needs no filter: values and particles in place, blanks empty."""
        return BLANK_SPAN.sub(r"\\_" * 12, _unmarked(self._filled(index, [])))

    def _passage(self, index: int) -> range:
        """The paragraph, list item, table row or heading that holds line `index`."""
        lines = self.chapter.lines

        def continues(at: int) -> bool:
            if not 0 < at < len(lines) or _STARTS_PASSAGE.match(lines[at].text) or lines[at - 1].text.startswith("#"):
                return False
            return all(line.kind == "prose" and line.text.strip() for line in lines[at - 1 : at + 1])

        start, end = index, index + 1
        while continues(start):
            start -= 1
        while continues(end):
            end += 1
        return range(start, end)

    @cached_property
    def sections(self) -> list[str]:
        """For each line, the nearest public heading above it."""
        heading, sections = "", []
        for index, line in enumerate(self.chapter.lines):
            if line.kind == "prose" and line.audience == "all" and re.match(r"#+ ", line.text):
                heading = _unmarked(plain_text(self._filled(index, []))) or heading
            sections.append(heading)
        return sections

    def use_at(self, index: int, sentence: str, audience: Audience | None = None) -> Use:
        line = self.chapter.lines[index]
        return Use(line.place, self.chapter.file, self.sections[index], sentence, audience or line.audience)

    @cached_property
    def uses(self) -> dict[Inline, Use]:
        uses: dict[Inline, Use] = {}
        for inline in self.chapter.inlines:
            if inline in uses or inline.commented:
                continue
            marked: list[Inline] = []
            passage = " ".join(self._filled(index, marked) for index in self._passage(inline.line))
            # What stands outside a blank is public, so its sentence is quoted without the blank's answer.
            for markdown, in_blank in ((BLANK_SPAN.sub("(빈칸)", passage), False), (passage, True)):
                whole = plain_text(markdown)
                for sentence in [whole] if whole.startswith("|") else _SENTENCE_END.split(whole):
                    for each in (marked[ord(mark) - _MARK] for mark in _MARKS.findall(sentence)):
                        hidden = in_blank and self.chapter.lines[each.line].audience == "all"
                        use = self.use_at(each.line, _unmarked(sentence).strip("| "), "answer" if hidden else None)
                        uses.setdefault(each, use)
            for each in marked:  # one in a link's address is in no sentence, and must still be checked
                uses.setdefault(each, self.use_at(each.line, plain_text(self.wording(each))))
        return uses  # an inline in a comment has none


def _wordings(inline: Inline, verdict: Verdict) -> tuple[str, ...]:
    """As they are typed now, which may be later than the run."""
    return split_wording(inline.expression)[1] or verdict.wordings


def _unmarked(text: str) -> str:
    return _MARKS.sub("", text).replace(_JOINER, " ")
