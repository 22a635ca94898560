"""The facts that belong to one results folder, without those that have been forgotten."""

from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, TypeVar

from autograder.staff.lms.models import Id

from .collected import CollectedWork, Repository
from .database import TermRecord
from .facts import Confirmation, Download, Fact, Forgetting, HandIn, MarkSeen, Report, ResultsFolder, Run
from .places import first_of, places

F = TypeVar("F", bound=Fact)


class GradeChange(NamedTuple):
    time: datetime
    before: float | None
    after: float | None


_Reports = tuple[dict[str, float | None], dict[str, list[GradeChange]]]


def _apply(report: Report, scores: dict[str, float | None], changes: dict[str, list[GradeChange]]) -> None:
    for student, score in report.scores.items():
        if scores.get(student, score) != score:
            changes.setdefault(student, []).append(GradeChange(report.recorded, scores[student], score))
        scores[student] = score
    for student in report.removed:
        scores.pop(student, None)


class Contents:
    """Each part is read when it is first used. Make a new one to see later facts."""

    def __init__(self, record: TermRecord, folder: ResultsFolder) -> None:
        self.record = record
        self.folder = folder

    def _facts(self, kind: type[F]) -> list[F]:
        folder = self.folder
        facts = self.record.facts(kind, folder.week, folder.folder)
        if not folder.copy_of:
            return facts
        original, last = folder.copy_of
        shared = next(folder for folder in places(self.record, ResultsFolder) if folder.folder == original)
        return [fact for fact in Contents(self.record, shared)._facts(kind) if fact.id <= last] + facts

    @cached_property
    def _forgotten(self) -> dict[tuple[str, str], int]:
        """By source and name, the id up to which hand-ins are forgotten. An empty source or name stands for any."""
        until = {}
        for forgetting in self._facts(Forgetting):
            for name in forgetting.names or [""]:
                until[forgetting.source, name] = forgetting.id
        return until

    def _forgotten_until(self, source: str, name: str) -> int:
        return max(self._forgotten.get(key, 0) for key in ((source, name), (source, ""), ("", name)))

    @cached_property
    def downloads(self) -> list[Download]:
        downloads = []
        for download in self._facts(Download):
            not_forgotten = {
                name: ids
                for name, ids in download.hand_ins.items()
                if download.id > self._forgotten_until(download.source, name)
            }
            if download.id > self._forgotten.get((download.source, ""), 0):
                downloads.append(download.model_copy(update={"hand_ins": not_forgotten}))
        return downloads

    def source_at(self, path: Path) -> tuple[str, Path | None]:
        """The source's name and home. One that has moved together with the course keeps the name that it had."""
        for download in self.downloads:
            if download.home and first_of(
                Path(download.source), download.home, self.record.home, path.__eq__
            ):
                return download.source, download.home
        return str(path), self.record.home

    @cached_property
    def hand_ins(self) -> dict[str, list[HandIn]]:
        """Those from downloads and folders, by name."""
        counting: set[int] = set()
        for download in self.downloads:
            counting.update(*download.hand_ins.values())
        by_name: dict[str, list[HandIn]] = {}
        for hand_in in self._facts(HandIn):
            if hand_in.id in counting:
                by_name.setdefault(hand_in.name, []).append(hand_in)
        return by_name

    @cached_property
    def _last_listed(self) -> dict[str, int]:
        return {name: download.id for download in self.downloads for name in download.hand_ins}

    @cached_property
    def collected(self) -> CollectedWork:
        return CollectedWork(self.record, self.folder.week)

    @cached_property
    def repositories(self) -> dict[str, tuple[tuple[Id, ...], Repository]]:
        """A student who was forgotten comes back, with all of their fetches, when `grade` lists them again."""
        if not self.folder.work_folders:
            return {}
        repositories = {}
        for name, ids_and_repository in self.collected.students().items():
            is_forgotten = ("", name) in self._forgotten and name not in self._last_listed
            if self.collected.was_fetched_into(name, self.folder.work_folders) and not is_forgotten:
                repositories[name] = ids_and_repository
        return repositories

    @cached_property
    def withdrawn(self) -> set[str]:
        """The names that are gone from every source that once had them."""
        latest = {download.source: download for download in self.downloads}
        present = {name for download in latest.values() for name in download.hand_ins}
        return self.hand_ins.keys() - present - self.repositories.keys()

    @cached_property
    def confirmed(self) -> set[str]:
        """The names whose stale result the staff have let count. A new download or new tests end that."""
        names: set[str] = set()
        for confirmation in self._facts(Confirmation):
            if confirmation.tests == self.folder.tests:
                names.update(
                    name for name in confirmation.names if confirmation.id > self._last_listed.get(name, 0)
                )
        return names

    @cached_property
    def runs(self) -> dict[tuple[str, str], Run]:
        """The latest for each name and content."""
        runs = (run for run in self._facts(Run) if run.id > self._forgotten.get(("", run.name), 0))
        return {(run.name, run.content): run for run in runs}

    @cached_property
    def marked(self) -> dict[str, str]:
        return {fact.row: fact.answer for fact in self._facts(MarkSeen)}

    @cached_property
    def _reports(self) -> _Reports:
        reports: _Reports = ({}, {})
        for report in self._facts(Report):
            _apply(report, *reports)
        return reports

    def add_report(self, scores: dict[str, float | None], removed: tuple[str, ...]) -> None:
        reports = self._reports  # read before the new one is added, so that it is not applied twice
        report = Report(week=self.folder.week, folder=self.folder.folder, scores=scores, removed=removed)
        _apply(self.record.add(report), *reports)

    @property
    def reported(self) -> dict[str, float | None]:
        """The grades as they were last written."""
        return self._reports[0]

    @property
    def grade_changes(self) -> dict[str, list[GradeChange]]:
        return self._reports[1]
