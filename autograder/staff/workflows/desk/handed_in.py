"""What a student handed in, as the desk shows it: their code, their answers and their other files."""

import base64
import mimetypes
import posixpath
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple
from urllib.parse import unquote

from autograder.staff.gradebook.book import Row
from autograder.staff.record.stored import files_of
from autograder.staff.reports.results_files import shown_result
from autograder.trusted.feedback.waivers import waived
from autograder.trusted.intake import notebook
from autograder.trusted.intake.target import Target
from autograder.trusted.intake.tree import Unreadable
from autograder.trusted.results.result import Result

from .week import WeekView

_IMAGES = ("image/png", "image/jpeg", "image/gif", "image/webp")


class Attachment(NamedTuple):
    path: str
    digest: str | None  # None if the file is empty or was too large to keep
    counts: bool  # False if it came with another version than the one that is graded


class HandedIn:
    def __init__(self, week: WeekView, row: Row) -> None:
        self._week = week
        self._record = week.term.record
        self._work = row.work

    @cached_property
    def result(self) -> Result | None:
        if not self._work or not self._work.run:
            return None
        return waived(shown_result(self._record, self._work), self._week.book.terms.week.waive)

    @cached_property
    def sources(self) -> dict[str, str]:
        if not self.result or not self.result.produced_by:
            return {}
        files = files_of(self._record, self.result.produced_by.submission) or {}
        return {
            name: data.decode(errors="replace")
            for name, data in sorted(files.items())
            if name.endswith(".py")
        }

    @cached_property
    def attachments(self) -> list[Attachment]:
        """Those of the version that counts, and then any that differ in the newest version."""
        if not (work := self._work):
            return []
        hand_ins = [version.graded for version in self._week.results.submissions[work.id].versions]
        counting = next(
            (hand_in for hand_in in reversed(hand_ins) if hand_in.id == work.hand_in), hand_ins[-1]
        )
        attachments = [Attachment(path, digest, counts=True) for path, digest in counting.attachments.items()]
        for path, digest in hand_ins[-1].attachments.items():
            if (path, digest) not in counting.attachments.items():
                attachments.append(Attachment(path, digest, counts=False))
        return attachments

    def data(self, attachment: Attachment) -> bytes | None:
        return self._record.blob(attachment.digest) if attachment.digest else None

    def answer(self, question: str) -> str:
        """As Markdown. If a notebook that was kept has just this answer, it comes from there, with its images."""
        text = self.result.answers.get(question, "") if self.result else ""
        if not notebook.has_image(text) and len(text) <= notebook.MAX_ANSWER:
            return text
        for file in self.attachments:
            if not (file.counts and notebook.ENDING.search(file.path)):
                continue
            with suppress(Unreadable):
                data = self.data(file) or b""
                lab = Target.of(self._week.week).lab
                if notebook.answers(file.path, data, lab).get(question) == text:
                    return notebook.answers(file.path, data, lab, images=True)[question]
        return text

    def image(self, address: str) -> str | None:
        """An image that an answer names by its file, as a `data:` address."""
        name = posixpath.basename(unquote(address))
        kind, _ = mimetypes.guess_type(address)
        named = [file for file in self.attachments if file.counts and posixpath.basename(file.path) == name]
        if kind in _IMAGES and len(named) == 1 and (data := self.data(named[0])):
            return f"data:{kind};base64,{base64.b64encode(data).decode()}"
        return None
