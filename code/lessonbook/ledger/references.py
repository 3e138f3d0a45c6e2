"""Pandoc reads `@fig-a는` as one label. Where the label ends and the particle begins is decided here."""

import re
from collections.abc import Container
from pathlib import PurePosixPath

from lessonbook.ledger.source import Chapter
from lessonbook.project import Project, read_source
from lessonbook.project.configuration import listed, local_layers

_KEY = r"\w(?:\w|[:.#$%&+?<>~/-](?=\w))*"  # as pandoc reads one


def label_of(typed: str, known: Container[str]) -> str:
    """A label may itself have Hangul, so the longest that exists is taken. `@Fig-a` is `fig-a` with a capital."""
    cuts = [found.start() for found in re.finditer("(?<=.)[가-힣]", typed)] + [len(typed)]
    exists = (cut for cut in reversed(cuts) if any(each in known for each in spellings(typed[:cut])))
    return typed[: next(exists, cuts[0])]


def spellings(label: str) -> tuple[str, str]:
    return label, label[0].lower() + label[1:]


def works(project: Project, chapters: list[Chapter]) -> set[str]:
    """Each word of the bibliographies, among which are their keys, in whatever format they are."""
    layers = [layer for chapter in chapters for layer in local_layers(project.root, chapter.front_matter)]
    owners = [(PurePosixPath(), project.config), *((PurePosixPath(each.file).parent, each.settings) for each in layers)]
    named = ((folder, str(file)) for folder, own in owners for file in listed(own.get("bibliography")))
    files = {str(folder / file) for folder, file in named}
    texts = [read_source(project.root, file) for file in files] + [str(own.get("references", "")) for _, own in owners]
    return set(re.findall(_KEY, "\n".join(texts)))


def labels_before_particles(project: Project, chapters: list[Chapter]) -> dict[str, str]:
    """By what pandoc takes for the label."""
    text = "\n".join(line.text for chapter in chapters for line in chapter.lines)
    known = works(project, chapters).union(re.findall(rf"(?:#|label: *)({_KEY})", text))
    known.update(label for chapter in chapters for chunk in chapter.chunks for label in chunk.labels)
    labels = {typed: label_of(typed, known) for typed in sorted(set(re.findall(f"@({_KEY})", text)))}
    return {typed: label for typed, label in labels.items() if label != typed}
