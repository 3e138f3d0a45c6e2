"""How the real chapters read, as docs/this-book.md promises."""

import ast
import re
from collections import Counter

import pytest

from lessonbook.project import Project, cache
from lessonbook.run.journals import LAST_VALUES
from lessonbook.run.results import read_chapters
from support.books import REPO

ENTERING = ("number", "name", "setting")


@pytest.fixture(scope="module")
def chunks():
    """Each once, though several chapters include it."""
    return list({chunk.place: chunk for each in read_chapters(Project.load(REPO)) for chunk in each.chunks}.values())


def nodes(chunks, kind):
    return [(chunk, node) for chunk in chunks for node in ast.walk(ast.parse(chunk.body)) if isinstance(node, kind)]


def calls(chunks, *functions):
    return [(chunk, call) for chunk, call in nodes(chunks, ast.Call) if getattr(call.func, "id", "") in functions]


def length(chunk, node):
    return len(" ".join(ast.get_source_segment(chunk.body, node).split()))


def bookkeeping(chunks):
    """The characters of the ledger's calls and of the labels that they take, less those of the computations."""
    entering = calls(chunks, *ENTERING, "confirm")
    total = sum(length(chunk, call) - length(chunk, call.args[1]) for chunk, call in entering)
    total += sum(length(*each) for each in calls(chunks, "value"))
    for chunk, labels in nodes(chunks, ast.Dict):
        total += length(chunk, labels) * all(isinstance(each, ast.Constant | ast.JoinedStr) for each in labels.values)
    return total + len((REPO / "code/book/lesson/labels.py").read_text(encoding="utf-8"))


def test_a_value_costs_at_most_35_characters_of_bookkeeping(chunks, november):
    assert bookkeeping(chunks) / len(cache.load(Project.load(november).work / LAST_VALUES)) <= 35


def test_no_meaning_is_typed_twice(chunks):
    typed = Counter(ast.unparse(call.args[2]) for _, call in calls(chunks, *ENTERING))
    assert len(typed) > 100 and [text for text, times in typed.items() if times > 1] == []


def test_no_line_of_a_chunk_is_long(chunks):
    assert [line for chunk in chunks for line in chunk.code.split("\n") if len(line) > 120] == []


def test_only_the_students_code_defines_functions(chunks):
    hidden = [chunk for chunk in chunks if not chunk.options.get("echo")]
    assert [chunk.place for chunk, _ in nodes(hidden, ast.FunctionDef)] == []
    assert [chunk.place for chunk in hidden if re.search(r"(?m)^\w+ = lambda", chunk.body)] == []
