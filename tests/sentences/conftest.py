import numpy as np
import pandas as pd
import pytest

from lessonbook.checks.results import check_results
from lessonbook.checks.source import check_sources, terms_of
from lessonbook.ledger.assemble import assemble
from lessonbook.ledger.conditions import read_for_edition
from lessonbook.ledger.journal import Briefing
from lessonbook.ledger.text import Text
from lessonbook.project import Project
from support.books import SETUP, write
from support.in_process import journal_of
from support.plants import typed


class Checked:
    """Every check on one chapter, run in this process. `synthetic(x)` stands for a computation that gives x."""

    def __init__(self, root, code, prose, settings="{}"):
        write(root, "_quarto.yml", f"lang: ko\nlessonbook: {settings}\nbook: {{chapters: [index.qmd]}}\n")
        write(root, "index.qmd", f"# 제목\n\n{SETUP}\n```{{python}}\n{code or 'pass'}\n```\n\n{typed(prose)}\n")
        project = Project.load(root)
        chapter = read_for_edition(project, "index.qmd")
        in_source, constants = check_sources(project, [chapter])
        text = Text(chapter, journal_of(root, chapter, Briefing({}), np=np, pd=pd, synthetic=lambda x: x))
        self.ledger, in_ledger = assemble([text], constants)
        self.problems = [*in_source, *in_ledger, *check_results([text], self.ledger, terms_of(project))]
        self.sentences = list(dict.fromkeys(use.sentence for use in text.uses.values()))
        self.tables = [table for step in text.journal.steps for table in step.markdown]

    def stops(self, kind, *words):
        assert {problem.kind for problem in self.problems} == {kind}, self.problems
        assert all(any(word in problem.message for problem in self.problems) for word in words), self.problems

    def passes(self):
        assert self.problems == []
        return self


@pytest.fixture(scope="session")
def checked(tmp_path_factory):
    return lambda *given, **named: Checked(tmp_path_factory.mktemp("chapter"), *given, **named)


@pytest.fixture(scope="session")
def said(checked):
    """Prose over values given as name=(result, format). Each name is also the key."""

    def check(prose, **values):
        lines = [f'{key} = number("{key}", synthetic({x!r}), "값", "{how}")' for key, (x, how) in values.items()]
        return checked("\n".join(lines), prose)

    return check
