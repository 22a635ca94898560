"""Import one results folder of version 0.1 or 0.2."""

import csv
import io
import json
import re
import secrets
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from autograder.display import number
from autograder.errors import InputError
from autograder.files import decode
from autograder.staff.collecting.work_folder import read_work_stamp
from autograder.staff.formats.tables import as_text
from autograder.staff.gradebook.sources import KINDS, Sources
from autograder.staff.record.database import TermRecord
from autograder.staff.record.facts import Confirmation, Download, HandIn, MarkSeen, Report, ResultsFolder, Run
from autograder.staff.record.stored import content_id, keep_evidence, keep_files, result_text
from autograder.staff.reports.pages import feedback_name
from autograder.staff.reports.view import ABOUT, USE_OVERRIDES, View, result_name
from autograder.trusted.course import Week
from autograder.trusted.results.notes import NoteKind
from autograder.trusted.results.origin import LmsRecord
from autograder.trusted.results.result import Result
from autograder.writing import Writer

from .old_files import OldFolder, is_old_work_folder
from .repositories import import_lost_work, import_work

_FROM_THE_RUN = (NoteKind.LOADING, NoteKind.PRINTED, NoteKind.OUR_FAULT)
_EXPORTS = (
    "canvas.csv",
    "moodle.csv",
    "moodle-feedback.zip",
    "blackboard.csv",
    "brightspace.csv",
    "gradescope.json",
)


def claim_files(old: OldFolder, view: View) -> None:
    """Version 0.1 kept no digests of the files that it wrote, so each is copied before it is replaced."""
    if view.writer.recorded():
        view.writer.presume([ABOUT])
        return
    if old.about.finished and (grades := old.path / "grades.csv").is_file():
        rows = csv.DictReader(io.StringIO(decode(grades.read_bytes(), errors="replace")))
        reported = {as_text(student): number(score) for student, score in old.about.reported.items()}
        if {row.get("student"): row.get("score") for row in rows} != reported:
            raise InputError(
                f"Stopped, so that no work is lost: {grades} was changed after Tokengrade wrote it.\n"
                f"{USE_OVERRIDES} Move or rename the file, and run the command again."
            )
    pages = map(feedback_name, {*old.names(), *old.about.reported})
    view.writer.presume([ABOUT, "grades.csv", "report.html", *map(result_name, old.names()), *pages])
    with Writer(old.path, "export", private=True) as exports:
        exports.presume(_EXPORTS)


def _hand_in(name: str, result: Result) -> HandIn:
    produced_by = result.produced_by
    origin = result.record
    files = produced_by.submission if produced_by else None
    if origin.lms == "canvas" and (match := re.search(rf"_{re.escape(name)}_(\d+)_", origin.file)):
        origin = replace(origin, attachment=int(match[1]))
    return HandIn(
        name=name,
        content=content_id(files, produced_by.repairs if produced_by else None, result.answers),
        files=files,
        status="graded" if files else result.status,
        notes=tuple(note for note in result.note_data if note.kind not in _FROM_THE_RUN),
        answers=result.answers,
        untouched=result.untouched,
        origin=origin,
        latest=datetime.now(UTC),
    )


def _student_of(name: str, result: Result) -> str:
    """Version 0.2 stored the result of an earlier commit under a name of the form STUDENT@NUMBER-COMMIT."""
    if result.record.lms == "git" and "@" in name and name.endswith(f"-{result.record.commit[:10]}"):
        return name.rpartition("@")[0]
    return name


