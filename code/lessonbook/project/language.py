"""Every word that the engine prints for a reader. words/ has a file for each language."""

import difflib
import re
from pathlib import Path

from lessonbook.project.reading import PACKAGE, read_own_yaml, read_source
from lessonbook.project.schema import Layer

_FIELD = re.compile(r"\{(\w+)\}")


class Words(dict[str, str]):
    def __call__(self, key: str, /, **fields: object) -> str:
        return _FIELD.sub(lambda field: str(fields[field[1]]), self[key])

    def under(self, section: str) -> dict[str, str]:
        return {key.partition(".")[2]: text for key, text in self.items() if key.startswith(f"{section}.")}


def words_in(language: str = "en") -> Words:
    """English for a language that has no file, as in Quarto."""
    known = [path.stem for path in PACKAGE.glob("words/*.yml")]
    return Words(read_own_yaml(f"words/{language if language in known else 'en'}.yml"))


def with_own(words: Words, root: Path, file: str) -> Words:
    """The book's own file may replace any of them."""
    own = Layer(file, read_source(root, file))
    for key, text in own.settings.items():
        if key not in words:
            close = difflib.get_close_matches(str(key), words, 1, 0)[0]
            raise own.fault((key,), f"no word has the key `{key}`. Did you mean `{close}`?")
        if not isinstance(text, str) or set(_FIELD.findall(text)) != set(_FIELD.findall(words[key])):
            raise own.fault((key,), f'`{key}` must be text in quotes, with the same {{fields}} as "{words[key]}".')
    return Words(words | own.settings)
