"""What the policy and the roster say of each week, without any grading."""

from dataclasses import dataclass, field

from autograder.staff.gradebook.deadlines import Deadline, Deadlines
from autograder.staff.gradebook.identity import Directory
from autograder.staff.gradebook.policy import Terms
from autograder.staff.lms.models import Id, Person
from autograder.staff.workflows.term import Term


@dataclass(frozen=True)
class WeekRules:
    """Without `terms`, the files have a fault, and nothing is known of due times or groups."""

    name: str
    title: str
    terms: Terms | None = None
    deadlines: Deadlines | None = None
    directory: Directory = field(default_factory=lambda: Directory([]))

    @classmethod
    def read(cls, term: Term, name: str) -> "WeekRules":
        terms, directory = term.roster_of(name)
        return cls(name, term.course.week(name).title, terms, Deadlines(terms, directory.people), directory)

    def team(self, student: str) -> list[Person]:
        """The student first, and then the others in their group."""
        people = self.directory.find([Id("own", student)]).people
        if not people:
            return [Person((Id("own", student),))]
        return [
            people[0],
            *(person for person in self.directory.members(people[0]) if person is not people[0]),
        ]

    def deadline(self, student: str) -> Deadline | None:
        return self.deadlines.of(self.team(student)) if self.deadlines else None

    def slip_days(self, student: str) -> int:
        """For the whole term."""
        personal_allowance = self.team(student)[0].slip_days
        if personal_allowance is not None:
            return personal_allowance
        return self.terms.policy.slip_days if self.terms else 0
