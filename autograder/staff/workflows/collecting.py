"""Fetch a class's work from their repositories."""

from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from itertools import chain
from pathlib import Path

from autograder.errors import InputError
from autograder.staff.collecting.fetching import Fetched, fetch_all, wanted_paths
from autograder.staff.collecting.recording import FetchRecorder
from autograder.staff.collecting.work_folder import LIST, WorkView
from autograder.staff.gradebook.deadlines import Deadline, Deadlines
from autograder.staff.gradebook.former import repository_key
from autograder.staff.gradebook.identity import Directory, group_key
from autograder.staff.gradebook.policy import Terms, Weeks, read_terms
from autograder.staff.gradebook.roster import read_roster
from autograder.staff.gradebook.sources import Sources
from autograder.staff.gradebook.timing import days_of_commit, week_argument
from autograder.staff.lms.models import Person
from autograder.staff.record.collected import CollectedWork
from autograder.staff.record.facts import Decision, HandIn, WorkFolder
from autograder.trusted.course import Week
from autograder.trusted.intake.target import Target

from .arguments import (
    PathLike,
    Paths,
    Progress,
    existing,
    name_list,
    open_course,
    optional_path,
    path_list,
    silent,
    user,
)
from .file_errors import reports_file_errors
from .opening import open_term
from .term import Term
from .work_folders import folder_to_collect_into

_DEFAULT_JOBS = 8


@dataclass(frozen=True)
class Collected:
    week: str
    path: Path
    students: list[Fetched]
    remarks: list[str]


@reports_file_errors
def collect(
    week: str | int,
    *,
    out: PathLike | None = None,
    roster: Paths = None,
    course: PathLike | None = None,
    students: str | Iterable[str] = (),
    on_time: bool = False,
    jobs: int | None = None,
    progress: Progress = silent,
) -> Collected:
    """Fetch each repository on the roster, or those of `students`, as `autograder collect` does."""
    now = datetime.now(UTC)
    opened = open_course(course)
    chosen = opened.week(str(week))
    sources = Sources(folder=opened.root, roster=tuple(map(existing, path_list(roster))))
    weeks = Weeks(opened.packages(), chosen.name)
    terms = read_terms(sources.policy_path(), weeks, {}, {})
    directory = read_roster(sources, weeks, terms, (chosen.title, chosen.name)).directory
    deadlines = Deadlines(terms, directory.people)
    repositories = _repositories(directory, sources, name_list(students))
    term = open_term(opened)
    folder = folder_to_collect_into(term, chosen, optional_path(out), sources.roster)
    if not sources.roster:
        term.remember_roster(directory.people)
    since = _passed_due_time(terms, now)
    fetched, collected = _fetch(
        term, chosen, folder, repositories, since, now, jobs or _DEFAULT_JOBS, progress
    )
    in_doubt = _work_in_doubt(collected, repositories, directory, deadlines)
    remarks = _roster_remarks([person for person in directory.people if not person.dropped])
    remarks += _settle_or_advise(
        term, folder.week, in_doubt, week_argument(chosen.name, weeks.packages), on_time
    )
    return Collected(chosen.name, folder.path, sorted(fetched, key=lambda fetch: fetch.student), remarks)


def _passed_due_time(terms: Terms, now: datetime) -> datetime | None:
    """The earliest due time, if a fetch now comes after it. Then the commits since that time matter too."""
    if terms.earliest_due:
        deadline = Deadline(terms.policy, terms.earliest_due)
        if deadline.day_of_fetch(now):
            return deadline.due
    return None


def _fetch(
    term: Term,
    week: Week,
    folder: WorkFolder,
    repositories: dict[str, list[Person]],
    since: datetime | None,
    now: datetime,
    jobs: int,
    progress: Progress,
) -> tuple[list[Fetched], CollectedWork]:
    """Gives the outcome for each student, and all that the record now knows of the week's repositories."""
    target = Target.of(week)
    wanted = partial(wanted_paths, week.name, term.course.week_names())
    total = sum(map(len, repositories.values()))
    done = []
    with WorkView(term.record, folder, folder.path, target) as view:
        view.writer.check([LIST])
        view.stamp()
        recorder = FetchRecorder(term.record, folder.week, target, folder.folder, now)
        view.record_repairs(recorder.collected)
        with closing(fetch_all(repositories, wanted, since, recorder, view, jobs)) as fetches:
            for fetched in fetches:
                done.append(fetched)
                progress(week.name, len(done), total)
        view.write_list(recorder.collected)
    return done, recorder.collected


