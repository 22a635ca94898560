"""Find out whether a repository may hold work that no fetch has seen."""

from datetime import datetime
from typing import NamedTuple

from .deadlines import CLOSED, Deadline, is_past
from .matching import Team
from .reasons import Reason, because
from .versions import Submissions


class Unfetched(NamedTuple):
    day: int  # the fewest days late that such work would be
    reason: Reason
    look: int = 0  # the latest attempt to fetch


def _failure(own: Submissions, week: str) -> Reason:
    assert own.repository
    return because("fetch-failed", cause=own.repository.looks[-1].problem, week=week, student=own.name)


def _after_last_fetch(
    own: Submissions, deadline: Deadline | None, week: str, now: datetime
) -> Unfetched | None:
    """A boundary has passed since the last successful fetch, and it was the due time or a fetch has failed since."""
    assert own.repository
    success, last = own.repository.last_success, own.repository.looks[-1]
    is_given_by_hand = any(
        not v.is_commit and v.hand_in.id > (success.id if success else 0) for v in own.versions
    )
    if own.fetches_accepted or is_given_by_hand:
        return None
    if not success or (not deadline and last.problem):
        return Unfetched(0, _failure(own, week), last.id)
    if not deadline or (day := deadline.day_after_fetch(success.time)) == CLOSED:
        return None
    if not is_past(deadline.boundary(day), now):
        return None
    if last.problem and deadline.day_after_fetch(last.time) > day:
        return Unfetched(day, _failure(own, week), last.id)
    if day == 0 and not success.may_be_followed:
        return Unfetched(0, because("not-fetched", time=deadline.text(deadline.due), week=week), last.id)
    return None


def unfetched(
    team: Team, deadline: Deadline | None, week: str, now: datetime, *, is_collected: bool
) -> Unfetched | None:
    if is_collected and not team.sent and any(person.repo for person in team.members):
        return Unfetched(0, because("never-fetched", week=week))
    collected = (sent.submissions for sent in team.sent if sent.submissions.repository)
    found = (_after_last_fetch(own, deadline, week, now) for own in collected)
    return min(filter(None, found), key=lambda each: each.day, default=None)


def was_fetched_since(team: Team, moment: datetime) -> bool:
    """Whether each of the team's repositories has been seen as it was at that moment."""
    for own in (sent.submissions for sent in team.sent):
        if own.repository and not own.fetches_accepted:
            success = own.repository.last_success
            if not success or is_past(success.time, moment):
                return False
    return True
