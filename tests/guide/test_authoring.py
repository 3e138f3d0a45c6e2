"""Follows docs/authoring.md as it is printed, and holds its reference against the code."""

import re
import shlex
import shutil

import pytest

from lessonbook import page
from lessonbook.ledger.blocks import KINDS
from lessonbook.ledger.formats import format_number, style_of
from lessonbook.project import Project
from support.books import NOVEMBER, REPO, VERSION1, copy_plugins, edit, ledger, make_book, passes, run, write
from support.outputs import site_text

GUIDE = (REPO / "docs/authoring.md").read_text(encoding="utf-8")
STEPS = re.findall(r"^(`{3,})(\w+) ?(.*)\n((?s:.*?))^\1$", GUIDE, re.MULTILINE)


@pytest.fixture
def book(tmp_path):
    """The real settings and answers appendix. The other chapters are bare titles, which saves running them."""
    make_book(tmp_path, {})
    copy_plugins(tmp_path)
    shutil.copytree(NOVEMBER, tmp_path / "data")
    shutil.copy(REPO / "_quarto.yml", tmp_path)
    for file in Project.load(tmp_path).chapter_files:
        write(tmp_path, file, "# 장\n")
    for file in ("answers.qmd", "_setup.qmd"):
        shutil.copy(REPO / "chapters" / file, tmp_path / "chapters")
    return tmp_path


def follow_console(book, text):
    command, _, expected = text.partition("\n")
    program, *arguments = shlex.split(command.removeprefix("$ "))
    if program == "cp":
        shutil.copy(*(book / argument for argument in arguments))
        return
    result = run(book, *arguments)
    assert re.search(".*".join(map(re.escape, expected.split("…"))), result.stdout), result.stdout
    assert result.returncode == ("failed" in expected or arguments[0] == "compare"), result.stdout


def follow_diff(book, file, text):
    old, new = ("".join(line[1:] for line in text.splitlines(True) if line[0] != sign) for sign in "+-")
    edit(book, file, old, new)


def test_the_steps_do_what_the_guide_says(book):
    promised = []  # what the reader is said to get, until a build shows it
    built = False
    for _, language, note, text in STEPS:
        action, _, file = note.partition("=")
        if language == "console":
            follow_console(book, text)
            built = built or " build" in text
        elif language == "diff":
            follow_diff(book, file, text)
        elif action == "reads":
            promised.append(text.strip())
        else:
            assert action in ("file", "append"), f"a {language} block that is no step"
            before = (book / file).read_text(encoding="utf-8") + "\n" if action == "append" else ""
            write(book, file, before + text)
        while built and promised:
            assert promised.pop() in " ".join(site_text(book).values())
        if "--only site,pdf" in text:
            made = re.findall(r"`((?:_book|_review|figures)/\S+\.\w+)`", GUIDE)
            assert len(made) > 5 and [file for file in made if not (book / file).is_file()] == []
    assert not promised and ledger(book)["lunch.others"]["shown"] == "20"


def test_the_lesson_of_the_first_guide_builds_unchanged(tmp_path):
    votes = next(text for *_, note, text in STEPS if note == "file=data/example_lunch.csv")
    chapter = (VERSION1 / "lunch.qmd").read_text(encoding="utf-8")
    passes(run(make_book(tmp_path, {"index.qmd": chapter, "data/example_lunch.csv": votes}), "build", "--only", "site"))
    assert "비빔밥이 53%를 얻었습니다. 이 메뉴를 고른 학생은 절반을 넘습니다." in site_text(tmp_path)["index.html"]


def test_the_reference_has_every_function():
    assert [name for name in page.__all__ if f"| `{name}(" not in GUIDE] == []


def test_the_formats_are_as_listed():
    rows = re.findall(r'^\| (?:`"(.*)"`|none).* \| `([-\d.e]+)` \| (.*) \|$', GUIDE, re.MULTILINE)
    assert len(rows) == 9
    for format_, number, shown in rows:
        assert format_number(float(number), **style_of(format_)) == shown


def test_the_reference_has_every_kind_of_failure():
    files = [path for part in ("checks", "ledger", "run") for path in (REPO / "code/lessonbook" / part).glob("*.py")]
    code = "".join(path.read_text(encoding="utf-8") for path in files)
    kinds = set(re.findall(r'(?:report|Problem|Fault|_report_by_line)\((?:[^"\n]*, )?"([a-z ]+)", ', code))
    listed = re.findall(r"^\| (`.*?) \|", GUIDE.partition("## Failures")[2], re.MULTILINE)
    assert kinds == set(re.findall("`(.*?)`", "".join(listed)))


def test_the_reference_has_every_block():
    blocks = KINDS.keys() - {"failures"}  # only a draft writes that one
    assert "question" in blocks and [name for name in blocks if f"`.{name}" not in GUIDE] == []
