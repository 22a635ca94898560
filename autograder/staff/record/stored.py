"""Students' code, results and evidence, as the record stores them."""

import base64
import json
from collections.abc import Mapping
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from autograder.files import digest
from autograder.trusted.intake.submission import Submission
from autograder.trusted.results.evidence import Evidence
from autograder.trusted.results.result import Result

from .database import TermRecord, blob_digest
from .facts import HandIn, Run


def content_id(files: str | None, notes: str | None, answers: Mapping[str, str]) -> str:
    """From the digest of the code or, if there is none, that of the notes that say why."""
    return digest({"": ascii((files or notes, sorted(answers.items()))).encode()})[:16]


def keep_files(record: TermRecord, files: Mapping[str, bytes]) -> str | None:
    if not files:
        return None
    encoded = {name: base64.b64encode(data).decode() for name, data in files.items()}
    return record.keep(json.dumps(encoded).encode(), digest(files))


def keep_submission(record: TermRecord, submission: Submission) -> None:
    keep_files(record, submission.files)
    for data in filter(None, submission.attachments.values()):
        record.keep(data)


def files_of(record: TermRecord, files: str | None) -> dict[str, bytes] | None:
    """None if there was no code, or if the release that graded it did not keep it."""
    data = record.blob(files) if files else None
    return {name: base64.b64decode(body) for name, body in json.loads(data).items()} if data else None


def hand_in_of(submission: Submission, **fields: Any) -> HandIn:
    """Store its files with `keep_submission` before you add this to the record."""
    files, notes = submission.digests()
    return HandIn(
        content=content_id(files, notes, submission.answers),
        files=files,
        status=submission.status,
        notes=tuple(submission.notes),
        answers=submission.answers,
        untouched=submission.untouched,
        attachments={
            path: blob_digest(data) if data else None for path, data in submission.attachments.items()
        },
        **fields,
    )


def submission_of(record: TermRecord, hand_in: HandIn, name: str) -> Submission:
    files = files_of(record, hand_in.files) or {}
    return Submission(name, files, list(hand_in.notes), hand_in.status, hand_in.answers, hand_in.untouched)


@cache
def _evidence() -> TypeAdapter[Evidence]:
    return TypeAdapter(Evidence)


def evidence_text(evidence: Evidence) -> bytes:
    return _evidence().dump_json(evidence, exclude_defaults=True)


def keep_evidence(record: TermRecord, evidence: Evidence) -> str:
    return record.keep(evidence_text(evidence))


def evidence_of(record: TermRecord, run: Run) -> Evidence | None:
    """It holds the inputs of hidden tests, whatever the level of feedback."""
    data = record.blob(run.evidence) if run.evidence else None
    return _evidence().validate_json(data) if data else None


def result_text(result: Result) -> bytes:
    return result.model_dump_json(indent=1).encode() + b"\n"


def result_of(record: TermRecord, run: Run) -> Result:
    return Result.model_validate_json(record.blob(run.result) or b"")
