"""The book's settings, merged from its files in the order that Quarto merges them.

`quarto inspect` gives the same, and a test holds the two equal. It takes seconds, which every command would pay.
"""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from pathlib import Path, PurePosixPath
from typing import Any

from lessonbook.project.reading import read_source
from lessonbook.project.schema import Layer, check_book_settings

CONFIG = "_quarto.yml"
_INCLUDES = ("metadata-file", "metadata-files")
_PROFILE_VARIABLE = re.compile(r"""^\s*(?:export\s+)?QUARTO_PROFILE\s*=[ \t]*["']?([^"'#\n]*)""", re.MULTILINE)


@dataclass(frozen=True)
class Configuration:
    merged: dict[str, Any]
    files: tuple[str, ...]
    profiles: tuple[str, ...]  # the active ones; the first has the last word
    undefined: tuple[str, ...]  # those of them that have no file, and that `profile:` does not list


def listed(setting: Any) -> list[Any]:
    return setting if isinstance(setting, list) else [setting] if setting else []


def _merged(below: Any, above: Any) -> Any:
    if isinstance(below, dict) and isinstance(above, dict):
        return below | {name: _merged(below.get(name), setting) for name, setting in above.items()}
    if isinstance(below, list) or isinstance(above, list):
        joined = listed(below) + listed(above)
        return list({repr(item): item for item in joined}.values()) if below and above else below or above
    return below if above is None and isinstance(below, dict) else above  # an empty section undoes nothing


def _included(root: Path, layer: Layer, folder: str = "") -> Iterator[Layer]:
    """The files that `layer` takes settings from. Quarto passes over a missing one without a word."""
    for name in _INCLUDES:
        for file in (Path(folder, str(each)).as_posix() for each in listed(layer.settings.get(name))):
            if not (root / file).is_file():
                raise layer.fault((name,), f"{file} does not exist, so its settings would be left out.")
            yield Layer(file, read_source(root, file))


def _layers(root: Path, *candidates: str) -> list[Layer]:
    """The first of these files that exists, and those that it includes."""
    for file in candidates:
        if (root / file).is_file():
            layer = Layer(file, read_source(root, file))
            layers = [layer, *_included(root, layer)]
            for each in layers:
                check_book_settings(each)
            return layers
    return []


def _together(layers: list[Layer]) -> dict[str, Any]:
    merged: dict[str, Any] = reduce(_merged, (layer.settings for layer in layers), {})
    return merged


def folder_settings(root: Path, chapter: str) -> list[str]:
    """The files that set something for a chapter's folders, the outermost first."""
    folders = reversed(PurePosixPath(chapter).parents)
    files = (str(folder / name) for folder in folders for name in ("_metadata.yml", "_metadata.yaml"))
    return [file for file in files if (root / file).is_file()]


def local_layers(root: Path, front_matter: Layer) -> list[Layer]:
    """What one chapter adds to the book's settings."""
    own = [*(Layer(file, read_source(root, file)) for file in folder_settings(root, front_matter.file)), front_matter]
    return [each for layer in own for each in (layer, *_included(root, layer, str(PurePosixPath(layer.file).parent)))]


def format_options(settings: dict[str, Any], format_: str) -> dict[str, Any]:
    options = formats.get(format_) if isinstance(formats := settings.get("format"), dict) else None
    return options if isinstance(options, dict) else {}


def metadata_in(format_: str, root: Path, book: dict[str, Any], front_matter: Layer) -> dict[str, Any]:
    """A chapter's metadata when it is rendered to that format."""
    merged: dict[str, Any] = {}
    for settings in (book, *(layer.settings for layer in local_layers(root, front_matter))):
        merged = _merged(_merged(merged, settings), format_options(settings, format_))
    return merged | front_matter.settings  # pandoc reads the front matter once more, and merges nothing


def _asked_for(root: Path) -> Iterator[str]:
    yield os.environ.get("QUARTO_PROFILE", "")
    for file in ("_environment.local", "_environment"):
        if (root / file).is_file():
            yield from reversed(_PROFILE_VARIABLE.findall(read_source(root, file)))


def resolve(root: Path) -> Configuration:
    base, local = _layers(root, CONFIG), _layers(root, "_quarto.yml.local", "_quarto.yaml.local")
    mine, shared = (_together(layers).get("profile", {}) for layers in (local, base))
    defaults = [",".join(map(str, listed(choices.get("default")))) for choices in (mine, shared)]
    active = re.findall(r"[^\s,]+", next(filter(None, (*_asked_for(root), *defaults)), ""))
    groups = shared.get("group", [])
    groups = [list(map(str, group)) for group in (groups if all(isinstance(g, list) for g in groups) else [groups])]
    active += [group[0] for group in groups if group and not set(group) & set(active)]

    of_profile = {name: _layers(root, f"_quarto-{name}.yml", f"_quarto-{name}.yaml") for name in active}
    layers = [*base, *(layer for name in reversed(active) for layer in of_profile[name]), *local]
    named = {name for group in groups for name in group}.union(*(each.split(",") for each in defaults))
    return Configuration(
        {name: setting for name, setting in _together(layers).items() if name not in ("profile", *_INCLUDES)},
        tuple(layer.file for layer in layers),
        tuple(active),
        tuple(name for name in active if not of_profile[name] and name not in named),
    )
