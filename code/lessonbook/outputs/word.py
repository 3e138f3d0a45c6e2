"""Turns pandoc's DOCX of a worksheet or of the book into one that a teacher can edit and print."""

import io
import re
import unicodedata
from itertools import pairwise
from pathlib import Path
from typing import Any

import docx
from docx.oxml.ns import qn
from docx.shared import Emu, Mm, Pt

from lessonbook.ledger.records import Ledger
from lessonbook.outputs.word_styles import element, set_styles
from lessonbook.outputs.wording import quartos_words, reference_to
from lessonbook.project import Project
from lessonbook.project.configuration import format_options
from lessonbook.project.language import Words

_NAME_FIELDS = "{class} ________    {number} ________    {name} ____________________"
_TEXT_WIDTH = Mm(176)
# Word insists on the schema's order of a paragraph's properties, and on one of each.
_PROPERTIES = """pStyle keepNext keepLines pageBreakBefore framePr widowControl numPr suppressLineNumbers pBdr shd tabs
    suppressAutoHyphens kinsoku wordWrap overflowPunct topLinePunct autoSpaceDE autoSpaceDN bidi adjustRightInd
    snapToGrid spacing ind contextualSpacing mirrorIndents suppressOverlap jc textDirection textAlignment
    textboxTightWrap outlineLvl divId cnfStyle rPr sectPr pPrChange"""


def _unwrap_floats(body: Any) -> None:
    """Quarto lays a figure or table and its caption in a table of one cell, and gives the caption two `pPr`."""
    for frame in body.xpath("w:tbl[count(w:tr/w:tc) = 1 and w:tr/w:tc/w:p/w:pPr/w:pStyle/@w:val = 'ImageCaption']"):
        for paragraph in frame.xpath("w:tr/w:tc/w:p"):
            is_caption = paragraph.xpath("w:pPr/w:pStyle/@w:val = 'ImageCaption'")
            for properties in paragraph.xpath("w:pPr"):
                paragraph.remove(properties)
            if is_caption:
                paragraph.style = "TableCaption" if frame.xpath(".//w:tbl") else "ImageCaption"
        for part in frame.xpath("w:tr/w:tc/*[not(self::w:tcPr or self::w:p[not(*)])]"):
            frame.addprevious(part)
        body.remove(frame)


def _style_pictures_and_formulas(body: Any) -> None:
    for paragraph in body.xpath("w:p[.//w:drawing]"):
        paragraph.style = "Figure"
    for paragraph in body.xpath("w:p[m:oMathPara]"):
        paragraph.style = "Formula"
    for picture in body.xpath(".//wp:docPr[@title != '']"):
        picture.set("descr", picture.attrib.pop("title"))
    for inner in body.xpath(".//pic:cNvPr"):
        inner.attrib.pop("descr", None)  # pandoc puts the file's path here


def _reword_references(body: Any, say: Words) -> None:
    """In links within the book, and in the appendices' headings."""
    quartos = re.compile(rf"^{quartos_words(say)}([A-Z][\d.]*|\d[\d.]*)(?=$| — )")
    for text in body.xpath(".//w:hyperlink[@w:anchor]//w:t | w:p[w:pPr/w:pStyle/@w:val = 'Heading1']//w:t"):
        text.text = quartos.sub(lambda found: reference_to(found[1], say), text.text or "")


def _fill_contents(document: Any) -> None:
    """pandoc leaves the field empty, and only Word fills it on opening. Word also adds the page numbers."""
    for end in document.element.body.xpath("w:sdt//w:fldChar[@w:fldCharType = 'end']"):
        last = next(end.iterancestors(qn("w:p")))
        for heading in [each for each in document.paragraphs if each.style.name in ("Heading 1", "Heading 2")]:
            last.addnext(entry := document.add_paragraph(heading.text, f"Toc {heading.style.name[-1]}")._p)
            last = entry
        last.add_r().append(end)


