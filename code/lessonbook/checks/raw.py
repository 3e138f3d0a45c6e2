"""What a reader sees of raw HTML and Typst. The rest is blanked out, so that offsets and lines stay true."""

import html
import re

from lessonbook.ledger.markup import replace_spans

TAG = r"""</?[A-Za-z][\w:-]*(?:\s+[\w:@.-]+(?:\s*=\s*(?:"[^"]*"|'[^']*'|[^\s"'<>]+))?)*\s*/?>"""
UNSEEN_HTML = r"<!--[\s\S]*?-->|<(?:script|style)\b[\s\S]*?</(?:script|style)>"
_MARKUP = re.compile(f"({UNSEEN_HTML})|{TAG}")
_SEEN_ATTRIBUTE = re.compile(r"""\s(?:title|alt|aria-label|placeholder|value)\s*=\s*("[^"]*"|'[^']*'|[^\s>]+)""")
_ENTITY = re.compile(r"&#?\w+;")

_TYPST_TOKEN = re.compile(
    r"""(?P<unseen>(?<!:)//[^\n]*|/\*[\s\S]*?\*/|<[\w:.-]+>|@[\w:-]+)|(?P<escape>\\.)|(?P<string>"(?:\\.|[^"\\\n])*")"""
    r"|(?P<statement>\#(?:set|show|let|import|include)\b)|(?P<call>\#(?:[A-Za-z_][\w.-]*\(?|[({]))|[\s\S]"
)
_TYPST_TEXT = re.compile(r'[가-힣]|^"[\d.,%]+"$')
_CLOSERS = {"(": ")", "{": "}", "[": "]"}


def blank(text: str) -> str:
    return "\n".join(" " * len(line) for line in text.split("\n"))


def keep_only(text: str, spans: list[tuple[int, int]]) -> str:
    return replace_spans(blank(text), {(start, end): text[start:end] for start, end in spans})


def resolve_entities(text: str) -> str:
    """`&frac12;` is a number, and `&#8722;` is none."""
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]).strip().ljust(len(entity[0])), text)


def visible_html(text: str) -> str:
    def seen(markup: re.Match[str]) -> str:
        return keep_only(markup[0], [] if markup[1] else [a.span(1) for a in _SEEN_ATTRIBUTE.finditer(markup[0])])

    return resolve_entities(_MARKUP.sub(seen, text))


def visible_typst(text: str) -> str:
    """Markup is seen, and code is not, but for its strings of text and its `[content]`."""
    seen = []
    awaited = ["]"]  # what closes each open mode; "]" is markup and the others are code
    for token in _TYPST_TOKEN.finditer(text):
        word, in_markup = token[0], awaited[-1] == "]"
        shown = in_markup
        if token["unseen"] or token["statement"] or token["call"]:
            shown = False
            if token["statement"]:
                awaited.append("\n")
            elif token["call"] and word[-1] in _CLOSERS:
                awaited.append(_CLOSERS[word[-1]])
        elif token["string"]:
            shown = in_markup or bool(_TYPST_TEXT.search(word))
        elif word == awaited[-1] and len(awaited) > 1:
            awaited.pop()
        elif word == "[" or (word in _CLOSERS and not in_markup):
            awaited.append(_CLOSERS[word])
        seen.append(word if shown else blank(word))
    return "".join(seen)


def visible_raw(text: str, language: str) -> str:
    """Raw text of a format that no output uses is never seen."""
    if language == "typst":
        return visible_typst(text)
    return visible_html(text) if language.startswith(("html", "openxml")) else blank(text)
