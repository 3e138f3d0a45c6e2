"""The missions as a notebook that carries its own data, for Jupyter or Colab."""

import base64
import io
import json
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from lessonbook.ledger.blanks import BLANK
from lessonbook.ledger.in_words import in_words
from lessonbook.ledger.records import Ledger, Runnable
from lessonbook.ledger.source import Div
from lessonbook.ledger.text import Text
from lessonbook.ledger.visibility import STUDENT
from lessonbook.project.language import Words

_UNPACK = """\
# @title {unpack}
import base64, io, os, tempfile, zipfile

packed = "{packed}"
os.chdir(tempfile.mkdtemp())  # {where}
zipfile.ZipFile(io.BytesIO(base64.b64decode(packed))).extractall()"""


def _cell(kind: str, source: str, **metadata: object) -> dict[str, Any]:
    cell = {"cell_type": kind, "metadata": metadata, "source": source.strip().splitlines(keepends=True)}
    return cell | ({"execution_count": None, "outputs": []} if kind == "code" else {})


def _packed(root: Path, files: list[str]) -> str:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for file in files:
            archive.writestr(zipfile.ZipInfo(file), (root / file).read_bytes(), zipfile.ZIP_DEFLATED)
    return base64.b64encode(content.getvalue()).decode("ascii")


def _for_jupyter(markdown: str, say: Words) -> str:
    """Without what only the book's filters understand. Jupyter would also strike out `1~2, 3~4`."""
    parts = re.split("(`+[^`]*`+)", markdown)
    for index, prose in list(enumerate(parts))[::2]:
        prose = re.sub(r"\[((?:\\.|[^\[\]\\])*)\]\{[^{}]*\}|\\const(?=\{)", r"\1", prose)
        parts[index] = re.sub(r"(?<!\\)~", r"\\~", prose)
    return re.sub(r"\n{3,}", "\n\n", in_words("".join(parts), say)).strip()


def _mission_cells(text: Text, mission: Div, boxes: dict[str, Runnable]) -> Iterator[str | Runnable]:
    """The mission's code boxes, and its prose as Markdown, a cell for each block in it."""
    opening, prose = {div.start: div for div in text.chapter.divs}, ""
    say = text.chapter.words
    for index in range(mission.start, mission.end + 1):
        line, div = text.chapter.lines[index], opening.get(index)
        if not STUDENT.shows(line) or any(each.id.startswith("fig-") for each in line.divs):
            continue
        if line.kind == "div":
            block = line.divs[-1]
            if not div and "task" in block.classes:
                prose += f"\n\n> {say('notebook.answer')}"
            yield _for_jupyter(prose, say)
            title = div and (div.attributes.get("title") or say.under("level").get(div.attributes.get("level", "")))
            if div and div.id in boxes:
                yield boxes[div.id]
                title = None
            prose = f"## {title or say('block.mission')}\n\n" if div is mission else f"**{title}** " if title else ""
        elif line.kind in ("prose", "listing"):
            prose += "    " * (line.kind == "listing") + f"{text.for_students(index)}\n"
        elif line.kind == "fence":
            prose += "\n"


def missions_notebook(root: Path, title: str, footer: str, texts: list[Text], ledger: Ledger) -> str | None:
    boxes, say = {box.id: box for box in ledger.runnables}, texts[0].chapter.words
    missions = [(text, div) for text in texts for div in text.chapter.divs if "mission" in div.classes]
    cells, placed = [], list[Runnable]()
    for text, mission in missions:
        items = list(_mission_cells(text, mission, boxes))
        own = [item for item in items if isinstance(item, Runnable)]
        needed = [boxes[name] for name in dict.fromkeys(name for box in own for name in box.needs)]
        for box in reversed([box for box in needed if box not in placed + own]):
            items[:0] = _for_jupyter(f"## {box.title}", say), box
        for item in (item for item in items if item):
            if isinstance(item, str):
                cells.append(_cell("markdown", item))
            else:
                cells.append(_cell("code", item.student_code))
                placed.append(item)
    if not placed:
        return None
    packed = _packed(root, sorted({file for box in placed for file in box.files}))
    unpack = _UNPACK.format(packed=packed, unpack=say("notebook.unpack"), where=say("notebook.unpack-where"))
    opening = [
        _cell("markdown", f"# {title}\n\n{footer}\n\n{say('notebook.how-to', blank=BLANK)}"),
        _cell("code", unpack, cellView="form", jupyter={"source_hidden": True}),
    ]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    numbered = [cell | {"id": f"cell-{number}"} for number, cell in enumerate(opening + cells, 1)]
    notebook = {"cells": numbered, "metadata": {"kernelspec": kernel}, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(notebook, ensure_ascii=False, indent=1)
