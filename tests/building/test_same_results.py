"""Speed never costs truth: cached, cold and plain Quarto builds say the same."""

import random
import re
import shutil

import pytest
from pypdf import PdfReader

from lessonbook.ledger.journal import Journal
from lessonbook.ledger.source import INLINE, read_chapter
from lessonbook.ledger.text import Text
from lessonbook.outputs.notebook import seen_from_other_pages
from support.books import copy_real_book, edit, passes, quarto, run, write
from support.outputs import made, ran, site_text
from support.synthetic_book import SYNTHETIC_FILES


def table(book):
    return (book / "_review/numbers.csv").read_bytes()


def pdf_text(book):
    return [page.extract_text() for page in PdfReader(book / "_book/book.pdf").pages]


def sources_only(book, folder):
    shutil.rmtree(folder, ignore_errors=True)
    return shutil.copytree(book, folder, ignore=shutil.ignore_patterns(".*", "_book", "_review", "figures"))


def substitute(book, file, pattern, new):
    text = (book / file).read_text(encoding="utf-8")
    assert re.search(pattern, text)
    write(book, file, re.sub(pattern, new, text, count=1))


def test_after_each_of_a_series_of_edits_the_cached_build_equals_a_cold_one(book, tmp_path):
    seeded = random.Random(8)
    figure_before = '![다른 그림](/images/dot.svg){#fig-other fig-alt="점"}\n\n가장 큰 값은'
    write(book, "images/dot.svg", '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>')
    edits = [
        lambda: edit(book, "chapters/plot.qmd", "답은", "한 줄을 보탭니다.\n\n찾는 답은"),
        lambda: edit(
            book, "chapters/plot.qmd", "가장 큰 값은 `", figure_before + " `"
        ),  # renumbers another page's reference
        lambda: substitute(book, "chapters/plot.qmd", r"\* \d", f"* {seeded.randint(2, 9)}"),
        lambda: substitute(book, "code/tally.py", r"\+ \d", f"+ {seeded.randint(1, 9)}"),
        lambda: write(book, "data/synthetic.txt", " ".join(str(seeded.randint(1, 99)) for _ in range(5))),
        lambda: edit(book, "theme/filters/blocks.lua", 'engine.say("block." .. kind)', '"풀어 볼 문제"'),
    ]
    seeded.shuffle(edits)
    passes(run(book, "build", "--only", "site,pdf"))
    for change in edits:
        before = site_text(book)
        change()
        passes(run(book, "build", "--only", "site,pdf"))
        cold = sources_only(book, tmp_path / "cold")
        passes(run(cold, "build", "--only", "site,pdf"))
        assert site_text(book) == site_text(cold) != before
        assert table(book) == table(cold)
        assert pdf_text(book) == pdf_text(cold)
    said = passes(run(book, "build", "--only", "site,pdf"))
    assert ran(said) == made(said) == set()


def test_the_real_book_is_the_same_under_plain_quarto(november, tmp_path):
    """Its PDF would double the time, so that is tried on a small book, in tests/drift."""
    plain = copy_real_book(tmp_path / "plain")
    passes(quarto(plain, "render", "--to", "html", OMP_NUM_THREADS="3", OPENBLAS_NUM_THREADS="3"))
    assert table(plain) == table(november)
    # The links to the downloads are the one difference.
    handouts = re.compile(r" ?(책 전체|학생 활동지|미션 노트북) \([^)]*\)")
    assert {page: handouts.sub("", text) for page, text in site_text(november).items()} == {
        page: handouts.sub("", text) for page, text in site_text(plain).items()
    }


def test_the_ledger_does_not_depend_on_threads_hash_seed_locale_or_row_order(november, tmp_path):
    other = copy_real_book(tmp_path / "other")
    for file in (other / "data").glob("[sr]*.csv"):
        header, *rows = file.read_bytes().splitlines(keepends=True)
        random.Random(0).shuffle(rows)
        file.write_bytes(header + b"".join(rows))
    unusual = {"OMP_NUM_THREADS": "3", "OPENBLAS_NUM_THREADS": "3", "PYTHONHASHSEED": "77", "PYTHONUTF8": "0"}
    passes(run(other, "build", "--only", "pdf", LC_ALL="C", PYTHONCOERCECLOCALE="0", **unusual))
    assert table(other) == table(november)


@pytest.mark.parametrize(
    ("old", "new", "seen"),
    [
        ("가장 큰 값은 얼마", "가장 높은 값은 얼마", False),
        ("drawn = ", "# a comment\ndrawn = ", False),
        ("## 작은 제목", "## 다른 제목", False),
        ("## 작은 제목", "### 작은 제목", True),
        ("## 작은 제목", "## 작은 제목 {.unnumbered}", True),
        ("# 그림", "# 새 이름", True),
        ("{#fig-marks}", "{#fig-marks .screen}", True),
        ("값의 흐름.", "값의 흐름[@darwin1837].", True),
    ],
)
def test_which_edits_reach_other_pages(tmp_path, old, new, seen):
    def after(source):
        write(tmp_path, "plot.qmd", INLINE.sub("값", source))
        return seen_from_other_pages(Text(read_chapter(tmp_path, "plot.qmd"), Journal()))

    source = SYNTHETIC_FILES["chapters/plot.qmd"] + "\n## 작은 제목\n"
    assert (after(source) != after(source.replace(old, new))) is seen
