import pytest

from lessonbook.checks.source import check_sources
from lessonbook.ledger.source import read_chapter
from lessonbook.project import Project

CONFIG = """\
lang: ko
lessonbook:
  names:
    - {file: data/synthetic.csv, column: station, suffix: 역, everyday: [상수]}
book:
  chapters: [index.qmd]
"""
STATIONS = "station\n사당\n상수\n서울역\n종로3가\n빨간 하모니카\n"
SETUP = "```{python}\nfrom lessonbook.page import claim, constant, either, name, number, setting, table\n```\n"
MARK = "⟵"


class Book:
    """A throw-away book. A line that ends in ⟵ is one where a problem is expected."""

    def __init__(self, root):
        self.root = root

    def check(self, text, files=None):
        sources = {"_quarto.yml": CONFIG, "data/synthetic.csv": STATIONS, "_setup.qmd": SETUP, "index.qmd": text}
        self.marked = set()
        for file, source in (sources | (files or {})).items():
            self.marked |= {f"{file}:{n}" for n, line in enumerate(source.split("\n"), 1) if line.endswith(MARK)}
            (self.root / file).parent.mkdir(parents=True, exist_ok=True)
            (self.root / file).write_text(source.replace(MARK, ""), encoding="utf-8")
        project = Project.load(self.root)
        chapters = [read_chapter(self.root, file) for file in project.chapter_files]
        self.problems, self.constants = check_sources(project, chapters)
        return self

    def chapter(self, text, files=None):
        return self.check(f"# 제목\n\n{{{{< include _setup.qmd >}}}}\n\n{text}\n", files)

    def chunk(self, code, files=None):
        return self.chapter(f"```{{python}}\n{code}\n```", files)

    def caught(self, kind):
        """Each marked line has a problem of this kind, and no other line has any."""
        assert self.marked
        assert {str(problem.place) for problem in self.problems} == self.marked, self.problems
        assert {str(problem.place) for problem in self.problems if problem.kind == kind} == self.marked, self.problems

    def passes(self):
        assert self.problems == []


@pytest.fixture(scope="session")
def new_book(tmp_path_factory):
    return lambda: Book(tmp_path_factory.mktemp("book"))


@pytest.fixture
def book(new_book):
    return new_book()
