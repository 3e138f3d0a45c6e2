"""The text of a PDF, with its running heads and page numbers set aside."""

import ctypes
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import count, pairwise
from pathlib import Path
from statistics import median

import pypdfium2 as pdfium

from lessonbook.problems import InputError
from lessonbook.review.proof.pages import Extracted, Line

MOST_PAGES = 2_000
_LINE = re.compile("[^\n\ufffe]*[\n\ufffe]?")  # PDFium has the second for a hyphen and the line break after it
_OUTERMOST = 3  # lines at the top and at the bottom: a running head may have two, and the printer's slug is another
_NEIGHBOURS = (-2, -1, 1, 2)  # pages. Left and right ones may have different heads
_MARGIN = 0.12  # of the page's height

type _Placed = list[tuple[Line, int]]  # each line with its height on the page, in points


def open_pdf(path: Path) -> pdfium.PdfDocument:
    try:
        return pdfium.PdfDocument(path)
    except pdfium.PdfiumError as error:
        if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
            raise InputError(f"{path}: is encrypted. Ask for a copy saved without a password or DRM.") from None
        raise InputError(f"{path}: is a damaged PDF, or was not copied whole. Ask for it again.") from None


def _extent(page: pdfium.PdfPage) -> float:
    return float(page.get_width() if page.get_rotation() % 180 else page.get_height())


def _lines(page: pdfium.PdfPage, number: int, frames: Iterator[int]) -> _Placed:
    text, placed, column, frame = page.get_textpage(), list[tuple[Line, int]](), 0, next(frames)
    x, y, is_turned, leap = ctypes.c_double(), ctypes.c_double(), page.get_rotation() % 180, _extent(page) / 2
    for line in _LINE.findall(text.get_text_range(errors="replace")):
        if line.strip():
            first = pdfium.raw.FPDFText_GetCharIndexFromTextIndex(text, column + len(line) - len(line.lstrip()))
            pdfium.raw.FPDFText_GetCharOrigin(text, first, x, y)
            height = round(x.value if is_turned else y.value)
            frame = next(frames) if placed and abs(height - placed[-1][1]) > leap else frame
            placed.append((Line(line.rstrip("\r\n").replace("\ufffe", "-"), number, column, frame=frame), height))
        column += len(line.encode("utf-16-le", "replace")) // 2
    return placed


def _outermost(placed: _Placed) -> _Placed:
    heights = sorted({height for _, height in placed})
    return [each for each in placed if each[1] in heights[:_OUTERMOST] + heights[-_OUTERMOST:]]


def _likenesses(line: Line) -> set[object]:
    """What a running head shares with another: its words, or a number that goes up with the pages."""
    numbers = re.findall(r"(?<![\d.,])\d{1,4}(?![\d.,])", line.text)
    return {line.text.strip(), *(int(number) - line.page for number in numbers[:1] + numbers[-1:])}


def _running(pages: list[_Placed]) -> set[Line]:
    """The lines at those heights where, page after page, much the same is printed."""
    at_height = defaultdict(list)
    for placed in pages:
        for line, height in _outermost(placed):
            at_height[height].append(line)
    running = set()
    for lines in at_height.values():
        likes = {line: _likenesses(line) for line in lines}
        seen = {(line.page, like) for line in lines for like in likes[line]}
        recurring = [
            line
            for line in lines
            if any((line.page + step, like) in seen for step in _NEIGHBOURS for like in likes[line])
        ]
        if len(recurring) >= max(2, 0.6 * len(lines), len(pages) / 5):
            running.update(lines)
    return running


def _detached(placed: _Placed, size: float) -> set[Line]:
    """The first and last line, if they stand apart near the edge. A short proof has too few pages to compare."""
    heights = sorted({height for _, height in placed})
    gaps = [above - below for below, above in pairwise(heights)] or [0]
    ends = [(heights[0], gaps[0]), (heights[-1], gaps[-1])] if heights else []
    apart = [at for at, gap in ends if min(at, size - at) < _MARGIN * size and gap > min(1.2 * median(gaps), 24)]
    return {line for line, height in placed if height in apart}


def read_pdf(path: Path) -> Extracted:
    pages, detached, pictures, frames = [], set[Line](), [], count()
    with open_pdf(path) as document:
        if len(document) > MOST_PAGES:
            raise InputError(f"{path}: has {len(document):,} pages, over the limit of {MOST_PAGES:,}. Split it.")
        for number in range(1, len(document) + 1):
            try:
                page = document[number - 1]
                pages.append(_lines(page, number, frames))
            except pdfium.PdfiumError:
                raise InputError(f"{path}: page {number} is damaged. Ask for the file again.") from None
            detached |= _detached(pages[-1], _extent(page))
            pictures += [number] * (not pages[-1] and pdfium.raw.FPDFPage_CountObjects(page) > 0)
            page.close()
    running, lines = _running(pages), [line for placed in pages for line, _ in placed]
    # Running heads go last, where they cut no sentence in two. One that was text after all is still found there.
    body = [line._replace(in_margin=not running and line in detached) for line in lines if line not in running]
    heads = [line._replace(in_margin=True) for line in lines if line in running]
    return Extracted(body + heads, len(pages), tuple(pictures))
