"""What the checks have found so far, and the one test for text that a reader will see."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from lessonbook.checks import notation
from lessonbook.checks.names import Names
from lessonbook.ledger.markup import shortened
from lessonbook.ledger.records import Constant, Excuse
from lessonbook.problems import Place, Problem

_MAYBE_DIGIT = re.compile(r"[^\W_A-Za-z가-힣①-⑳]")
_AT_ONCE = "\n    A worked example is declared at once, in [a whole sentence]{.const} or a `::: {.const}` block."
_REST_OF_NUMBER = re.compile(r"(?:\d|[.,](?=\d))*%?")


def typed_numbers(text: str) -> Iterator[tuple[int, str]]:
    """Each number in any script, superscripts and fractions too, with its offset. ① to ⑳ are list markers."""
    end = 0
    for found in _MAYBE_DIGIT.finditer(text):
        if found.start() >= end and unicodedata.category(found[0]) in ("Nd", "No"):
            rest = _REST_OF_NUMBER.match(text, found.end())
            end = rest.end() if rest else found.end()
            yield found.start(), text[found.start() : end]


def has_digit(text: str) -> bool:
    return any(typed_numbers(text))


def _whole(constant: str) -> str:
    """Declaring `5` does not excuse `0.125`."""
    return rf"(?<!\d)(?<!\d[.,]){re.escape(constant)}(?!(?<=\d)[.,]?\d)"


def without(text: str, declared: Iterable[str]) -> str:
    """Blank out declared constants."""
    for constant in sorted(declared, key=len, reverse=True):
        text = re.sub(_whole(constant), " " * len(constant), text)
    return text


def blanked(text: str, spans: Iterable[tuple[int, int]]) -> str:
    letters = list(text)
    for start, end in spans:
        letters[start:end] = re.sub(".", " ", text[start:end])
    return "".join(letters)


@dataclass
class Findings:
    names: Names
    terms: tuple[str, ...] = ()  # the book's own
    problems: set[Problem] = field(default_factory=set)  # sets, as several chapters may include one file
    constants: set[Constant] = field(default_factory=set)
    in_constant_block: dict[Place, str] = field(default_factory=dict)  # each line of one, with its reason

    def report(self, place: Place, kind: str, message: str) -> None:
        self.problems.add(Problem(place, kind, message))

    def declare(self, text: str, place: Place, context: str = "", why: str = "", excuse: Excuse = "span") -> None:
        """Without a `context`, the source's line is put in at the end."""
        self.constants.add(Constant(" ".join(text.split()), place, shortened(context.strip()), why, excuse))

    def declare_listed(
        self, listed: object, place: Place, context: str, why: str = "", excuse: Excuse = "span"
    ) -> list[str]:
        """Constants given as `const="a|b"` or as a YAML list, for text that cannot hold a span."""
        items = listed if isinstance(listed, list) else [] if listed is None else str(listed).split("|")
        texts = [text for item in items if (text := str(item).strip())]
        for text in texts:
            self.declare(text, place, context, why, excuse)
        return texts

    def _without_terms(self, text: str, places: Sequence[Place]) -> str:
        for term in (term for term in self.terms if term in text):
            for found in re.finditer(_whole(term), text):
                self.declare(term, places[min(text.count("\n", 0, found.start()), len(places) - 1)], excuse="term")
            text = without(text, [term])
        return text

    def without_notation(self, text: str, places: Sequence[Place]) -> str:
        lines = self._without_terms(text, places).split("\n")
        for index, line in enumerate(lines):
            if has_digit(line):
                for start, end in (spans := list(notation.in_words(line))):
                    word = re.search(r"[A-Za-zα-ωΑ-Ω]*$", line[max(start - 20, 0) : start])
                    typed = (word[0] if word else "") + line[start:end]
                    self.declare(typed, places[min(index, len(places) - 1)], excuse="notation")
                lines[index] = blanked(line, spans)
        return "\n".join(lines)

    def check_numbers(self, text: str, places: Sequence[Place], declare: str) -> None:
        remedy = f"Compute it with number(), or declare a true constant: {declare}"
        text = self.without_notation(text, places)
        self._report_by_line("typed number", typed_numbers(text), text, places, remedy)

    def check_names(self, text: str, places: Sequence[Place], declare: str) -> None:
        remedy = f"Pick it by code with name(), or declare a true constant: {declare}"
        text = self._without_terms(unicodedata.normalize("NFC", text), places)
        self._report_by_line("typed name", self.names.find(text), text, places, remedy)

    def check_visible(self, text: str, places: Sequence[Place], declare: str) -> None:
        """`places` has each line's place. `declare` is how to declare a constant here, with `…` for its text."""
        self.check_numbers(text, places, declare)
        self.check_names(text, places, declare)

    def _report_by_line(
        self, kind: str, hits: Iterable[tuple[int, str]], text: str, places: Sequence[Place], remedy: str
    ) -> None:
        by_place = defaultdict(list)
        line = counted = 0
        for offset, typed in hits:
            line, counted = line + text.count("\n", counted, offset), offset
            by_place[places[min(line, len(places) - 1)]].append(typed)
        for place, found in by_place.items():
            if place in self.in_constant_block:
                self.declare(" ".join(found), place, why=self.in_constant_block[place])
                continue
            listed = ", ".join(f"“{typed}”" for typed in dict.fromkeys(found))
            hint = _AT_ONCE * (len({*found}) > 1 and remedy.endswith(("{.const}", "const{…}")))
            self.report(place, kind, f"{listed} would not follow the data. {remedy.replace('…', found[0])}{hint}")
