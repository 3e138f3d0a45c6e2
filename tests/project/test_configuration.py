"""Settings are taken as Quarto takes them, and one that would be passed over is refused at its line."""

import json
import re

import pytest

from lessonbook.cli import main
from lessonbook.project import Project
from support.books import passes, quarto, write

BOOK = "project:\n  type: book\nbook:\n  chapters: [index.qmd]\n"
WITHHELD = "lessonbook:\n  answers: false\n"


@pytest.fixture
def lay_out(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("QUARTO_PROFILE", "")  # so that it is put back after `--profile`

    def write_all(files):
        for file, text in ({"_quarto.yml": BOOK, "index.qmd": "# 장\n"} | files).items():
            write(tmp_path, file, text)
        return tmp_path

    return write_all


LAYERS = {
    "_quarto.yml": BOOK + "metadata-files: [more/a.yml]\nprofile:\n  default: b\n  group: [[g, h]]\n"
    "lessonbook: {answers: true, const: [base, twice]}\nprobe: {last: base, one: x, word: no}\n",
    "more/a.yml": "lessonbook: {const: [twice, a]}\nprobe: {last: a, one: [y]}\nbook: {chapters: [two.qmd]}\n",
    "_quarto-b.yml": WITHHELD + "  const: [b]\nprobe: {last: b}\nproject: {output-dir: public}\n",
    "_quarto-c.yaml": "lessonbook: {answers: true, const: [c]}\nprobe: {last: c}\n",
    "_quarto-g.yml": "lessonbook: {const: [g]}\nprobe: {last: g}\n",
    "two.qmd": "# 둘\n",
}


@pytest.mark.parametrize(
    ("variable", "more"),
    [
        ("", {"_quarto.yml.local": "profile: {default: [c, b]}\nlessonbook: {const: [local]}\n"}),
        ("", {"_environment": "QUARTO_PROFILE=c\n", "_environment.local": 'QUARTO_PROFILE="h"  # mine\n'}),
        ("b,c", {"_environment": "QUARTO_PROFILE=c\n"}),
    ],
)
def test_the_merged_settings_are_quartos(lay_out, monkeypatch, variable, more):
    book = lay_out(LAYERS | more)
    monkeypatch.setenv("QUARTO_PROFILE", variable) if variable else monkeypatch.delenv("QUARTO_PROFILE")
    theirs, project = json.loads(passes(quarto(book, "inspect")))["config"], Project.load()
    assert [project.config[name] for name in ("lessonbook", "probe")] == [theirs["lessonbook"], theirs["probe"]]
    assert project.chapter_files == theirs["project"]["render"]
    assert project.shown(project.output_folders["_book"]) == theirs["project"]["output-dir"]


@pytest.mark.parametrize(
    "files",
    [
        {"_quarto.yml": BOOK + "metadata-file: a.yml\n", "a.yml": WITHHELD},
        {"_quarto.yml": BOOK + "profile: {default: s}\n", "_quarto-s.yml": WITHHELD},
        {"_environment": "QUARTO_PROFILE=s", "_quarto-s.yml": "metadata-files: [a.yml]\n", "a.yml": WITHHELD},
        {"_quarto.yml": BOOK + WITHHELD, "_quarto.yml.local": "lessonbook:\n"},
    ],
)
def test_answers_are_withheld_from_wherever_quarto_takes_settings(lay_out, files):
    assert Project.load(lay_out({})).publishes_answers
    assert not Project.load(lay_out(files)).publishes_answers


def main_file(text):
    return {"_quarto.yml": BOOK + text}


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (main_file("lessonbook:\n  answer: false\n"), r"_quarto.yml:6: .*Did you mean `answers:`"),
        (main_file("lessonbook:\n  정답: false\n"), r"_quarto.yml:6: .*It takes answers, "),
        (main_file("lessonbook:\n  answers: no\n"), r"_quarto.yml:6: .*true or false"),
        (main_file("lessonbook:\n  answers:\n"), r"_quarto.yml:6: .*is empty"),
        (main_file("lessonbook:\n  answers:false\n"), r"_quarto.yml:5: .*indented"),
        (main_file("lessonbook:\n  names:\n    - file: a\n      colum: b\n"), r"_quarto.yml:8: .*`column:`"),
        (main_file("lessonbook:\n  names:\n    - file: a\n      answers: false\n"), r"_quarto.yml:8: "),
        (main_file("answers: false\n"), r"_quarto.yml:5: .*under `lessonbook:`"),
        (main_file("  answer: false\n"), r"_quarto.yml:5: .*The setting is `answers:`"),
        (main_file("lessonbook.answers: false\n"), r"_quarto.yml:5: .*under `lessonbook:`"),
        (main_file("lesson-book:\n  answers: false\n"), r"_quarto.yml:5: .*Write `lessonbook:`"),
        (main_file("format:\n  html:\n    lessonbook: {answers: false}\n"), r"_quarto.yml:7: .*top level"),
        (main_file("names: [{file: a, column: b}]\n"), r"_quarto.yml:5: .*under `lessonbook:`"),
        (main_file(WITHHELD + "lessonbook:\n  const: []\n"), r"_quarto.yml:7: .*twice"),
        (main_file("metadata-files: [studnet.yml]\n"), r"_quarto.yml:5: studnet.yml does not exist"),
        (main_file("metadata-files: [a.yml]\n") | {"a.yml": "answers: false"}, r"a.yml:1: "),
        ({"_environment": "QUARTO_PROFILE=s", "_quarto-s.yml": "lessonbook: {answer: false}"}, r"_quarto-s.yml:1: "),
        ({"_environment": "QUARTO_PROFILE=studnet", "_quarto-student.yml": WITHHELD}, r"Did you mean student\?"),
        ({"_metadata.yml": WITHHELD}, r"_metadata.yml:1: .*top level"),
        ({"index.qmd": "---\nanswers: false\n---\n\n# 장\n"}, r"index.qmd:2: "),
        ({"index.qmd": "---\nmetadata-files: [a.yml]\n---\n\n# 장\n", "a.yml": WITHHELD}, r"a.yml:1: "),
        (main_file("  appendices:\n"), r"_quarto.yml:5: `appendices:` is empty"),
        ({"_quarto.yml": "book:\n  chapters:\n"}, r"_quarto.yml:2: `chapters:` is empty"),
        ({"_quarto.yml": "book:\n  chapters:\n    - part: 가\n      chapters:\n"}, r"_quarto.yml:4: `chapters:` is"),
        ({"_quarto.yml": "book:\n  chapters: index.qmd\n"}, r"_quarto.yml:2: .*a list of files"),
        ({"_quarto.yml": "book: 책\n"}, r"_quarto.yml:1: "),
        ({"_quarto.yml": ""}, r"lists no chapter"),
        (main_file("  title: 가나\x08다\n"), r"_quarto.yml:5: .*U\+0008"),
        (main_file("  date: 2024-13-01\n"), r"_quarto.yml:5: .*2024-13-01: month"),
        ({"index.qmd": "---\ndate: 2024-02-30\n---\n\n# 장\n"}, r"index.qmd:2: .*2024-02-30: day"),
        *[
            ({"_quarto.yml": BOOK.replace("type: book", f"output-dir: {folder}")}, "a folder of its own")
            for folder in (".", "..", "_teacher", "data/site")
        ],
    ],
)
def test_a_setting_that_cannot_work_stops_even_a_draft(lay_out, capsys, files, message):
    book = lay_out(files)
    assert main(["build", "--draft"]) == 2
    assert re.search(message, capsys.readouterr().err)
    assert not (book / "_book").exists()


@pytest.mark.parametrize(
    "files",
    [
        main_file("lessonbook:\n"),
        main_file("  appendices: []\nformat: html\n"),
        main_file("answers: 정답과 풀이\nnames: [가, 나]\npyodide: {packages: [numpy]}\n"),
        {"_environment": "QUARTO_PROFILE=s", "index.qmd": '# 장\n\n::: {.content-visible when-profile="s"}\n글\n:::\n'},
        main_file("profile: {group: [basic, advanced]}\n"),
    ],
)
def test_other_metadata_is_left_alone(lay_out, files):
    lay_out(files)
    assert main(["check"]) == 0


def test_a_mistyped_profile_on_the_command_line_is_refused(lay_out, capsys):
    lay_out({"_quarto-student.yml": WITHHELD})
    assert main(["check", "--profile", "student"]) == 0
    assert main(["check", "--profile", "students"]) == 2
    assert "Did you mean student?" in capsys.readouterr().err
