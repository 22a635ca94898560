"""Put a team's versions in order, and find the fewest and the most days late that each can be."""

import math
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path

from autograder.display import counted
from autograder.staff.lms.models import Sender, When
from autograder.staff.lms.systems import sender_of
from autograder.staff.record.facts import HandIn, TimeSeen
from autograder.trusted.course.find import week_number

from .deadlines import CLOSED, Deadline, Deadlines
from .matching import Sent, Team
from .reasons import Reason, because
from .roster_times import with_roster_times
from .versions import SHORT_COMMIT, Version


@dataclass(frozen=True, eq=False)
class Timed:
    """A version, with what is known of when it came."""

    version: Version
    sent: Sent
    first_day: int = 0  # the fewest days late that it can be
    last_day: int = 0  # and the most
    start: float = -math.inf  # it came between these two timestamps
    end: float = math.inf
    doubt: Reason | None = None  # why the two days may differ
    time: datetime | None = None  # when it came, if that is known


# One sender's versions, the oldest first. If it is not known which versions there are, there is a list for each case.
Chains = list[list[Timed]]


@dataclass
class Timeline:
    """A team's work in one week."""

    deadline: Deadline | None
    senders: list[Chains] = field(default_factory=list)
    without_work: Timed | None = None  # the latest version, if none holds work
    new_times: list[TimeSeen] = field(default_factory=list)


def week_argument(name: str, weeks: dict[str, str]) -> str:
    """The shortest way to name the week in a command or a heading."""
    number = week_number(name)
    is_unique = number is not None and [week_number(other) for other in weeks].count(number) == 1
    return str(number) if is_unique else name


def days_of_commit(hand_in: HandIn, deadline: Deadline) -> tuple[int, int]:
    """The fewest and the most days late that a commit can be.

    It came after the last successful fetch that lacked it, and not after the first that had it.
    """
    assert hand_in.latest
    last = deadline.day_of_fetch(hand_in.latest)
    first = deadline.day_after_fetch(hand_in.earliest) if hand_in.earliest else 0
    # A commit cannot be pushed before it is made. So its date can make it later, and never earlier.
    if hand_in.committed and hand_in.committed <= hand_in.latest:
        first = max(first, deadline.day_of_fetch(hand_in.committed))
    return min(first, last), last


def sender_at(version: Version, sent: Sent) -> Sender:
    """Who handed in this version, with the time or the flag that its source gave."""
    if version.is_commit:
        return replace(sent.sender, submitted=version.hand_in.origin.submitted)
    at_the_time = sender_of(sent.submissions.name, version.hand_in.origin)
    return replace(sent.sender, submitted=at_the_time.submitted, late=at_the_time.late)


class Timer:
    def __init__(self, deadlines: Deadlines, week: str) -> None:
        self._deadlines = deadlines
        self._week = week

    def timeline(self, team: Team) -> Timeline:
        timeline = Timeline(self._deadlines.of(team.members))
        senders = [sent for sent in _distinct(team.sent) if _with_work(sent)]
        senders = [sent for sent in senders if not sent.submissions.withdrawn] or senders
        for sent in senders:
            # If a group has one sender, any member's row may have the time.
            people = team.members if len(senders) == 1 else sent.by
            times = [person.submitted for person in people if person.submitted and person.submitted.text]
            versions, new_times = with_roster_times(self._in_order(_with_work(sent), sent), times)
            timeline.new_times += new_times
            # A time from the roster can change the order, so the versions are sorted again.
            chains = []
            for chain in _chains(self._in_order(versions, sent)):
                chains.append([self._timed(version, sent, team, timeline.deadline) for version in chain])
            timeline.senders.append(chains)
        if not senders:
            first = next((sent for sent in team.sent if sent.submissions.versions), None)
            if first:
                timeline.without_work = Timed(first.submissions.versions[-1], first)
        return timeline

    def _place(self, version: Version, sent: Sent) -> float | None:
        """A number that is higher for a later upload, if the LMS gives one."""
        if version.hand_in.origin.lms == "canvas" or version.is_commit:
            return version.hand_in.origin.attachment or None
        texts = [sender_at(version, sent).submitted, *(time.time for time in version.times if not time.typed)]
        for text in filter(None, texts):
            with suppress(ValueError):
                return self._deadlines.moment(When(text)).timestamp()
        return None

    def _in_order(self, versions: list[Version], sent: Sent) -> list[Version]:
        """Uploads go by the LMS's order, whichever was graded first. Any other version follows the one before it."""
        if len(versions) < 2:
            return versions
        keys = {}
        highest = -math.inf
        for version in versions:
            place = self._place(version, sent)
            keys[version] = highest if place is None else place
            highest = max(highest, keys[version])
        return sorted(versions, key=keys.__getitem__)

    def _timed(self, version: Version, sent: Sent, team: Team, deadline: Deadline | None) -> Timed:
        hand_in = version.hand_in
        sender = sender_at(version, sent)
        timed = Timed(version, sent, end=hand_in.latest.timestamp() if hand_in.latest else math.inf)
        problem = ""
        try:
            if time := self._exact_time(version, sender):
                timed = replace(timed, time=time, start=time.timestamp(), end=time.timestamp())
        except ValueError as error:
            problem = str(error)
        if not deadline:
            return timed
        if timed.time:
            day = deadline.day_of_upload(timed.time)
            timed = replace(timed, first_day=day, last_day=day)
        elif version.is_commit:
            timed = self._commit(timed, deadline)
        elif problem or not _is_said_to_be_on_time(sender, team):
            assert hand_in.latest
            source = Path(hand_in.source).name
            doubt = because("flag-only" if sender.late else "no-time", week=self._week, source=source)
            timed = replace(timed, last_day=deadline.day_of_upload(hand_in.latest), doubt=doubt)
        problem = problem or deadline.problem
        if timed.last_day and problem:
            timed = replace(timed, first_day=0, doubt=because("bad-time", cause=problem, week=self._week))
        return _decided(timed, deadline)

    def _exact_time(self, version: Version, sender: Sender) -> datetime | None:
        """A typed time overrules a worksheet's, and that overrules the download's."""
        typed = [time.time for time in version.times if time.typed]
        texts = typed or [time.time for time in version.times] or [sender.submitted]
        return max((self._deadlines.moment(When(text)) for text in texts if text), default=None)

    def _commit(self, timed: Timed, deadline: Deadline) -> Timed:
        hand_in = timed.version.hand_in
        assert hand_in.latest
        first, last = days_of_commit(hand_in, deadline)
        if first == last:
            return replace(timed, first_day=last, last_day=last)
        dated = f"is dated {deadline.text(hand_in.committed)}" if hand_in.committed else "has no known date"
        doubt = because(
            "fetch-gap",
            commit=hand_in.origin.commit[:SHORT_COMMIT],
            dated=dated,
            fetched=deadline.text(hand_in.latest),
            boundary=deadline.text(deadline.boundary(first)),
            week=self._week,
        )
        return replace(timed, first_day=first, last_day=last, doubt=doubt)


