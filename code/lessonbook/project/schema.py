"""What the settings that the engine reads may be, and where they may stand.

A setting that is misspelled or misplaced would be passed over, and `answers: false` passed over is a leak.
"""

import difflib
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from types import NoneType
from typing import Any

import yaml

from lessonbook.problems import InputError
from lessonbook.project.reading import parse_yaml

type Trail = tuple[str | int, ...]  # the names and list positions that lead to a setting

SECTION = "lessonbook"
_LINES = ((dict,), "followed by indented `name: value` lines")
_FILES = ((list,), "a list of files, each after `- `")
_TEXT = ((str,), "text")
_PLUGINS = ((list, str), "a list of `module:name`")
# By the names that lead to a setting: its types, and the same in words.
_SHAPES: dict[str, tuple[tuple[type, ...], str]] = {
    "lessonbook": ((dict, NoneType), _LINES[1]),
    "lessonbook.answers": ((bool,), "true or false"),
    "lessonbook.pyodide": ((str,), "an address or a folder"),
    "lessonbook.const": ((list, str, int, float, NoneType), "a list of constants"),
    "lessonbook.why": _TEXT,
    "lessonbook.terms": ((list, str, NoneType), "a list of words"),
    "lessonbook.names": ((list, dict, NoneType), "a list whose items have a `file` and a `column`"),
    "lessonbook.names.file": _TEXT,
    "lessonbook.names.column": _TEXT,
    "lessonbook.names.suffix": ((str, NoneType), "text"),
    "lessonbook.names.everyday": ((list, NoneType), "a list of words"),
    "lessonbook.importers": _PLUGINS,
    "lessonbook.sheets": _PLUGINS,
    "lessonbook.plot-style": ((str,), "a function, as `module:name`"),
    "lessonbook.simulators": ((str,), "a folder"),
    "lessonbook.cover": ((str,), "a Typst file"),
    "lessonbook.words": ((str,), "a YAML file"),
    "project": _LINES,
    "project.output-dir": ((str,), "a folder"),
    "execute": _LINES,
    "profile": _LINES,
    "profile.default": ((str, list), "one profile or a list of them"),
    "profile.group": ((list,), "a list of profiles"),
    "metadata-file": ((str,), "a file"),
    "metadata-files": _FILES,
    "book": _LINES,
    "book.chapters": _FILES,
    "book.chapters.chapters": _FILES,
    "book.appendices": _FILES,
    "book.appendices.chapters": _FILES,
}
_WHERE = "It counts only under `lessonbook:`, at the top level of _quarto.yml or of a profile."
_HANDOUTS = "Write `handouts: NAME` at the top level of a chapter's front matter."
_YES_OR_NO = re.compile("true|false|yes|no|on|off", re.IGNORECASE)


@dataclass(frozen=True)
class Layer:
    """One file of settings, or a chapter's front matter."""

    file: str
    text: str
    first_line: int = 1

    @cached_property
    def settings(self) -> dict[str, Any]:
        return parse_yaml(self.text, self.file, self.first_line)

    def as_typed(self, name: str) -> str:
        """A setting as text, so that 05 stays 05."""
        return str(yaml.load(self.text, Loader=yaml.CBaseLoader)[name])

    def fault(self, trail: Trail, cause: str) -> InputError:
        node: Any = yaml.compose(self.text, Loader=yaml.CSafeLoader)
        line = 0
        for step in trail:
            if isinstance(step, int) and isinstance(node, yaml.SequenceNode):
                node = mark = node.value[step]
            else:
                mark, node = next((pair for pair in node.value if pair[0].value == str(step)), (node, node))
            line = mark.start_mark.line
        return InputError(f"{self.file}:{self.first_line + line}: {cause}")


def _walk(setting: object, trail: Trail = ()) -> Iterator[tuple[Trail, Any]]:
    """Each named setting, before those inside it."""
    if isinstance(setting, dict):
        for name, inner in setting.items():
            yield (*trail, str(name)), inner
            yield from _walk(inner, (*trail, str(name)))
    elif isinstance(setting, list):
        for position, inner in enumerate(setting):
            yield from _walk(inner, (*trail, position))


def _closest(name: str, known: Iterable[str], cutoff: float) -> str:
    return next(iter(difflib.get_close_matches(name.lower(), list(known), 1, cutoff)), "")


def _misplaced(name: str, setting: object) -> str:
    """What is wrong with this, outside the section. Other metadata may have any name, so the value must fit too."""
    inner = dict.fromkeys(setting) if isinstance(setting, dict) else {}
    is_switch = bool(_YES_OR_NO.fullmatch(str(setting)))
    if is_switch and _closest(re.split("[.:]", name)[-1], ["answers"], 0.8):
        return f"`{name}:` does nothing here. The setting is `answers:`. {_WHERE}"
    if name == SECTION and "handouts" in inner:
        return f"`handouts:` does nothing here. {_HANDOUTS}"
    if (name == SECTION and not {"const"} <= inner.keys() <= {"const", "why"}) or (
        inner and name != SECTION and _closest(name, [SECTION], 0.8)
    ):
        return f"`{name}:` does nothing here. Write `lessonbook:` at the top level of _quarto.yml or of a profile."
    if name != "handouts" and isinstance(setting, str | int) and not is_switch and _closest(name, ["handouts"], 0.85):
        return f"`{name}:` does nothing. {_HANDOUTS}"
    lists_columns = isinstance(setting, list) and any(isinstance(item, dict) and "column" in item for item in setting)
    if (name == "pyodide" and isinstance(setting, str)) or (name == "names" and lists_columns):
        return f"`{name}:` does nothing here. {_WHERE}"
    return ""


def misplaced(settings: dict[str, Any]) -> Iterator[tuple[Trail, str]]:
    """The engine's settings among `settings`, which are no place for them."""
    return ((trail, cause) for trail, setting in _walk(settings) if (cause := _misplaced(str(trail[-1]), setting)))


def _misshapen(settings: dict[str, Any]) -> Iterator[tuple[Trail, str]]:
    for trail, setting in _walk(settings):
        *above, name = (step for step in trail if isinstance(step, str))
        if shape := _SHAPES.get(".".join((*above, name))):
            if not isinstance(setting, shape[0]):
                found = "is empty. Remove the line, or fill it in" if setting is None else f"is {setting!r}"
                yield trail, f"`{name}:` {found}: it must be {shape[1]}."
        elif above[:1] == [SECTION]:
            known = [key.rpartition(".")[2] for key in _SHAPES if key.split(".")[:-1] == above]
            close = _closest(name, known, 0.6)
            advice = f"Did you mean `{close}:`?" if close else f"It takes {', '.join(known) or 'no settings'}."
            yield trail, f"`{above[-1]}:` has no setting `{name}`. {advice}"


def check_book_settings(layer: Layer) -> None:
    """For a file that sets something for the whole book."""
    others = {name: setting for name, setting in layer.settings.items() if name != SECTION}
    if "handouts" in layer.settings:
        raise layer.fault(("handouts",), f"`handouts:` does nothing here. {_HANDOUTS}")
    for trail, cause in (*_misshapen(layer.settings), *misplaced(others)):
        raise layer.fault(trail, cause)
