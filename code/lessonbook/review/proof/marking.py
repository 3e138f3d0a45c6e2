"""A copy of a PDF proof with each finding highlighted, and a comment that says what to print."""

import ctypes
import io
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

import pypdfium2 as pdfium
from pypdfium2 import raw

from lessonbook.project.language import Words
from lessonbook.review.proof.comparison import Comparison
from lessonbook.review.proof.findings import Finding
from lessonbook.review.proof.pages import Proof
from lessonbook.review.proof.pdf import open_pdf

type _Box = tuple[float, float, float, float]  # left, bottom, right, top
_COLOURS = {"changed": (255, 140, 120), "not found": (130, 190, 255), "extra": (255, 220, 80)}


def _boxes(text: pdfium.PdfTextPage, proof: Proof, finding: Finding) -> Iterator[_Box]:
    """One for each line that the finding is on."""
    for line, tokens in groupby(finding.tokens, proof.line):
        columns = [column for token in tokens for column in range(*proof.columns(token))]
        indexes = (raw.FPDFText_GetCharIndexFromTextIndex(text, column) for column in columns)
        if line.page == finding.page and (boxes := [text.get_charbox(index) for index in indexes if index >= 0]):
            left, bottom, right, top = zip(*boxes, strict=True)
            yield min(left) - 1.5, min(bottom) - 2, max(right) + 1.5, max(top) + 2


def _highlight(page: pdfium.PdfPage, boxes: list[_Box], colour: tuple[int, int, int], comment: str) -> None:
    mark = raw.FPDFPage_CreateAnnot(page, raw.FPDF_ANNOT_HIGHLIGHT)
    raw.FPDFAnnot_SetColor(mark, raw.FPDFANNOT_COLORTYPE_Color, *colour, 255)
    raw.FPDFAnnot_SetFlags(mark, raw.FPDF_ANNOT_FLAG_PRINT)
    for left, bottom, right, top in boxes:
        raw.FPDFAnnot_AppendAttachmentPoints(
            mark, raw.FS_QUADPOINTSF(left, top, right, top, left, bottom, right, bottom)
        )
    lefts, bottoms, rights, tops = zip(*boxes, strict=True)
    raw.FPDFAnnot_SetRect(mark, raw.FS_RECTF(min(lefts), max(tops), max(rights), min(bottoms)))
    wide = ctypes.create_string_buffer(f"{comment}\0".encode("utf-16-le", "replace"))
    raw.FPDFAnnot_SetStringValue(mark, b"Contents", ctypes.cast(wide, raw.FPDF_WIDESTRING))
    raw.FPDFPage_CloseAnnot(mark)


def marked_copy(path: Path, comparison: Comparison, say: Words) -> bytes:
    content = io.BytesIO()
    with open_pdf(path) as document:
        for number, findings in groupby(comparison.faults, lambda finding: finding.page):
            page = document[number - 1]
            text = page.get_textpage()
            for each in findings:
                boxes = list(_boxes(text, comparison.proof, each)) or [(10, 10, 30, 30)]
                fields = {"printed": each.printed, "right": each.right, "sentence": each.sentence}
                _highlight(page, boxes, _COLOURS[each.status], say(f"proof.{each.status.replace(' ', '-')}", **fields))
            page.render(scale=0.01)  # which gives each mark an appearance, for the viewers that draw none themselves
        document.save(content, flags=raw.FPDF_INCREMENTAL)  # the typesetter's own bytes stay as they are
    return content.getvalue()
