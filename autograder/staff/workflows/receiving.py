"""The first step of `grade`: add what a source holds to the record."""

import secrets
from collections.abc import Iterable, Mapping
from contextlib import nullcontext
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from autograder import __version__
from autograder.errors import InputError
from autograder.staff.authoring.notebooks.labs import lab_cells
from autograder.staff.gradebook.identity import Directory
from autograder.staff.gradebook.sources import Kind
from autograder.staff.grading.materials import week_digest
from autograder.staff.grading.reads import CurrentInputs
from autograder.staff.lms.downloads import added_by_hand, open_class
from autograder.staff.record.collected import CollectedWork
from autograder.staff.record.contents import Contents
from autograder.staff.record.downloads import DownloadRecorder
from autograder.staff.record.facts import HandIn, ResultsFolder, WorkFolder
from autograder.staff.record.stored import hand_in_of, keep_submission
from autograder.staff.record.uploads import Upload, UploadRun
from autograder.trusted.course import Week
from autograder.trusted.intake.entry import Entry, entry_at, open_entry
from autograder.trusted.intake.target import Target

from .opening import Opened, folder_at, is_copy
from .term import Results, Term
from .uploads import entry_of
from .work_folders import view_of, work_folder_at, work_folders

_READ_AT_ONCE = 100


@dataclass(frozen=True)
class Received:
    results: Results
    source: Path | None  # None stands for all that was collected or uploaded
    is_one_submission: bool
    names: list[str]  # those in the source
    newer_work: dict[str, str]  # the names whose newer work stays, each with the source of that work


@dataclass(frozen=True)
class _Delivery:
    """The hand-ins that were read from one place."""

    path: Path
    hand_ins: list[HandIn]
    collected: list[str] = field(default_factory=list)  # the names whose work `collect` has recorded already


def folder_to_grade_into(term: Term, week: Week, out: Path | None) -> Opened:
    """The folder is not in the record yet if its id is 0."""
    default_path = next((term.path_of(folder) for folder in term.folders(week.name) if folder.usual), None)
    default_path = default_path or term.usual_path("results", week.name)
    path = out.resolve() if out else default_path
    if path.is_file():
        raise InputError(f"{path} cannot take the results. Give --out a folder of its own.")
    folder = folder_at(term, path, week.name)
    new_identity = {"id": 0, "folder": secrets.token_hex(4), "usual": path == default_path}
    if not folder or folder.progress == "forgotten":
        folder = ResultsFolder.model_validate(
            new_identity | {"week": term.ids[week.name], "path": path, "home": term.record.home}
        )
    elif is_copy(term, folder, path):
        folder = folder.model_copy(
            update=new_identity | {"copy_of": (folder.folder, term.record.last_fact())}
        )
    return Opened(folder, path)


def _as_of_today(
    term: Term, week: Week, folder: ResultsFolder, path: Path, named: Mapping[str, tuple[Path, ...]]
) -> ResultsFolder:
    """Files that an earlier run was given stay in force unless `named` gives others."""
    today = {
        "path": path,
        "home": term.record.home,
        "named": term.sources(folder, path).named() | dict(named),
        "title": week.title,
        "max_score": week.max_score,
        "exercises": tuple(exercise.model_copy(update={"hints": ()}) for exercise in week.exercises),
        "questions": {cell.id.partition("-")[2]: cell.points for cell in lab_cells(week) if cell.points},
        "version": __version__,
        "tests": week_digest(week),
        "reads": CurrentInputs(week).unchanged(folder.reads),
        "feedback": week.feedback,
    }
    return folder.model_copy(update=today)


def _read(term: Term, target: Target, entries: Iterable[Entry]) -> list[HandIn]:
    """Only a few students' files are in memory at a time."""
    hand_ins = []
    waiting = iter(entries)
    while some := [(entry, open_entry(entry, target)) for entry in islice(waiting, _READ_AT_ONCE)]:
        with term.record.writing():
            for entry, submission in some:
                keep_submission(term.record, submission)
                hand_ins.append(hand_in_of(submission, name=entry.student, origin=entry.record))
    return hand_ins


def _read_work_folders(
    term: Term, week: Week, folders: list[WorkFolder], out: Path, roster: Directory
) -> list[_Delivery]:
    """The record has the fetched work already, so this reads only what the staff have changed or added by hand."""
    deliveries = []
    collected = CollectedWork(term.record, term.ids[week.name])
    for folder in folders:
        added: list[Entry] = []
        with view_of(term, week, folder) or nullcontext() as view:
            if view:
                view.record_repairs(collected)
                added = added_by_hand(view.path, view.checkouts.keys(), out)
        names = [
            name
            for name, (ids, _) in collected.students().items()
            if collected.was_fetched_into(name, [folder.folder])
            and (not roster.people or roster.find(ids).people)
        ]
        deliveries.append(_Delivery(folder.path, _read(term, Target.of(week), added), names))
    return deliveries


