"""Work that was handed in to our own course server."""

from datetime import datetime

from autograder.trusted.intake.entry import Entry
from autograder.trusted.intake.tree import Tree, TreeFile
from autograder.trusted.results.origin import LmsRecord

from .models import Id, Sender

NAME = "server"


def entry(student: str, time: datetime, files: dict[str, bytes]) -> Entry:
    tree: Tree = {path: TreeFile(len(data), data.__bytes__) for path, data in files.items()}
    return Entry(student, tree.copy, record=LmsRecord(lms=NAME, submitted=time.isoformat()))


def sender(student: str, record: LmsRecord) -> Sender:
    return Sender((Id("own", student),), submitted=record.submitted)
