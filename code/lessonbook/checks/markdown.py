"""Typed numbers and names in Markdown, and Markdown that silently comes out wrong.

What a reader does not see is blanked out, step by step, and what is left is checked.
Every step keeps the text's length and line ends, so that an offset always gives the line.
"""

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from lessonbook.checks import notation
from lessonbook.checks.findings import Findings, blanked, has_digit, without
from lessonbook.checks.raw import TAG, UNSEEN_HTML, blank, keep_only, resolve_entities, visible_html, visible_raw
from lessonbook.ledger.source import INLINE, parse_attributes
from lessonbook.problems import Place

SPAN = "[…]{.const}"
VISIBLE_ATTRIBUTES = frozenset(
    {"title", "alt", "hint", "choices", "caption", "fig-alt", "fig-cap", "tbl-cap", "lst-cap", "aria-label", "filename"}
)
MISPLACED_INLINE = (
    "An inline expression is printed as its source here. Move it into the text: a figure or table takes a "
    "`::: {#fig-name}` div, with the caption as its last paragraph and the alt text in `::: alt`."
)
_UNREAD_INLINE = (
    "This is printed as its source. Write `{python} expression` with one space, all on one line, "
    "and not touching another backtick."
)

_OPAQUE = "\ue000"  # stands for a value, code or a formula: neither a space nor a letter
_SAME_PARAGRAPH = r"\n(?![ \t]*\n)"
_ATTRIBUTES = r"""\{(?=\s*(?:[#.][^\W\d]|-[\s}]|[\w-]+=))(?:"(?:\\.|[^"\\])*"|[^{}"])*\}"""
_VERBATIM = re.compile(
    r"(?=[\\<`${h])(?:(?P<escape>\\[^\w\s])"
    rf"|(?P<unseen>{UNSEEN_HTML}|<\w+://[^\s>]+>|<[\w.+-]+@[\w.-]+>|https?://[\w./%?=&#~+:-]+(?<![가-힣]))"
    rf"|(?P<ticks>`+)(?!`)(?P<code>(?:[^\n]|{_SAME_PARAGRAPH})+?)(?<!`)(?P=ticks)(?!`)(?:\{{=(?P<format>\w+)\}})?"
    rf"|(?P<math>\$\$(?:[^$\n]|{_SAME_PARAGRAPH})+\$\$"
    rf"|\$(?!\s)(?:\\.|[^$\\\n]|{_SAME_PARAGRAPH})+(?<!\s)\$(?!\d))"
    r"|\{\{\{<.*?>\}\}\}|\{\{<\s*(?P<shortcode>[\w-]+).*?>\}\}"
    rf"|(?P<tag>{TAG})|(?P<attributes>{_ATTRIBUTES}))"
)
_BYPASSES = frozenset({"env", "embed", "include"})
_RESULT = re.compile(r"(?!\s*-?[01]\s*$)[^A-Za-z_\[\](){}=*'\"]+")  # inline code with nothing of code in it
_NAMED_RESULT = re.compile(r"(?:[A-Z]+|[가-힣 ]+)(?::| ≈|[은는이가])? [−-]?\d+\.\d+%?")  # `MAE 0.25`, which is no code
_TEX_CONSTANT = re.compile(r"\\const\s*\{((?:[^{}]|\{[^{}]*\})*)\}")
_TEX_LAYOUT = re.compile(
    r"\\(?:[hv]space\*?|[hv]?phantom|(?:text)?color|label|rule\{[^{}]*\})\{[^{}]*\}"
    r"|\\\\\[[^\]]*\]|\\m?kern\s*-?[\d.]+\w\w"
)
_TARGET = re.compile(
    r"""(?<=\])\((?:<[^>\n]*>|(?:[^\s()]|\([^\s()]*\))*(?: [^\s()"']+\.\w+)?)(?:\s+("[^"]*"|'[^']*'))?\s*\)"""
    r"""|^ {0,3}\[(?!\^)[^\]\n]+\]:[ \t]+[^\s가-힣]*(?:[ \t]+("[^"]*"|'[^']*'))?[ \t]*$""",
    re.MULTILINE,
)
_LINK_DEFINITION = re.compile(r"^ {0,3}(\[[^\]\n]+\]):", re.MULTILINE)
_REFERENCE = re.compile(r"(?<![A-Za-z0-9])@([A-Za-z][A-Za-z0-9_]*(?:[:.-][A-Za-z0-9_]+)*(?:-?[가-힣]+)?)")
_FOOTNOTE_LABEL = re.compile(r"\[\^[^\]\s]+\]")
_LIST_ITEM = re.compile(r"[ \t>]*(?:[-*+:~][ \t]+|\[\^[^\]]+\]:|\(?[a-z#@][.)][ \t])*(?:\(?([0-9]+)[.)](?=\s|$))?")
_TAKES_ATTRIBUTES = re.compile(r"[\s>]*(?:#|:|[Tt]able:|.*\$\$\s*\{).*\}\s*$")  # a heading, caption or formula
_PARAGRAPH = re.compile(r"(?:[^\n]*\S[^\n]*\n?)+")
_UNDERSCORES = re.compile(r"(?<![A-Za-z0-9_])(_{1,2})[^\s_](?:[^_\n]*[^\s_])?\1(?![A-Za-z0-9_])")
_STARS = re.compile(r"\*{2,}")
_HANGUL = re.compile(r"[가-힣]")


