"""Every model answer, short answer, rubric, teacher's note and blank, looked for in all that a student's file holds."""

import json
import re

import pytest
from lxml import etree
from pypdf import PdfReader

from lessonbook.ledger.markup import plain_text
from support.printed import (
    DOCX,
    NOTEBOOK,
    STUDENT,
    TEACHER,
    bodies,
    docx_parts,
    prose,
    results,
    sheet_of,
    squashed,
    tags,
    within,
)

BLANK = re.compile(r"\[((?:\\.|[^\[\]\\]|\[[^\[\]]*\])*)\]\{\.blank[^{}]*\}")


def held_in(path):
    """Text, hidden or not, with alt text, bookmarks and metadata."""
    if path.suffix == ".pdf":
        reader = PdfReader(path)
        strings = [str(tag.get(name, "")) for tag in tags(path) for name in ("/Alt", "/ActualText", "/T")]
        about = [reader.metadata, reader.outline, reader.root_object["/Metadata"].get_data().decode()]
        notes = [note.get_object() for page in reader.pages for note in page.get("/Annots", ())]
        assert not reader.attachments
        return squashed("".join(map(str, [*bodies(path), *strings, *about, *notes])))
    if path.suffix == ".docx":
        roots = [etree.fromstring(part) for name, part in docx_parts(path).items() if name.endswith((".xml", ".rels"))]
        strings = [string for root in roots for place in ("//text()", "//@*") for string in root.xpath(place)]
        return squashed("".join(strings))
    notebook = json.loads(path.read_text(encoding="utf-8"))
    sources = ["".join(cell.pop("source")) for cell in notebook["cells"]]
    return squashed("".join(sources) + json.dumps(notebook, ensure_ascii=False))


def secrets(text, public):
    """A chapter's answers, sentence by sentence.

    One that the worksheet says anyway, such as a cluster's name, counts with the words around its space.
    """
    lead_in = ""
    for index, line in enumerate(text.chapter.lines):
        if line.kind != "prose":
            continue
        if line.audience == "all":
            shown = ""
            parts = [squashed(plain_text(part)) for part in BLANK.split(text.markdown[index])]
            for place, part in enumerate(parts):
                if place % 2:
                    yield part if part not in public and len(part) > 4 else shown[-3:] + part + parts[place + 1][:2]
                shown += part
            lead_in = shown[-8:] or lead_in
            continue
        filled = plain_text(text.for_students(index))
        for sentence in filter(None, map(squashed, re.split(r"[.?]\s|\||@[a-z-]+", filled))):
            if sentence not in public and len(sentence) > 6:
                yield sentence
            elif within(line, "short") and sentence == squashed(filled) and "choices" not in line.divs[-2].attributes:
                yield lead_in + sentence


def all_secrets(book, *, of_the_lesson=False):
    texts = results(book).texts
    public = [line for text in texts for line in prose(text, lambda line: line.audience == "all" and sheet_of(line))]
    public += [div.attributes.get("choices", "") for text in texts for div in text.chapter.divs]
    taught = [text for text in texts if not of_the_lesson or any(map(sheet_of, text.chapter.lines))]
    found = [secret for text in taught for secret in secrets(text, squashed("".join(public)))]
    return found + [box.blank for box in results(book).ledger.runnables if box.blank]


def test_the_same_search_finds_them_all_in_the_teachers_edition(edition):
    wanted, held = all_secrets(edition, of_the_lesson=True), held_in(edition / TEACHER)
    assert len(wanted) > 150
    assert [secret for secret in wanted if secret not in held] == []


@pytest.mark.parametrize("file", [STUDENT, DOCX, NOTEBOOK])
def test_no_answer_is_in_a_students_file(edition, file):
    held = held_in(edition / file)
    assert "실루엣이더높은쪽을" in held
    assert [secret for secret in all_secrets(edition) if secret in held] == []


@pytest.mark.parametrize("file", [STUDENT, DOCX, NOTEBOOK])
def test_nothing_that_the_code_prints_is_in_a_students_file(edition, file):
    printed = [squashed(line) for box in results(edition).ledger.runnables for line in box.output.splitlines()]
    held = held_in(edition / file)
    assert printed
    assert [line for line in printed if len(line) > 10 and line in held] == []


def test_the_only_pictures_are_the_worksheets_figures(edition):
    lines = [text.chapter.lines[div.start] for text in results(edition).texts for div in text.chapter.divs]
    figures = [line for line in lines if line.divs[-1].id.startswith("fig-") and sheet_of(line)]
    assert {line.audience for line in figures} == {"all"}
    assert sum(tag["/S"] == "/Figure" for tag in tags(edition / STUDENT)) == len(figures)
    assert sum(not name.endswith((".xml", ".rels")) for name in docx_parts(edition / DOCX)) == len(figures)
