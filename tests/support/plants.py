"""Chapters written for tests: «x» is an inline expression, and ⟵ ends a line at which a problem is expected."""

import re
from dataclasses import dataclass


def typed(text):
    return text.replace("«", "`{python} ").replace("»", "`")


@dataclass(frozen=True)
class Plant:
    place: str
    kind: str
    words: tuple

    def __str__(self):
        return f"{self.place} {self.kind}"

    def assert_in(self, said):
        found = re.search(rf"{re.escape(f'{self.place}: {self.kind}')}: .*\n(?:    .*\n)*", said + "\n")
        assert found, f"no {self} in:\n{said}"
        for word in self.words:
            assert word in found[0]


class Plants:
    """After ⟵ come the kind of problem and words of its message, with | between them."""

    def __init__(self, sources):
        self.files = {file: typed(re.sub("⟵.*", "", text)) for file, text in sources.items()}
        self.expected = []
        for file, text in sources.items():
            for number, line in enumerate(text.split("\n"), 1):
                if "⟵" in line:
                    kind, *words = line.partition("⟵")[2].replace("\\n", "\n").split("|")
                    self.expected.append(Plant(f"{file}:{number}", kind, tuple(words)))