def _text_width(text: str) -> int:
    return sum(Pt(10 if unicodedata.east_asian_width(letter) in "WFA" else 5.5) for letter in text)


def _lay_out(table: Any) -> None:
    """Columns as wide as their text and an equal share of the rest; if the text must wrap, as the author drew them."""
    table.style = "Worksheet Table"
    table.autofit = False
    needed = [Mm(4) + max(_text_width(cell.text) for cell in column.cells) for column in table.columns]
    if (spare := _TEXT_WIDTH - sum(needed)) >= 0:
        widths = [width + spare / len(needed) for width in needed]
    else:
        drawn = [column.width or 1 for column in table.columns]
        widths = [_TEXT_WIDTH * width / sum(drawn) for width in drawn]
    for column, width in zip(table.columns, widths, strict=True):
        for part in (column, *column.cells):
            part.width = Emu(round(width))
    for row in table.rows:
        row._tr.get_or_add_trPr().insert(0, element("<w:cantSplit />"))
    for paragraph in table._tbl.xpath("w:tr[following-sibling::w:tr]/w:tc/w:p"):
        paragraph.get_or_add_pPr().keepNext_val = True


def _keep_with_answer_space(body: Any) -> None:
    for before, after in pairwise(body.xpath("w:p | w:tbl")):
        if before.tag == qn("w:p") and (after.tag == qn("w:tbl") or after.style in ("AnswerLine", "Choices")):
            before.get_or_add_pPr().keepNext_val = before.get_or_add_pPr().keepLines_val = True


def _sort_properties(root: Any) -> None:
    order = [qn(f"w:{name}") for name in _PROPERTIES.split()]
    for properties in root.iter(qn("w:pPr")):
        first = {each.tag: each for each in reversed(properties)}
        properties[:] = [first[tag] for tag in order if tag in first]


def _set_page(section: Any, header: str, footer: str) -> None:
    section.page_width, section.page_height = Mm(210), Mm(297)
    section.left_margin = section.right_margin = Emu((section.page_width - _TEXT_WIDTH) // 2)
    section.top_margin, section.bottom_margin, section.gutter = Mm(14), Mm(16), Mm(0)
    section.header_distance, section.footer_distance = Mm(6), Mm(8)
    line = section.footer.paragraphs[0]
    line.text = f"{footer} · "
    line._p.append(element('<w:fldSimple w:instr="PAGE"><w:r><w:t>1</w:t></w:r></w:fldSimple>'))
    if header:
        section.header.paragraphs[0].text = header


def styled(source: Path, project: Project, footer: str, *, draft: bool, worksheet: bool = False) -> bytes:
    document: Any = docx.Document(str(source))
    body, say = document.element.body, project.words
    set_styles(document, say("office-font"))
    _unwrap_floats(body)
    _reword_references(body, say)
    _style_pictures_and_formulas(body)
    for table in document.tables:
        # Quarto also makes tables of callouts, and of figures side by side.
        if table._tbl.xpath("w:tblGrid and not(.//w:tbl or .//w:drawing)"):
            _lay_out(table)
    _keep_with_answer_space(body)
    if worksheet:
        fields = document.add_paragraph(_NAME_FIELDS.format_map(say.under("who")), "Name Fields")
        document.paragraphs[0]._p.addnext(fields._p)
        footer = f"{say('sheet.student')} · {footer}"
    else:
        document.styles["Heading 1"].paragraph_format.page_break_before = True
        _fill_contents(document)
    _set_page(document.sections[0], say("draft") * draft, footer)
    for root in (body, document.styles.element):
        _sort_properties(root)
    content = io.BytesIO()
    document.save(content)
    return content.getvalue()


def styled_book(source: Path, project: Project, ledger: Ledger, *, draft: bool) -> bytes:
    """A `reference-doc` of the author's has the styles that the author wants."""
    if "reference-doc" in project.config | format_options(project.config, "docx"):
        return source.read_bytes()
    return styled(source, project, ledger.edition_name(project.words), draft=draft)
