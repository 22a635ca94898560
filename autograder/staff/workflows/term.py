"""A term is a course together with its record. This reads from them what a gradebook needs."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from autograder import __version__
from autograder.errors import InputError
from autograder.staff.gradebook.about import About
from autograder.staff.gradebook.book import Book, Rules
from autograder.staff.gradebook.former import members_of
from autograder.staff.gradebook.gradebooks import Gradebooks
from autograder.staff.gradebook.identity import Directory
from autograder.staff.gradebook.making import Recorded, WeekCases
from autograder.staff.gradebook.policy import Terms, Weeks, read_terms
from autograder.staff.gradebook.roster import read_roster
from autograder.staff.gradebook.sources import Sources
from autograder.staff.gradebook.versions import Submissions, submissions_in
from autograder.staff.grading.materials import week_digest
from autograder.staff.grading.reads import CurrentInputs
from autograder.staff.lms.models import Person
from autograder.staff.record.contents import Contents
from autograder.staff.record.database import TermRecord
from autograder.staff.record.desk_log import Log
from autograder.staff.record.facts import OldResults, ResultsFolder, RosterSeen
from autograder.staff.record.places import location, places
from autograder.staff.record.weeks import week_ids
from autograder.staff.reports.view import Stamp
from autograder.staff.upgrade.old_files import is_old_results_folder
from autograder.trusted.course import Course, Week


@dataclass
class Results:
    """One results folder, read from the record."""

    path: Path
    contents: Contents
    submissions: dict[str, Submissions]
    cases: WeekCases

    @property
    def folder(self) -> ResultsFolder:
        return self.contents.folder


@dataclass
class Grades:
    """Some results folders, together with the others that their slip days depend on."""

    asked: list[Results]
    others: list[Results] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    problem: str = ""  # why no grade can be made

    def __post_init__(self) -> None:
        self.gradebooks = Gradebooks(
            {str(results.path): results.cases for results in (*self.asked, *self.others)}
        )

    def book(self, results: Results) -> Book:
        if self.problem:
            raise InputError(self.problem)
        book = self.gradebooks.book(results.cases)
        book.remarks += self.remarks
        return book


class Term:
    def __init__(self, course: Course, record: TermRecord) -> None:
        self.course = course
        self.record = record
        self.ids = week_ids(record, course)  # each week's id in the record, by the week's name
        self.names = {week: name for name, week in self.ids.items()}
        self.packages = course.packages()

    def folders(self, week: str | None = None) -> list[ResultsFolder]:
        """The results folders that have been graded into, and are not forgotten. `week` is a week's name."""
        folders = places(self.record, ResultsFolder, self.ids[week] if week else None)
        return [folder for folder in folders if folder.has_results and folder.week in self.names]

    def unnamed_folders(self, week: str) -> list[Path]:
        """The week's results of an earlier version that may be backups, and that no command has named."""
        paths = {location(old, self.record.home) for old in self.record.facts(OldResults, self.ids[week])}
        return sorted(filter(is_old_results_folder, paths))

    def require_named(self, weeks: Iterable[str]) -> None:
        """Stop if all the results of one of these weeks are in folders that may be backups."""
        for week in weeks:
            if (paths := self.unnamed_folders(week)) and not self.folders(week):
                raise InputError(
                    f"{week} has results of an earlier version in {' and '.join(map(str, paths))}. A folder may be "
                    "a backup, so none was opened or changed. Name the one that counts once, as in "
                    "`autograder report DIR`."
                )

    def latest(self, folder: ResultsFolder) -> ResultsFolder:
        return self.record.facts(ResultsFolder, folder.week, folder.folder)[-1]

    def path_of(self, folder: ResultsFolder) -> Path:
        return location(folder, self.record.home)

    def usual_path(self, kind: str, week: str) -> Path:
        """The term's own place for a week's `results` or `work`."""
        return self.record.home / kind / week

    def roster_of(self, week: str) -> tuple[Terms, Directory]:
        """The week's policy and the class, from the term's own files. The week need not have been graded."""
        sources = Sources(folder=self.record.home)
        weeks = Weeks(self.packages, week)
        title = self.course.week(week).title
        terms = read_terms(sources.policy_path(), weeks, {}, {})
        return terms, read_roster(sources, weeks, terms, (title, week)).directory

    def sources(self, folder: ResultsFolder, path: Path) -> Sources:
        named = Sources.model_validate({"folder": folder.home, **folder.named})
        return named.moved(self.record.home, folder.path, path)

    def update(self, folder: ResultsFolder, **changes: object) -> ResultsFolder:
        changed = folder.model_copy(update=changes)
        return folder if folder.id and changed.says_the_same(folder) else self.record.add(changed)

    def moved(self, folder: ResultsFolder, path: Path) -> ResultsFolder:
        """Note where the folder and the record are now."""
        return self.update(folder, path=path, home=self.record.home, named=self.sources(folder, path).named())

    def stamp(self, folder: ResultsFolder, path: Path, shows: str = "") -> Stamp:
        return Stamp(
            name=self.names[folder.week],
            course=self.course.root,
            term=self.record.home,
            home=path,
            sources=self.sources(folder, path).named(),
            record=self.record.id,
            folder=folder.folder,
            state=self.record.state(),
            shows=shows,
        )

    def tests_have_changed(self, folder: ResultsFolder) -> bool:
        week = self.course.week(self.names[folder.week])
        # Another version of Tokengrade makes another digest of the same tests, so the two cannot be compared.
        is_comparable = folder.version == __version__
        if is_comparable and (week_digest(week) != folder.tests or week.feedback != folder.feedback):
            return True
        return _points(week) != _points(folder) or CurrentInputs(week).unchanged(folder.reads) != folder.reads

    def rules(self, folder: ResultsFolder, path: Path) -> tuple[About, Rules]:
        about = About(
            name=self.names[folder.week],
            title=folder.title,
            max_score=folder.max_score,
            exercises=folder.exercises,
            weeks=self.packages,
            sources=self.sources(folder, path),
            questions=folder.questions,
            whole_class=folder.whole_class,
            from_repositories=bool(folder.work_folders),
        )
        return about, Rules.of(about)

    def results(self, folder: ResultsFolder, path: Path | None = None) -> Results:
        path = path or self.path_of(folder)
        about, rules = self.rules(folder, path)
        with self.record.reading():
            contents = Contents(self.record, folder)
            rosters = self.record.facts(RosterSeen)
            submissions = submissions_in(contents, rules.terms.week.waive)
            recorded = Recorded(
                submissions,
                events=Log(self.record, folder.week).since(),
                marked=contents.marked,
                rosters=[roster for roster in rosters if roster.folder == _roster_key(folder)],
                other_rosters=[roster for roster in rosters if roster.folder != _roster_key(folder)],
            )
        return Results(path, contents, submissions, WeekCases(about, rules, recorded, datetime.now(UTC)))

    def grades(self, asked: list[Results]) -> Grades:
        remarks = [
            f"{path} has other results of {week}, from an earlier version. They do not count unless you name it."
            for week in dict.fromkeys(self.names[results.folder.week] for results in asked)
            for path in self.unnamed_folders(week)
        ]
        if not any(case.slip_days for results in asked for case in results.cases.cases.values()):
            return Grades(asked, remarks=remarks)
        try:
            self.require_named(self.ids)
        except InputError as error:
            return Grades(asked, problem=f"The slip days are not known. {error}")
        others = []
        asked_ids = {results.folder.folder for results in asked}
        for folder in self.folders():
            if folder.folder in asked_ids:
                continue
            try:
                others.append(self.results(folder))
            except InputError as error:
                remarks.append(f"The slip days in {self.path_of(folder)} are not known. {error}")
        return Grades(asked, others, remarks)

    def remember(self, results: Results) -> None:
        """Record what the instructor's files say for the first time, such as which answer a mark belongs to."""
        folder = results.folder
        with self.record.writing():
            for fact in results.cases.new_facts(folder.week, folder.folder):
                self.record.add(fact)
            self.remember_roster(results.cases.rules.roster.directory.people, _roster_key(folder))

    def remember_roster(self, people: list[Person], key: str = "") -> None:
        roster = RosterSeen(folder=key, members=members_of(people))
        with self.record.writing():
            earlier = self.record.facts(RosterSeen, "", key)
            if roster.members and not (earlier and roster.says_the_same(earlier[-1])):
                self.record.add(roster)

    def remember_all(self, folders: list[ResultsFolder]) -> None:
        for folder in folders:
            with suppress(InputError):  # the command that needs this folder reports it
                self.remember(self.results(folder))


def _roster_key(folder: ResultsFolder) -> str:
    """The folders that use the course's own roster share its history, under the empty key."""
    return folder.folder if folder.named.get("roster") else ""


def _points(week: Week | ResultsFolder) -> dict[str, tuple[float, bool]]:
    return {exercise.id: (exercise.points, exercise.bonus) for exercise in week.exercises}
