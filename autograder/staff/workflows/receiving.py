"""The first half of `grade`: add what a source holds to the record."""

import secrets
from collections.abc import Iterable, Mapping
from contextlib import nullcontext
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from autograder import __version__
from autograder.errors import InputError
from autograder.staff.authoring.notebooks.labs import lab_cells
from autograder.staff.gradebook.identity import Directory
from autograder.staff.gradebook.sources import Kind
from autograder.staff.grading.materials import week_digest
from autograder.staff.grading.reads import Inputs
from autograder.staff.lms.downloads import added_by_hand, open_class
from autograder.staff.record.collected import Collected
from autograder.staff.record.contents import Contents
from autograder.staff.record.downloads import DownloadRecorder
from autograder.staff.record.facts import HandIn, ResultsFolder, WorkFolder
from autograder.staff.record.stored import hand_in_of, keep_submission
from autograder.staff.record.uploads import Upload, UploadRun
from autograder.trusted.course import Week
from autograder.trusted.intake.entry import Entry, entry_at, open_entry
from autograder.trusted.intake.target import Target

from .opening import folder_at, is_copy
from .terms import Results, Term
from .uploads import entry_of
from .work import view_of, work_folder_at, work_folders

_READ_AT_ONCE = 100


@dataclass(frozen=True)
class Received:
    results: Results
    names: list[str]  # those in the source
    kept: dict[str, str]  # the names whose newer work stays, each with the source of that work


def folder_to_grade_into(term: Term, week: Week, out: Path | None) -> tuple[ResultsFolder, Path]:
    """The folder is not in the record yet if its id is 0."""
    usual = next((term.path_of(each) for each in term.folders(week.name) if each.usual), None)
    usual = usual or term.usual_path("results", week.name)
    path = out.resolve() if out else usual
    if path.is_file():
        raise InputError(f"{path} cannot take the results. Give --out a folder of its own.")
    folder, new = (
        folder_at(term, path, week.name),
        {"id": 0, "folder": secrets.token_hex(4), "usual": path == usual},
    )
    if not folder or folder.progress == "forgotten":
        folder = ResultsFolder.model_validate(
            new | {"week": term.ids[week.name], "path": path, "home": term.record.home}
        )
    elif is_copy(term, folder, path):
        folder = folder.model_copy(update=new | {"copy_of": (folder.folder, term.record.last_fact())})
    return folder, path


def _as_of_today(
    term: Term, week: Week, folder: ResultsFolder, path: Path, named: Mapping[str, object]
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
        "reads": Inputs(week).unchanged(folder.reads),
        "feedback": week.feedback,
    }
    return folder.model_copy(update=today)


def _read(term: Term, target: Target, entries: Iterable[Entry]) -> list[HandIn]:
    """Only a few students' files are in memory at a time."""
    hand_ins, waiting = [], iter(entries)
    while some := [(entry, open_entry(entry, target)) for entry in islice(waiting, _READ_AT_ONCE)]:
        with term.record.writing():
            for entry, submission in some:
                keep_submission(term.record, submission)
                hand_ins.append(hand_in_of(submission, name=entry.student, origin=entry.record))
    return hand_ins


def _collected_work(
    term: Term, week: Week, folders: list[WorkFolder], out: Path, roster: Directory
) -> list[tuple[Path, list[HandIn], list[str]]]:
    """For each work folder: its path, what the staff have added to it, and the names that were collected."""
    found, collected = [], Collected(term.record, term.ids[week.name])
    for folder in folders:
        added: list[Entry] = []
        with view_of(term, week, folder) or nullcontext() as view:
            if view:
                view.record_repairs(collected)
                added = added_by_hand(view.path, view.checkouts.keys(), out)
        names = [
            name
            for name, (ids, _) in collected.students().items()
            if any(look.work_folder == folder.folder for look in collected.looks_for[name])
            and (not roster.people or roster.find(ids).people)
        ]
        found.append((folder.path, _read(term, Target.of(week), added), names))
    return found


def receive(
    term: Term,
    week: Week,
    place: tuple[ResultsFolder, Path],
    source: Path | None,
    files: Mapping[Kind, list[Path]],
    *,
    one: bool,
) -> Received:
    """With no source, this takes all that was collected or uploaded. Nothing is added if a file has a fault."""
    before, path = place
    uploads = [] if source else term.record.facts(Upload, before.week)
    if source:
        from_git = [] if one else list(filter(None, [work_folder_at(term, week, source)]))
    elif not (from_git := list(work_folders(term, week).values())) and not uploads and not before.id:
        raise InputError(
            f"Nothing has been handed in for {week.name}. Run `autograder collect` first, or name a download or a "
            "folder after the week."
        )
    named = {
        kind: tuple(dict.fromkeys(each.resolve() for each in paths)) for kind, paths in files.items() if paths
    }
    if "roster" not in named and "roster" not in before.named and (rosters := _rosters(from_git)):
        named["roster"] = rosters
    folder = _as_of_today(term, week, before, path, {str(kind): paths for kind, paths in named.items()})
    roster, target = term.rules(folder, path)[1].roster.directory, Target.of(week)
    if from_git or not source:
        downloads = _collected_work(term, week, from_git, path, roster)
    elif one:
        downloads = [(source, _read(term, target, [entry_at(source, week.package)]), [])]
    else:
        known = frozenset(each.value for person in roster.people for each in person.ids)
        with open_class(source, week, known=known, ignore=path) as entries:
            downloads = [(source, _read(term, target, entries), [])]
    if uploads:
        hand_ins = _read(term, target, (entry_of(term.record, upload) for upload in uploads))
        downloads.append((term.record.path, hand_ins, []))
        reads = {
            key: own for run in term.record.facts(UploadRun, folder.week) for key, own in run.reads.items()
        }
        taken = {"last_upload": uploads[-1].id, "reads": Inputs(week).unchanged(reads) | folder.reads}
        folder = folder.model_copy(update=taken)
    changes = {
        "work_folders": tuple(dict.fromkeys([*folder.work_folders, *(each.folder for each in from_git)])),
        "whole_class": folder.whole_class or bool(downloads and not one),
    }
    folder, names, kept = folder.model_copy(update=changes), set[str](), dict[str, str]()
    with term.record.writing():
        folder = before if before.id and folder.says_the_same(before) else term.record.add(folder)
        for origin, hand_ins, collected in downloads:
            recorder = DownloadRecorder(Contents(term.record, folder), origin, one=one)
            names.update(recorder.add(hand_ins, collected))
            kept |= recorder.kept
        results = term.results(folder, path)
    return Received(results, sorted(names if source else results.submissions), kept)


def _rosters(folders: list[WorkFolder]) -> tuple[Path, ...]:
    """Those that `collect` was given."""
    return tuple(dict.fromkeys(path for folder in folders for path in folder.rosters if path.exists()))
