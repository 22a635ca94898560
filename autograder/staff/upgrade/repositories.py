"""Import the fetches that `collect` of version 0.2 noted. Their times are exact, so that the grades stay."""

import json
import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from autograder.errors import InputError
from autograder.files import digest
from autograder.staff.collecting.work_folder import EARLIER, STAMP, WorkStamp
from autograder.staff.formats.stored import read_json
from autograder.staff.lms.models import Id
from autograder.staff.record.database import TermRecord
from autograder.staff.record.facts import Checkout, Decision, HandIn, Import, Look, WorkFolder
from autograder.staff.record.places import places
from autograder.staff.record.stored import hand_in_of, keep_submission
from autograder.trusted.course import Week
from autograder.trusted.intake.entry import Entry, file_name, open_entry
from autograder.trusted.intake.target import Target
from autograder.trusted.intake.tree import list_folder
from autograder.trusted.results.origin import LmsRecord
from autograder.writing import Writer

from .old_files import COLLECTED, Collection, Fetches, Snapshot

GradedWork = Mapping[tuple[str, str], HandIn]  # the work as the old results have it, by student and commit


@dataclass
class _Version:
    snapshots: list[Snapshot]
    hand_in: HandIn


def refuse_earlier_term(record: TermRecord, file: Path, folder: Path) -> None:
    if record.began and datetime.fromtimestamp(file.stat().st_mtime, UTC) < record.began:
        raise InputError(
            f"{folder} was written before this term began. Use a new folder, or name the earlier term's course "
            "in `terms/` with --course."
        )


def _versions(record: TermRecord, week: Week, path: Path, name: str, fetches: Fetches) -> list[_Version]:
    versions: list[_Version] = []
    target = Target.of(week)
    for snapshot in fetches.snapshots:
        stored = path / EARLIER / name / snapshot.folder
        is_latest = snapshot.folder == fetches.snapshots[-1].folder and not stored.exists()
        submission = open_entry(
            Entry(name, partial(list_folder, path / name if is_latest else stored)), target
        )
        keep_submission(record, submission)
        hand_in = hand_in_of(submission, name=name)
        if versions and versions[-1].hand_in.content == hand_in.content:
            versions[-1].snapshots.append(snapshot)
        else:
            versions.append(_Version([snapshot], hand_in))
    return versions


def _add_repository(
    record: TermRecord, folder: WorkFolder, students: list[str], versions: list[_Version], problem: str
) -> dict[str, int]:
    """Gives the hand-in of each commit."""
    week = folder.week
    address = f"imported {secrets.token_hex(6)}"
    hand_ins: dict[str, int] = {}
    look = Look(
        week=week,
        repository=address,
        time=folder.recorded,
        students=tuple((Id("own", student),) for student in students),
        work_folder=folder.folder,
        may_be_followed=True,
    )
    for version in versions:
        first = version.snapshots[0]
        on_time = any(snapshot.on_time for snapshot in version.snapshots)
        origin = LmsRecord("git", submitted="" if on_time else first.fetched.isoformat(), commit=first.commit)
        fields = {"week": week, "folder": "", "name": address, "origin": origin, "latest": first.fetched}
        added = record.add(version.hand_in.model_copy(update=fields))
        if on_time:
            record.add(Decision(week=week, about=added.id, choice="earliest", why="collect --on-time"))
        for snapshot in version.snapshots:
            record.add(look.model_copy(update={"time": snapshot.fetched, "commit": snapshot.commit}))
            hand_ins[snapshot.commit] = added.id
    if not versions:  # the time of such a fetch was not noted
        record.add(look.model_copy(update={"time": datetime.fromtimestamp(0, UTC), "problem": problem}))
    return hand_ins


