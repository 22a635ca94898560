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
        self._week, self._record, self._work = week, week.term.record, row.work

    @cached_property
    def result(self) -> Result | None:
        if not self._work or not self._work.run:
            return None
        return waived(shown_result(self._record, self._work), self._week.book.terms.week.waive)

    @cached_property
    def sources(self) -> dict[str, str]:
        made = self.result and self.result.produced_by
        files = (files_of(self._record, made.submission) if made else None) or {}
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
        counting = next((each for each in reversed(hand_ins) if each.id == work.hand_in), hand_ins[-1])
        own, newest = counting.attachments.items(), hand_ins[-1].attachments.items()
        return [Attachment(*pair, True) for pair in own] + [
            Attachment(*pair, False) for pair in newest if pair not in own
        ]

    def data(self, attachment: Attachment) -> bytes | None:
        return self._record.blob(attachment.digest) if attachment.digest else None

    def answer(self, question: str) -> str:
        """As Markdown. If a notebook that was kept has just this answer, it comes from there, with its images."""
        text = self.result.answers.get(question, "") if self.result else ""
        notebooks = [each for each in self.attachments if each.counts and notebook.ENDING.search(each.path)]
        for each in notebooks if notebook.has_image(text) or len(text) > notebook.MAX_ANSWER else ():
            with suppress(Unreadable):
                data, lab = self.data(each) or b"", Target.of(self._week.week).lab
                if notebook.answers(each.path, data, lab).get(question) == text:
                    return notebook.answers(each.path, data, lab, images=True)[question]
        return text

    def image(self, address: str) -> str | None:
        """An image that an answer names by its file, as a `data:` address."""
        name, kind = posixpath.basename(unquote(address)), mimetypes.guess_type(address)[0]
        named = [each for each in self.attachments if each.counts and posixpath.basename(each.path) == name]
        if kind in _IMAGES and len(named) == 1 and (data := self.data(named[0])):
            return f"data:{kind};base64,{base64.b64encode(data).decode()}"
        return None
