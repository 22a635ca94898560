"""One student's week at one moment: when it is due, what they have handed in, and taking a new upload."""

import math
import secrets
import zipfile
import zlib
from collections.abc import Callable, Iterable
from datetime import datetime
from typing import Literal

from autograder.display import counted
from autograder.errors import InputError
from autograder.files import zipped
from autograder.staff.gradebook.deadlines import CLOSED
from autograder.staff.gradebook.policy import Policy
from autograder.staff.record.database import blob_digest
from autograder.staff.record.uploads import Upload, Uploads
from autograder.staff.workflows.term import Term
from autograder.trusted.intake.tree import Unreadable, is_junk, path_parts

from .receipts import Receipt
from .week_rules import WeekRules

MAX_UPLOAD_MB = 10
MAX_FILES = 500
TOO_LARGE = (
    f"This hand-in was not saved. A hand-in may have up to {MAX_UPLOAD_MB} MB and {MAX_FILES} files. "
    "Send only this week's work, without data or a virtual environment."
)
_RATES = ((5, 60, "a minute"), (30, 3600, "an hour"))  # the most hand-ins by one student in so many seconds


class Refusal(InputError):
    """Why an upload was not taken, in words for the student."""

    def __init__(self, kind: Literal["closed", "late", "files", "size", "rate"], text: str) -> None:
        super().__init__(text)
        self.kind = kind


