"""Chapters that borrow each other's values. They run in this process, as a kernel would run them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lessonbook.ledger.assemble import assemble
from lessonbook.problems import BuildError
from lessonbook.project import Project
from lessonbook.run.journals import Journals, is_late
from lessonbook.run.order import Order
from lessonbook.run.results import read_chapters
from lessonbook.run.runner import Runner
from support.books import write
from support.in_process import journal_of
from support.plants import typed


class InProcess(Runner):
    def __init__(self):
        super().__init__(quiet=True)
        self.ran = []

    def run(self, journals, jobs):
        done = {}
        for chapter, briefing in jobs:
            self.ran.append(chapter.file)
            journal = done[chapter.file] = journal_of(journals.project.root, chapter, briefing, LookupError)
            if not journal.failure:
                journals.keep(chapter, briefing.survey, journal)
        return done


def enter(key, expression):
    return f'number("{key}", {expression}, meaning="m")'


def build(root, *codes, prose=""):
    """The values, and the chapters that ran. `prose` ends the first chapter."""
    files = [f"{letter}.qmd" for letter in "abcd"[: len(codes)]]
    write(root, "_quarto.yml", f"book: {{chapters: {files}}}")
    for file, code in zip(files, codes, strict=True):
        write(root, file, f"```{{python}}\n{code}\n```\n\n{typed(prose) * (file == 'a.qmd')}\n")
    project, runner = Project.load(root), InProcess()
    texts = Order(Journals(project, "build"), read_chapters(project)).finish(runner)
    found = {made.key: made.value for text in texts for made in text.journal.values}
    for shown in texts[0].journal.inlines.values():
        found["prose"] = shown.text
    return found, runner.ran


def test_a_value_comes_from_any_chapter_and_only_its_users_run_again(tmp_path):
    chain = [enter("a", 'value("b") + 1'), enter("b", 'value("c") + 1')]
    assert build(tmp_path, *chain, enter("c", 1), enter("d", 0))[0] == {"a": 3, "b": 2, "c": 1, "d": 0}
    assert build(tmp_path, *chain, enter("c", 1), enter("d", 9))[1] == ["d.qmd"]
    assert build(tmp_path, *chain, enter("c", "2 - 1"), enter("d", 9))[1] == ["c.qmd"]
    assert build(tmp_path, *chain, enter("c", 5), enter("d", 9)) == (
        {"a": 7, "b": 6, "c": 5, "d": 9},
        ["c.qmd", "b.qmd", "a.qmd"],
    )


def test_a_borrowed_value_brings_its_data_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path, "data/synthetic.txt", "7")
    read = "int(__import__('pathlib').Path('data/synthetic.txt').read_bytes())"
    build(tmp_path, enter("a", 'value("b") + 1'), enter("b", read))
    project = Project.load(tmp_path)
    ledger, _ = assemble(Order(Journals(project, "build"), read_chapters(project)).finish(InProcess()), [])
    assert [data.file for data in ledger.entries["a"].origin.data] == ["data/synthetic.txt"]


def test_two_chapters_may_borrow_from_each_other(tmp_path):
    first = f"{enter('a', 1)}\n{enter('last', 'value("b") * 2')}"
    assert build(tmp_path, first, enter("b", 'value("a") + 1'))[0]["last"] == 4
    assert build(tmp_path, first, enter("b", 'value("a") + 1'))[1] == []


def test_no_value_rests_on_itself_even_with_the_cache(tmp_path):
    build(tmp_path, enter("a", 'value("b")'), enter("b", 1))
    with pytest.raises(BuildError, match=r"a\.qmd:2: .*key b\..*\nb\.qmd:2: .*key a\."):
        build(tmp_path, enter("a", 'value("b")'), enter("b", 'value("a")'))


def test_a_key_that_is_gone_is_an_error_with_the_nearest_suggested(tmp_path):
    build(tmp_path, enter("a", 'value("b.count")'), enter("b.count", 1))
    with pytest.raises(BuildError, match=r"a\.qmd:2: .*Did you mean b\.counts\?"):
        build(tmp_path, enter("a", 'value("b.count")'), enter("b.counts", 1))


def test_a_chapter_that_surveys_the_others_can_lend_too(tmp_path):
    codes = enter("a", 'value("b")'), enter("b", "len(other_chapters().entries)"), enter("c", 7)
    for ran in (["a.qmd", "c.qmd", "b.qmd", "a.qmd"], []):
        assert build(tmp_path, *codes) == ({"a": 1, "b": 1, "c": 7}, ran)


def test_a_key_that_a_late_chapter_makes_again_reruns_nothing(tmp_path):
    codes = f"other_chapters()\n{enter('k', 1)}", enter("k", 1), enter("c", 'value("k")')
    build(tmp_path, *codes)
    assert build(tmp_path, *codes) == ({"k": 1, "c": 1}, [])


@pytest.mark.parametrize(
    ("code", "late"),
    [
        ("# other_chapters() comes later", False),
        ('note = "other_chapters()"', False),
        ("from lessonbook.page import other_chapters", False),
        ("%time page.other_chapters ()", True),
    ],
)
def test_only_a_call_makes_a_chapter_late(tmp_path, code, late):
    write(tmp_path, "_quarto.yml", "book: {chapters: [a.qmd]}")
    write(tmp_path, "a.qmd", f"```{{python}}\n{code}\n```\n")
    assert is_late(*read_chapters(Project.load(tmp_path))) is late


KEYS = [letter + digit for letter in "abc" for digit in "01"]
SOURCES = st.sampled_from(["1", "2", "3", "4", *(f'value("{key}") + 1' for key in KEYS)])


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.tuples(st.sampled_from(KEYS), SOURCES), min_size=1, max_size=6))
def test_after_any_edits_the_values_are_those_that_the_definitions_give(tmp_path_factory, edits):
    root, sources = tmp_path_factory.mktemp("book"), dict.fromkeys(KEYS, "0")

    def expected(key, path=()):
        """A chapter's second value also waits for its first."""
        if key in path:
            raise RecursionError
        if key.endswith("1"):
            expected(key[0] + "0", (*path, key))
        return eval(sources[key], {"value": lambda other: expected(other, (*path, key))})

    for key, source in edits:
        sources[key] = source
        codes = ["\n".join(enter(each, sources[each]) for each in KEYS if each[0] == letter) for letter in "abc"]
        try:
            right = {each: expected(each) for each in KEYS}
        except RecursionError:
            with pytest.raises(BuildError, match="No value has the key"):
                build(root, *codes, prose='«value("c1")»')
        else:
            assert build(root, *codes, prose='«value("c1")»')[0] == right | {"prose": str(right["c1"])}