def _repositories(directory: Directory, sources: Sources, students: list[str]) -> dict[str, list[Person]]:
    """The addresses to fetch, each with all who share it."""
    sharing: dict[str, list[Person]] = {}
    for person in directory.people:
        if person.repo:
            sharing.setdefault(repository_key(person.repo), []).append(person)
    if not sharing:
        files = " or ".join(str(file.path) for file in sources.files("roster"))
        raise InputError(
            f"{files} has no address in a column `repo`." if files else "Give the roster with --roster."
        )
    wanted = {person for person in directory.people if not person.dropped and not students}
    for student in students:
        members = directory.members(directory.called(student))
        if not any(member.repo for member in members):
            raise InputError(f"The roster has no repository for {student}.")
        wanted.update(members)
    return {address: people for address, people in sharing.items() if wanted.intersection(people)}


def _work_in_doubt(
    collected: CollectedWork,
    repositories: dict[str, list[Person]],
    directory: Directory,
    deadlines: Deadlines,
) -> dict[str, list[HandIn]]:
    """The commits that may have come on time, and may have come late. A key names those who share a repository."""
    in_doubt: dict[str, list[HandIn]] = {}
    for address, people in repositories.items():
        deadline = deadlines.of(member for person in people for member in directory.members(person))
        if not deadline:
            continue
        students = ", ".join(person.id for person in people)
        for hand_in in collected.repository(address).hand_ins:
            if hand_in.repairs or hand_in.origin.submitted or not hand_in.holds_work:
                continue
            fewest_days_late, most_days_late = days_of_commit(hand_in, deadline)
            if fewest_days_late == 0 and most_days_late > 0:
                in_doubt.setdefault(students, []).append(hand_in)
    return in_doubt


def _settle_or_advise(
    term: Term, week: str, in_doubt: dict[str, list[HandIn]], name: str, on_time: bool
) -> list[str]:
    with term.record.writing():
        decided = {decision.about: decision.choice for decision in term.record.facts(Decision, week)}
        undecided = {}
        for who, hand_ins in in_doubt.items():
            if ids := [hand_in.id for hand_in in hand_ins if not decided.get(hand_in.id)]:
                undecided[who] = ids
        if on_time:
            for about in chain.from_iterable(undecided.values()):
                term.record.add(
                    Decision(week=week, about=about, choice="earliest", who=user(), why="collect --on-time")
                )
    students = ", ".join(undecided)
    if on_time and students:
        return [
            f"The work of {students} now counts as on time. To undo that, run `autograder settle {name} --undo`."
        ]
    if on_time:
        return ["No work was in doubt, so --on-time changed nothing."]
    if students:
        return [
            f"No fetch shows whether the work of {students} came before the due time. Where that matters, `grade` "
            "holds the grade and shows the commits' dates. To count all of it as on time, add --on-time."
        ]
    return []


def _roster_remarks(people: list[Person]) -> list[str]:
    sharing: dict[str, list[Person]] = {}
    for person in people:
        sharing.setdefault(repository_key(person.repo), []).append(person)
    groups_with_repository = {group_key(person.group) for person in people if person.repo} - {""}
    lacking = [
        person.id for person in sharing.pop("", []) if group_key(person.group) not in groups_with_repository
    ]
    remarks = [f"The roster has no repository for {', '.join(lacking)}."] if lacking else []
    return remarks + [
        f"{' and '.join(person.id for person in same)} have the same repository, but are not one group."
        for same in sharing.values()
        if len({group_key(person.group) or person for person in same}) > 1
    ]
