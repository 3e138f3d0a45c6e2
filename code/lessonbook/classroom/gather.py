"""From a folder of files to one hand-in a student, with a finding for each file that needs a look."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from lessonbook.classroom.hand_in import Edition, HandIn, Student, read_hand_in
from lessonbook.problems import InputError
from lessonbook.project.language import Words, words_in

Kind = Literal["damaged", "another book", "another edition", "duplicate", "same number", "no name", "too long"]
LONGEST_CELL = 32_767  # Excel's limit
_SYSTEM_FILES = {"desktop.ini", "thumbs.db"}


@dataclass(frozen=True, order=True)
class Finding:
    file: str
    kind: Kind
    detail: str

    def __str__(self) -> str:
        return f"{self.file}: {self.kind}: {self.detail}"


@dataclass
class Gathered:
    students: list[HandIn] = field(default_factory=list)  # in the register's order
    replaced: list[HandIn] = field(default_factory=list)  # a student's other files, where they say something else
    findings: list[Finding] = field(default_factory=list)
    say: Words = field(default_factory=words_in)  # in the language of most files

    def note(self, hand_in: HandIn, kind: Kind, detail: str) -> None:
        self.findings.append(Finding(hand_in.file, kind, detail))


def _read_folder(folder: Path, output: Path, findings: list[Finding]) -> list[HandIn]:
    """Any name will do for a hand-in, since mail and messengers rename files."""
    hand_ins = []
    for path in sorted(folder.rglob("*")):
        parts = path.relative_to(folder).parts
        hidden = any(part.startswith((".", "~$")) for part in parts) or path.name.lower() in _SYSTEM_FILES
        if hidden or path == output or path.is_dir():
            continue
        file = "/".join(parts).encode("utf-8", "replace").decode("utf-8")
        try:
            hand_ins.append(read_hand_in(path, file))
        except InputError as error:
            findings.append(Finding(file, "damaged", f"{error}. It is left out."))
    return hand_ins


def _register_order(hand_in: HandIn) -> list[str]:
    student = hand_in.student
    padded = (re.sub(r"\d+", lambda digits: digits[0].zfill(9), text) for text in (student.room, student.number))
    return [*padded, student.name, hand_in.file]


def _choose_one(files: list[HandIn], edition: Edition, gathered: Gathered) -> None:
    chosen, *others = sorted(files, key=lambda file: (file.edition == edition, file.saved), reverse=True)
    gathered.students.append(chosen)
    student, sheet = chosen.student.called(gathered.say), gathered.say("collect.duplicates")
    for other in others:
        if other.answers == chosen.answers:
            gathered.note(other, "duplicate", f"{student} has the same answers in {chosen.file}.")
        else:
            gathered.replaced.append(other)
            detail = f"the row of {student} is from {chosen.file}. This file's is on the sheet {sheet}."
            gathered.note(other, "duplicate", detail)


def _note_shared_numbers(gathered: Gathered) -> None:
    seats: dict[tuple[str, str], list[HandIn]] = defaultdict(list)
    for hand_in in gathered.students:
        if hand_in.student.number:
            seats[hand_in.student.room, hand_in.student.number].append(hand_in)
    for sharing in seats.values():
        for index, hand_in in enumerate(sharing if len(sharing) > 1 else []):
            other = sharing[index - 1]
            detail = f"{other.file} is from {other.student.called(gathered.say)}. Each has a row."
            gathered.note(hand_in, "same number", detail)


def gather(folder: Path, output: Path, current: tuple[str, Edition] | None, own: dict[str, Words]) -> Gathered:
    """`current` is the book's title and edition. Without it, those of most files are taken to be right.

    `own` has the book's words, under its language.
    """
    gathered = Gathered()
    hand_ins = _read_folder(folder, output, gathered.findings)
    if not hand_ins:
        return gathered
    language = Counter(file.language for file in hand_ins).most_common(1)[0][0]
    gathered.say = own.get(language) or words_in(language)
    newest_first = sorted(hand_ins, key=lambda hand_in: hand_in.saved, reverse=True)
    book, edition = current or Counter((file.book, file.edition) for file in newest_first).most_common(1)[0][0]
    expected = "the book's" if current else "most files'"
    by_student: dict[tuple[str, Student, str], list[HandIn]] = defaultdict(list)
    for hand_in in hand_ins:
        student = hand_in.student
        if hand_in.book != book:
            gathered.note(hand_in, "another book", f"it is from {hand_in.book}, not {book}.")
        elif hand_in.edition != edition:
            gathered.note(hand_in, "another edition", f"it is from {hand_in.edition}; {expected} is {edition}.")
        if not student.name:
            gathered.note(hand_in, "no name", "it has a row of its own.")
        for answer in hand_in.answers.values():
            if max(len(answer.text), len(answer.first or "")) > LONGEST_CELL:
                gathered.note(hand_in, "too long", f"the answer to {answer.title} is cut to fit a cell.")
        spelled_alike = Student(student.room, student.number, student.name.replace(" ", "").casefold())
        by_student[hand_in.book, spelled_alike, "" if student.name else hand_in.file].append(hand_in)
    for files in by_student.values():
        _choose_one(files, edition, gathered)
    gathered.students.sort(key=_register_order)
    gathered.replaced.sort(key=_register_order)
    _note_shared_numbers(gathered)
    gathered.findings.sort()
    return gathered
