"""What a book plugs into the engine. `_quarto.yml` names each as `module:name`, found under code/."""

import importlib
import sys
from typing import Any

from lessonbook.problems import InputError
from lessonbook.project import CONFIG, Project
from lessonbook.project.configuration import listed


def plugins(project: Project, setting: str) -> list[Any]:
    if (code := str(project.root / "code")) not in sys.path:
        sys.path.insert(0, code)
    found = []
    for name in listed(project.settings.get(setting)):
        module, _, attribute = str(name).partition(":")
        try:
            found.append(getattr(importlib.import_module(module), attribute))
        except Exception as error:
            raise InputError(
                f"{CONFIG}: `{setting}:` names {name}, which cannot be loaded. {type(error).__name__}: {error}. "
                "It takes `module:name`, for a module under code/."
            ) from error
    return found
