"""Names that come from the data, such as places, and so may not be typed.

`_quarto.yml` says where they are:

    lessonbook:
      names:
        - {file: data/towns.csv, column: town, suffix: 시, everyday: [공주]}
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from lessonbook.files import checksum, digest
from lessonbook.problems import InputError
from lessonbook.project import CONFIG, Project, cache
from lessonbook.project.configuration import listed
lazy from lessonbook.tabular.reader import NoHeaderError, read_table

_WORD_START = re.compile(r"(?<![^\W_])(?=(\S.))")
WORD_END = re.compile(
    r"(?:에서|에게|부터|까지|보다|처럼|같이|만큼|조차|마저|밖에|대로|하고|이나|이랑|이다|으로"
    r"|으?로[서써]|에선|이?야말로|마다|일대|근처|주변|[은는이가을를의에엔와과도만로나랑뿐등쪽행들]){0,3}"
    r"(?:(?:입니|이었|였|이에요|예요|이?라[고는면서도]?\b|이?란\b|이고|이?며|인데|이?지만|이?면\b|인\b|일까|인가|인지"
    r"|(?:이어|여)[서도야]|이?므로|이?니까|이?죠|이?지요|이?든|이?거나|이기|이?라[니던]|임[을이은에]|[일임다요]\b)\w*)?"
    r"(?![^\W_])"
)


@dataclass(frozen=True)
class Name:
    text: str
    suffix: str  # what may follow it, as 시 follows a town
    everyday: bool  # also a common word, so that only the suffix gives it away


class Names:
    def __init__(self, names: tuple[Name, ...]) -> None:
        self.all = names
        self._by_start: dict[str, list[Name]] = defaultdict(list)
        for name in sorted(names, key=lambda name: -len(name.text)):
            self._by_start[name.text[:2]].append(name)

    def find(self, text: str) -> Iterator[tuple[int, str]]:
        """Where a name stands as a word, bare or with particles, and which name it is."""
        for start in _WORD_START.finditer(text) if self.all else ():
            for name in self._by_start.get(start[1], ()):
                forms = [name.text + name.suffix] if name.suffix else []
                forms += [] if name.everyday else [name.text]
                at = start.start()
                if any(text.startswith(form, at) and WORD_END.match(text, at + len(form)) for form in forms):
                    yield at, name.text
                    break


def _column(project: Project, file: str, column: str) -> list[str]:
    """Kept by the file's content, since the reader of tables takes longer to load than a whole check."""
    path = project.root / file
    kept = project.work / "names" / digest(file, column)[:12]
    content = checksum(path.read_bytes()) if path.is_file() else None
    if (before := cache.load(kept)) and before[0] == content:
        return list(before[1])
    try:
        texts = sorted(set(read_table(path, lambda row: column in row)[column]) - {""})
    except NoHeaderError:
        raise InputError(f"{file}:1: no column `{column}`, which {CONFIG} takes names from.") from None
    cache.store(kept, (content, texts))
    return texts


def load_names(project: Project) -> Names:
    names = []
    for source in listed(project.settings.get("names")):
        if not isinstance(source, dict) or not {"file", "column"} <= source.keys():
            raise InputError(f"{CONFIG}: each item of `lessonbook: names:` needs a `file` and a `column`.")
        everyday, texts = source.get("everyday") or [], _column(project, source["file"], source["column"])
        names += [Name(text, source.get("suffix") or "", text in everyday) for text in texts]
    return Names(tuple(names))
