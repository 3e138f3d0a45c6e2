"""The real book's lesson.ipynb."""

import re

import nbformat
from nbclient import NotebookClient

from support.books import ledger
from support.printed import NOTEBOOK, results


def test_it_is_a_valid_notebook_with_the_missions_and_no_output(edition):
    notebook = nbformat.read(edition / NOTEBOOK, as_version=nbformat.NO_CONVERT)
    nbformat.validate(notebook)
    markdown = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert re.findall("(?m)^## 미션 (.)", markdown) == list("①②③④")
    assert len(re.findall(r"(?m)^\*\*(?:기본|도전|탐구)\*\* ", markdown)) == markdown.count("내 답:") == 12
    assert not re.search(r":::|\]\{|\{python\}|@fig-", markdown)
    assert results(edition).ledger.fingerprint in markdown
    assert sum("____" in cell.source for cell in code) == 1
    assert not any(cell.outputs or "lessonbook" in cell.source for cell in code)


def test_with_its_blank_filled_it_runs_alone_and_prints_the_ledgers_numbers(edition, tmp_path, monkeypatch):
    notebook = nbformat.read(edition / NOTEBOOK, as_version=4)
    for cell in notebook.cells:
        cell.source = cell.source.replace("____", "AgglomerativeClustering")
    folder = tmp_path / "빈 폴더"
    folder.mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    NotebookClient(notebook, resources={"metadata": {"path": folder}}).execute()

    printed = "".join(output.text for cell in notebook.cells for output in cell.get("outputs", ()))
    shown = {key: row["shown"] for key, row in ledger(edition).items()}
    assert f"역 {shown['stations.count']}곳" in printed
    assert f"갈린 역 {shown['agreement.moved']}곳" in printed
    assert f"계층적: 일치율 {shown['agreement.rand']}, ARI {shown['agreement.ari']}" in printed
    boxes = [box for box in results(edition).ledger.runnables if box.student_code.strip() in sources(edition)]
    assert printed.split() == " ".join(box.output for box in boxes).split()
    assert list(folder.iterdir()) == []


def sources(book):
    return [cell.source for cell in nbformat.read(book / NOTEBOOK, as_version=4).cells]
