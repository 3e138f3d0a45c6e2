"""A stage is a folder where Quarto renders executed chapters, apart from the sources and the last good outputs."""

import copy
import hashlib
import json
import re
import sys
from dataclasses import asdict
from pathlib import Path
from typing import Any
from urllib.parse import quote

import yaml

from lessonbook.files import digest, write_file
from lessonbook.ledger import blanks
from lessonbook.ledger.blocks import KINDS
from lessonbook.ledger.records import Ledger
from lessonbook.ledger.references import labels_before_particles
from lessonbook.ledger.source import Chapter
from lessonbook.ledger.visibility import hidden_kinds, published
from lessonbook.outputs.notebook import notebook_name
from lessonbook.project import CONFIG, Project
from lessonbook.project.configuration import format_options
from lessonbook.run.inputs import source_files

Files = dict[str, bytes]

_QUARTOS_OWN = re.compile(r"^_|/_[^/]*\.ya?ml$")  # _extensions/, _brand.yml, _metadata.yml and their kind
_ALREADY_MERGED = re.compile(r"_quarto[-.]|_environment")
FOR_THE_HOST = ("CNAME", ".nojekyll", "robots.txt", "_redirects")  # Quarto publishes these from the book's folder


def resources(project: Project, mentions: str) -> Files:
    """The theme, Quarto's own files, and whatever else `mentions`, the text of the pages and settings, names."""
    everything = "resources" in project.config.get("project", {})  # patterns, which Quarto is left to match
    files = [
        file
        for file in source_files(project.root)
        if not file.endswith((".qmd", ".md", ".ipynb", CONFIG))
        and not file.startswith("code/")
        and not _ALREADY_MERGED.match(file)
        and (everything or file.startswith("theme/") or _QUARTOS_OWN.search(file) or _is_named(file, mentions))
    ]
    files += [file for file in FOR_THE_HOST if (project.root / file).is_file()]
    return {file: (project.root / file).read_bytes() for file in files} | theme_files(project)


def _is_named(file: str, mentions: str) -> bool:
    name = file.rpartition("/")[2]
    return name in mentions or quote(name) in mentions


def without_theme(files: Files, *suffixes: str) -> Files:
    """An output is not made again for a part of the theme that it does not use."""
    return {file: each for file, each in files.items() if not (file.startswith("theme/") and file.endswith(suffixes))}


def figure_files(ledger: Ledger) -> Files:
    return {f"figures/{figure.label}.svg": figure.svg.encode() for figure in ledger.figures}


def figure_tables(ledger: Ledger) -> Files:
    return {f"figures/{figure.label}.csv": figure.csv.encode() for figure in ledger.figures}


def public_figures(project: Project, ledger: Ledger) -> Files:
    shown = Ledger(figures=[figure for figure in ledger.figures if figure.audience in published(project).audiences])
    return figure_files(shown) | figure_tables(shown)


def edition_file(project: Project, ledger: Ledger, *, draft: bool) -> Files:
    """What the Typst footer reads."""
    edition = {"name": ledger.edition_name(project.words), "draft": draft}
    return {".lessonbook/edition.json": json.dumps(edition).encode()}


def labels_file(project: Project, chapters: list[Chapter]) -> Files:
    return {".lessonbook/labels.json": json.dumps(labels_before_particles(project, chapters)).encode()}


def for_the_theme(project: Project) -> dict[str, Any]:
    """The tables that Lua, Typst and JavaScript share with Python."""
    blocks = {name: asdict(kind) for name, kind in KINDS.items()}
    return {"language": project.language, "words": project.words, "blocks": blocks, "blank": blanks.BLANK}


def theme_files(project: Project) -> Files:
    more = {"hidden": hidden_kinds(), "cover": project.settings.get("cover"), "python": sys.executable}
    return {
        ".lessonbook/theme.json": json.dumps(for_the_theme(project) | more).encode(),
        ".lessonbook/blanks.py": Path(blanks.__file__).read_bytes(),
    }


def _renamed(item: Any) -> Any:
    if isinstance(item, dict):
        return {name: _renamed(inner) for name, inner in item.items()}
    if isinstance(item, list):
        return [_renamed(inner) for inner in item]
    return notebook_name(item) if isinstance(item, str) and item.endswith(".qmd") else item


def staged_config(project: Project, format_: str, *, draft: bool) -> dict[str, Any]:
    """The book's own configuration, for one format, with nothing left to run or check."""
    config = copy.deepcopy(project.config)
    config["book"] = _renamed(config["book"])
    config["project"] = {
        name: setting for name, setting in config.get("project", {}).items() if not name.endswith("-render")
    } | {"type": config.get("project", {}).get("type", "book"), "output-dir": "out/_book"}
    if profiles := project.configuration.profiles:
        config["profile"] = {"default": list(profiles)}  # for `when-profile`; their files are merged already
    config.pop("jupyter", None)
    config["execute"] = config.get("execute", {}) | {"enabled": False}
    config["lessonbook"] = {"answers": project.publishes_answers, "draft": draft}
    options = format_options(config, format_)
    if format_ == "typst":
        options.pop("font-paths", None)  # `quarto.run` names the installed fonts
        options["keep-typ"] = True
    config["format"] = {format_: options}
    return config


def config_file(config: dict[str, Any]) -> Files:
    return {CONFIG: yaml.dump(config, Dumper=yaml.CSafeDumper, allow_unicode=True, sort_keys=False).encode()}


def fingerprint(files: Files) -> str:
    return digest([(file, hashlib.sha256(content).digest()) for file, content in sorted(files.items())])


def lay_out(folder: Path, files: Files) -> None:
    """Unchanged files keep their dates, which is what Quarto's own index goes by."""
    for file, content in files.items():
        path = folder / file
        if not path.is_file() or path.read_bytes() != content:
            write_file(path, content)
