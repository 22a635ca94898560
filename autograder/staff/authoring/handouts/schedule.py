"""What students are told of the policy: the due times, and what lateness costs."""

from datetime import datetime

from autograder.display import counted, number
from autograder.staff.authoring.texts import plain_markdown
from autograder.staff.gradebook.policy import Policy, Weeks, week_terms
from autograder.staff.gradebook.sources import Sources
from autograder.student.briefing import Due
from autograder.trusted.course import Course, Week
from autograder.trusted.course.documents import read_yaml
from autograder.trusted.course.find import week_number

PAGE = "SCHEDULE.md"


class CourseSchedule:
    def __init__(self, course: Course) -> None:
        self._path, self._packages = Sources(folder=course.root).policy_path(), course.packages()
        self._policy = read_yaml(self._path, Policy) if self._path else Policy()

    def dues(self, week: Week) -> list[Due]:
        """The general due time, and then those of sections."""
        terms = week_terms(self._path, self._policy, Weeks(self._packages, week.name))
        times = {"": terms.due, **terms.sections} if terms.due else {}
        return [Due(section=section, time=time, text=self._text(time)) for section, time in times.items()]

    def written_points(self, week: Week) -> float:
        return week_terms(self._path, self._policy, Weeks(self._packages, week.name)).written_points

    def _text(self, time: datetime) -> str:
        local = self._policy.local(time)
        return f"{local:%A %Y-%m-%d %H:%M} ({self._policy.timezone or local.tzname()})"

    def _times(self, week: Week) -> str:
        times = list(map(str, self.dues(week)))
        if closes := week_terms(self._path, self._policy, Weeks(self._packages, week.name)).closes:
            times.append(f"closes {self._text(closes)}")
        return "; ".join(times) or "Ask your instructor"

    def table(self, weeks: list[Week], link: str = "{}/README.md") -> str:
        rows = [
            f"| {number(week_number(week.name))} | [{plain_markdown(week.title)}]({link.format(week.name)}) "
            f"| {self._times(week)} |"
            for week in weeks
        ]
        return "\n".join(["| Week | Handout | Due |", "|--:|---|---|", *rows])

    def rules(self) -> str:
        policy = self._policy
        rules = []
        if policy.grace_minutes:
            grace = number(policy.grace_minutes)
            rules.append(
                f"An upload is on time until {grace} minutes after the due time. If you hand in with git, push by the "
                f"due time itself: those {grace} minutes are for the staff to fetch your repository, and work that "
                "their fetch does not find is late. The dates of your commits cannot make work earlier."
            )
        if policy.slip_days:
            rules.append(
                f"You have {counted(policy.slip_days, 'slip day')} for the whole term. Each day that you are late "
                "uses one, and then costs nothing. Your feedback shows how many are left."
            )
        if policy.late_percent_per_day:
            day = "further day" if policy.slip_days else "day"
            limit = (
                f", and at most {number(policy.late_percent_most)}%" if policy.late_percent_most < 100 else ""
            )
            rules.append(
                f"Each {day} of lateness that has begun costs {number(policy.late_percent_per_day)}% of the points "
                f"that you earned{limit}."
            )
        if policy.late_percent_per_day or policy.slip_days:
            rules.append("Your latest version that is on time counts, unless a late one gets a better grade.")
        if (days := policy.close_after_days) is not None:
            end = (
                f"{number(days)} {'day' if days == 1 else 'days'} after its due time"
                if days
                else "at its due time"
            )
            rules.append(
                f"A week closes {end}, unless the table gives another time. Later work does not count."
            )
        elif any(week.closes for week in policy.weeks.values()):
            rules.append("Work that comes after a week closes does not count.")
        if policy.missing == "zero":
            rules.append("A week for which you hand in no work gets 0.")
        if policy.drop_lowest:
            lowest = "lowest week" if policy.drop_lowest == 1 else f"{policy.drop_lowest} lowest weeks"
            rules.append(f"Your total leaves out your {lowest}.")
        return "\n".join(f"- {rule}" for rule in rules)

    def page(self, weeks: list[Week]) -> bytes:
        return "\n\n".join(filter(None, ["# Due times", self.table(weeks), self.rules()])).encode() + b"\n"
