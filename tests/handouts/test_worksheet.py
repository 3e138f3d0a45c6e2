"""The real book's student.pdf and teacher.pdf."""

import re

from lessonbook.files import checksum
from support.printed import STUDENT, TEACHER, bodies, prose, results, sheet_of, squashed, within


def test_it_has_an_even_number_of_pages_up_to_eight(edition):
    assert len(bodies(edition / STUDENT)) in (2, 4, 6, 8)


def test_it_holds_what_the_lesson_needs(edition):
    pages = [squashed(page) for page in bodies(edition / STUDENT)]
    assert "반번호이름" in pages[0]
    wanted = ["학습 목표", "먼저 예측", "짝을 직접 세어 보기", "역 카드 줄 세우기", "성적표", "말해 주지 않는 것"]
    wanted += [f"미션 {number}" for number in "①②③④"] + [f"확인 문제 {number}" for number in "①②③④⑤⑥"]
    assert [title for title in wanted if squashed(title) not in "".join(pages)] == []


def test_each_block_is_on_the_page_that_it_asks_for_in_both_editions(edition):
    student, teacher = ([squashed(page) for page in bodies(edition / file)] for file in (STUDENT, TEACHER))
    for number, page in enumerate(student, 1):

        def belongs(line, number=number):
            return sheet_of(line) == number and line.audience == "all" and not within(line, "alt", "screen")

        lines = [line for text in results(edition).texts for line in prose(text, belongs)]
        phrases = [squashed(phrase) for line in lines for phrase in re.findall("(?<= )[가-힣 ]{8,}", line)]
        assert phrases
        assert [phrase for phrase in phrases if phrase not in page or phrase not in teacher[number - 1]] == []


def test_short_answers_stand_on_the_page_of_their_question(edition):
    teacher = [squashed(page) for page in bodies(edition / TEACHER)]
    for number in range(1, len(bodies(edition / STUDENT)) + 1):
        for text in results(edition).texts:
            for answer in prose(text, lambda line, number=number: sheet_of(line) == number and within(line, "short")):
                assert squashed(answer) in teacher[number - 1]


def test_the_teachers_part_follows_the_worksheet(edition):
    rest = "".join(bodies(edition / TEACHER)[len(bodies(edition / STUDENT)) :])
    assert rest.lstrip().startswith("모범 답안과 채점 기준")
    assert len(re.findall("(?m)^채점 기준", rest)) == 6
    assert rest.index("수업 진행안") < rest.index("자주 나오는 오개념")


def test_a_prediction_is_not_answered_on_its_page(edition):
    """Only the numbers of the short answer can be looked for: a choice's words stand in its own box."""
    student, teacher, ledger = bodies(edition / STUDENT), bodies(edition / TEACHER), results(edition).ledger
    checked = 0
    for text in results(edition).texts:
        for div in (div for div in text.chapter.divs if "predict" in div.classes and "sheet" in div.attributes):
            page = int(div.attributes["sheet"])
            labels = {each.id for each in text.chapter.divs if sheet_of(text.chapter.lines[each.start]) == page}
            svgs = "".join(figure.svg for figure in ledger.figures if figure.label in labels)
            drawn = re.findall("<!-- (.*?) -->", svgs)  # matplotlib notes each label's text beside its outlines
            alts = prose(text, lambda line, page=page: sheet_of(line) == page and within(line, "alt"))
            short = prose(text, lambda line, div=div: div in line.divs and within(line, "short"))
            for number in re.findall(r"\d[\d.]*\d", " ".join(short)):
                alone = re.compile(rf"(?<![\d.,]){re.escape(number)}(?![\d,])")
                assert alone.search(teacher[page - 1])
                assert not alone.search(" ".join([student[page - 1], *drawn, *alts])), div.id
                checked += 1
    assert checked >= 3


def test_the_site_offers_the_student_files_and_not_the_teachers(november):
    site = november / "_book"
    published = [path for path in site.rglob("*") if path.is_file()]
    assert {path.name for path in published if path.suffix == ".pdf"} == {"book.pdf", "student.pdf"}
    assert checksum(november / TEACHER) not in map(checksum, published)
    links = re.findall(r'href="([^"]*)"', (site / "index.html").read_text(encoding="utf-8"))
    offered = {link.rpartition("/")[2] for link in links if "handouts/" in link and (site / link).is_file()}
    assert offered == {"student.pdf", "student.docx", "lesson.ipynb"}
