"""The three formats, the files that cannot be read, and the files that `compare` writes."""

import io
import shutil
import zipfile

import docx
import pypdfium2 as pdfium
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from hwpx import HwpxDocument
from pypdf import PdfReader, PdfWriter

from lessonbook.problems import InputError
from lessonbook.review.proof import office, opening, pdf
from support.books import edit, passes, run
from support.proofs import PRINTED, compared, saved
from support.typesetter import opened, runs_in, text_of

OLD_OFFICE = bytes.fromhex("d0cf11e0a1b11ae1") + bytes(504)


@pytest.mark.parametrize(("old", "new", "errata"), [("0.585", "0.588", []), ("0.588", "0.585", [("0.585", "0.588")])])
def test_words_tracked_changes_are_read_as_accepted(small, checked, old, new, errata):
    document = opened(small)
    run = next(run for run in runs_in(document, "Value") if text_of(run) == "0.588")
    by = f'{nsdecls("w")} w:id="1" w:author="synthetic"'
    run.addprevious(parse_xml(f"<w:del {by}><w:r><w:delText>{old}</w:delText></w:r></w:del>"))
    run.addprevious(parse_xml(f"<w:moveFrom {by}><w:r><w:t>77</w:t></w:r></w:moveFrom>"))
    run.addprevious(parse_xml(f"<w:ins {by}><w:r><w:t>{new}</w:t></w:r></w:ins>"))
    run.getparent().remove(run)
    document.add_comment(document.paragraphs[-2].runs or document.add_paragraph("끝").runs, "0.123이 아닌가요?")
    assert checked(document).errata == [("changed", *pair) for pair in errata]


def test_a_deleted_row_a_deleted_paragraph_end_and_hidden_text_are_not_printed(tmp_path):
    document, deleted = docx.Document(), f'<w:del {nsdecls("w")} w:id="0" w:author="synthetic"/>'
    first = document.add_paragraph("0.5")
    first._p.get_or_add_pPr().append(parse_xml(f"<w:rPr {nsdecls('w')}>{deleted}</w:rPr>"))
    second = document.add_paragraph()
    for text, is_hidden in (("1", True), ("88", False)):
        second.add_run(text).font.hidden = is_hidden
    for row, text in zip(document.add_table(2, 1).rows, ("gone", "kept"), strict=True):
        row.cells[0].text = text
    document.tables[0].rows[0]._tr.get_or_add_trPr().append(parse_xml(deleted))
    lines = opening.read_proof(saved(document, tmp_path / "a.docx")).lines
    assert [line.text.strip() for line in lines] == ["0.588", "kept"]


def in_hangul(path, formula="0.588", tracked=()):
    document = HwpxDocument.new()
    document.page.set_header(text="합성 교과서 217")
    *lines, in_table, _ = PRINTED.splitlines()
    paragraphs = [document.add_paragraph(line) for line in lines]
    if tracked:
        document.tracking.replace(paragraphs[1], *tracked, author="synthetic")
    document.notes.add_memo("0.123이 아닌가요?", anchor=paragraphs[2], author="synthetic")
    document.add_table(1, 1).set_cell_text(0, 0, in_table)
    document.shapes.add_equation(f'"보정한 점수" = {{{formula}}}', paragraph=document.add_paragraph(""))
    document.save_to_path(path)
    return path


@pytest.mark.parametrize(
    ("options", "errata"),
    [({}, []), ({"formula": "0.558"}, [("0.558", "0.588")]), ({"tracked": ("83.3", "38.3")}, [("38.3%", "83.3%")])],
)
def test_hwpx_is_read_with_its_tables_formulas_and_tracked_changes(small, tmp_path, options, errata):
    result = compared(small, in_hangul(tmp_path / "교정지.hwpx", **options))
    assert (result.errata, len(result.rows)) == ([("changed", *pair) for pair in errata], 12)


def scan(book):
    content = io.BytesIO()
    pdfium.PdfDocument(book / "_book/book.pdf")[0].render().to_pil().convert("RGB").save(content, "PDF")
    return content.getvalue()


def encrypted(book, password="synthetic"):
    writer, content = PdfWriter(clone_from=book / "_book/book.pdf"), io.BytesIO()
    writer.encrypt(password, "owner", algorithm="RC4-128")
    writer.write(content)
    return content.getvalue()


def zipped(files):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


