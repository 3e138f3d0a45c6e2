"""The Markdown that carries values and claims to the Lua filters, and plain text out of Markdown."""

import re
from collections.abc import Mapping

from lessonbook.ledger.tex import FORMULA, readable

LONGEST_QUOTE = 500  # characters; every value of a sentence quotes it, so its length would count twice over
BLANK_SPAN = re.compile(r"\[((?:\\.|[^\[\]\\]|\[[^\[\]]*\])*)\]\{[^{}]*\.(?:blank|answer)\b[^{}]*\}")
_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
_PRIVATE_USE = 0xF0000  # escaped characters hide here while the markup around them is stripped
_ESCAPED = re.compile(rf"\\({_PUNCTUATION.pattern})")
_UNHIDDEN = {_PRIVATE_USE + code: code for code in range(128)}
_MARKUP = (
    (re.compile(r"<!--.*?-->|</?[a-z]+\b[^<>$]*>|~~|\[\^[^\]]*\]:?|\{\{<.*?>\}\}"), ""),
    (re.compile(r"\^(?=\[)"), " "),
    (re.compile(r"\](\([^()]*\))?\{(?:[^{}\"]|\"[^\"]*\")*\}|\]\([^()]*\)|!?\[|\]"), ""),
    (re.compile(r"\s*\{[#.-][^{}]*\}\s*$"), ""),
    (re.compile(r"^\s*(#+|>|[-*+:]|\d+[.)])\s+"), ""),
    (re.compile(r"\\(?:const|text|mathrm)\{([^{}]*)\}"), r"\1"),  # in a line cut out of a formula
    (re.compile(r"[*`$]"), ""),
    (re.compile(r"\s+"), " "),
)


def escape(text: str) -> str:
    """Markdown that shows `text` as it is."""
    return _PUNCTUATION.sub(r"\\\g<0>", " ".join(text.split()))


def span(content: str, *classes: str, **attributes: str) -> str:
    """A bracketed span around Markdown `content`. Empty attributes are left out."""
    parts = [f".{name}" for name in classes] + [f'{name}="{text}"' for name, text in attributes.items() if text]
    return f"[{content}]{{{' '.join(parts)}}}"


def replace_spans(text: str, edits: Mapping[tuple[int, int], str]) -> str:
    """All edits in one pass. One that starts within another is left out."""
    pieces, done = [], 0
    for (start, end), new in sorted(edits.items()):
        if start >= done:
            pieces += [text[done:start], new]
            done = end
    return "".join([*pieces, text[done:]])


def shortened(quote: str) -> str:
    return quote if len(quote) <= LONGEST_QUOTE else quote[: LONGEST_QUOTE - 1] + "…"


def plain_text(markdown: str) -> str:
    """One line of Markdown as a reader sees it, for quoting in reports."""
    markdown = FORMULA.sub(lambda formula: readable(formula[1] or formula[2]), markdown)
    text, escapes = _ESCAPED.subn(lambda found: chr(_PRIVATE_USE + ord(found[1])), markdown)
    for pattern, replacement in _MARKUP:
        text = pattern.sub(replacement, text)
    return text.strip().translate(_UNHIDDEN) if escapes else text.strip()
