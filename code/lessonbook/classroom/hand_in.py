"""The file that a student saves on the site. theme/js/answers/hand-in.js writes it."""

import json
import unicodedata
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from lessonbook.problems import InputError
from lessonbook.project.language import Words

FORMAT = "lessonbook-hand-in"
VERSION = 1
LARGEST_FILE = 2_000_000  # bytes; the longest answers that the site takes come to less


@dataclass(frozen=True)
class Student:
    room: str  # the class
    number: str
    name: str

    def called(self, say: Words) -> str:
        room, number = say("who.in-class", number=self.room), say("who.numbered", number=self.number)
        return " ".join(filter(None, (self.room and room, self.number and number, self.name)))


@dataclass(frozen=True)
class Edition:
    fingerprint: str
    period: str

    def __str__(self) -> str:
        return f"{self.fingerprint} ({self.period})" if self.period else self.fingerprint


@dataclass(frozen=True)
class Answer:
    kind: str
    title: str
    text: str
    first: str | None  # as first submitted


@dataclass(frozen=True)
class HandIn:
    file: str
    book: str
    edition: Edition
    student: Student
    saved: datetime
    answers: dict[str, Answer]
    language: str


def _text(record: dict[str, Any], name: str) -> str:
    """Half an emoji is valid JSON but cannot be written to a workbook, so it becomes a question mark."""
    if not isinstance(value := record[name], str):
        raise TypeError(f"`{name}` is not text")
    return unicodedata.normalize("NFC", value.encode("utf-8", "replace").decode("utf-8"))


def _roll(typed: str, unit: str) -> str:
    """A class or a number as the register has it: 07, ７ and 7번 are all 7."""
    plain = unicodedata.normalize("NFKC", typed).strip().removesuffix(unit).strip()
    return plain.lstrip("0") or plain


def _answer(record: dict[str, Any]) -> Answer:
    first = _text(record["first"], "text") if record.get("first") else None
    return Answer(_text(record, "kind"), _text(record, "title"), _text(record, "text"), first)


def _hand_in(file: str, content: dict[str, Any]) -> HandIn:
    edition, student = content["edition"], content["student"]
    room, number = _roll(_text(student, "class"), "반"), _roll(_text(student, "number"), "번")
    answers = {_text(answer, "id"): _answer(answer) for answer in content["answers"]}
    if len(answers) < len(content["answers"]):
        raise ValueError("it answers one question twice")
    return HandIn(
        file,
        _text(content, "book"),
        Edition(_text(edition, "fingerprint"), _text(edition, "period")),
        Student(room, number, " ".join(_text(student, "name").split())),
        datetime.fromisoformat(_text(content, "saved")).astimezone(),
        answers,
        _text({"language": "ko"} | content, "language"),  # a file that names none is from a Korean site
    )


def read_hand_in(path: Path, file: str) -> HandIn:
    """`file` is what the teacher is shown in place of the path. An error's message is the cause alone."""
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise InputError(f"it is over {LARGEST_FILE // 1_000_000} MB, and no hand-in is")
        content = json.loads(path.read_bytes())
        if not isinstance(content, dict) or content.get("format") != FORMAT:
            raise InputError("it is not a file that the site saves")
        if content["version"] != VERSION:
            raise InputError(f"its format is version {content['version']!r}, and this lessonbook reads {VERSION}")
        return _hand_in(file, content)
    except OSError as error:
        raise InputError(f"it cannot be opened: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise InputError("it is another kind of file, or was saved again in an encoding other than UTF-8") from error
    except json.JSONDecodeError as error:
        raise InputError(f"it is cut off, edited or another kind of file (line {error.lineno})") from error
    except KeyError as error:
        raise InputError(f"`{error.args[0]}` is missing") from error
    except (TypeError, ValueError, AttributeError, OverflowError, RecursionError) as error:
        raise InputError(f"it has been edited: {error}") from error
