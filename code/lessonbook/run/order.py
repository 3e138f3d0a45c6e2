"""Which chapters must run, and in what order. Nothing is declared: a journal says what its chapter borrowed.

A chapter that asks for a value which no chapter has made yet stops there, and runs again once one has.
"""

from collections.abc import Iterable

from lessonbook.files import digest
from lessonbook.ledger.journal import Briefing, Journal, Loan
from lessonbook.ledger.origins import Origins
from lessonbook.ledger.records import Entry, Ledger, Origin, Snippet
from lessonbook.ledger.source import Chapter
from lessonbook.ledger.text import Text
from lessonbook.problems import BuildError, Place
from lessonbook.run.journals import Journals, is_late
from lessonbook.run.runner import Runner


def _entries(chapter: Chapter, journal: Journal) -> list[Entry]:
    """Without lines, so that editing one chapter's prose does not rerun another."""
    tracker, place = Origins(), Place(chapter.file, 0)
    ran = zip(chapter.running, journal.steps, strict=False)
    origins = [Origin(data=tracker.of(Snippet(place, chunk.body.rstrip()), step).data) for chunk, step in ran]
    return [
        Entry(m.key, m.kind, m.shown, m.value, m.meaning, place, origins[m.spot.chunk], item=m.item)
        for m in journal.values
    ]


def survey(texts: Iterable[Text]) -> Ledger:
    """What `other_chapters()` returns."""
    entries = [entry for text in texts for entry in _entries(text.chapter, text.journal)]
    return Ledger(dict(sorted({entry.key: entry for entry in reversed(entries)}.items())))


class Order:
    def __init__(self, journals: Journals, chapters: list[Chapter]) -> None:
        self._journals, self.chapters = journals, chapters
        self._found = {chapter.file: journals.find(chapter, None) for chapter in chapters if not is_late(chapter)}
        self._tried: dict[str, set[str]] = {}  # by file: a checksum of each briefing that it has run with
        self.briefing = Briefing({})
        self._gather()

    def _having(self) -> list[tuple[Chapter, Journal]]:
        return [(chapter, journal) for chapter in self.chapters if (journal := self._found.get(chapter.file))]

    def _lapsed(self, chapter: Chapter, journal: Journal) -> list[Loan]:
        return [loan for loan in journal.loans if self.briefing.look_up(loan.key, chapter.file) != loan.answer]

    def _gather(self) -> None:
        """A value stands once all that its chapter borrowed before it does, so none can rest on itself."""
        values = self.briefing.values = {}
        # Of a key that two chapters make, a late one's copy must not displace the one that was lent before it ran.
        having = sorted(self._having(), key=lambda each: is_late(each[0]))
        count, made = -1, {chapter.file: _entries(chapter, journal) for chapter, journal in having}
        while count < len(values):
            count = len(values)
            for chapter, journal in having:
                end = next((loan.after for loan in self._lapsed(chapter, journal) if loan.after is not None), None)
                for entry in made[chapter.file][:end]:
                    values.setdefault(entry.key, entry)

    def settled(self) -> list[Text]:
        """The chapters that have all that they asked for."""
        return [
            Text(chapter, journal)
            for chapter, journal in self._having()
            if not (journal.failure or self._lapsed(chapter, journal))
            and not any(isinstance(loan.answer, str) for loan in journal.loans)
        ]

    def advance(self, runner: Runner) -> bool:
        """Take one step, or say that there is none left."""
        lapsed = [(chapter, loans) for chapter, journal in self._having() if (loans := self._lapsed(chapter, journal))]
        due = [chapter for chapter in self.chapters if self._found.get(chapter.file, True) is None]
        due = due or [chapter for chapter, loans in lapsed if self.briefing.find(loans[0].key)]
        if not due and self.briefing.survey is None:
            self._let_the_late_ones_in()
        elif due := due or [chapter for chapter, _ in lapsed]:  # what is left will fail, with the right message
            self._run(runner, due)
        else:
            return False
        self._gather()
        return True

    def _let_the_late_ones_in(self) -> None:
        """One that is waiting for a late chapter's value cannot be surveyed."""
        whole = [
            Text(chapter, journal)
            for chapter, journal in self._having()
            if not journal.failure and all(loan.after is None for loan in self._lapsed(chapter, journal))
        ]
        surveyed = self.briefing.survey = survey(whole)
        self._found |= {each.file: self._journals.find(each, surveyed) for each in self.chapters if is_late(each)}

    def _run(self, runner: Runner, due: list[Chapter]) -> None:
        told = digest(self.briefing)
        if again := [chapter.file for chapter in due if told in self._tried.get(chapter.file, ())]:
            raise BuildError(f"{', '.join(again)}: what this takes from other chapters depends on its own results.")
        jobs = [(each, Briefing(self.briefing.values, self.briefing.survey if is_late(each) else None)) for each in due]
        self._found |= runner.run(self._journals, jobs)
        for chapter in due:
            self._tried.setdefault(chapter.file, set()).add(told)
        self._raise([(chapter, journal) for chapter, journal in self._having() if not journal.waits])

    @staticmethod
    def _raise(among: list[tuple[Chapter, Journal]]) -> None:
        failed = [(chapter, *journal.failure) for chapter, journal in among if journal.failure]
        if failed:
            raise BuildError("\n".join(f"{spot.place(chapter)}: {message}" for chapter, spot, message in failed))

    def finish(self, runner: Runner) -> list[Text]:
        while self.advance(runner):
            pass
        self._raise(self._having())
        self._journals.keep_last(self.briefing.values)
        runner.say_reused([chapter.file for chapter in self.chapters if chapter.file not in self._tried])
        return self.texts()

    def texts(self) -> list[Text]:
        return [Text(chapter, journal) for chapter, journal in self._having() if not journal.failure]
