"""Add fetches to the record: one look for each, and a hand-in for each new version of the work."""

from collections.abc import Sequence
from datetime import datetime

from autograder.staff.lms.models import Id
from autograder.staff.record.collected import CollectedWork, Repository, name_of
from autograder.staff.record.database import TermRecord
from autograder.staff.record.facts import HandIn, Look
from autograder.staff.record.stored import hand_in_of, keep_submission
from autograder.trusted.intake.target import Target
from autograder.trusted.intake.tree import Unreadable
from autograder.trusted.results.origin import LmsRecord

from . import git
from .unread import submission_in, unread_notes

Students = Sequence[tuple[Id, ...]]


class FetchRecorder:
    """Everyone gets the time at which the run began, so that a place on the roster makes nobody late."""

    def __init__(
        self, record: TermRecord, week: str, target: Target, work_folder: str, time: datetime
    ) -> None:
        self._record = record
        self._week = week
        self._target = target
        self._work_folder = work_folder
        self._time = time
        self.collected = CollectedWork(record, week)

    def known_commit(self, address: str, students: Students) -> str:
        repository = self._former(address, students) or self.collected.repository(address)
        return repository.last_success.commit if repository.last_success else ""

    def _former(self, address: str, students: Students) -> Repository | None:
        """What these students had under another address, if this one has never been fetched."""
        if self.collected.repository(address).last_success:
            return None
        looks = (look for ids in students for look in self.collected.looks_for.get(name_of(ids), ()))
        latest = max((look for look in looks if not look.problem), key=lambda look: look.id, default=None)
        return self.collected.repository(latest.repository) if latest else None

    def add(
        self, address: str, students: Students, outcome: git.FetchedRepository | Unreadable | None
    ) -> HandIn | None:
        """Gives the hand-in that the repository now holds."""
        fetched = outcome if isinstance(outcome, git.FetchedRepository) else None
        former = self._former(address, students)
        if former and not _is_the_same(former, fetched):
            former = None  # the roster had a wrong address, and what was found there says nothing
        repository = self.collected.repository(address)
        before = (former or repository).last_success
        look = Look(
            week=self._week,
            repository=address,
            time=self._time,
            students=tuple(students),
            work_folder=self._work_folder,
            problem=str(outcome) if isinstance(outcome, Unreadable) else "",
            commit=fetched.head.id if fetched else "",
            continues=former.address if former else "",
            notes=tuple(unread_notes(fetched, self._target)) if fetched else (),
        )
        with self._record.writing():
            self.collected.add(self._record.add(look))
            if not fetched:
                return None
            if not before or before.commit != fetched.head.id:
                for commit in (*filter(self._is_of_this_term, fetched.earlier), fetched.head):
                    self._add_if_new(repository, commit, before)
        return _latest(repository)

    def _is_of_this_term(self, commit: git.Commit) -> bool:
        """A student who repeats the course may have last term's work in their history."""
        return not (self._record.began and commit.date and commit.date < self._record.began)

    def _add_if_new(self, repository: Repository, commit: git.Commit, before: Look | None) -> None:
        submission = submission_in(commit.files, self._target)
        hand_in = hand_in_of(
            submission,
            week=self._week,
            name=repository.address,
            origin=LmsRecord("git", commit=commit.id),
            earliest=before.time if before else None,
            latest=self._time,
            committed=commit.date,
        )
        latest = _latest(repository)
        if not latest or (latest.content, latest.attachments) != (hand_in.content, hand_in.attachments):
            keep_submission(self._record, submission)
            repository.hand_ins.append(self._record.add(hand_in))


def _latest(repository: Repository) -> HandIn | None:
    return next((hand_in for hand_in in reversed(repository.hand_ins) if not hand_in.repairs), None)


def _is_the_same(former: Repository, fetched: git.FetchedRepository | None) -> bool:
    """Imported fetches have no address. Otherwise the two must share a commit with the student's own work."""
    if former.last_success and former.last_success.may_be_followed:
        return True
    with_work = (
        hand_in for hand_in in former.hand_ins if hand_in.status == "graded" and not hand_in.untouched
    )
    return fetched is not None and any(hand_in.origin.commit in fetched.history for hand_in in with_work)