@dataclass(frozen=True)
class Marked:
    """A heading, span, image or formula with `{attributes}`."""

    line: int  # counted from 0 in the text
    id: str
    classes: tuple[str, ...]
    attributes: dict[str, str]


def _opaque(text: str) -> str:
    return "\n".join(_OPAQUE * len(line) for line in text.split("\n"))


def without_inlines(text: str) -> str:
    return INLINE.sub(lambda inline: inline[0] if "\n" in inline[0] else _opaque(inline[0]), text)


def check_attributes(findings: Findings, attributes: dict[str, str], place: Place, context: str) -> None:
    declared = findings.declare_listed(attributes.get("const"), place, context, attributes.get("why", ""))
    for name, text in attributes.items():
        if "{python}" in text or _OPAQUE in text:
            findings.report(place, "misplaced value", MISPLACED_INLINE)
        elif name == "title":
            Markdown(findings, without(text, declared), [place]).check()
        elif name in VISIBLE_ATTRIBUTES:
            seen = resolve_entities(without(text, declared))
            findings.check_visible(seen, [place], f'add const="…" beside {name}=')


class Markdown:
    """One text's check. Afterwards it tells what the text refers to and what it marks."""

    def __init__(self, findings: Findings, text: str, places: Sequence[Place], declare: str = SPAN) -> None:
        self.findings, self.source, self.places, self.declare = findings, text, places, declare
        self._line_ends = [found.start() for found in re.finditer("\n", text)]
        self._lines = text.split("\n")
        self._takes_attributes = cache(lambda line: _TAKES_ATTRIBUTES.match(line) is not None)
        self.marked: list[Marked] = []
        self.references: list[tuple[int, str]] = []  # line and label
        self._aside: list[tuple[int, str, str]] = []  # offset, visible text, how to declare a constant there
        self._constant_ends: list[tuple[int, str]] = []  # offset of a `{.const}`, and its reason

    def check(self) -> Markdown:
        text = self._without_list_markers(without_inlines(self.source))
        text = _VERBATIM.sub(self._verbatim, text)
        text = _TARGET.sub(lambda link: keep_only(link[0], self._titles(link)), text)
        self._check_emphasis(text)
        text = self._without_constants(text)
        for label in _LINK_DEFINITION.findall(self.source):
            text = text.replace(f"]{label}", "]" + blank(label))
        text = _FOOTNOTE_LABEL.sub(lambda label: blank(label[0]), text)
        text = _REFERENCE.sub(self._reference, text)
        self.findings.check_visible(resolve_entities(text), self.places, self.declare)
        for offset, seen, declare in self._aside:
            first = self._line(offset)
            self.findings.check_visible(seen, self.places[first : first + seen.count("\n") + 1], declare)
        return self

    def _line(self, offset: int) -> int:
        return min(bisect_left(self._line_ends, offset), len(self.places) - 1)

    def _place(self, offset: int) -> Place:
        return self.places[self._line(offset)]

    def _context(self, offset: int) -> str:
        return self._lines[bisect_left(self._line_ends, offset)]

    @staticmethod
    def _titles(link: re.Match[str]) -> list[tuple[int, int]]:
        return [(link.start(n) - link.start(), link.end(n) - link.start()) for n in (1, 2) if link[n]]

    @staticmethod
    def _without_list_markers(text: str) -> str:
        """Also drops indented code. A list that starts at 200 is a typed number."""
        lines = text.split("\n")
        highest, in_list, in_code, after_blank = 0, False, False, True
        for index, line in enumerate(lines):
            if not line.strip():
                after_blank = True
                continue
            in_code = line.startswith(("    ", "\t")) and not in_list and (after_blank or in_code)
            item = _LIST_ITEM.match(line)
            if in_code and not _HANGUL.search(line):
                lines[index] = blank(line)
            elif item and item[0].strip(" \t>") and (after_blank or in_list):
                in_list = True
                if item[1] and int(item[1][:9]) <= highest + 1:
                    highest = max(highest, int(item[1]))
                    lines[index] = line[: item.start(1)] + blank(item[1]) + line[item.end(1) :]
            elif after_blank and not line[0].isspace():
                in_list = False
            after_blank = line.startswith("#")
        return "\n".join(lines)

    def _verbatim(self, found: re.Match[str]) -> str:
        at, text = found.start(), found[0]
        if found["attributes"]:
            return self._attributes(found)
        if found["tag"]:
            return visible_html(text)
        if found["unseen"]:
            return blank(text)
        if found["format"]:
            self._aside.append((at, visible_raw(found["code"], found["format"]), f"{SPAN}, outside the raw text"))
        elif found["code"]:
            self._code(found["code"], found["ticks"], at)
        elif found["math"]:
            if "{python}" in text:
                self.findings.report(self._place(at), "misplaced value", _UNREAD_INLINE)
            formula = _TEX_CONSTANT.sub(lambda constant: self._tex_constant(constant, at), text)
            formula = _TEX_LAYOUT.sub(lambda layout: blank(layout[0]), formula)
            if shape := list(notation.in_formula(formula)):
                typed = INLINE.sub("…", self.source[at : found.end()])
                self.findings.declare(typed, self._place(at), excuse="notation")
            self._aside.append((at, blanked(formula, shape), r"\const{…}"))
        elif found["shortcode"] in ("var", "meta"):
            where = "_variables.yml" if found["shortcode"] == "var" else "the metadata"
            message = f"{text} names no text. Set it in {where}."
            self.findings.report(self._place(at), "unchecked text", message)
        elif found["shortcode"] in _BYPASSES:
            remedy = "Put it on a line of its own." if found["shortcode"] == "include" else "Use a ledger value."
            self.findings.report(self._place(at), "unchecked text", f"{text} brings in text past the checks. {remedy}")
        return _opaque(text)

    def _code(self, code: str, ticks: str, at: int) -> None:
        if ticks == "`" and re.match(r"\s*\{\s*(?:python|py|r)\s*\}\s*\S", code, re.IGNORECASE):
            self.findings.report(self._place(at), "misplaced value", _UNREAD_INLINE)
        elif (_RESULT.fullmatch(code) and has_digit(code)) or _NAMED_RESULT.fullmatch(code):
            self._aside.append((at, code, "[`…`]{.const}"))

    def _tex_constant(self, constant: re.Match[str], formula_at: int) -> str:
        at = formula_at + constant.start()
        self.findings.declare(constant[1], self._place(at), self._context(at), excuse="formula")
        return blank(constant[0])

    def _attributes(self, found: re.Match[str]) -> str:
        at, text = found.start(), found[0]
        if found.string[at - 1 : at] not in ("]", ")", "`") and not self._takes_attributes(self._context(at)):
            return text  # braces in a sentence are printed
        marked = Marked(self._line(at), *parse_attributes(text))
        self.marked.append(marked)
        if "const" in marked.classes:
            self._constant_ends.append((at, marked.attributes.get("why", "")))
        else:
            check_attributes(self.findings, marked.attributes, self._place(at), self._context(at))
        return _opaque(text)

    def _without_constants(self, text: str) -> str:
        if not self._constant_ends:
            return text
        left, declared = list(text), bytearray(len(text))
        for end, why in self._constant_ends:
            depth, start = 0, end - 1
            while start >= 0 and (depth := depth + {"]": 1, "[": -1}.get(left[start], 0)):
                start -= 1
            if start < 0 or left[start] != "[" or "\n\n" in text[start:end]:
                self.findings.report(self._place(end), "markup", f"`.const` goes on a span: {SPAN}")
                continue
            self.findings.declare(self.source[start + 1 : end - 1], self._place(start), self._context(start), why)
            left[start:end] = blank(text[start:end])
            declared[start + 1 : end] = [True] * (end - start - 1)
        self._aside = [aside for aside in self._aside if not declared[aside[0]]]
        return "".join(left)

    def _reference(self, found: re.Match[str]) -> str:
        self.references.append((self._line(found.start()), found[1]))
        return blank(found[0])

    def _check_emphasis(self, text: str) -> None:
        for found in _UNDERSCORES.finditer(text) if "_" in text else ():
            if _HANGUL.search(text[found.start() - 1 : found.start()] + text[found.end() : found.end() + 1]):
                typed = self.source[found.start() : found.end()]
                message = f"{typed} touches a letter, so its underscores are printed. Write **{typed.strip('_')}**."
                self.findings.report(self._place(found.start()), "markup", message)
        for paragraph in _PARAGRAPH.finditer(text) if "**" in text else ():
            opened = None
            for stars in _STARS.finditer(text, *paragraph.span()) if paragraph[0].strip("* \n") else ():
                before, after = text[stars.start() - 1 : stars.start()], text[stars.end() : stars.end() + 1]
                if opened is None and not after.strip():
                    opened = stars if before.strip() or "**" in text[stars.end() : paragraph.end()] else None
                    if opened:
                        break
                else:
                    opened = None if opened else stars
            if opened:
                message = "This ** is printed as it stands. Write **words**: closed in its paragraph, no space inside."
                self.findings.report(self._place(opened.start()), "markup", message)
