"""What recomputes a chapter, and what does not."""

import os

import pytest

from support.books import chapter_with, edit, make_book, passes, run, write
from support.outputs import ran

EVERY_CHAPTER = {"index.qmd", "chapters/plot.qmd", "chapters/answers.qmd"}


def check(book, **variables):
    return ran(passes(run(book, "check", **variables)))


def test_only_what_an_edit_can_affect_runs_again(book):
    assert check(book) == EVERY_CHAPTER
    assert check(book) == set()

    edit(
        book,
        "index.qmd",
        "합계는 `{python} whole`이다.",
        "새 문단입니다.\n\n모두 더하면 `{python} whole`, 곧 `{python} whole`이다.",
    )
    edit(book, "index.qmd", "양수입니다", "영보다 큽니다")
    edit(book, "chapters/plot.qmd", "답은", "정답은")
    write(book, "README.md", "notes")
    assert check(book) == set()

    edit(book, "chapters/plot.qmd", "figsize=(3, 2)", "figsize=(4, 2)")
    assert check(book) == {"chapters/plot.qmd"}
    edit(book, "chapters/plot.qmd", "max(marks) * 1", "max(marks) * 2")
    assert check(book) == {"chapters/plot.qmd", "chapters/answers.qmd"}
    edit(book, "index.qmd", "whole > 0", "whole > 1")
    assert check(book) == {"index.qmd"}


@pytest.mark.parametrize("file", ["data/synthetic.txt", "code/tally.py", "notes/anything.json"])
def test_a_change_that_keeps_size_and_date_still_recomputes(book, file):
    write(book, "notes/anything.json", "1")
    check(book)
    before = (book / file).stat()
    write(book, file, (book / file).read_text(encoding="utf-8").replace("1", "7").replace("+ 0", "+ 7"))
    os.utime(book / file, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert check(book) == EVERY_CHAPTER


def test_a_new_version_of_a_library_recomputes(book, tmp_path):
    path = os.pathsep.join([str(book / "code"), str(tmp_path / "libraries")])
    (tmp_path / "libraries/synthetic-1.0.dist-info").mkdir(parents=True)
    check(book, PYTHONPATH=path)
    assert check(book, PYTHONPATH=path) == set()
    (tmp_path / "libraries/synthetic-1.0.dist-info").rename(tmp_path / "libraries/synthetic-1.1.dist-info")
    assert check(book, PYTHONPATH=path) == EVERY_CHAPTER


def test_files_left_out_of_the_key_are_watched_when_a_chapter_reads_them(tmp_path):
    reads = {
        "docs/a.md": "Path('docs/a.md').read_bytes()",
        "theme/b.txt": "Path('theme/b.txt').read_bytes()",
        ".hidden": "Path('.hidden').read_bytes()",
        "../outside.csv": "Path('../outside.csv').read_bytes()",
        "docs/new.md": "list(Path('docs').glob('*.md'))",
    }
    chapters = {
        f"{name}.qmd": chapter_with(f'from pathlib import Path\nnumber("{name}", len({code}), meaning="길이")')
        for name, code in zip(("index", "b", "c", "d", "e"), reads.values(), strict=True)
    }
    book = make_book(tmp_path / "book", chapters | dict.fromkeys(list(reads)[:-1], "x"))
    check(book)
    for file, chapter in zip(reads, chapters, strict=True):
        write(book, file, "longer")
        assert check(book) == {chapter}, file


def test_a_chunk_that_keeps_rewriting_an_input_is_named(tmp_path):
    code = "from pathlib import Path\nwith Path('data.txt').open('a') as file: file.write('x')"
    refused = run(make_book(tmp_path, {"index.qmd": chapter_with(code)}), "check")
    assert (refused.returncode, "data.txt: changed while the chapters ran" in refused.stdout) == (1, True)
