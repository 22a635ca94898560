"""A submission: one student's code as files in memory, or the reason why there is none."""

import json
from dataclasses import dataclass, field
from typing import Literal

from autograder.files import digest
from autograder.trusted.results.notes import Note


@dataclass
class Submission:
    student: str
    files: dict[str, bytes] = field(default_factory=dict)  # paths start with the package's name
    notes: list[Note] = field(default_factory=list)
    status: Literal["graded", "missing", "error"] = "graded"
    answers: dict[str, str] = field(default_factory=dict)  # to written questions
    untouched: bool = False  # the code is the stub
    # The other files, for the staff to open.
    attachments: dict[str, bytes | None] = field(default_factory=dict)

    def digests(self) -> tuple[str | None, str]:
        """A digest of the files, and one of the notes on how they were found."""
        of_files = digest(self.files) if self.files else None
        return of_files, digest({"": json.dumps(self.notes).encode()})[:16]
