"""No chapter sees what another left in its kernel, and the book is told from its libraries wherever both are."""

import subprocess
import sys
from contextlib import closing

import pytest

from lessonbook.ledger.journal import Briefing
from lessonbook.ledger.source import read_chapter
from lessonbook.project import Project
from lessonbook.run import inputs
from lessonbook.run.kernels import Kernel
from support.books import chapter_with, environment, make_book, passes, run, write
from support.outputs import ran
from support.printed import results


@pytest.fixture(scope="module")
def left_by(tmp_path_factory):
    """What some code leaves in one kernel that all these tests share, beyond what was left before."""
    modules = {"code/sets.py": "import pandas\npandas.options.display.width = 33\n"}
    book, before = make_book(tmp_path_factory.mktemp("book"), modules), set()
    with closing(Kernel(book)) as kernel:

        def run_code(code):
            write(book, "index.qmd", chapter_with(code))
            journal = kernel.run(Project.load(book), read_chapter(book, "index.qmd"), Briefing({}))
            assert not journal.failure
            new = set(journal.left_behind) - before
            before.update(each for each in new if ":" in each or each == "yaml")  # these are never put back
            return new

        yield run_code


@pytest.mark.parametrize(
    ("code", "left"),
    [
        ("import pandas as pd\ndisplay = pd.options.display\ndisplay.precision = 2", "pandas"),
        ("import sets", "pandas"),
        ("import pandas as pd\npd.set_option('display.max_rows', 3)\nimport scipy.stats", "pandas"),
        ("import numpy as np\nold = np.seterr(all='ignore')", "numpy"),
        ("import numpy as np\nconfigure = np.set_printoptions\nconfigure(precision=2)", "numpy"),
        ("import numpy as np\nalias = np\nalias.left = 1", "numpy: left"),
        ("from pandas import Series as S\nkind = S\nkind.__repr__ = lambda self: ''", "pandas: __repr__"),
        ("from sklearn import set_config as s\ns(transform_output='pandas')", "sklearn"),
        ("from os import environ as e\nvariables = e\nvariables['A'] = 'b'", "environment"),
        ("import warnings\nquiet = warnings.simplefilter\nquiet('ignore', FutureWarning)", "warnings"),
        ("import decimal\ncontext = decimal.getcontext()\ncontext.prec = 3", "decimal"),
        ("import scipy.stats as st\nst.norm.rvs(), st.t.cdf(1, 3);", None),
        ("import scipy.stats as st\nst.norm.random_state = 5", "scipy: norm"),
        ("import matplotlib.cm\nmatplotlib.cm.viridis.set_bad('red')", "matplotlib: viridis"),
        ("import matplotlib.style\nmatplotlib.style.library['ggplot']['font.size'] = 3", "matplotlib: library"),
        ("import matplotlib as mpl\nmpl.rcParams['timezone'] = 'Asia/Seoul'", "matplotlib"),
        ("import matplotlib.colors as c\nc.get_named_colors_mapping()['mine'] = '#123456'", "matplotlib.colors"),
        ("import numpy as np\nnp.random.set_bit_generator(np.random.MT19937(0))", "numpy.random"),
        ("import csv\ncsv.register_dialect('mine')", "csv"),
        ("import yaml", "yaml"),
        ("%precision 2", "a magic"),
        ("import warnings\nwith warnings.catch_warnings():\n    warnings.simplefilter('ignore')", None),
        ("import numpy as np\nold = np.seterr(all='raise')\nnp.seterr(**old);", None),
        ("import pandas as pd\nframe = pd.DataFrame()\nframe['a'] = 1\nframe.set_index('a');", None),
        ("import sys", None),
        ("import matplotlib.pyplot as plt\nplt.rcParams['font.size'] = 9\nplt.plot([1, 2]);", None),
        ("from sklearn.linear_model import LinearRegression\nLinearRegression().fit([[0], [1]], [0, 1]);", None),
        ("import matplotlib\nmatplotlib.use('agg')", "matplotlib"),
    ],
)
def test_what_is_left_behind_is_seen_however_it_was_done(left_by, code, left):
    assert left_by(code) - {"pandas: config"} == {left} - {None}  # pandas shows its options as an attribute too


def test_no_chapter_sees_what_another_left_in_the_kernel(tmp_path):
    """With more chapters than workers, kernels are shared. Each chapter checks for the marks, then leaves its own."""
    clean = """
import matplotlib as mpl, numpy as np, shelf
assert "left" not in globals() and not shelf.items and mpl.rcParams["lines.linewidth"] != 9
assert np.geterr()["divide"] == "warn" and not hasattr(np, "left")
number("draw", np.random.rand(), digits=9, meaning="시드 없는 난수")
left = mpl.rcParams["lines.linewidth"] = 9
shelf.put()
"""
    leaves = ["", "", "old = np.seterr(divide='ignore')", "", "np.left = 1", "", "", "", ""]
    chapters = {
        f"{'index' if index == 0 else f'c{index}'}.qmd": chapter_with(clean + extra)
        for index, extra in enumerate(leaves)
    }
    book = make_book(tmp_path, chapters | {"code/shelf.py": "items = []\ndef put(): items.append(1)\n"})
    assert ran(passes(run(book, "check"))) == set(chapters)


def test_the_real_chapters_can_all_share_a_kernel(november):
    """A false alarm here costs no truth, only the seconds of a new kernel for each chapter."""
    assert [
        (text.chapter.file, text.journal.left_behind) for text in results(november).texts if text.journal.left_behind
    ] == []


@pytest.mark.parametrize(
    ("prefix", "book", "file", "is_library"),
    [
        ("lesson", "lesson-book", "lesson-book/data/a.csv", False),
        ("lesson", "lesson-book", "lesson/lib/numpy.py", True),
        ("lesson", "lesson/book", "lesson/book/data/a.csv", False),
        ("lesson", "lesson/book", "lesson/lib/numpy.py", True),
        ("book/.conda", "book", "book/.conda/lib/numpy.py", True),
        ("book", "book", "book/code/a.py", False),
        ("book", "book", "book/lib/numpy.py", True),
    ],
)
def test_the_environment_may_be_beside_inside_or_around_the_book(tmp_path, monkeypatch, prefix, book, file, is_library):
    monkeypatch.setattr(inputs, "_LIBRARIES", (tmp_path / prefix, tmp_path / prefix / "lib"))
    assert inputs.is_library(tmp_path / book, tmp_path / file) is is_library


def test_a_book_whose_name_extends_the_environments_has_its_reads_seen(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "venv", "--without-pip", "--system-site-packages", tmp_path / "lesson"], check=True
    )
    python = tmp_path / "lesson" / ("Scripts" if sys.platform == "win32" else "bin") / "python"
    code = 'from pathlib import Path\nnumber("size", len(Path("docs/a.md").read_bytes()), meaning="길이")'
    book = make_book(tmp_path / "lesson-book", {"index.qmd": chapter_with(code)})
    for text in ("x", "longer"):
        write(book, "docs/a.md", text)
        done = subprocess.run(
            [python, "-m", "lessonbook", "check"],
            cwd=book,
            env=environment(book),
            capture_output=True,
            encoding="utf-8",
        )
        assert ran(done.stderr) == {"index.qmd"}, done.stderr
