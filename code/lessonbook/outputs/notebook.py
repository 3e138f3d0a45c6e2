"""An executed chapter as a notebook, which Quarto renders without running it."""

import json
import re
from typing import Any

from lessonbook.ledger.journal import ANSWERS_GO_HERE
from lessonbook.ledger.markup import escape, span
from lessonbook.ledger.text import Text
from lessonbook.problems import Problem

_KERNEL = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
_LINK_TO_CHAPTER = re.compile(r"(\]\((?!\w+:)[^()]*|^\[[^\]]+\]:\s*(?!\w+:)\S+)\.qmd\b", re.MULTILINE)
_CANNOT_TAKE_A_MARK = re.compile(r"\s*(#|\||\$\$|:)|.*\$\$\s*$")
_SEEN_ELSEWHERE = re.compile(
    r"^# .*|^#+ .*\{.*|^#+(?= )"  # the title and labelled headings in full; the other headings only count
    r"|(?<=[{\s])#[a-z]{2,3}-[\w-]+"  # labels, whose order gives the numbers
    r"|@(?![a-z]{2,3}-)\w+"  # citations, for the list of references
)


def notebook_name(file: str) -> str:
    return file.removesuffix(".qmd") + ".ipynb"


def seen_from_other_pages(text: Text) -> list[object]:
    """While this is unchanged, an edit to the chapter changes no page but its own."""
    seen: list[object] = []
    for line, markdown in zip(text.chapter.lines, text.markdown, strict=True):
        if line.kind == "front" or (line.kind == "chunk" and "label:" in markdown):
            seen.append(markdown)
        elif line.kind in ("prose", "div", "fence"):
            seen += [(found, [div.classes for div in line.divs]) for found in _SEEN_ELSEWHERE.findall(markdown)]
    return seen


def _marked(text: Text, problems: list[Problem]) -> list[str]:
    """For a draft: each failure is listed under the chapter's title, and marked in its line where that is safe."""
    lines, markdown = text.chapter.lines, list(text.markdown)
    index_of = {line.place: index for index, line in enumerate(lines)}
    listed = []
    for problem in problems:
        if (index := index_of.get(problem.place)) is None:
            continue
        listed.append(f"- {escape(f'{problem.place}: {problem.kind}')}")
        already = ".failed" in markdown[index]
        if lines[index].kind == "prose" and not already and not _CANNOT_TAKE_A_MARK.match(markdown[index]):
            markdown[index] += " " + span("※", "failed")
    if listed:
        prose = [index for index, line in enumerate(lines) if line.kind == "prose"]
        title = next((index for index in prose if lines[index].text.startswith("# ")), prose[0] if prose else -1)
        markdown[title] += "\n\n::: failures\n" + "\n".join(dict.fromkeys(listed)) + "\n:::\n"
    return markdown


def as_notebook(text: Text, problems: list[Problem], answers: str) -> str:
    chapter = text.chapter
    markdown = _marked(text, problems)
    outputs = {chunk.start: made for chunk, made in zip(chapter.running, text.journal.outputs, strict=True)}
    cells: list[dict[str, Any]] = []

    def add(kind: str, source: str, **more: object) -> None:
        if source.strip():
            cells.append({"cell_type": kind, "metadata": {}, "source": source.splitlines(keepends=True), **more})

    def add_prose(start: int, end: int) -> None:
        add("markdown", _LINK_TO_CHAPTER.sub(r"\1.ipynb", "\n".join(markdown[start:end])))

    done = sum(line.kind == "front" for line in chapter.lines)
    add("raw", "\n".join(markdown[:done]))
    # Quarto turns a notebook's first heading into its title and drops the label, unless a cell comes before it.
    cells.append({"cell_type": "markdown", "metadata": {}, "source": ["\n"]})
    for chunk in chapter.chunks:
        add_prose(done, chunk.start)
        add(
            "code",
            chunk.code,
            execution_count=None,
            outputs=[_split(each, answers) for each in outputs.get(chunk.start, [])],
        )
        done = chunk.end + 1
    add_prose(done, len(markdown))
    return json.dumps({"cells": cells, "metadata": _KERNEL, "nbformat": 4, "nbformat_minor": 4}, ensure_ascii=False)


def _split(output: dict[str, Any], answers: str) -> dict[str, Any]:
    """Quarto reads an output's text as a list of lines, the way Jupyter saves it."""
    if "text" in output:
        return output | {"text": output["text"].splitlines(keepends=True)}
    if output["data"].get("text/markdown") == ANSWERS_GO_HERE:
        output = output | {"data": {"text/markdown": _LINK_TO_CHAPTER.sub(r"\1.ipynb", answers)}}
    data = {
        kind: content.splitlines(keepends=True) if kind.startswith("text/") or "svg" in kind else content
        for kind, content in output["data"].items()
    }
    return output | {"data": data}
