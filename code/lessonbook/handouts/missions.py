"""The missions as a notebook that carries its own data, for Jupyter or Colab."""

import base64
import io
import json
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from lessonbook.ledger.records import Ledger, Runnable
from lessonbook.ledger.source import Div
from lessonbook.ledger.text import Text

_LEVELS = {"basic": "기본", "challenge": "도전", "inquiry": "탐구"}
_UNPACK = """\
# @title 자료 풀기: 고치지 말고 맨 먼저 한 번 실행하세요
import base64, io, os, tempfile, zipfile

packed = "{packed}"
os.chdir(tempfile.mkdtemp())  # 내 파일을 덮어쓰지 않도록 빈 폴더에 풉니다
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


def _mission_cells(text: Text, mission: Div, boxes: dict[str, Runnable]) -> Iterator[str | Runnable]:
    """The mission's prose as plain Markdown, and its code boxes, in order."""
    opening = {div.start: div for div in text.chapter.divs}
    for index in range(mission.start, mission.end):
        line, div = text.chapter.lines[index], opening.get(index)
        if line.audience != "all" or any({"screen", "simulator"} & set(outer.classes) for outer in line.divs):
            continue
        if div and div.id in boxes:
            yield boxes[div.id]
        elif div:
            title = div.attributes.get("title") or _LEVELS.get(div.attributes.get("level", ""))
            yield f"\n## {title}\n" if div is mission else f"\n**{title}**" if title else ""
        elif line.kind in ("prose", "listing"):
            yield text.for_students(index)


def missions_notebook(root: Path, title: str, footer: str, texts: list[Text], ledger: Ledger) -> str | None:
    boxes = {box.id: box for box in ledger.runnables}
    missions = [(text, div) for text in texts for div in text.chapter.divs if "mission" in div.classes]
    cells, prose, placed = [], [], list[Runnable]()

    def flush() -> None:
        if markdown := re.sub(r"\[([^\[\]]*)\]\{[^{}]*\}", r"\1", "\n".join(prose)).strip():
            cells.append(_cell("markdown", markdown))
        prose.clear()

    for text, mission in missions:
        items = list(_mission_cells(text, mission, boxes))
        own = [item for item in items if isinstance(item, Runnable)]
        needed = [boxes[name] for name in dict.fromkeys(name for box in own for name in box.needs)]
        before = [part for box in needed if box not in placed + own for part in (f"\n## {box.title}\n", box)]
        for item in (*before, *items):
            if isinstance(item, str):
                prose.append(item)
            else:
                flush()
                cells.append(_cell("code", item.student_code))
                placed.append(item)
    flush()
    if not placed:
        return None
    unpack = _UNPACK.format(packed=_packed(root, sorted({file for box in placed for file in box.files})))
    opening = [
        _cell(
            "markdown", f"# {title}\n\n{footer}\n\n칸을 위에서부터 차례로 실행하세요. `____`는 직접 채울 빈칸입니다."
        ),
        _cell("code", unpack, cellView="form", jupyter={"source_hidden": True}),
    ]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = {"cells": opening + cells, "metadata": {"kernelspec": kernel}, "nbformat": 4, "nbformat_minor": 4}
    return json.dumps(notebook, ensure_ascii=False, indent=1)
