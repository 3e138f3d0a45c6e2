"""The real book's student.docx."""

import shutil
import subprocess

import docx
import pytest
from lxml import etree

from support.printed import DOCX, STAMP, STUDENT, bodies, docx_parts, pdf_pages, results, squashed

# The children that the worksheet uses, in the order of the schema (ECMA-376, part 1). Word refuses any other order.
SEQUENCES = {
    "pPr": "pStyle keepNext keepLines pageBreakBefore numPr pBdr shd tabs wordWrap autoSpaceDE autoSpaceDN spacing ind "
    "contextualSpacing jc outlineLvl rPr",
    "tblPr": "tblStyle tblW jc tblInd tblBorders shd tblLayout tblCellMar tblLook",
    "tcPr": "tcW gridSpan tcBorders shd vAlign",
    "style": "name basedOn next link autoRedefine uiPriority semiHidden unhideWhenUsed qFormat rsid pPr rPr tblPr "
    "tblStylePr",
    "sectPr": "footnotePr pgSz pgMar",
}


def test_properties_come_once_and_in_the_order_that_word_demands(edition):
    for name in ("word/document.xml", "word/styles.xml"):
        root = etree.fromstring(docx_parts(edition / DOCX)[name])
        for parent, sequence in SEQUENCES.items():
            for each in root.iter(f"{{*}}{parent}"):
                children = [etree.QName(child).localname for child in each if not child.tag.endswith("Reference")]
                assert children == [child for child in sequence.split() if child in children]
        assert not root.xpath("//w:p/w:pPr[preceding-sibling::*]", namespaces={"w": root.nsmap["w"]})


def test_every_paragraph_has_a_style_that_the_file_defines(november):
    document = docx.Document(november / DOCX)
    used = {paragraph.style for paragraph in document.element.body.xpath(".//w:p")}
    assert {"Title", "MissionTitle", "AnswerLine", "SourceCode", "ImageCaption", "TableCaption"} <= used
    assert used | set(document.element.xpath(".//w:rStyle/@w:val")) <= {style.style_id for style in document.styles}
    assert document.styles["Body Text"].font.size.pt >= 10
    assert set(document.styles.element.xpath(".//w:rFonts/@w:eastAsia")) == {"맑은 고딕"}
    assert set(document.styles.element.xpath(".//w:lang/@w:eastAsia")) == {"ko-KR"}


def test_tables_formulas_and_pictures_are_words_own(november):
    document = docx.Document(november / DOCX)
    scorecard = document.tables[-1]
    assert [cell.text for cell in scorecard.rows[0].cells] == ["자와 값", "말해 주는 것", "말해 주지 않는 것"]
    assert {cell.text.strip() for row in scorecard.rows[1:] for cell in row.cells[1:]} == {""}
    assert {table.style.name for table in document.tables} == {"Worksheet Table"}
    assert "기대 일치율" in "".join(document.element.xpath(".//m:f//m:t/text()"))
    alts = document.element.xpath(".//wp:docPr/@descr")
    assert len(alts) == len(document.inline_shapes) > 0
    assert min(map(len, alts)) > 20


def test_the_footer_names_the_edition_and_the_header_a_draft(edition):
    section, ledger = docx.Document(edition / DOCX).sections[0], results(edition).ledger
    assert f"{ledger.period} 자료 · 판 번호 {ledger.fingerprint}" in section.footer.paragraphs[0].text
    assert (STAMP in section.header.paragraphs[0].text) == bool(results(edition).problems)


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
def test_libreoffice_gives_it_as_many_pages_as_the_pdf(edition, tmp_path):
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = [shutil.which("soffice"), profile, "--headless", "--convert-to", "pdf", "--outdir", tmp_path]
    subprocess.run([*command, edition / DOCX], check=True, capture_output=True)
    pages = pdf_pages(tmp_path / "student.pdf")
    assert len(pages) == len(bodies(edition / STUDENT))
    assert all(results(edition).ledger.fingerprint in squashed(page) for page in pages)
