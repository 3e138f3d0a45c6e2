"""Settings that were meant for the whole book and would not reach it. Even a draft stops at these."""

import difflib

from lessonbook.ledger.conditions import asked_about
from lessonbook.ledger.source import Chapter
from lessonbook.problems import InputError
from lessonbook.project import Project
from lessonbook.project.configuration import local_layers
from lessonbook.project.schema import misplaced


def check_placement(project: Project, chapters: list[Chapter]) -> None:
    for layer in (layer for chapter in chapters for layer in local_layers(project.root, chapter.front_matter)):
        for trail, cause in misplaced(layer.settings):
            raise layer.fault(trail, cause)
    for name in project.configuration.undefined:
        if not any(name in asked_about("profile", chapter) for chapter in chapters):
            known = [path.stem.removeprefix("_quarto-") for path in project.root.glob("_quarto-*.y*ml")]
            close = difflib.get_close_matches(name, known, 1)
            advice = f"Did you mean {close[0]}?" if close else "Make that file, even an empty one, or name no profile."
            raise InputError(f"The profile {name} was asked for, but there is no _quarto-{name}.yml. {advice}")
