"""What recomputes a chapter, and what does not."""

import os

import pytest

from lessonbook.build.isolation import alters_a_library
from support.books import SETUP, edit, make_book, passes, run, write
from support.outputs import ran

EVERY_CHAPTER = {"index.qmd", "chapters/plot.qmd", "chapters/answers.qmd"}


def chapter_with(code):
    return f"# 장\n\n{SETUP}\n```{{python}}\n{code}\n```\n"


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


def test_no_chapter_sees_what_another_left_in_the_kernel(tmp_path):
    """With more chapters than workers, kernels are shared. Each chapter checks for the marks, then leaves its own."""
    clean = """
import matplotlib as mpl, numpy as np, shelf
assert "left" not in globals() and not shelf.items and mpl.rcParams["lines.linewidth"] != 9
assert np.get_printoptions()["precision"] == 8 and not hasattr(np, "left")
number("draw", np.random.rand(), digits=9, meaning="시드 없는 난수")
left = mpl.rcParams["lines.linewidth"] = 9
shelf.put()
"""
    leaves = ["", "", "np.set_printoptions(precision=2)", "", "np.left = 1", "", "", "", ""]
    chapters = {
        f"{'index' if index == 0 else f'c{index}'}.qmd": chapter_with(clean + extra)
        for index, extra in enumerate(leaves)
    }
    book = make_book(tmp_path, chapters | {"code/shelf.py": "items = []\ndef put(): items.append(1)\n"})
    assert check(book) == set(chapters)


@pytest.mark.parametrize(
    ("code", "alters"),
    [
        ("import pandas as pd\npd.set_option('display.precision', 2)", True),
        ("import pandas as pd\npd.options.display.precision = 2", True),
        ("import os\nos.environ['A'] = 'b'", True),
        ("import os\nos.chdir('data')", True),
        ("from sklearn import set_config\nset_config(transform_output='pandas')", True),
        ("import warnings\nwarnings.filterwarnings('ignore')", True),
        ("%precision 2", True),
        ("import warnings\nwith warnings.catch_warnings():\n    warnings.simplefilter('ignore')", False),
        ("import pandas as pd\nframe = pd.DataFrame()\nframe['a'] = 1\nframe.set_index('a')", False),
        ("import matplotlib.pyplot as plt\nplt.rcParams['font.size'] = 9", False),
    ],
)
def test_which_code_retires_its_kernel(code, alters):
    assert alters_a_library(code) is alters
