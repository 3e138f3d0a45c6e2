"""A chapter's text with its values filled in: as Markdown for the renderer, and as sentences for reports."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from lessonbook.files import digest
from lessonbook.ledger.in_words import in_words
from lessonbook.ledger.journal import Fault, Journal, Phrase, Shown, Verdict, inline_key, split_wording
from lessonbook.ledger.korean import Following, fit_particle, fit_to_wording, word_after
from lessonbook.ledger.markup import BLANK_SPAN, LONGEST_QUOTE, escape, plain_text, replace_spans, shortened, span
from lessonbook.ledger.phrases import as_markdown
from lessonbook.ledger.records import Audience, Use
from lessonbook.ledger.source import INLINE, Chapter, Inline

# Straight after `!`, `^` or `]`, a span would be read as an image, a footnote or a link. The Lua filter removes this.
_SEPARATOR = "\u2063"
STARTS_PASSAGE = re.compile(r"\s*(\||#+ |[-*+] |\d+[.)] |\[\^[^\]]*\]:)")
SENTENCE_END = re.compile(r"(?:(?<=[.?!])|(?<=[.?!][\"”’]))\s+")
# While its sentence is cut out, an inline's number stands before it in two private characters.
_HIGH, _LOW, _BASE = 0x100000, 0x104000, 0x4000
_MARK = "[\U00100000-\U00103fff][\U00104000-\U00107fff]"
_MARKS = re.compile(_MARK)
_JOINER = "\U0010fffd"
_SOME = f".{{1,{LONGEST_QUOTE - 2}}}"  # leaves room for an ellipsis at each end
_PART = re.compile(rf"{_SOME}(?: |$)|{_SOME}(?={_MARK})|{_SOME}")


class Text:
    def __init__(self, chapter: Chapter, journal: Journal) -> None:
        self.chapter, self.journal = chapter, journal
        self._on_line: dict[int, list[Inline]] = defaultdict(list)
        self._following: dict[Inline, Following] = {}
        self._words_after: dict[str, set[tuple[str, str]]] = defaultdict(set)  # by expression: lead and word
        self._separated: set[str] = set()
        self._fixes: dict[tuple[int, str], str] = {}  # by chunks before and expression
        for inline in chapter.inlines:
            if not inline.commented:
                self._on_line[inline.line].append(inline)
        for index, inlines in self._on_line.items():
            masked = INLINE.sub(lambda other: "." * len(other[0]), chapter.lines[index].text)
            for inline in inlines:
                if masked.endswith(("!", "^", "]"), 0, inline.span[0]):
                    self._separated.add(inline.expression)
                if found := word_after(masked, inline.span[1]):
                    self._following[inline] = found
                    self._words_after[inline.expression].add((found.lead, found.word))

    def wording(self, inline: Inline) -> str:
        """What stands in the place of `inline`, as Markdown."""
        result = self.journal.inlines[inline_key(inline)]
        return _wordings(inline, result)[result.choice] if isinstance(result, Verdict) else escape(result.text)

    def other_wording(self, inline: Inline) -> str:
        """The words that an `either` did not take."""
        result = self.journal.inlines[inline_key(inline)]
        if isinstance(result, Verdict) and len(result.wordings) > 1:
            return _wordings(inline, result)[1 - result.choice]
        return ""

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
        fix = self._fix(inline)
        if isinstance(result, Phrase):
            return as_markdown(result, fix)
        if isinstance(result, Shown):
            return span(wording, "value", key=result.key, fix=fix)
        return span(wording, "claim", *(() if result.holds else ("failed",)), claim=self.claim_id(inline), fix=fix)

    def _fix(self, inline: Inline) -> str:
        key = inline.chunks_before, inline.expression
        if key not in self._fixes:
            fitted = [(*each, self._fitted(inline, each[1])) for each in sorted(self._words_after[inline.expression])]
            self._fixes[key] = " ".join(f"{lead}:{word}:{right}" for lead, word, right in fitted if word != right)
        return self._fixes[key]

    @cached_property
    def markdown(self) -> list[str]:
        """One string for each of `Chapter.lines`."""
        edits: dict[int, dict[tuple[int, int], str]] = defaultdict(dict)
        for inline in self.chapter.inlines:
            edits[inline.line][inline.span] = self.span(inline)
        return [replace_spans(line.text, edits[index]) for index, line in enumerate(self.chapter.lines)]

    def _filled(self, index: int, marked: list[Inline]) -> str:
        line = self.chapter.lines[index]
        edits = dict.fromkeys(line.comments, "")
        for inline in self._on_line.get(index, ()):
            unbroken = self.wording(inline).replace(" ", _JOINER)  # a name with a full stop in it ends no sentence
            edits[inline.span] = _mark(len(marked)) + unbroken
            marked.append(inline)
            if following := self._following.get(inline):
                edits[following.span] = self._fitted(inline, following.word)
        return replace_spans(line.text, edits)

    def for_students(self, index: int) -> str:
        """Line `index` as Markdown that needs no filter: values and particles in place, blanks empty."""
        return BLANK_SPAN.sub(r"\\_" * 12, _unmarked(self._filled(index, [])))

    def passage(self, index: int) -> range:
        """The paragraph, list item, table row or heading that holds line `index`."""
        lines = self.chapter.lines

        def continues(at: int) -> bool:
            if not 0 < at < len(lines) or STARTS_PASSAGE.match(lines[at].text) or lines[at - 1].text.startswith("#"):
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
        section = shortened(self.sections[index])
        quote = shortened(in_words(sentence, self.chapter.words) if "@" in sentence else sentence)
        return Use(line.place, self.chapter.file, section, quote, audience or line.audience)

    @cached_property
    def uses(self) -> dict[Inline, Use]:
        uses, blank = dict[Inline, Use](), self.chapter.words("blank")
        for inline in self.chapter.inlines:
            if inline in uses or inline.commented:
                continue
            marked: list[Inline] = []
            passage = " ".join(self._filled(index, marked) for index in self.passage(inline.line))
            # What stands outside a blank is public, so its sentence is quoted without the blank's answer.
            for markdown, in_blank in ((BLANK_SPAN.sub(lambda _: blank, passage), False), (passage, True)):
                for quote, numbers in _quotes(plain_text(markdown)):
                    for each in (marked[number] for number in numbers if marked[number] not in uses):
                        hidden = in_blank and self.chapter.lines[each.line].audience == "all"
                        uses[each] = self.use_at(each.line, quote, "answer" if hidden else None)
            for each in marked:  # one in a link's address is in no sentence, and must still be checked
                if each not in uses:
                    uses[each] = self.use_at(each.line, plain_text(self.wording(each)))
        return uses  # an inline in a comment has none


def _wordings(inline: Inline, verdict: Verdict) -> tuple[str, ...]:
    """As they are typed now, which may be later than the run."""
    return split_wording(inline.expression)[1] or verdict.wordings


def _quotes(passage: str) -> Iterator[tuple[str, list[int]]]:
    """Each sentence or table row, with the numbers of its inlines. One that is too long to quote comes in parts."""
    for sentence in [passage.strip("| ")] if passage.startswith("|") else SENTENCE_END.split(passage):
        parts = [sentence] if len(_unmarked(sentence)) <= LONGEST_QUOTE else _PART.findall(sentence)
        for at, part in enumerate(parts, 1):
            yield "…" * (at > 1) + _unmarked(part).strip("| ") + "…" * (at < len(parts)), _marked_in(part)


def _mark(number: int) -> str:
    return chr(_HIGH + number // _BASE) + chr(_LOW + number % _BASE)


def _marked_in(text: str) -> list[int]:
    return [(ord(high) - _HIGH) * _BASE + ord(low) - _LOW for high, low in _MARKS.findall(text)]


def _unmarked(text: str) -> str:
    return _MARKS.sub("", text).replace(_JOINER, " ")
