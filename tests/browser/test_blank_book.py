"""`new --blank`, followed as its README says."""

import json
import re
import subprocess
import sys
import zipfile

import pytest

from lessonbook.cli import main
from support.books import FOLDER, edit, environment, ledger, passes, run, write
from support.guides import EXAMPLES
from support.printed import pdf_pages

HANGUL = re.compile("[가-힣ㄱ-ㅣ]+")
MORE = """\
:::: {.mission #m}
::: {.runnable #r blank="len"}
```{python}
#| echo: true
print(len(votes))
```
:::
::::

::: {.simulator #sim kind="guess"}
```{python}
from lessonbook.page import embed
embed({"label": votes.idxmax()})
```
:::

:::: {.reflect #own}
Look back.

::: answer
Looked.
:::
::::
"""


@pytest.fixture(scope="module")
def english(tmp_path_factory):
    book = tmp_path_factory.mktemp("blank") / FOLDER
    assert main(["new", str(book), "--blank", "--lang", "en"]) == 0
    edit(book, "chapters/vote.qmd", ":::: {.question", f"{MORE}\n:::: {{.question")
    write(book, "theme/book/simulators/guess.js", EXAMPLES["theme/book/simulators/guess.js"])
    edit(book, "code/lessonbook/blocks.yml", "\ntask:", "\nreflect: {box: true, asks: true, input: submit}\ntask:")
    edit(book, "code/lessonbook/words/en.yml", "block.task:", "block.reflect: Reflect\nblock.task:")
    passes(run(book, "build"))
    return book


def printed(path):
    if path.suffix == ".pdf":
        return "".join(pdf_pages(path))
    if path.suffix in (".docx", ".xlsx"):
        with zipfile.ZipFile(path) as archive:  # Office's own theme names a font for every script
            parts = [name for name in archive.namelist() if name.endswith(".xml") and "theme/" not in name]
            return "".join(archive.read(name).decode("utf-8") for name in parts)
    return "" if path.suffix in (".otf", ".woff") else path.read_text(encoding="utf-8")


def test_an_english_book_prints_no_korean(english):
    files = [path for folder in ("_book", "_teacher", "_review", "figures") for path in (english / folder).rglob("*.*")]
    assert {path.suffix for path in files} >= {".html", ".js", ".pdf", ".docx", ".ipynb", ".xlsx", ".csv"}
    assert {path.name: found[0] for path in files if (found := HANGUL.search(printed(path)))} == {}
    assert "Chapter 1 is an example" in " ".join(printed(english / "_book/book.pdf").split())


def test_a_student_answers_in_english_and_the_teacher_collects_in_english(english, page, tmp_path, monkeypatch):
    page.goto((english / "_book/chapters/vote.html").as_uri())
    page.get_by_label("Question: my answer").fill("By dividing")
    page.locator("#q-share").get_by_role("button", name="Submit").click()
    assert "56%" in page.locator(".model-answer").inner_text()
    page.get_by_role("button", name="My answers").click()
    for label, typed in {"Class": "Class 2", "No.": "7", "Name": "Synthetic"}.items():
        page.get_by_label(label, exact=True).fill(typed)
    with page.expect_download() as download:
        page.get_by_role("button", name="Save an answer file").click()
    assert download.value.suggested_filename == "Class 2_No. 7_Synthetic_answers.json"
    for name in ("one.json", "again.json"):
        download.value.save_as(tmp_path / name)
    assert json.loads((tmp_path / "one.json").read_bytes())["version"] == 1
    monkeypatch.chdir(tmp_path)
    assert main(["collect", "."]) == 0
    workbook = printed(tmp_path / "answers.xlsx")
    assert "By dividing" in workbook and "Duplicate" in workbook and not HANGUL.search(workbook)


@pytest.mark.parametrize("file", ["_book/book.pdf", "_review/book.docx", "_book/handouts/student.pdf"])
def test_its_own_documents_are_clean_proofs(english, tmp_path, file):
    assert "2 same, 0 changed" in passes(run(english, "compare", file, "--output", tmp_path / "errata.csv"))


def test_its_own_workbook_compares_as_the_same(english):
    assert "1 same, 0 changed" in passes(run(english, "compare", "_review/numbers.xlsx"))
    assert "Name a FILE" in run(english, "compare").stdout
    assert list(ledger(english)) == ["vote.share"]


def test_a_korean_one_passes_its_own_tests_and_its_links_lead_somewhere(tmp_path):
    book = tmp_path / FOLDER
    assert main(["new", str(book), "--blank"]) == 0
    command = [sys.executable, "-m", "pytest", "--basetemp", tmp_path / "temp"]
    tested = subprocess.run(command, cwd=book, env=environment(book), capture_output=True, encoding="utf-8")
    assert "2 passed" in passes(tested)
    for page in book.glob("**/*.md"):
        for target in re.findall(r"\]\(([\w./-]+)[#)]", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"


def test_a_language_is_only_for_a_blank_book(tmp_path):
    assert main(["new", str(tmp_path / "book"), "--lang", "en"]) == 2
    assert list(tmp_path.iterdir()) == []


def test_the_simulator_and_the_block_kind_of_the_architecture_page_work(english, page):
    page.goto((english / "_book/chapters/vote.html").as_uri())
    page.get_by_role("button", name="Noodles").click()
    page.get_by_label("Reflect: my answer").fill("Enough")
    answers = page.evaluate("import('theme/js/store.js').then(store => store.currentWork().answers)")
    assert (answers["sim-guess"]["text"], answers["own"]["text"]) == ("Noodles", "Enough")
    assert "Reflect Look back. Looked." in " ".join(printed(english / "_teacher/teacher.pdf").split())
