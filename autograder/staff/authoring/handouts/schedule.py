"""What students are told of the policy: the due times, and what lateness costs."""

from collections.abc import Iterator
from datetime import datetime

from autograder.display import counted, number
from autograder.staff.authoring.texts import plain_markdown
from autograder.staff.gradebook.policy import Policy, Terms, Weeks, week_terms
from autograder.staff.gradebook.sources import Sources
from autograder.student.briefing import Due
from autograder.trusted.course import Course, Week
from autograder.trusted.course.documents import read_yaml
from autograder.trusted.course.find import week_number

PAGE = "SCHEDULE.md"


class CourseSchedule:
    def __init__(self, course: Course) -> None:
        self._path = Sources(folder=course.root).policy_path()
        self._packages = course.packages()
        self._policy = read_yaml(self._path, Policy) if self._path else Policy()

    def _terms(self, week: Week) -> Terms:
        return week_terms(self._path, self._policy, Weeks(self._packages, week.name))

    def dues(self, week: Week) -> list[Due]:
        """The general due time, and then those of sections."""
        terms = self._terms(week)
        if not terms.due:
            return []
        times = {"": terms.due, **terms.sections}
        return [Due(section=section, time=time, text=self._text(time)) for section, time in times.items()]

    def written_points(self, week: Week) -> float:
        return self._terms(week).written_points

    def _text(self, time: datetime) -> str:
        local = self._policy.local(time)
        return f"{local:%A %Y-%m-%d %H:%M} ({self._policy.timezone or local.tzname()})"

    def _times(self, week: Week) -> str:
        times = list(map(str, self.dues(week)))
        if closes := self._terms(week).closes:
            times.append(f"closes {self._text(closes)}")
        return "; ".join(times) or "Ask your instructor"

    def table(self, weeks: list[Week]) -> str:
        rows = [
            f"| {number(week_number(week.name))} | [{plain_markdown(week.title)}]({week.name}/README.md) "
            f"| {self._times(week)} |"
            for week in weeks
        ]
        return "\n".join(["| Week | Handout | Due |", "|--:|---|---|", *rows])

    def rules(self) -> str:
        return "\n".join(
            f"- {rule}" for rule in (*_lateness_rules(self._policy), *_other_rules(self._policy))
        )

    def page(self, weeks: list[Week]) -> bytes:
        return "\n\n".join(filter(None, ["# Due times", self.table(weeks), self.rules()])).encode() + b"\n"


def _lateness_rules(policy: Policy) -> Iterator[str]:
    if policy.grace_minutes:
        grace = number(policy.grace_minutes)
        yield (
            f"An upload is on time until {grace} minutes after the due time. If you hand in with git, push by the "
            f"due time itself: those {grace} minutes are for the staff to fetch your repository, and work that "
            "their fetch does not find is late. The dates of your commits cannot make work earlier."
        )
    if policy.slip_days:
        yield (
            f"You have {counted(policy.slip_days, 'slip day')} for the whole term. Each day that you are late "
            "uses one, and then costs nothing. Your feedback shows how many are left."
        )
    if policy.late_percent_per_day:
        day = "further day" if policy.slip_days else "day"
        limit = f", and at most {number(policy.late_percent_most)}%" if policy.late_percent_most < 100 else ""
        yield (
            f"Each {day} of lateness that has begun costs {number(policy.late_percent_per_day)}% of the points "
            f"that you earned{limit}."
        )
    if policy.late_percent_per_day or policy.slip_days:
        yield "Your latest version that is on time counts, unless a late one gets a better grade."


def _other_rules(policy: Policy) -> Iterator[str]:
    if (days := policy.close_after_days) is not None:
        unit = "day" if days == 1 else "days"
        end = f"{number(days)} {unit} after its due time" if days else "at its due time"
        yield f"A week closes {end}, unless the table gives another time. Later work does not count."
    elif any(week.closes for week in policy.weeks.values()):
        yield "Work that comes after a week closes does not count."
    if policy.missing == "zero":
        yield "A week for which you hand in no work gets 0."
    if policy.drop_lowest:
        lowest = "lowest week" if policy.drop_lowest == 1 else f"{policy.drop_lowest} lowest weeks"
        yield f"Your total leaves out your {lowest}."
