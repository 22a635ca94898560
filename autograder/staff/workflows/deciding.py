"""Decide what the record cannot know, and retire what should not count."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Literal

from autograder.errors import InputError
from autograder.staff.gradebook.case import StudentCase
from autograder.staff.gradebook.deadlines import is_past
from autograder.staff.gradebook.identity import Directory
from autograder.staff.lms.models import When
from autograder.staff.record.facts import Decision, Forgetting, HandIn
from autograder.staff.reports.results_files import ScoreChange

from .arguments import PathLike, name_list, user
from .file_errors import reports_file_errors
from .opening import Opened, is_copy, select_one
from .results_folders import refresh, require_graded
from .term import Results, Term

Students = str | Iterable[str]


@dataclass(frozen=True)
class Decided:
    students: dict[str, list[str]]  # those whom it is about, each with what was in doubt
    changes: list[ScoreChange]
    remarks: list[str]


def _cases_of(results: Results, students: Students) -> list[StudentCase]:
    cases = results.cases.cases
    directory = Directory(case.person for case in cases.values())
    names = name_list(students)
    return [cases.get(name) or cases[directory.called(name).id] for name in names]


def _moment(results: Results, text: str, cases: list[StudentCase]) -> datetime:
    """The time must be one at which each of these students' work can have come."""
    try:
        moment = results.cases.deadlines.moment(When(text))
    except ValueError as error:
        raise InputError(f"--at: {error}") from None
    for case in cases:
        hand_ins = [timed.version.hand_in for timed in case.situation.in_doubt()]
        if not any(_can_have_come(hand_in, moment) for hand_in in hand_ins):
            raise InputError(
                f"No work of {case.person.id} that is in doubt can have come at {text}. To overrule the record, "
                "type the time under `submitted` in the roster."
            )
    return moment


def _can_have_come(hand_in: HandIn, moment: datetime) -> bool:
    is_too_early = hand_in.earliest and is_past(moment, hand_in.earliest)
    return not is_too_early and not (hand_in.latest and is_past(hand_in.latest, moment))


def _nothing_to_settle(case: StudentCase, decided: set[int], *, undo: bool) -> str:
    student = case.person.id
    if undo:
        return f"Nothing has been settled for {student}."
    if _decided_for(case, decided):
        return (
            f"The time of {student} is settled already. To decide again, first run this command with --undo."
        )
    return f"No time of {student} is in doubt. To overrule a time, type it under `submitted` in the roster."


def _decided_for(case: StudentCase, decided: set[int]) -> list[int]:
    """The ids of the hand-ins and fetches of the student's team that have a decision."""
    hand_ins, looks = [], []
    for sent in case.situation.team.sent:
        hand_ins += [version.hand_in.id for version in sent.submissions.versions]
        if repository := sent.submissions.repository:
            looks += [look.id for look in repository.looks]
    return [number for number in (*hand_ins, *looks) if number in decided]


def _decided_ids(term: Term, week: str) -> set[int]:
    """The hand-ins and fetches whose latest decision has not been taken back."""
    latest = {decision.about: decision for decision in term.record.facts(Decision, week)}
    return {number for number, decision in latest.items() if decision.choice}


def _choice(*, on_time: bool, late: bool, undo: bool) -> Literal["earliest", "latest", "at"] | None:
    if undo:
        return None
    if on_time:
        return "earliest"
    return "latest" if late else "at"


def _write_again(term: Term, opened: Opened, students: dict[str, list[str]]) -> Decided:
    (written,) = refresh(term, [opened], with_todays_tests=False)
    return Decided(students, written.changes, written.book.remarks)