def _read_source(
    term: Term, week: Week, source: Path, out: Path, roster: Directory, *, one: bool
) -> _Delivery:
    target = Target.of(week)
    if one:
        return _Delivery(source, _read(term, target, [entry_at(source, week.package)]))
    known_ids = frozenset(identifier.value for person in roster.people for identifier in person.ids)
    with open_class(source, week, known=known_ids, ignore=out) as entries:
        return _Delivery(source, _read(term, target, entries))


def _work_folders_in(term: Term, week: Week, source: Path | None, *, one: bool) -> list[WorkFolder]:
    if not source:
        return list(work_folders(term, week).values())
    if not one and (folder := work_folder_at(term, week, source)):
        return [folder]
    return []


def _named_files(
    files: Mapping[Kind, list[Path]], folder: ResultsFolder, from_git: list[WorkFolder]
) -> dict[str, tuple[Path, ...]]:
    """The files that this run was given. If `grade` has never been given a roster, those of `collect` are used."""
    named: dict[str, tuple[Path, ...]] = {}
    for kind, paths in files.items():
        if paths:
            named[kind] = tuple(dict.fromkeys(path.resolve() for path in paths))
    if "roster" not in named and "roster" not in folder.named:
        rosters = [path for work in from_git for path in work.rosters if path.exists()]
        if rosters:
            named["roster"] = tuple(dict.fromkeys(rosters))
    return named


def _with_uploads(term: Term, week: Week, folder: ResultsFolder, uploads: list[Upload]) -> ResultsFolder:
    """Note the last upload, and the files that the server's runs read, so that those runs can be used again."""
    server_reads = {}
    for run in term.record.facts(UploadRun, folder.week):
        server_reads.update(run.reads)
    reads = CurrentInputs(week).unchanged(server_reads) | folder.reads
    return folder.model_copy(update={"last_upload": uploads[-1].id, "reads": reads})


def receive(
    term: Term,
    week: Week,
    destination: Opened,
    source: Path | None,
    files: Mapping[Kind, list[Path]],
    *,
    one: bool,
) -> Received:
    """With no source, this takes all that was collected or uploaded. Nothing is added if a file has a fault."""
    before, path = destination
    uploads = [] if source else term.record.facts(Upload, before.week)
    from_git = _work_folders_in(term, week, source, one=one)
    if not (source or from_git or uploads or before.id):
        raise InputError(
            f"Nothing has been handed in for {week.name}. Run `autograder collect` first, or name a download or a "
            "folder after the week."
        )
    folder = _as_of_today(term, week, before, path, _named_files(files, before, from_git))
    _, rules = term.rules(folder, path)
    if source and not from_git:
        deliveries = [_read_source(term, week, source, path, rules.roster.directory, one=one)]
    else:
        deliveries = _read_work_folders(term, week, from_git, path, rules.roster.directory)
    if uploads:
        entries = (entry_of(term.record, upload) for upload in uploads)
        deliveries.append(_Delivery(term.record.path, _read(term, Target.of(week), entries)))
        folder = _with_uploads(term, week, folder, uploads)
    changes = {
        "work_folders": tuple(dict.fromkeys([*folder.work_folders, *(work.folder for work in from_git)])),
        "whole_class": folder.whole_class or bool(deliveries and not one),
    }
    folder = folder.model_copy(update=changes)
    with term.record.writing():
        folder = before if before.id and folder.says_the_same(before) else term.record.add(folder)
        names, newer_work = _record_deliveries(term, folder, deliveries, one=one)
        results = term.results(folder, path)
    return Received(results, source, one, sorted(names if source else results.submissions), newer_work)


def _record_deliveries(
    term: Term, folder: ResultsFolder, deliveries: list[_Delivery], *, one: bool
) -> tuple[set[str], dict[str, str]]:
    """Gives what `Received` calls `names` and `newer_work`."""
    names: set[str] = set()
    newer_work: dict[str, str] = {}
    for delivery in deliveries:
        recorder = DownloadRecorder(Contents(term.record, folder), delivery.path, one=one)
        names.update(recorder.add(delivery.hand_ins, delivery.collected))
        newer_work |= recorder.newer_work
    return names, newer_work
