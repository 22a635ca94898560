"""Give each time in a roster to one version of the work: the newest when the time is first seen."""

from contextlib import suppress
from dataclasses import replace

from autograder.staff.formats.dates import parse_date
from autograder.staff.lms.models import When
from autograder.staff.record.facts import TimeSeen
from autograder.trusted.intake.archives import is_archive

from .versions import Version


def _key(when: When) -> str:
    """The time in a standard form, so that it is not taken for a new one after a spreadsheet has rewritten it."""
    with suppress(ValueError):
        date = parse_date(when.text)
        if date.has_time:
            return f"{date.moment.isoformat()} {date.abbreviation}".strip()
    return when.text


def _new_time(versions: list[Version], when: When) -> TimeSeen | None:
    """The fact that gives this time to the newest version. None if the time is not new, or not for that version."""
    newest = versions[-1]
    typed = bool(when.line)
    key = _key(when)
    time = TimeSeen(week=newest.hand_in.week, hand_in=newest.hand_in.id, time=key, typed=typed)
    owners = [
        version
        for version in versions
        if any((seen.time, seen.typed) == (key, typed) for seen in version.times)
    ]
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


def with_roster_times(versions: list[Version], times: list[When]) -> tuple[list[Version], list[TimeSeen]]:
    """Gives the versions, each with the times that hold for it, and the times that are new to the record.

    There is at least one version, and the last is the newest. A typed time holds only while the roster has a typed
    time. A time from an LMS is a fact, and still holds when its worksheet is no longer given.
    """
    versions = list(versions)
    new_times = []
    for when in times:
        if time := _new_time(versions, when):
            versions[-1] = replace(versions[-1], times=(*versions[-1].times, time))
            # Work with no code to run will be repaired or handed in again, and the time is for that.
            if versions[-1].work.run and versions[-1].graded.files:
                new_times.append(time)
    typed_now = {_key(when) for when in times if when.line}
    return [replace(version, times=_holding(version.times, typed_now)) for version in versions], new_times


def _holding(times: tuple[TimeSeen, ...], typed_now: set[str]) -> tuple[TimeSeen, ...]:
    """The latest time from an LMS, and the typed times that are still in the roster, or else the latest typed one."""
    typed = [time for time in times if time.typed and typed_now]
    current = [time for time in typed if time.time in typed_now]
    from_lms = [time for time in times if not time.typed]
    return (*from_lms[-1:], *(current or typed[-1:]))
