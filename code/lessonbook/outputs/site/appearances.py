"""Where each value and claim stands on the pages, read from the pages themselves so that none is left out."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from lxml import html

from lessonbook.ledger.markup import LONGEST_QUOTE, plain_text
from lessonbook.ledger.text import SENTENCE_END
from lessonbook.project.language import Words

_MAIN = re.compile(r"<main\b.*</main>", re.DOTALL)
_PASSAGES = ("p", "li", "dd", "dt", "figcaption", "caption", "pre", "div", "h1", "h2", "h3", "h4", "h5", "h6")
_HERE = "\ue000"
_MARKED = re.compile(rf"{_HERE}(\d+){_HERE}")


class Appearance(NamedTuple):
    name: str  # a key, or a claim's id
    section: str
    sentence: str
    place: int  # among the marks of its page, as js/review/places.js counts them


def _is_mark(element: Any) -> bool:
    return "data-key" in element.attrib or "data-claim" in element.attrib


def _text(element: Any, places: dict[Any, int], say: Words) -> str:
    if element.tag == "math":
        return plain_text(f"$${element.findtext('.//annotation', '')}$$")
    if not isinstance(element.tag, str) or element.tag in ("script", "template", "ul", "ol"):
        return ""
    if "blank" in element.classes:
        return say("blank")
    inside = (element.text or "") + "".join(_text(child, places, say) + (child.tail or "") for child in element)
    if element in places:  # a name with a full stop in it ends no sentence
        return f"{_HERE}{places[element]}{_HERE}" + inside.replace(". ", ".\ue001")
    return inside + " | " * (element.tag in ("td", "th"))


def _quotes(passage: Any, places: dict[Any, int], say: Words) -> Iterator[tuple[int, str]]:
    """The sentence or row around each mark. Of one that is too long to quote, the part around the mark."""
    text = " ".join(_text(passage, places, say).split()).strip("| ")
    for sentence in [text] if passage.tag == "tr" else SENTENCE_END.split(text):
        pieces, at = _MARKED.split(sentence.replace("\ue001", " ")), 0
        plain = "".join(pieces[::2])
        for before, place in zip(pieces[::2], pieces[1::2], strict=False):
            at += len(before)
            start = 0 if len(plain) <= LONGEST_QUOTE else at - at % (LONGEST_QUOTE // 2)
            end = start + LONGEST_QUOTE
            yield int(place), "…" * (start > 0) + plain[start:end] + "…" * (end < len(plain))


def appearances(page: str, say: Words) -> Iterator[Appearance]:
    if not (found := _MAIN.search(page)) or not re.search("data-(?:key|claim)=", found[0]):
        return
    section, marks = "", []
    for element in html.fromstring(found[0]).iter("span", "h1", "h2", "h3", "h4"):
        if element.tag != "span":
            section = " ".join(_text(element, {}, say).split())
        elif _is_mark(element):
            marks.append((element, section))
    places = {mark: place for place, (mark, _) in enumerate(marks)}
    passages = {next(mark.iterancestors("tr"), next(mark.iterancestors(*_PASSAGES), mark)) for mark in places}
    quotes = {place: quote for passage in passages for place, quote in _quotes(passage, places, say)}
    for place, (mark, section) in enumerate(marks):
        for name in (mark.get("data-key") or mark.get("data-claim", "")).split():
            yield Appearance(name, section, quotes.get(place, ""), place)
