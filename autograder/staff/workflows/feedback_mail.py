"""Mail each student their feedback once. Each step is recorded, so a run that was stopped can go on."""

from collections.abc import Collection

from autograder.display import number
from autograder.staff.gradebook.book import Row
from autograder.staff.record.database import blob_digest
from autograder.staff.record.messages import Mailing

from .accounts import email_of
from .mail import Delivery, Letter, MailConnection, MailRefused, MailServer, deliver, sort_addresses
from .showing import Showing


def _outcome(row: Row) -> str:
    if row.grade.score is not None:
        return f"Your grade is {number(row.grade.score)} of {number(row.grade.max_score)}."
    if row.grade.status == "excused":
        return "You are excused from this week."
    return (
        "You have no grade, because no work that counts was found. If you handed in, tell the course's staff."
    )


def _digest(letter: Letter) -> str:
    return blob_digest(ascii((letter.address.casefold(), letter.page)).encode())[:16]


def last_mailings(facts: list[Mailing]) -> dict[str, Mailing]:
    """For each student, the last message that has or may have gone."""
    steps: dict[str, list[Mailing]] = {}
    for fact in facts:
        mailings = steps.setdefault(fact.student, [])
        if fact.step == "failed":
            del mailings[-1:]
        else:
            mailings.append(fact)
    return {student: mailings[-1] for student, mailings in steps.items() if mailings}


class FeedbackMail:
    """Making one sends nothing. Those in `again` get their message even if they have had it."""

    def __init__(self, showing: Showing, server_address: str, again: Collection[str]) -> None:
        self._showing = showing
        self._server_address = server_address
        self._record = showing.term.record
        self._folder = showing.results.folder
        self._last = self._last_mailings()
        self.letters: list[Letter] = []
        self.changed: list[str] = []
        self.mailed_before: list[str] = []
        self.uncertain: list[str] = []
        self.not_mailed: dict[str, str] = {}
        rows = showing.book.rows
        addresses, problems = sort_addresses(
            {row.student: email_of(row.person) for row in rows if row.listed}
        )
        for row in rows:
            if showing.withheld(row):
                continue
            if row.student in problems:
                self.not_mailed[row.student] = problems[row.student]
                continue
            letter = self._letter(row, addresses[row.student])
            last = self._last.get(row.student)
            if not last or row.student in again:
                self.letters.append(letter)
            elif last.shows != _digest(letter):
                self.letters.append(letter)
                self.changed.append(row.student)
            elif last.step == "sent":
                self.mailed_before.append(row.student)
            else:
                self.uncertain.append(row.student)

    def _last_mailings(self) -> dict[str, Mailing]:
        return last_mailings(self._record.facts(Mailing, self._folder.week, self._folder.folder))

    def _letter(self, row: Row, address: str) -> Letter:
        course = self._showing.term.course.manifest.title
        title = self._showing.book.about.title
        lines = [
            f'This is your feedback for "{title}". {_outcome(row)}',
            "Open the attached page to read it.",
        ]
        if row.student in self._last:
            lines.append("It replaces any earlier message about this week.")
        if self._server_address:
            lines.append(
                f"To ask about your grade, sign in at {self._server_address} with your personal link."
            )
        text = "\n\n".join(lines) + "\n"
        subject = f"{course}: feedback for {title}"
        return Letter(row.student, address, row.name, subject, text, self._showing.page(row))

    def _send_one(self, connection: MailConnection, letter: Letter) -> bool:
        folder = self._folder
        has_begun = False
        begun = Mailing(
            week=folder.week, folder=folder.folder, student=letter.person, shows=_digest(letter), step="begun"
        )

        def begin() -> bool:
            """Another run may have taken this student since the plan was made."""
            nonlocal has_begun
            with self._record.writing():
                if self._last_mailings().get(letter.person) == self._last.get(letter.person):
                    self._record.add(begun)
                    has_begun = True
            return has_begun

        try:
            if not connection.send(letter, begin):
                return False
        except MailRefused:
            if has_begun:
                self._record.add(begun.model_copy(update={"step": "failed"}))
            raise
        self._record.add(begun.model_copy(update={"step": "sent"}))
        return True

    def send(self, server: MailServer) -> Delivery:
        return deliver(server, self.letters, self._send_one)
