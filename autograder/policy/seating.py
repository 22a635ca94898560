"""Whose submission counts for whom."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from ..errors import InputError
from ..intake.submission import LmsRecord
from .adjustments import Adjustment
from .lateness import Lateness
from .roster import Directory, Person, is_worksheet, name_key
from .sheets import Sheet, plain


@dataclass
class Seat:
    person: Person
    student: str  # the id in reports: that of their own submission, or else the roster's
    submission: str | None = None
    lateness: Lateness = Lateness()
    marks: list[Adjustment] = field(default_factory=list)
    override: Adjustment | None = None
    notes: list[str] = field(default_factory=list)
    concerns: list[str] = field(default_factory=list)


class Seating:
    def __init__(self, roster: Directory, sheet: Sheet | None) -> None:
        self._roster, self._sheet = roster, sheet
        self.groups: dict[str, list[Person]] = {}
        for person in self._roster.people:
            if plain(person.group):
                self.groups.setdefault(plain(person.group), []).append(person)

    def _owners(self, student: str, record: LmsRecord, namesakes: int) -> list[Person]:
        roster, sheet = self._roster, self._sheet
        # In the LMS's own list its id is the only one that counts: another column may hold the same number.
        own_list = sheet and (
            is_worksheet(sheet)
            if record.lms == "moodle"
            else record.lms == "canvas" and sheet.column("sis login id") is not None
        )
        if record.lms == "moodle" and plain(record.name) in self.groups:  # the number is the team's
            return self.groups[plain(record.name)]
        person = roster.find(student, main_only=bool(own_list)) or (
            roster.find(record.email) if record.email else None
        )
        # Brightspace's numbers are in no gradebook, and Moodle's differ from one assignment to the next.
        if not person and record.lms in ("brightspace", "moodle") and not own_list and namesakes == 1:
            person = roster.named(record.name)
        if not person and not record.lms:  # a clone is called assignment-login
            parts = student.split("-")
            person = next(
                filter(None, (roster.find("-".join(parts[i:])) for i in range(1, len(parts)))), None
            )
        return [person] if person else self.groups.get(plain(student), [])

    def seats(self, records: Mapping[str, LmsRecord]) -> dict[Person, Seat]:
        seats = {person: Seat(person, person.id) for person in self._roster.people}
        namesakes = Counter(name_key(record.name) for record in records.values())
        # Whoever is on the roster under exactly this id comes first.
        for student, record in sorted(
            records.items(), key=lambda pair: (not self._is_exact(pair[0]), pair[0])
        ):
            owners = [
                p
                for p in self._owners(student, record, namesakes[name_key(record.name)])
                if seats[p].submission is None
            ]
            for person in owners:
                seats[person].submission = student
                seats[person].student = student if len(owners) == 1 else person.id
            if not owners:
                person = Person(
                    student, tuple(filter(None, (student, record.email))), record.name, record.email
                )
                seats[person] = Seat(person, student, student)
                seats[person].concerns += (
                    ["Not on the roster, or a second submission."] if self._sheet else []
                )
        for members in self.groups.values():
            handed_in = sorted({name for member in members if (name := seats[member].submission) is not None})
            for member in members if handed_in else ():
                seats[member].submission = max(handed_in, key=lambda name: records[name].submitted)
                seats[member].notes.append(f"One grade for the group {member.group}.")
                if len(handed_in) > 1:
                    seats[member].concerns.append(
                        f"The group handed in {', '.join(handed_in)}; {seats[member].submission} counts."
                    )
        if clashes := [
            name for name, count in Counter(seat.student for seat in seats.values()).items() if count > 1
        ]:
            raise InputError(f"{clashes[0]} is one student's id on the roster and another's in the download.")
        status = self._sheet.column("status") if self._sheet else None
        for person, seat in seats.items():
            if person.line and seat.submission and "draft" in person.line[status].lower():
                seat.concerns.append("The LMS has this as a draft.")
        return seats

    def _is_exact(self, student: str) -> bool:
        person = self._roster.find(student)
        return person is not None and person.id == student
