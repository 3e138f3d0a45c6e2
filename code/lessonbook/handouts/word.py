"""Gives pandoc's DOCX of the worksheet its page, Korean fonts, styles, name fields and footer."""

import io
from pathlib import Path
from typing import Any

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.table import WD_TABLE_ALIGNMENT
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_LINE_SPACING
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.shared import Mm, Pt, RGBColor

KOREAN_FONT = "맑은 고딕"  # on every Korean Windows; a DOCX names its fonts and does not carry them
_CODE_FONT = "Consolas"
_ACCENT = RGBColor(0x1D, 0x5C, 0x7A)
_NAME_FIELDS = "반 ________    번호 ________    이름 ____________________"
_DRAFT = "초안 — 검사를 통과하지 못한 판입니다. 나누어 주지 마세요."

# name: size, bold, space before, space after (points)
_STYLES = {
    "Normal": (10, False, 0, 0),
    "Body Text": (10, False, 2, 3),
    "First Paragraph": (10, False, 2, 3),
    "Compact": (10, False, 1, 1),
    "Block Text": (10, False, 2, 3),
    "Title": (16, True, 0, 4),
    "Heading 1": (14, True, 8, 3),
    "Heading 2": (12, True, 8, 3),
    "Heading 3": (11, True, 6, 3),
    "Mission Title": (11.5, True, 8, 2),
    "Block Title": (10, True, 5, 0),
    "Image Caption": (10, False, 0, 3),
    "Table Caption": (10, False, 3, 2),
    "Source Code": (8.5, False, 2, 3),
    "Name Fields": (10, False, 0, 6),
    "Answer Line": (10, False, 0, 0),
    "Page Break": (1, False, 0, 0),
    "Footer": (8, False, 0, 0),
}
# Word insists on the schema's order of a paragraph's properties. These may follow a border or shading.
_AFTER_SHADING = ("w:tabs", "w:wordWrap", "w:spacing", "w:ind", "w:contextualSpacing", "w:jc", "w:outlineLvl", "w:rPr")


def _element(xml: str) -> Any:
    tag, rest = xml.split(" ", 1)
    return parse_xml(f"{tag} {nsdecls('w')} {rest}")


def _borders(tag: str, *sides: str) -> Any:
    lines = "".join(f'<w:{side} w:val="single" w:sz="4" w:space="0" w:color="808A94"/>' for side in sides)
    return _element(f"<w:{tag} >{lines}</w:{tag}>")


def _set_styles(document: Any) -> None:
    by_name = {style.name.lower(): style for style in document.styles}
    for name, (size, bold, before, after) in _STYLES.items():
        style = by_name.get(name.lower()) or document.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
        by_name[name.lower()] = style
        style.font.size, style.font.bold, style.font.italic = Pt(size), bold, False
        layout = style.paragraph_format
        layout.space_before, layout.space_after = Pt(before), Pt(after)
        if name != "Normal" and name not in ("Compact", "Body Text", "First Paragraph"):  # those may hold pictures
            layout.line_spacing, layout.line_spacing_rule = Pt(size * 1.3), WD_LINE_SPACING.EXACTLY
        if bold:
            style.font.color.rgb, layout.keep_with_next, layout.alignment = _ACCENT, True, WD_ALIGN_PARAGRAPH.LEFT
    line = by_name["answer line"]
    line.paragraph_format.line_spacing = Mm(7)
    line.element.pPr.insert_element_before(_borders("pBdr", "bottom", "between"), *_AFTER_SHADING)
    shading = _element('<w:shd w:val="clear" w:color="auto" w:fill="EFF3F5"/>')
    by_name["source code"].element.pPr.insert_element_before(shading, *_AFTER_SHADING)
    by_name["page break"].paragraph_format.page_break_before = True
    by_name["name fields"].paragraph_format.alignment = WD_ALIGN_PARAGRAPH.RIGHT
    by_name["verbatim char"].font.size = Pt(8.5)
    for fonts in document.styles.element.iter(qn("w:rFonts")):
        latin = _CODE_FONT if fonts.get(qn("w:ascii")) == _CODE_FONT else KOREAN_FONT
        fonts.attrib.clear()
        for script, font in {"ascii": latin, "hAnsi": latin, "eastAsia": KOREAN_FONT, "cs": latin}.items():
            fonts.set(qn(f"w:{script}"), font)
    for language in document.styles.element.iter(qn("w:lang")):
        language.set(qn("w:eastAsia"), "ko-KR")


def _rule_tables(document: Any) -> None:
    for table in document.tables:
        for each in (table, *(inner for row in table.rows for cell in row.cells for inner in cell.tables)):
            each.alignment = WD_TABLE_ALIGNMENT.CENTER
            for row in each.rows:
                row._tr.get_or_add_trPr().insert(0, _element("<w:cantSplit />"))
            if len(each.columns) > 1:  # Quarto holds a figure and its caption together in a table of one cell
                grid = _borders("tblBorders", "top", "left", "bottom", "right", "insideH", "insideV")
                each._tbl.tblPr.insert_element_before(grid, "w:shd", "w:tblLayout", "w:tblCellMar", "w:tblLook")


def _keep_with_answer_lines(document: Any) -> None:
    together: list[Any] = []
    for paragraph in document.paragraphs:
        if paragraph.style.name == "Block Title":
            together = []
        elif paragraph.style.name == "Answer Line":
            for earlier in together:
                earlier.paragraph_format.keep_with_next = True
            together = []
        together.append(paragraph)


def styled(source: Path, footer: str, *, draft: bool) -> bytes:
    document: Any = docx.Document(str(source))
    _set_styles(document)
    _rule_tables(document)
    _keep_with_answer_lines(document)
    section = document.sections[0]
    section.page_width, section.page_height = Mm(210), Mm(297)
    section.left_margin = section.right_margin = Mm(17)
    section.top_margin, section.bottom_margin = Mm(14), Mm(16)
    section.header_distance, section.footer_distance = Mm(6), Mm(8)
    document.paragraphs[0]._p.addnext(document.add_paragraph(_NAME_FIELDS, "Name Fields")._p)
    line = section.footer.paragraphs[0]
    line.text = f"{footer} · "
    line._p.append(_element('<w:fldSimple w:instr="PAGE"><w:r><w:t>1</w:t></w:r></w:fldSimple>'))
    if draft:
        section.header.paragraphs[0].add_run(_DRAFT).bold = True
    content = io.BytesIO()
    document.save(content)
    return content.getvalue()
