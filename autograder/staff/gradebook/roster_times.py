"""Give each time in a roster to one version of the work: the newest when the time is first seen."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from autograder.staff.formats.dates import parse_date
from autograder.staff.lms.models import When
from autograder.staff.record.facts import TimeSeen
from autograder.trusted.intake.archives import is_archive

from .versions import Version


def _key(when: When) -> str:
    with suppress(ValueError):
        date = parse_date(when.text)
        if date.has_time:
            return f"{date.moment.isoformat()} {date.abbreviation}".strip()
    return when.text


def _new_time(versions: list[Version], when: When) -> TimeSeen | None:
    newest, typed, key = versions[-1], bool(when.line), _key(when)
    time = TimeSeen(week=newest.hand_in.week, hand_in=newest.hand_in.id, time=key, typed=typed)
    owners = [v for v in versions if any((seen.time, seen.typed) == (key, typed) for seen in v.times)]
    if typed:
        return None if owners else time
    # The same work can be uploaded twice, and it keeps its first time.
    if any(not seen.typed and not seen.inherited for seen in newest.times):
        return None
    if not owners:
        is_flagged_on_time = newest.hand_in.origin.lms == "canvas" and not newest.hand_in.origin.late
        return None if is_flagged_on_time else time
    # The LMS knows of no later upload, and these files are not in its archive: the staff have repaired them.
    is_repair = (
        newest not in owners and not is_archive(newest.hand_in.source) and not newest.hand_in.may_be_old
    )
    if is_repair and newest.hand_in.origin.lms in ("", "moodle"):
        return time.model_copy(update={"inherited": True})
    return None


def with_roster_times(versions: list[Version], given: Iterable[When]) -> tuple[list[Version], list[TimeSeen]]:
    """The versions, of which the last is the newest, each with the times that hold for it. Then the new times.

    Typed times hold only while the roster has one. A time from an LMS is a fact, and outlasts its worksheet.
    """
    given, versions, new = list(given), list(versions), []
    for when in given if versions else ():
        if time := _new_time(versions, when):
            versions[-1] = replace(versions[-1], times=(*versions[-1].times, time))
            # Work with no code to run will be repaired or handed in again, and the time is for that.
            if versions[-1].work.run and versions[-1].graded.files:
                new.append(time)
    typed_now = {_key(when) for when in given if when.line}
    return [replace(version, times=_holding(version.times, typed_now)) for version in versions], new


def _holding(times: tuple[TimeSeen, ...], typed_now: set[str]) -> tuple[TimeSeen, ...]:
    typed = [time for time in times if time.typed and typed_now]
    current = [time for time in typed if time.time in typed_now]
    from_lms = [time for time in times if not time.typed]
    return (*from_lms[-1:], *(current or typed[-1:]))
