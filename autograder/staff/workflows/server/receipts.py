"""One upload, as its sender and their group see it."""

from dataclasses import dataclass

from autograder.display import counted
from autograder.files import zipped
from autograder.staff.gradebook.deadlines import CLOSED, Deadline
from autograder.staff.gradebook.policy import Policy
from autograder.staff.record.database import TermRecord
from autograder.staff.record.uploads import Upload, UploadCheck
from autograder.staff.workflows.uploads import files_in
from autograder.student.standing import total
from autograder.trusted.feedback.wording import note_text
from autograder.trusted.results.result import Checked


@dataclass(frozen=True)
class Receipt:
    record: TermRecord
    upload: Upload
    check: UploadCheck | None  # None until the grading process has looked
    sender: str
    policy: Policy
    deadline: Deadline | None

    @property
    def code(self) -> str:
        return self.upload.code

    @property
    def clock(self) -> str:
        return f"{self.policy.local(self.upload.recorded):%Y-%m-%d %H:%M:%S %Z}"

    @property
    def days_late(self) -> int:
        return self.deadline.day_of_upload(self.upload.recorded) if self.deadline else 0

    @property
    def timing(self) -> str:
        if not self.deadline:
            return ""
        if self.days_late == CLOSED:
            return "It came after the closing time, and does not count."
        return f"It is {counted(self.days_late, 'day')} late." if self.days_late else "It is on time."

    @property
    def notes(self) -> list[str]:
        return list(map(note_text, self.check.notes)) if self.check else []

    @property
    def summary(self) -> str:
        if not self.check:
            return "It is saved, and is waiting for the public tests."
        if self.check.untouched:
            return "The code is the same as the starter code. Did you send the right files?"
        if result := self.public_result():
            return total(result)
        if self.check.status == "graded":
            return "It is saved. The public tests could not be run, through no fault of yours."
        return "No code that can be graded was found in it. Read the notes on the receipt, and hand in again."

    def public_result(self) -> Checked | None:
        data = self.record.blob(self.check.result) if self.check and self.check.result else None
        return Checked.model_validate_json(data) if data else None

    def download(self) -> tuple[str, bytes]:
        """A single file comes back as it was sent, and several as a zip."""
        files = files_in(self.record, self.upload)
        if len(files) > 1:
            return f"hand-in-{self.code}.zip", zipped(files)
        ((path, data),) = files.items()
        return path.rpartition("/")[2], data