def _add_students(
    record: TermRecord, folder: WorkFolder, fetched: Mapping[str, tuple[list[_Version], str]]
) -> dict[str, dict[str, int]]:
    """Those with the same work at the same times shared a repository."""
    sharing: dict[object, list[str]] = {}
    for student, (versions, _) in fetched.items():
        key = [
            (version.hand_in.content, [snapshot.model_dump_json() for snapshot in version.snapshots])
            for version in versions
        ]
        is_own_work = any(version.hand_in.holds_work for version in versions)
        sharing.setdefault(repr(key) if is_own_work else student, []).append(student)
    hand_ins: dict[str, dict[str, int]] = {}
    for students in sharing.values():
        hand_ins |= dict.fromkeys(students, _add_repository(record, folder, students, *fetched[students[0]]))
    return hand_ins


def _new_folder(record: TermRecord, week_id: str, path: Path, rosters: tuple[Path, ...] = ()) -> WorkFolder:
    folder = WorkFolder(
        week=week_id, folder=secrets.token_hex(4), path=path, home=record.home, rosters=rosters
    )
    return record.add(folder)


def import_work(
    record: TermRecord, week: Week, week_id: str, path: Path, graded: GradedWork | None = None
) -> WorkFolder:
    """The stamp is written apart from the transaction, so a second call finds what the first has added."""
    collection = read_json(path / COLLECTED, Collection)
    if collection.week != week.name:
        raise InputError(
            f"{path} holds the work for {collection.week}. Give {week.name} a folder of its own."
        )
    refuse_earlier_term(record, path / COLLECTED, path)
    what = f"work {digest({'': (path / COLLECTED).read_bytes()})}"
    with record.writing():
        if done := next((fact for fact in record.facts(Import) if fact.what == what), None):
            return next(folder for folder in places(record, WorkFolder) if folder.folder == done.folder)
        folder = _new_folder(record, week_id, path, collection.rosters)
        fetched = {}
        for student, fetches in collection.students.items():
            name = file_name(student)
            versions = _versions(record, week, path, name, fetches)
            if graded:
                for version in versions:
                    version.hand_in = graded.get((name, version.snapshots[0].commit), version.hand_in)
            fetched[student] = versions, fetches.problem
        for student, hand_ins in _add_students(record, folder, fetched).items():
            _add_checkouts(record, folder, student, collection.students[student].snapshots, hand_ins)
        record.add(Import(what=what, folder=folder.folder))
    return folder


def _add_checkouts(
    record: TermRecord, folder: WorkFolder, student: str, snapshots: list[Snapshot], hand_ins: dict[str, int]
) -> None:
    last_in_each_folder = {snapshot.folder: snapshot for snapshot in snapshots}
    for snapshot in last_in_each_folder.values():
        record.add(
            Checkout(
                week=folder.week,
                folder=folder.folder,
                name=file_name(student),
                commit=snapshot.commit,
                hand_in=hand_ins[snapshot.commit],
                tree=snapshot.digest,
                stored_as=snapshot.folder,
            )
        )


def stamp_work(record: TermRecord, folder: WorkFolder) -> None:
    if (folder.path / COLLECTED).is_file():
        with Writer(folder.path, "collect", private=True) as writer:
            stamp = WorkStamp(record=record.id, folder=folder.folder)
            writer.replace(folder.path / STAMP, stamp.model_dump_json().encode())


def import_lost_work(
    record: TermRecord, week_id: str, path: Path, results: list[tuple[str, bytes, HandIn]]
) -> WorkFolder:
    """The work folder is gone, and the results say what they can. Each comes with its student and its text."""
    fetched: dict[str, tuple[list[_Version], str]] = {}
    for student, text, hand_in in sorted(results, key=lambda entry: entry[2].origin.submitted):
        problem = "the repository could not be fetched" if hand_in.status == "error" else ""
        versions, _ = fetched.setdefault(student, ([], problem))
        origin = hand_in.origin
        if origin.commit:
            on_time = json.loads(text)["record"].get("on_time", False)
            snapshot = Snapshot(
                commit=origin.commit, fetched=datetime.fromisoformat(origin.submitted), on_time=on_time
            )
            versions.append(_Version([snapshot], hand_in))
    folder = _new_folder(record, week_id, path)
    _add_students(record, folder, fetched)
    return folder
