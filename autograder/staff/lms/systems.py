"""Find the module for a submission, a class list or an upload."""

from autograder.staff.formats.tables import Spreadsheet
from autograder.trusted.results.origin import LmsRecord

from . import blackboard, brightspace, canvas, folder, gradescope, moodle, nbgrader, server
from .canvas_upload import CanvasUpload
from .models import ClassList, Sender
from .uploads import LmsUpload

_SENDERS = {
    "": folder.sender,
    "blackboard": blackboard.sender,
    "brightspace": brightspace.sender,
    "canvas": canvas.sender,
    "gradescope": gradescope.sender,
    "moodle": moodle.sender,
    "nbgrader": nbgrader.sender,
    server.NAME: server.sender,
}
UPLOADS: dict[str, type[LmsUpload]] = {
    "blackboard": blackboard.BlackboardUpload,
    "brightspace": brightspace.BrightspaceUpload,
    "canvas": CanvasUpload,
    "moodle": moodle.MoodleUpload,
}


def sender_of(student: str, record: LmsRecord) -> Sender:
    return _SENDERS[record.lms](student, record)


def class_list(sheet: Spreadsheet, titles: tuple[str, ...]) -> ClassList | None:
    """The people on a sheet that an LMS wrote, or None if it is the instructor's own."""
    lists = (system.class_list(sheet, titles) for system in (moodle, canvas, blackboard, brightspace))
    return next(filter(None, lists), None)
