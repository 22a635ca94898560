"""The course server's uploads as a source of hand-ins, like an LMS's download."""

import io
import zipfile

from autograder.staff.lms import server
from autograder.staff.record.database import TermRecord
from autograder.staff.record.facts import ResultsFolder
from autograder.staff.record.uploads import Upload
from autograder.trusted.intake.entry import Entry


def files_in(record: TermRecord, upload: Upload) -> dict[str, bytes]:
    """The zip is our own. Archives that the student made are inside it, and stay packed."""
    with zipfile.ZipFile(io.BytesIO(record.blob(upload.data) or b"")) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def entry_of(record: TermRecord, upload: Upload) -> Entry:
    return server.entry(upload.student, upload.recorded, files_in(record, upload))


def uploads_since(record: TermRecord, folder: ResultsFolder) -> list[Upload]:
    """The uploads that this results folder lacks.

    A folder that was named with --out may be a trial or another class, so it lacks none until it has taken some in.
    """
    if not folder.usual and not folder.last_upload:
        return []
    return record.facts(Upload, folder.week, after=folder.last_upload)
