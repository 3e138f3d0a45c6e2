"""The styles in Word. Teachers restyle a whole file by changing these, so little is set elsewhere."""

from typing import Any

from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.shared import Mm, Pt, RGBColor

_CODE_FONT = "Consolas"
_ACCENT = RGBColor(0x1D, 0x5C, 0x7A)
_WASH = '<w:shd w:val="clear" w:color="auto" w:fill="EFF3F5"/>'

# name: size, line height, space before, space after (points).
# Fixed line heights keep a page's blocks on it whatever font stands in for ours; 0 lets the line grow.
_PARAGRAPHS = {
    "Normal": (10, 0, 0, 0),
    "Body Text": (10, 15, 3, 3),
    "First Paragraph": (10, 15, 3, 3),
    "Compact": (10, 14, 1, 1),
    "Block Text": (10, 15, 3, 3),
    "Title": (16, 22, 0, 4),
    "Heading 1": (14, 19, 8, 3),
    "Heading 2": (12, 17, 8, 3),
    "Heading 3": (11, 16, 6, 3),
    "Toc 1": (10, 15, 6, 0),
    "Toc 2": (10, 15, 0, 0),
    "Mission Title": (11.5, 17, 9, 2),
    "Block Title": (10, 15, 6, 0),
    "Box Title": (10, 15, 8, 2),
    "Task": (10, 15, 5, 0),
    "Sentence": (10, 19, 5, 2),
    "Checkpoint": (10, 15, 8, 4),
    "Choices": (10, 15, 0, 4),
    "Figure": (10, 0, 4, 0),
    "Formula": (10, 0, 2, 2),
    "Image Caption": (10, 15, 2, 4),
    "Table Caption": (10, 15, 4, 2),
    "Source Code": (8.5, 11.5, 2, 3),
    "Name Fields": (10, 20, 0, 6),
    "Answer Line": (10, 21, 0, 0),
    "Page Break": (1, 1, 0, 0),
    "Header": (10, 13, 0, 0),
    "Footer": (8, 11, 0, 0),
}
_TITLES = ("Title", "Heading 1", "Heading 2", "Heading 3", "Mission Title", "Block Title", "Box Title")
_RULED = {
    "Answer Line": ("bottom", "between"),
    "Mission Title": ("top",),
    "Name Fields": ("bottom",),
}


def element(xml: str) -> Any:
    tag, rest = xml.split(" ", 1)
    return parse_xml(f"{tag} {nsdecls('w')} {rest}")


def _lines(*sides: str, space: int = 0) -> str:
    return "".join(f'<w:{side} w:val="single" w:sz="4" w:space="{space}" w:color="808A94"/>' for side in sides)


def _table_style() -> Any:
    return element(
        '<w:style w:type="table" w:customStyle="1" w:styleId="WorksheetTable"><w:name w:val="Worksheet Table"/>'
        f"<w:qFormat/><w:tblPr><w:tblBorders>{_lines('top', 'left', 'bottom', 'right', 'insideH', 'insideV')}"
        '</w:tblBorders><w:tblCellMar><w:left w:w="90" w:type="dxa"/><w:right w:w="90" w:type="dxa"/></w:tblCellMar>'
        f'</w:tblPr><w:tblStylePr w:type="firstRow"><w:rPr><w:b/></w:rPr><w:tcPr>{_WASH}</w:tcPr></w:tblStylePr>'
        "</w:style>"
    )


def _set_fonts(styles: Any, family: str) -> None:
    for fonts in styles.iter(qn("w:rFonts")):
        latin = _CODE_FONT if fonts.get(qn("w:ascii")) == _CODE_FONT else family
        fonts.attrib.clear()
        for script, font in {"ascii": latin, "hAnsi": latin, "eastAsia": family, "cs": latin}.items():
            fonts.set(qn(f"w:{script}"), font)
    for language in styles.iter(qn("w:lang")):
        language.set(qn("w:eastAsia"), "ko-KR")
    # Break between words only, and put no gap between a number and its unit.
    [defaults] = styles.xpath("w:docDefaults/w:pPrDefault/w:pPr")
    for name, switch in {"wordWrap": 1, "autoSpaceDE": 0, "autoSpaceDN": 0}.items():
        defaults.append(element(f'<w:{name} w:val="{switch}"/>'))


def set_styles(document: Any, family: str) -> None:
    """Paragraph properties are added in any order; `word.styled` sorts them."""
    styles = {style.name.title(): style for style in document.styles}
    for name, (size, height, before, after) in _PARAGRAPHS.items():
        style = styles[name] = styles.get(name) or document.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
        style.font.size, style.font.italic, style.quick_style = Pt(size), False, True
        layout = style.paragraph_format
        layout.space_before, layout.space_after, layout.line_spacing = Pt(before), Pt(after), Pt(height) or None
    for name in _TITLES:
        layout = styles[name].paragraph_format
        layout.keep_with_next, layout.alignment = True, WD_ALIGN_PARAGRAPH.LEFT
    for name in {*_TITLES, "Run-In Title", "Header"}.intersection(styles):
        styles[name].font.bold, styles[name].font.color.rgb = True, _ACCENT
    for name, sides in _RULED.items():
        lines = _lines(*sides, space=0 if name == "Answer Line" else 3)
        styles[name].element.pPr.append(element(f"<w:pBdr >{lines}</w:pBdr>"))
    for name in ("Source Code", "Box Title", "Checkpoint"):
        styles[name].element.pPr.append(element(_WASH))
    for name in ("Figure", "Table Caption"):
        styles[name].paragraph_format.keep_with_next = True
    styles["Figure"].paragraph_format.alignment = WD_ALIGN_PARAGRAPH.CENTER
    styles["Name Fields"].paragraph_format.alignment = WD_ALIGN_PARAGRAPH.RIGHT
    styles["Page Break"].paragraph_format.page_break_before = True
    styles["Toc 2"].paragraph_format.left_indent = Mm(5)
    styles["Choices"].paragraph_format.left_indent = Mm(2)
    styles["Hyperlink"].font.color.rgb = _ACCENT
    styles["Verbatim Char"].font.size = Pt(8.5)
    document.styles.element.append(_table_style())
    _set_fonts(document.styles.element, family)