class ResultsImport:
    """Use it inside one transaction."""

    def __init__(self, record: TermRecord, old: OldFolder, week: Week, week_id: str) -> None:
        self._record = record
        self._old = old
        self._about = old.about
        self._week = week
        self._place = {"week": week_id, "folder": secrets.token_hex(4)}

    def run(self) -> ResultsFolder:
        downloads: dict[str, dict[str, tuple[int, ...]]] = {}
        collected: dict[str, list[tuple[str, bytes, HandIn]]] = {}
        digests = set()
        for name, text, result in self._old.results():
            hand_in = _hand_in(_student_of(name, result), result)
            files = keep_files(self._record, self._old.files(hand_in.files) or {})
            hand_in = hand_in.model_copy(update={"files": files})
            self._add_run(name, hand_in, text, result)
            origin = self._about.origins.get(name)
            source = str(self._old.follow(Path(origin))) if origin else "an earlier run"
            is_by_hand = json.loads(text).get("record", {}).get("undated", False)
            if result.record.lms == "git" and not is_by_hand:
                collected.setdefault(source, []).append((hand_in.name, text, hand_in))
            else:
                downloads.setdefault(source, {})[name] = self._add_upload(
                    hand_in, source, is_by_hand=is_by_hand
                )
            if result.produced_by and result.exercises:
                digests.add(result.produced_by.week)
        work_folders = [self._work_folder(Path(source), results) for source, results in collected.items()]
        self._add_downloads(downloads)
        # Format 1 does not say which tests were the latest. If its results differ, all of them are stale.
        tests = self._about.digest
        if not tests:
            tests = digests.pop() if len(digests) == 1 else "unknown"
        self._add_staff_work(tests)
        return self._record.add(self._folder(tests, work_folders))

    def _add_run(self, old_name: str, hand_in: HandIn, text: bytes, result: Result) -> None:
        record = self._record
        evidence = self._old.evidence(old_name, result)
        if old_name in self._about.pending and self._about.finished:
            return  # a stopped run had not reached it
        fields = {
            "name": hand_in.name,
            "content": hand_in.content,
            "result": record.keep(result_text(result.model_copy(update={"student": hand_in.name}))),
            "evidence": evidence and keep_evidence(record, evidence),
            "as_written": record.keep(text) if old_name == hand_in.name else None,
        }
        record.add(Run.model_validate(self._place | fields))

    def _add_upload(self, hand_in: HandIn, source: str, *, is_by_hand: bool) -> tuple[int, ...]:
        """Work that was replaced is known only by its digest. It is recorded, so that it does not come back."""
        revision = self._old.revision(hand_in.name)
        replaced = revision.replaced if revision else []
        if is_by_hand and not replaced:
            replaced = ["unknown"]
        origin = LmsRecord() if hand_in.origin.lms == "git" else hand_in.origin
        is_dated = bool(origin.submitted or origin.attachment)
        ids: list[int] = []
        for content in replaced:
            fields = {"name": hand_in.name, "content": content, "status": "missing", "origin": origin}
            repairs = {"repairs": ids[0] if ids and is_dated else 0, "latest": hand_in.latest}
            ids.append(self._record.add(HandIn.model_validate(self._place | fields | repairs)).id)
        current = {
            "source": str(self._old.follow(revision.source)) if revision else source,
            "origin": LmsRecord() if is_by_hand else origin,
            "repairs": ids[0] if ids and is_dated and not is_by_hand else 0,
        }
        return *ids, self._record.add(hand_in.model_copy(update=self._place | current)).id

    def _add_downloads(self, downloads: dict[str, dict[str, tuple[int, ...]]]) -> None:
        withdrawn = set(self._about.withdrawn)
        for source, hand_ins in downloads.items():
            fields = {"source": source, "home": self._record.home, "hand_ins": hand_ins}
            download = self._record.add(Download.model_validate(self._place | fields))
            if withdrawn & hand_ins.keys():
                remaining = {name: ids for name, ids in hand_ins.items() if name not in withdrawn}
                self._record.add(download.model_copy(update={"hand_ins": remaining}))

    def _work_folder(self, path: Path, results: list[tuple[str, bytes, HandIn]]) -> str:
        week = self._place["week"]
        if (stamp := read_work_stamp(path)) and stamp.record == self._record.id:
            return stamp.folder
        if not is_old_work_folder(path):
            return import_lost_work(self._record, week, path, results).folder
        graded = {(name, hand_in.origin.commit): hand_in for name, _, hand_in in results}
        return import_work(self._record, self._week, week, path, graded).folder

    def _add_staff_work(self, tests: str) -> None:
        record = self._record
        about = self._about
        if names := [name for name, digest in about.confirmed.items() if digest == about.digest]:
            record.add(Confirmation.model_validate(self._place | {"names": names, "tests": tests}))
        for row, answer in about.marked.items():
            record.add(MarkSeen.model_validate(self._place | {"row": row, "answer": answer}))
        for student, changes in self._old.history().changes.items():
            if student not in about.reported:
                continue
            for time, *scores in changes:
                for score in scores:
                    record.add(Report.model_validate(self._place | {"scores": {student: score}}), time)
        record.add(Report.model_validate(self._place | {"scores": about.reported}))

    def _folder(self, tests: str, work_folders: list[str]) -> ResultsFolder:
        about = self._about
        old = self._old
        named = {kind: () if old.demo_home() else getattr(about.sources, kind) for kind in KINDS}
        sources = Sources.model_validate({"folder": about.sources.folder, **named})
        same = ("title", "max_score", "exercises", "questions", "version", "feedback", "whole_class")
        fields = {
            "path": old.path,
            "home": self._record.home,
            "usual": old.path == self._record.home / "results" / self._week.name,
            "tests": tests,
            "named": sources.moved(self._record.home, about.home, old.path).named(),
            "work_folders": work_folders,
            "progress": "graded" if about.finished else "grading",
        }
        return ResultsFolder.model_validate(
            self._place | {name: getattr(about, name) for name in same} | fields
        )
