"""Fetch a class's work from their repositories."""

from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from autograder.errors import InputError
from autograder.staff.collecting.fetching import Fetched, fetch_all, wanted_paths
from autograder.staff.collecting.recording import FetchRecorder
from autograder.staff.collecting.work_folder import LIST, WorkView
from autograder.staff.gradebook.deadlines import Deadline, Deadlines
from autograder.staff.gradebook.former import repository_key
from autograder.staff.gradebook.identity import Directory, group_key
from autograder.staff.gradebook.policy import Weeks, read_terms
from autograder.staff.gradebook.roster import read_roster
from autograder.staff.gradebook.sources import Sources
from autograder.staff.gradebook.timing import days_of_commit, week_argument
from autograder.staff.lms.models import Person
from autograder.staff.record.collected import Repository
from autograder.staff.record.facts import Decision, HandIn
from autograder.trusted.intake.target import Target

from .arguments import (
    PathLike,
    Paths,
    Progress,
    existing,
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
    now, chosen = datetime.now(UTC), (found := open_course(course)).week(str(week))
    sources = Sources(folder=found.root, roster=tuple(map(existing, path_list(roster))))
    weeks = Weeks(found.packages(), chosen.name)
    terms = read_terms(sources.policy_path(), weeks, {}, {})
    directory = read_roster(sources, weeks, terms, (chosen.title, chosen.name)).directory
    deadlines = Deadlines(terms, directory.people)
    repositories = _repositories(
        directory, sources, [students] if isinstance(students, str) else list(students)
    )
    term = open_term(found)
    folder = folder_to_collect_into(term, chosen, optional_path(out), sources.roster)
    if not sources.roster:
        term.remember_roster(directory.people)
    first_due = terms.earliest_due and Deadline(terms.policy, terms.earliest_due)
    since = first_due.due if first_due and first_due.day_of_fetch(now) else None
    wanted, done = partial(wanted_paths, chosen.name, found.week_names()), []
    with WorkView(term.record, folder, folder.path, target := Target.of(chosen)) as view:
        view.writer.check([LIST])
        view.stamp()
        recorder = FetchRecorder(term.record, folder.week, target, folder.folder, now)
        view.record_repairs(recorder.collected)
        with closing(fetch_all(repositories, wanted, since, recorder, view, jobs or 8)) as fetches:
            for fetched in fetches:
                done.append(fetched)
                progress(chosen.name, len(done), sum(map(len, repositories.values())))
        view.write_list(recorder.collected)
    in_doubt = {}
    for address, people in repositories.items():
        deadline = deadlines.of(member for person in people for member in directory.members(person))
        if deadline and (own := _may_be_on_time(recorder.collected.repository(address), deadline)):
            in_doubt[", ".join(person.id for person in people)] = own
    remarks = _roster_remarks([person for person in directory.people if not person.dropped])
    remarks += _settle_or_advise(
        term, folder.week, in_doubt, week_argument(chosen.name, weeks.packages), on_time
    )
    return Collected(chosen.name, folder.path, sorted(done, key=lambda each: each.student), remarks)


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


def _may_be_on_time(repository: Repository, deadline: Deadline) -> list[HandIn]:
    commits = (each for each in repository.hand_ins if not each.repairs and not each.origin.submitted)
    days = ((each, *days_of_commit(each, deadline)) for each in commits if each.holds_work)
    return [hand_in for hand_in, first, last in days if first == 0 < last]


def _settle_or_advise(
    term: Term, week: str, in_doubt: dict[str, list[HandIn]], name: str, on_time: bool
) -> list[str]:
    with term.record.writing():
        decided = {each.about: each.choice for each in term.record.facts(Decision, week)}
        waiting = {
            who: [each.id for each in own if not decided.get(each.id)] for who, own in in_doubt.items()
        }
        students = ", ".join(who for who, ids in waiting.items() if ids)
        for about in (number for ids in waiting.values() for number in ids if on_time):
            term.record.add(
                Decision(week=week, about=about, choice="earliest", who=user(), why="collect --on-time")
            )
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
    served = {group_key(person.group) for person in people if person.repo} - {""}
    lacking = [person.id for person in sharing.pop("", []) if group_key(person.group) not in served]
    remarks = [f"The roster has no repository for {', '.join(lacking)}."] if lacking else []
    return remarks + [
        f"{' and '.join(person.id for person in same)} have the same repository, but are not one group."
        for same in sharing.values()
        if len({group_key(person.group) or person for person in same}) > 1
    ]
