"""The weeks in the record. Each has an id of its own, which stays when its folder is renamed."""

import secrets
from collections import Counter
from collections.abc import Callable, Hashable

from autograder.errors import InputError
from autograder.trusted.course import Course

from .database import TermRecord
from .facts import Release, WeekSeen

# From the surest sign that two weeks are the same to the weakest.
_SIGNS: tuple[Callable[[WeekSeen], Hashable], ...] = (
    lambda week: (week.name, week.package, week.title),
    lambda week: (week.package, week.title),
    lambda week: week.name,
    lambda week: (week.package, week.exercises),
)


def _describe(course: Course, name: str) -> WeekSeen:
    try:
        week = course.week(name)
    except InputError:  # its manifest is broken, and only its name is known
        return WeekSeen(name=name, package=name, title="", exercises=())
    exercises = tuple(exercise.id for exercise in week.listed)
    return WeekSeen(name=name, package=week.package, title=week.title, exercises=exercises)


def _recognised(current: list[WeekSeen], known: dict[str, WeekSeen]) -> dict[str, str]:
    ids: dict[str, str] = {}
    for sign in _SIGNS:
        new = [week for week in current if week.name not in ids]
        old = [week for week in known.values() if week.week not in ids.values()]
        new_counts, old_counts = Counter(map(sign, new)), Counter(map(sign, old))
        by_sign = {sign(week): week.week for week in old}
        for week in new:
            if new_counts[sign(week)] == old_counts[sign(week)] == 1:
                ids[week.name] = by_sign[sign(week)]
    return ids


def week_ids(record: TermRecord, course: Course) -> dict[str, str]:
    """The id of each week, by the name of its folder. New weeks and new names are added to the record."""
    current = [_describe(course, name) for name in course.week_names()]
    with record.writing():
        known = {week.week: week for week in record.facts(WeekSeen)}
        ids = _recognised(current, known)
        for week in current:
            ids.setdefault(week.name, secrets.token_hex(4))
            week = week.model_copy(update={"week": ids[week.name]})
            is_broken_for_now = not week.exercises and week.week in known
            if not is_broken_for_now and not week.says_the_same(known.get(week.week)):
                record.add(week)
    return {week.name: ids[week.name] for week in current}


def released_weeks(record: TermRecord) -> set[str]:
    """The ids of the weeks that any students' repository held after its latest release."""
    latest = {release.path: release.weeks for release in record.facts(Release)}
    return {week for weeks in latest.values() for week in weeks}