LOCKED_HWPX = {"Contents/section0.xml": "\x01", "META-INF/manifest.xml": "<m><odf:encryption-data/></m>"}


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("a.pdf", scan, "may be a scan. Ask for a PDF exported"),
        ("a.pdf", encrypted, "is encrypted. Ask for"),
        ("a.docx", OLD_OFFICE + "EncryptedPackage".encode("utf-16-le"), "is encrypted. Ask for"),
        ("a.hwpx", zipped(LOCKED_HWPX), "is encrypted. Ask for"),
        ("a.hwp", OLD_OFFICE + b"HWP Document File", "old binary format. Ask for it saved as HWPX"),
        ("renamed.hwpx", OLD_OFFICE + b"HWP Document File", "old binary format. Ask for it saved as HWPX"),
        ("a.doc", OLD_OFFICE, "Ask for it saved as DOCX"),
        ("a.pdf", lambda book: (book / "_book/book.pdf").read_bytes()[:3000], "damaged"),
        ("a.docx", lambda book: (book / "_review/book.docx").read_bytes()[:3000], "damaged"),
        ("a.docx", zipped({"word/document.xml": "<a><b>"}), "damaged"),
        ("a.docx", zipped({"other.txt": ""}), "holds no Word"),
        ("a.pdf", b"", "is empty"),
        ("a.png", b"\x89PNG", "is a picture"),
    ],
    ids=lambda given: given if isinstance(given, str) else "",
)
def test_a_file_that_cannot_be_read_says_what_to_ask_for(small, tmp_path, name, content, said):
    (file := tmp_path / name).write_bytes(content(small) if callable(content) else content)
    result = compared(small, file)
    assert (result.status, result.sheet.exists()) == (2, False)
    assert result.said.startswith(f"{file}: ") and said in result.said and "Traceback" not in result.said


def test_a_pdf_that_only_forbids_editing_is_read(small, tmp_path):
    (file := tmp_path / "a.pdf").write_bytes(encrypted(small, password=""))
    assert compared(small, file).status == 0


def test_a_missing_file_is_named(small, tmp_path):
    result = compared(small, tmp_path / "없는 파일.pdf")
    assert (result.status, "없는 파일.pdf" in result.said, "Traceback" in result.said) == (2, True, False)


@pytest.mark.parametrize(
    ("module", "limit", "file"),
    [
        (opening, "MOST_BYTES", "_book/book.pdf"),
        (opening, "MOST_CHARACTERS", "_review/book.docx"),
        (pdf, "MOST_PAGES", "_book/book.pdf"),
        (office, "MOST_XML", "_review/book.docx"),
    ],
)
def test_each_limit_holds(small, monkeypatch, module, limit, file):
    monkeypatch.setattr(module, limit, 0)
    with pytest.raises(InputError, match="over the limit of 0"):
        opening.read_proof(small / file)


def test_the_marks_are_on_the_numbers_and_a_reviewers_notes_are_never_lost(small, tmp_path):
    book = shutil.copytree(small, tmp_path / "책")
    proof = shutil.copy(book / "_book/book.pdf", book / "proof.pdf")
    edit(book, "index.qmd", "synthetic(-0.25)", "synthetic(-0.31)")
    assert run(book, "compare", proof).returncode == 1
    sheet, marked = book / "_review/errata.csv", book / "_review/proof-marked.pdf"
    ((number, mark),) = [
        (number, mark.get_object())
        for number, page in enumerate(PdfReader(marked).pages)
        for mark in page.get("/Annots", ())
        if mark.get_object()["/Subtype"] == "/Highlight"
    ]
    assert "0.25" in pdfium.PdfDocument(marked)[number].get_textpage().get_text_bounded(*map(float, mark["/Rect"]))
    assert "−0.31" in mark["/Contents"]

    run(book, "compare", proof)
    assert not (book / "_review/kept").exists()
    notes = {sheet: sheet.read_bytes() + "확인함\n".encode(), marked: marked.read_bytes() + b"% a note"}
    for file, content in notes.items():
        file.write_bytes(content)
    run(book, "compare", proof)
    assert {file.read_bytes() for file in (book / "_review/kept").iterdir()} == set(notes.values())

    edit(book, "index.qmd", "synthetic(-0.31)", "synthetic(-0.25)")
    passes(run(book, "compare", proof))
    assert not marked.exists()


def test_a_proof_put_into_the_books_folder_reruns_no_chapter(small, tmp_path):
    book = shutil.copytree(small, tmp_path / "책")
    passes(run(book, "check"))
    shutil.copy(book / "_review/book.docx", book / "proof.docx")
    assert "  ran " not in passes(run(book, "compare", "proof.docx"))


def test_the_books_docx_has_real_styles_figures_tables_and_formulas(november):
    document = docx.Document(november / "_review/book.docx")
    styles = [paragraph.style.name for paragraph in document.paragraphs]
    figures = len(list((november / "figures").glob("*.svg")))
    assert styles.count("Heading 1") >= 12 and "Heading 2" in styles and "Table Caption" in styles
    assert styles.count("Image Caption") == figures <= len(document.inline_shapes)
    assert "1.1 개찰구가 센 사람들" in " ".join(text_of(document.element.body.xpath("w:sdt")[0]).split())
    assert len(document.tables) > 20
    assert "0.588" in "".join(map(text_of, document.element.body.xpath(".//m:oMath")))
    assert not (november / "_book/book.docx").exists()
