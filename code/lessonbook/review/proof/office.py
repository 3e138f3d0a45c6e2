"""The text of a DOCX or HWPX file as it would be printed, with its tracked changes accepted.

Elements go by their local names, since each format has several namespaces.
"""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from lxml import etree

from lessonbook.problems import InputError
from lessonbook.review.proof.pages import Extracted, Line

MOST_XML = 200 * 2**20

_WORD_PARTS = re.compile(r"word/(?:document\d*|footnotes|endnotes)\.xml")
_HANGUL_PARTS = re.compile(r"Contents/section(\d+)\.xml")
_NOT_PRINTED = {"del", "moveFrom", "Fallback", "pPr", "rPr", "tcPr", "instrText"}  # Word's, and then 한글's
_NOT_PRINTED |= {"header", "footer", "hiddenComment", "shapeComment", "memogroup", "fieldBegin", "linesegarray"}
_ASIDES = ("txbxContent", "footNote", "endNote", "drawText", "caption")  # they stand in a paragraph, and interrupt it
_SIGNS = {"tab": "\t", "br": "\n", "cr": "\n", "lineBreak": "\n", "noBreakHyphen": "-", "hyphen": "-"}
_SIGNS |= {"nbSpace": " ", "fwSpace": " "}
_SET_APART = frozenset(("num", "den", "e", "sub", "sup", "deg", "lim", "oMath"))  # or their digits would run together
_SCRIPT_WORDS = re.compile(r'"([^"]*)"|(?i:\b(?:over|atop|rm|it|bold|left|right|times|approx|sqrt|cdot)\b)|[{}`~^_&#]')


def _name(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]


def _accepted(root: Any) -> Any:
    """Without what is hidden, deleted or not for print. A paragraph whose end was deleted runs on."""
    for mark in list(root.iter("{*}vanish", "{*}del")):
        properties = mark.getparent()
        if _name(properties) in ("rPr", "trPr") and {"0", "false", "off"}.isdisjoint(
            mark.xpath("@*[local-name() = 'val']")
        ):
            if _name(owner := properties.getparent()) != "pPr":
                owner.tag = "del"
            elif _name(mark) == "del":
                owner.getparent().tag = "runOn"
    etree.strip_elements(root, *(f"{{*}}{name}" for name in _NOT_PRINTED), with_tail=False)
    return root


class _Walk:
    def __init__(self) -> None:
        self._deleting = False  # 한글 marks where a deletion begins and ends, and Word wraps it
        self.asides: list[Any] = []

    def text(self, element: Any) -> Iterator[str]:
        name = _name(element)
        if name in ("deleteBegin", "deleteEnd"):
            self._deleting = name == "deleteBegin"
        elif name in _ASIDES:
            self.asides.append(element)
        elif name == "tr":  # a row is one line, as it is on a page
            yield "\t".join("".join(self.text(cell)).replace("\n", " ") for cell in element) + "\n"
        else:
            yield "\n" * (name == "tbl") + " " * (name in _SET_APART) + self._own(name, element) * (not self._deleting)
            for child in element:
                yield from self.text(child)
                yield (child.tail or "") * (name == "t" and not self._deleting)
            yield " " * (name in _SET_APART)
            if name == "p":
                yield "\n"

    def _own(self, name: str, element: Any) -> str:
        if name == "script":
            return f" {_SCRIPT_WORDS.sub(lambda found: found[1] or ' ', ' '.join((element.text or '').split()))} "
        if name == "sym":  # the Symbol font has its minus where ASCII has the hyphen
            return "−" * any(each.upper().endswith("02D") for each in element.values())
        return element.text or "" if name == "t" else _SIGNS.get(name, "")


def _paragraphs(roots: Iterable[Any]) -> Iterator[str]:
    walk = _Walk()
    for root in roots:
        yield from "".join(walk.text(_accepted(root))).split("\n")
    for aside in walk.asides:  # which grows, if one holds another
        yield from "".join(text for child in aside for text in walk.text(child)).split("\n")


def read_office(path: Path) -> Extracted:
    with ZipFile(path) as archive:
        names = archive.namelist()
        parts = sorted(filter(_WORD_PARTS.fullmatch, names)) or sorted(
            filter(_HANGUL_PARTS.fullmatch, names), key=lambda name: (len(name), name)
        )
        if not parts:
            raise InputError(f"{path}: holds no Word or 한글 document. Ask for it again, as PDF, DOCX or HWPX.")
        manifest = [name for name in names if name == "META-INF/manifest.xml"]
        if sum(archive.getinfo(name).file_size for name in parts + manifest) > MOST_XML:
            raise InputError(f"{path}: its text unpacks to over the limit of {MOST_XML >> 20} MB. Split it.")
        is_locked = any(archive.getinfo(name).flag_bits & 1 for name in parts)
        if is_locked or any(b"encryption-data" in archive.read(name) for name in manifest):
            raise InputError(f"{path}: is encrypted. Ask for a copy saved without a password or DRM.")
        parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
        texts = filter(str.strip, _paragraphs(etree.fromstring(archive.read(name), parser) for name in parts))
        return Extracted([Line(text, number) for number, text in enumerate(texts, 1)])
