"""Source files as text, and YAML as Quarto reads it."""

import re
from functools import cache
from pathlib import Path
from typing import Any

import yaml
from yaml.constructor import ConstructorError
from yaml.reader import Reader

from lessonbook.problems import InputError

PACKAGE = Path(__file__).resolve().parents[1]
_BOOLEAN = "tag:yaml.org,2002:bool"


def read_source(root: Path, file: str) -> str:
    """A source file's text. Sources are UTF-8, as Quarto requires."""
    try:
        return (root / file).read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        raise InputError(f"{file}:{line}: this is not UTF-8. Save the file as UTF-8.") from error
    except OSError as error:
        raise InputError(f"{file}: cannot be read: {error.strerror}.") from error


class _Loader(yaml.CSafeLoader):
    """Where PyYAML and Quarto would disagree, one of them would act on a setting that the other never saw."""

    def resolve(self, kind: Any, value: Any, implicit: Any) -> str:
        tag: str = super().resolve(kind, value, implicit)
        is_word = tag == _BOOLEAN and not re.fullmatch("true|false", value, re.IGNORECASE)  # no, off, yes, on
        return self.DEFAULT_SCALAR_TAG if is_word else tag

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        seen = set()
        for key, _ in node.value:
            if str(key.value) in seen:
                raise ConstructorError(problem=f"`{key.value}:` is there twice", problem_mark=key.start_mark)
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)

    def construct_object(self, node: yaml.Node, deep: bool = False) -> Any:
        try:
            return super().construct_object(node, deep=True)  # which refuses an alias inside its own anchor
        except ValueError as error:  # 2024-13-01
            raise ConstructorError(problem=f"{node.value}: {error}", problem_mark=node.start_mark) from error


def parse_yaml(text: str, file: str, first_line: int = 1) -> dict[str, Any]:
    """A YAML mapping that starts at `first_line` of `file`."""
    if found := Reader.NON_PRINTABLE.search(text):
        line = first_line + text.count("\n", 0, found.start())
        raise InputError(f"{file}:{line}: this line has the control character U+{ord(found[0]):04X}. Type it again.")
    try:
        parsed = yaml.load(text, Loader=_Loader) or {}
    except yaml.MarkedYAMLError as error:
        line = first_line + (error.problem_mark.line if error.problem_mark else 0)
        raise InputError(f"{file}:{line}: this is not valid YAML: {error.problem}.") from error
    if not isinstance(parsed, dict):
        raise InputError(f"{file}:{first_line}: expected `name: value` lines.")
    return parsed


@cache
def read_own_yaml(file: str) -> dict[str, Any]:
    """One of the engine's tables."""
    return parse_yaml(read_source(PACKAGE, file), file)