def _with_work(sent: Sent) -> list[Version]:
    return [version for version in sent.submissions.versions if version.has_work]


def _distinct(senders: list[Sent]) -> list[Sent]:
    """Members who share a repository have the same versions, so they count as one sender."""
    by_versions: dict[tuple[int, ...], Sent] = {}
    for sent in senders:
        ids = tuple(version.hand_in.id for version in sent.submissions.versions)
        if earlier := by_versions.get(ids):
            by_versions[ids] = replace(earlier, by=[*earlier.by, *sent.by])
        else:
            by_versions[ids] = sent
    return list(by_versions.values())


def _is_said_to_be_on_time(sender: Sender, team: Team) -> bool:
    """By the LMS's flag, or else by an empty cell under `submitted`."""
    if sender.late is not None:
        return not sender.late
    cells = [person.submitted for person in team.members if person.submitted]
    return bool(cells) and not any(cell.text for cell in cells)


def _is_dated(version: Version) -> bool:
    origin = version.hand_in.origin
    return (
        version.is_commit
        or bool(origin.submitted or origin.attachment)
        or any(not time.typed and not time.inherited for time in version.times)
    )


def _chains(versions: list[Version]) -> list[list[Version]]:
    """The versions that still count. There is a second list if the last replacement may be from an old download.

    Work with no time from its source was chosen by the staff, and replaces all that came before it.
    """
    chain: list[Version] = []
    if_old: list[Version] | None = None  # the chain if its last such version is from an old download
    for place, version in enumerate(versions):
        if _is_dated(version):
            chain = [*chain, version]
            if if_old:
                if_old = [*if_old, version]
            continue
        if_old = chain if version.hand_in.may_be_old else None
        earlier = (other for other in versions[:place] if other.graded.content == version.graded.content)
        same = next(earlier, None)
        is_repair = any(time.inherited for time in version.times)
        is_latest_again = bool(chain) and chain[-1].graded.content == version.graded.content
        if same and not version.times and not version.decision and not version.hand_in.may_be_old:
            # The same work was given again, so it keeps the time that it had before.
            original = chain[-1] if is_latest_again else same
            version = replace(original, graded=version.graded, work=version.work)
        chain = [*chain[:-1], version] if is_repair or is_latest_again else [version]
    return [chain, if_old] if if_old else [chain]


def _decided(timed: Timed, deadline: Deadline) -> Timed:
    """A decision only settles a doubt. What is known later, such as a typed time, comes first."""
    decision = timed.version.decision
    if not decision or timed.first_day == timed.last_day:
        return timed
    if decision.at:
        day = deadline.day_of_upload(decision.at)
        moment = decision.at.timestamp()
        return replace(timed, first_day=day, last_day=day, time=decision.at, start=moment, end=moment)
    day = timed.first_day if decision.choice == "earliest" else timed.last_day
    return replace(timed, first_day=day, last_day=day)


def lateness_notes(timed: Timed, days: int, deadline: Deadline | None) -> list[Reason]:
    """What the student is told of the time."""
    if not deadline:
        return []
    notes = []
    if any(time.inherited for time in timed.version.times):
        notes.append(because("repair"))
    if timed.first_day != timed.last_day:
        if timed.version.hand_in.origin.late:
            notes.append(because("flagged"))
    elif days and days != CLOSED:
        notes.append(_how_late(timed, days, deadline))
    return notes


def _how_late(timed: Timed, days: int, deadline: Deadline) -> Reason:
    version = timed.version
    hand_in = version.hand_in
    details = {"due": deadline.text(deadline.due), "days": counted(days, "day")}
    # The time that a commit brings with it is that of a fetch, and not that of the hand-in.
    is_time_of_fetch = version.is_commit and hand_in.origin.submitted and not version.times
    if timed.time and not is_time_of_fetch:
        return because("late", submitted=deadline.text(timed.time), **details)
    if version.decision:
        return because("decided-late", **details)
    assert hand_in.latest
    return because("fetched-late", submitted=deadline.text(hand_in.latest), **details)
