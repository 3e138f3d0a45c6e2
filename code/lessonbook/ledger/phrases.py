"""Values joined by words: a cell of a table, or a list in a sentence."""

from collections.abc import Iterable
from string import Formatter

from lessonbook.ledger.journal import Phrase, Shown
from lessonbook.ledger.korean import fit_particle, word_after
from lessonbook.ledger.markup import escape, replace_spans, span
from lessonbook.ledger.values import Value


class Label(str):
    """Text from the data, such as a row's name. The particle after it is fitted as after a value."""


def joined(pieces: Iterable[object]) -> Phrase:
    """Each piece is a value or text."""
    parts: list[Shown | str] = []
    before: object = None
    for piece in pieces:
        if isinstance(before, Value) and before.shown.endswith("%") and type(piece) is str and piece.startswith("%"):
            raise ValueError(f"{before.key} is printed as {before.shown} already. Delete the typed %.")
        if isinstance(piece, Value):
            parts.append(Shown(piece.key, piece.shown))
        elif isinstance(before, Value | Label) and type(piece) is str and (after := word_after(piece, 0)):
            parts.append(replace_spans(piece, {after.span: fit_particle(str(before), after.word)}))
        elif piece != "":
            parts.append(str(piece))
        else:
            continue
        before = piece
    return Phrase(tuple(parts))


def filled(template: str, label: object, cells: Iterable[object]) -> list[object]:
    """The pieces of `template`, with `{label}` and with the cells as `{}` or `{0}`, `{1}`…"""
    pieces: list[object] = []
    fields = {str(at): cell for at, cell in enumerate(cells)}
    unnamed = iter(range(len(fields)))
    for words, field, format_, _ in Formatter().parse(template):
        pieces.append(words)
        if field is not None:
            name = field or str(next(unnamed, len(fields)))
            if format_ or (name != "label" and name not in fields):
                known = ", ".join(f"{{{name}}}" for name in ("label", *fields))
                raise ValueError(f"{template!r} may hold only {known}. A value is printed as it was entered.")
            pieces.append(fields.get(name, label if isinstance(label, Value) else Label(label)))
    return pieces


def as_markdown(phrase: Phrase, fix: str = "") -> str:
    """`fix` corrects the particle after the last part."""
    pieces = []
    for left, part in zip(reversed(range(len(phrase.parts))), phrase.parts, strict=True):
        own = "" if left else fix
        if isinstance(part, Shown):
            pieces.append(span(escape(part.text), "value", key=part.key, fix=own))
        else:
            words = span(escape(part), "words", fix=own) if own else escape(part)
            pieces.append(" " * part.startswith(" ") + words + " " * (bool(words) and part.endswith(" ")))
    return "".join(pieces)