class StudentWeek:
    def __init__(
        self,
        term: Term,
        uploads: Uploads,
        rules: WeekRules,
        student: str,
        now: datetime,
        slip_days_left: Callable[[], tuple[int, int]],
    ) -> None:
        """`slip_days_left` gives the fewest and the most that the earlier weeks can leave."""
        self._record = term.record
        self._id = term.ids[rules.name]
        self._uploads = uploads
        self._rules = rules
        self._student = student
        self._now = now
        self._slip_days_left = slip_days_left
        self._policy = rules.terms.policy if rules.terms else Policy()
        self._team = rules.team(student)
        self.deadline = rules.deadline(student)
        self.name = rules.name
        self.title = rules.title
        self.partners = [person.name or person.id for person in self._team[1:]]
        self.days_late = self.deadline.day_of_upload(now) if self.deadline else 0
        self.is_closed = self.days_late == CLOSED

    def _clock(self, moment: datetime) -> str:
        return f"{self._policy.local(moment):%a %Y-%m-%d %H:%M %Z}"

    @property
    def due_text(self) -> str:
        if not self._rules.terms:
            return "The due time cannot be shown at the moment. You can still hand in."
        if not self.deadline:
            return "This week has no due time."
        due = self._clock(self.deadline.due)
        closes = self.deadline.closes
        text = f"It was due {due}." if self.days_late else f"It is due {due}."
        if closes and self.is_closed:
            return f"{text} It closed {self._clock(closes)}, and takes no more work."
        return f"{text} It closes {self._clock(closes)}." if closes else text

    def slip_days_text(self) -> str:
        if not self.deadline or not (allowed := self._rules.slip_days(self._student)):
            return ""
        fewest, most = self._slip_days_left()
        if fewest == most:
            return f"Earlier weeks leave you {most} of your {counted(allowed, 'slip day')}."
        return (
            f"Earlier weeks leave you between {fewest} and {most} of your {counted(allowed, 'slip day')}, "
            "depending on which of your hand-ins count."
        )

    def _cost(self, left: int) -> str:
        assert self._rules.terms
        used = min(left, self.days_late)
        percent = self._rules.terms.late_percent(self.days_late - left)
        parts = [counted(used, "slip day")] if used else []
        if percent:
            parts.append(f"{percent:g}% of the points that it earns")
        return " and ".join(parts) or "no points"

    def cost_text(self) -> str:
        """What a late hand-in costs if it is made now."""
        fewest, most = self._slip_days_left()
        best, worst = self._cost(most), self._cost(fewest)
        cost = best if best == worst else f"{best} at best, and {worst} at worst"
        text = f"A hand-in now is {counted(self.days_late, 'day')} late. If it counts, it costs {cost}."
        if self._policy.lms_late_penalty:
            text += " Your course's learning platform may take its own late penalty."
        if self.receipts():
            text += " It counts only if it gets a better grade than your earlier work."
        return text

    def receipts(self) -> list[Receipt]:
        """The whole group's, with the newest first."""
        senders = {identifier.value: person for person in self._team for identifier in person.ids}
        receipts = []
        for student, person in senders.items():
            for upload in self._uploads.by_student.get(student, ()):
                # An id may also be another person's, so the roster is asked whom it names.
                if upload.week == self._id and self._rules.team(student)[0].id == person.id:
                    check = self._uploads.checks.get(upload.id)
                    sender = person.name or person.id
                    receipts.append(Receipt(self._record, upload, check, sender, self._policy, self.deadline))
        return sorted(
            receipts, key=lambda receipt: (receipt.upload.recorded, receipt.upload.id), reverse=True
        )

    def hand_in(self, sent: Iterable[tuple[str, bytes]], agreed_days_late: int = 0) -> Receipt:
        """The receipt is given once the files are on disk. Sending the newest files again gives the same receipt."""
        if self.is_closed:
            raise Refusal("closed", f"This hand-in was not saved. {self.due_text}")
        data = zipped(_files(sent), method=zipfile.ZIP_STORED)
        digest = blob_digest(data)
        if repeated := self._repeated(digest):
            return repeated
        self._check_rate()
        if self.days_late > agreed_days_late:
            raise Refusal("late", f"This hand-in is not saved yet. {self.cost_text()}")
        upload = Upload(week=self._id, student=self._student, code=secrets.token_hex(6), data=digest)
        compressed = zlib.compress(data, 1)  # before the transaction, for which all other uploads wait
        with self._record.connected():
            with self._uploads.adding, self._record.writing():
                self._uploads.catch_up()  # another request may have added an upload since the checks above
                if repeated := self._repeated(digest):
                    return repeated
                self._check_rate()
                self._record.keep_compressed(digest, compressed)
                self._record.add(upload, self._now)
            self._uploads.catch_up()
        return next(receipt for receipt in self.receipts() if receipt.code == upload.code)

    def _repeated(self, digest: str) -> Receipt | None:
        """The newest receipt, if it is for these very files."""
        receipts = self.receipts()
        return receipts[0] if receipts and receipts[0].upload.data == digest else None

    def _check_rate(self) -> None:
        uploads = self._uploads.by_student.get(self._student, [])
        for most, seconds, span in _RATES:
            if len(uploads) < most:
                continue
            wait = seconds - (self._now - uploads[-most].recorded).total_seconds()
            if wait > 0:
                pause = counted(math.ceil(wait / 60), "minute")
                raise Refusal(
                    "rate",
                    f"This hand-in was not saved, because the limit is {most} hand-ins {span}. Try again in {pause}. "
                    "Your earlier hand-ins are safe.",
                )


def _files(sent: Iterable[tuple[str, bytes]]) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    for name, data in sent:
        try:
            parts = path_parts(name, "the upload")
        except Unreadable as error:
            raise Refusal("files", f"This hand-in was not saved, because {error}.") from None
        if not parts or any(map(is_junk, parts)):
            continue
        if files.setdefault("/".join(parts), data) != data:
            raise Refusal("files", f"This hand-in was not saved, because two files are called {parts[-1]}.")
    if not any(files.values()):
        raise Refusal(
            "files", "This hand-in was not saved. Choose your files first, and check that they are not empty."
        )
    if len(files) > MAX_FILES or sum(map(len, files.values())) > MAX_UPLOAD_MB * 2**20:
        raise Refusal("size", TOO_LARGE)
    return dict(sorted(files.items()))
