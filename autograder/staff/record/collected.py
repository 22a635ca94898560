"""What the record knows of the repositories of one week."""

from collections.abc import Collection
from dataclasses import dataclass, field

from autograder.staff.lms.models import Id
from autograder.trusted.intake.entry import file_name

from .database import TermRecord
from .facts import HandIn, Look


@dataclass
class Repository:
    address: str
    looks: list[Look] = field(default_factory=list)
    hand_ins: list[HandIn] = field(default_factory=list)

    @property
    def last_success(self) -> Look | None:
        return max((look for look in self.looks if not look.problem), key=_order, default=None)

    def add_history(self, former: "Repository", before: int) -> None:
        """Take in what was found under the address that the repository had earlier."""
        self.looks[:0] = [look for look in former.looks if look.id < before]
        self.hand_ins[:0] = [hand_in for hand_in in former.hand_ins if hand_in.id < before]


def _order(look: Look) -> tuple[float, int]:
    return look.time.timestamp(), look.id


def name_of(ids: tuple[Id, ...]) -> str:
    return file_name(ids[0].value)


class CollectedWork:
    def __init__(self, record: TermRecord, week: str) -> None:
        self.repositories: dict[str, Repository] = {}
        self.looks_for: dict[str, list[Look]] = {}  # by the student's name, under any address
        with record.reading():
            looks = record.facts(Look, week, "")
            hand_ins = record.facts(HandIn, week, "")
        for hand_in in hand_ins:
            self.repository(hand_in.name).hand_ins.append(hand_in)
        for look in looks:
            self.add(look)

    def repository(self, address: str) -> Repository:
        return self.repositories.setdefault(address, Repository(address))

    def add(self, look: Look) -> None:
        repository = self.repository(look.repository)
        if look.continues:
            repository.add_history(self.repository(look.continues), look.id)
        repository.looks.append(look)
        for name in map(name_of, look.students):
            self.looks_for.setdefault(name, []).append(look)

    def was_fetched_into(self, name: str, work_folders: Collection[str]) -> bool:
        return any(look.work_folder in work_folders for look in self.looks_for[name])

    def students(self) -> dict[str, tuple[tuple[Id, ...], Repository]]:
        """Each student's ids and repository, by name. Someone whom a repository's last fetch left out is left out."""
        students = {}
        for repository in self.repositories.values():
            if not repository.looks:
                continue
            last_look = repository.looks[-1]
            for ids in last_look.students:
                if self.looks_for[name_of(ids)][-1] is last_look:
                    students[name_of(ids)] = ids, repository
        return students
