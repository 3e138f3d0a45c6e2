"""Settings that were meant for the whole book and would not reach it. Even a draft stops at these."""

import difflib
import posixpath
import re
from collections.abc import Iterator
from itertools import takewhile

from lessonbook.ledger.source import Chapter
from lessonbook.problems import InputError
from lessonbook.project import Project, read_source
from lessonbook.project.configuration import included
from lessonbook.project.schema import Layer, misplaced

_CONDITION = re.compile(r"""\b(?:when|unless)-profile=["']?([^\s"'}]+)""")


def _local_layers(project: Project, chapters: list[Chapter], files: list[str]) -> Iterator[Layer]:
    yield from (Layer(file, read_source(project.root, file)) for file in files)
    for chapter in chapters:
        if front := list(takewhile(lambda line: line.kind == "front", chapter.lines))[1:-1]:
            yield Layer(chapter.file, "\n".join(line.text for line in front), front[0].place.line)


def check_placement(project: Project, chapters: list[Chapter], folder_settings: list[str]) -> None:
    for layer in _local_layers(project, chapters, folder_settings):
        for each in (layer, *included(project.root, layer, posixpath.dirname(layer.file))):
            for trail, cause in misplaced(each.settings):
                raise each.fault(trail, cause)
    for name in project.configuration.undefined:
        if not any(name in _CONDITION.findall(line.text) for chapter in chapters for line in chapter.lines):
            known = [path.stem.removeprefix("_quarto-") for path in project.root.glob("_quarto-*.y*ml")]
            close = difflib.get_close_matches(name, known, 1)
            advice = f"Did you mean {close[0]}?" if close else "Make that file, even an empty one, or name no profile."
            raise InputError(f"The profile {name} was asked for, but there is no _quarto-{name}.yml. {advice}")
