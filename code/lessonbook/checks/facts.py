"""What can be known of a Python value without running the code: whether it was typed, and what digits it would show."""

import ast
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from lessonbook.problems import Place


class Typed(NamedTuple):
    """A literal with a digit in it."""

    text: str
    place: Place
    is_text: bool  # text survives concatenation; a number is lost in arithmetic with a computed one


class Facts(NamedTuple):
    literal: bool = False  # made of literals alone…
    imports: frozenset[str] = frozenset()  # …provided that these imported names are literals too
    typed: tuple[Typed, ...] = ()  # what printing it would show
    members: "dict[object, Facts] | None" = None  # of a container that is written out, by position or key
    items: "Sequence[Facts] | None" = None  # what a loop over it may get
    name: str = ""  # the dotted name of something imported or built in
    function: ast.FunctionDef | ast.Lambda | None = None
    settled: bool = False  # true or false whatever the data are, as `x == x` is

    @property
    def texts(self) -> tuple[Typed, ...]:
        return tuple(typed for typed in self.typed if typed.is_text)

    @property
    def is_fixed(self) -> bool:
        return self.settled or (self.literal and not self.imports)

    def item(self) -> "Facts":
        return any_of(self.items) if self.items is not None else Facts(self.literal, self.imports, self.typed)


COMPUTED = Facts()
LITERAL = Facts(literal=True)


def typed_in(parts: Iterable[Facts]) -> tuple[Typed, ...]:
    return tuple(dict.fromkeys(typed for part in parts for typed in part.typed))


def as_text(typed: tuple[Typed, ...]) -> tuple[Typed, ...]:
    return tuple(Typed(one.text, one.place, True) for one in typed)


def made_of(parts: Sequence[Facts], typed: tuple[Typed, ...] = ()) -> Facts:
    """The result of a pure operation. An empty list is no literal: it is about to be filled."""
    if not parts or not all(part.literal for part in parts):
        return Facts(typed=typed) if typed else COMPUTED
    return Facts(True, frozenset(name for part in parts for name in part.imports), typed)


def sequence_of(parts: Sequence[Facts]) -> Facts:
    whole = made_of(parts)
    return Facts(whole.literal, whole.imports, typed_in(parts), dict(enumerate(parts)), parts, settled=bool(parts))


def any_of(options: Sequence[Facts]) -> Facts:
    """One of `options`, each in its turn. It counts as a literal if any of them is one."""
    if len(options) < 2:
        return options[0] if options else COMPUTED
    literal = min((option for option in options if option.literal), key=lambda o: len(o.imports), default=COMPUTED)
    tables = [option.members for option in options if option.members]
    members = {key: any_of([table[key] for table in tables if key in table]) for key in tables[0]} if tables else None
    typed = typed_in(options)
    if not all(option.literal for option in options):  # in `(0, *edges)` the 0 is a starting point, and no result
        typed = tuple(one for one in typed if one.is_text or len(one.text) > 1)
    return Facts(literal.literal, literal.imports, typed, members)