@reports_file_errors
def settle(
    week: PathLike | int,
    students: Students = (),
    *,
    on_time: bool = False,
    late: bool = False,
    at: str | None = None,
    undo: bool = False,
    why: str = "",
    course: PathLike | None = None,
) -> Decided:
    """Decide the times that are in doubt, as `autograder settle` does. With no decision, it only lists them."""
    decisions_given = sum([on_time, late, at is not None, undo])
    if decisions_given > 1:
        raise InputError("Give only one of --on-time, --late, --at and --undo.")
    term, opened = select_one(week, course)
    require_graded(term, opened, with_todays_tests=False)
    results = term.results(*opened)
    grades = term.grades([results])
    named = _cases_of(results, students)
    if at is not None and not named:
        raise InputError("--at gives one student's time, so name that student.")
    decided = _decided_ids(term, opened.folder.week)
    subjects: set[int] = set()  # the hand-ins and fetches to decide about
    doubts: dict[str, list[str]] = {}
    for case in named or [case for case in results.cases.cases.values() if not case.person.dropped]:
        row = grades.gradebooks.row(results.cases, case.person.id)
        if undo:
            ids = _decided_for(case, decided)
        elif named:  # a failed fetch is best tried again, so it is given up only for a student who is named
            ids = [*row.in_doubt, *row.unfetched]
        else:
            ids = list(row.in_doubt)
        if ids:
            subjects.update(ids)
            doubts[row.student] = [] if undo else row.doubts
        elif named:
            raise InputError(_nothing_to_settle(case, decided, undo=undo))
    if not decisions_given or not doubts:
        return Decided(doubts, [], [])
    choice = _choice(on_time=on_time, late=late, undo=undo)
    moment = None if at is None else _moment(results, at, named)
    with term.record.writing():
        for about in sorted(subjects):
            term.record.add(
                Decision(week=opened.folder.week, about=about, choice=choice, at=moment, who=user(), why=why)
            )
    return _write_again(term, opened, doubts)


@reports_file_errors
def forget(
    week: PathLike | int,
    *,
    students: Students = (),
    source: PathLike | None = None,
    why: str = "",
    course: PathLike | None = None,
) -> Decided:
    """Retire a source, some students' results, or a whole results folder, as `autograder forget` does."""
    term, opened = select_one(week, course)
    folder = opened.folder
    names = name_list(students)
    if is_copy(term, folder, opened.path):
        raise InputError(f"{opened.path} is only a copy of {term.path_of(folder)}, and counts for nothing.")
    if not names and source is None:
        if Path(str(week)).resolve() != opened.path:
            raise InputError(
                f"Say what to forget with --student or --source. To retire all, name {opened.path}."
            )
        term.update(folder, progress="forgotten")
        return Decided({}, [], [f"{opened.path} no longer counts, and you can delete it."])
    results = term.results(*opened)
    submissions = _submissions_of(results, names)
    chosen = "" if source is None else _source(results, source)
    term.record.add(
        Forgetting(
            week=folder.week,
            folder=folder.folder,
            source=chosen,
            names=tuple(submissions),
            who=user(),
            why=why,
        )
    )
    return _write_again(term, opened, {name: [] for name in submissions})


def _submissions_of(results: Results, names: list[str]) -> list[str]:
    """Each name is that of a submission, or of a student. A student has their own and their group's shared work."""
    submissions = [name for name in names if name in results.submissions]
    for case in _cases_of(results, (name for name in names if name not in results.submissions)):
        handed_in = [
            sent.submissions.name
            for sent in case.situation.team.sent
            if len(sent.by) > 1 or sent.by[0].id == case.person.id
        ]
        if not handed_in:
            raise InputError(f"{case.person.id} has handed in nothing that could be forgotten.")
        submissions += handed_in
    return submissions


def _source(results: Results, path_or_name: PathLike) -> str:
    """The source as the record names it. Its path need not exist any more."""
    known = list(dict.fromkeys(download.source for download in results.contents.downloads))
    recorded_path, _ = results.contents.source_at(Path(path_or_name).resolve())
    if recorded_path in known:
        return recorded_path
    matches = [source for source in known if Path(source).name == str(path_or_name)]
    if len(matches) != 1:
        raise InputError(
            f"{path_or_name} is not one of the sources of {results.path}, which are: {', '.join(known)}."
        )
    return matches[0]
