"""What holds for every PDF of the real book."""

import re
from collections import Counter
from itertools import pairwise, takewhile

import pytest
from pypdf import PdfReader

from support.printed import (
    BOOK,
    REVIEW,
    STAMP,
    STUDENT,
    TEACHER,
    bodies,
    pdf_pages,
    prose,
    results,
    squashed,
    tags,
    within,
)

every_pdf = pytest.mark.parametrize("file", [BOOK, REVIEW, STUDENT, TEACHER])


@every_pdf
def test_declares_pdf_ua_with_a_title_and_a_language(edition, file):
    root = PdfReader(edition / file).root_object
    metadata = root["/Metadata"].get_data().decode()
    assert "<pdfuaid:part>1</pdfuaid:part>" in metadata
    assert "<dc:title>" in metadata
    assert root["/MarkInfo"]["/Marked"].value
    assert root["/Lang"] == "ko"


@every_pdf
def test_figures_and_formulas_have_alt_text(edition, file):
    for kind, shortest in {"/Figure": 20, "/Formula": 1}.items():
        alts = [str(tag.get("/Alt", "")) for tag in tags(edition / file) if tag["/S"] == kind]
        assert alts
        assert [alt for alt in alts if len(alt) < shortest or re.search(r"[\\`]|\{\.", alt)] == []


@every_pdf
def test_pages_are_a4_with_their_fonts_embedded(edition, file):
    for page in PdfReader(edition / file).pages:
        assert (round(page.mediabox.width), round(page.mediabox.height)) == (595, 842)
        assert page["/Resources"]["/Font"]
        for font in page["/Resources"]["/Font"].values():
            descriptor = font.get_object()["/DescendantFonts"][0].get_object()["/FontDescriptor"]
            assert {"/FontFile2", "/FontFile3"} & set(descriptor)


@every_pdf
def test_every_footer_names_the_period_and_the_fingerprint(november, may, file):
    assert results(november).ledger.fingerprint != results(may).ledger.fingerprint
    for book, period in ((november, "2024년 11월"), (may, "2024년 5월")):
        for page in pdf_pages(book / file):
            assert squashed(f"{period} 자료 판 번호 {results(book).ledger.fingerprint}") in squashed(page)


@every_pdf
def test_every_page_is_stamped_just_when_a_check_failed(edition, file):
    assert {STAMP in page for page in pdf_pages(edition / file)} == {bool(results(edition).problems)}


@every_pdf
def test_no_page_is_blank(edition, file):
    assert min(len(squashed(page)) for page in bodies(edition / file)) > 50


@pytest.mark.parametrize("file", [BOOK, STUDENT, TEACHER])
def test_no_markup_or_invisible_character_is_printed(edition, file):
    markup = r"\{python\}|\]\{|:::|\*\*|[?@](?:fig|tbl|sec|eq)-|\\(?:text|frac|const)|Chapter|Figure|[\u2060\ufffd]"
    assert re.findall(markup, "\n".join(pdf_pages(edition / file))) == []


def test_the_book_shows_the_reproduced_figures(november):
    text = "\n".join(pdf_pages(november / BOOK))
    lesson = text[text.rindex("짝 판정 일치율 =") : text.rindex("6장\n")]
    for shown in ("0.833", "0.588", "0.626~0.983"):
        assert shown in lesson


def small_print(path):
    """The Hangul that is set below 10 pt, and how many syllables there are at each size, on the first pages."""
    small, sizes = [], Counter()

    def note(text, matrix, text_matrix, _font, size):
        size = round(abs(size * matrix[0] * text_matrix[0]), 1)
        words = re.findall("[가-힣]+", text)
        sizes[size] += sum(map(len, words))
        small.extend(words if size < 10 else ())

    for page in PdfReader(path).pages[:16]:
        page.extract_text(visitor_text=note)
    return set(small), sizes


def test_on_the_worksheet_only_code_and_the_footer_are_below_ten_points(november):
    small, _ = small_print(november / STUDENT)
    code = " ".join(box.code for box in results(november).ledger.runnables)
    assert "활동지" in small
    assert small <= set(re.findall("[가-힣]+", f"{code} 학생 활동지 년 월 자료 판 번호"))


@pytest.mark.parametrize("file", [BOOK, TEACHER])
def test_body_text_is_at_least_ten_points(november, file):
    _, sizes = small_print(november / file)
    assert sum(count for size, count in sizes.items() if size >= 10) > 0.93 * sizes.total()


def split_words(lines, source):
    """Words of `source` whose first part ends a line and whose rest begins the next."""
    words = source.split()
    whole, neighbours = set(words), set(pairwise(words))
    seams = [(above[-1], below[0]) for above, below in pairwise(filter(None, map(str.split, lines)))]
    return ["|".join(seam) for seam in seams if "".join(seam) in whole and seam not in neighbours]


def test_a_split_word_would_be_noticed():
    source = "일치율은 0.833으로 높습니다"
    assert split_words(["일치율은 0.833", "으로 높습", "니다"], source) == ["0.833|으로", "높습|니다"]
    assert split_words(["일치율은", "0.833으로", "높습니다"], source) == []


@pytest.mark.parametrize("file", [BOOK, STUDENT, TEACHER])
def test_lines_break_between_words(edition, file):
    source = " ".join(line for text in results(edition).texts for line in prose(text))
    titles = {div.attributes.get("title") for text in results(edition).texts for div in text.chapter.divs}
    lines = [line for page in bodies(edition / file) for line in page.split("\n") if line not in titles]
    assert split_words(lines, source) == []


def test_no_box_or_question_is_split_between_pages(edition):
    pages = [
        squashed(page)
        for page in takewhile(lambda page: not re.search(r"(?m)^부록\sA\n", page), bodies(edition / BOOK))
    ]
    assert len(pages) < len(pdf_pages(edition / BOOK))  # the answers appendix repeats the questions
    checked = 0
    for text in results(edition).texts:
        for div in text.chapter.divs:
            if {"question", "predict", "exercise", "scorecard", "task", "principle"}.isdisjoint(div.classes):
                continue
            asked = prose(text, lambda line, div=div: div in line.divs and line.audience == "all")
            parts = [squashed(part) for line in asked for part in re.findall("[가-힣 ]{8,}", line)]
            if parts and not within(text.chapter.lines[div.start], "screen"):
                assert any(all(part in page for part in parts) for page in pages), div.place
                checked += 1
    assert checked > 20
