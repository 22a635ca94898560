"""Find out whether a repository may hold work that no fetch has seen."""

from datetime import datetime
from typing import NamedTuple

from .deadlines import CLOSED, Deadline, is_past
from .matching import Team
from .reasons import Reason, because
from .versions import Submissions


class Unfetched(NamedTuple):
    """Why a repository may hold work that is not known here."""

    day: int  # the fewest days late that such work would be
    reason: Reason
    look: int = 0  # the id of the latest attempt to fetch


def _failure(submissions: Submissions, week: str) -> Reason:
    assert submissions.repository
    return because(
        "fetch-failed", cause=submissions.repository.looks[-1].problem, week=week, student=submissions.name
    )


def _after_last_fetch(
    submissions: Submissions, deadline: Deadline | None, week: str, now: datetime
) -> Unfetched | None:
    """Work may have been missed if the due time has passed since the last successful fetch.

    The same holds for a later boundary, but only if an attempt to fetch has failed since then.
    """
    assert submissions.repository
    success = submissions.repository.last_success
    last = submissions.repository.looks[-1]
    success_id = success.id if success else 0
    is_given_by_hand = any(
        not version.is_commit and version.hand_in.id > success_id for version in submissions.versions
    )
    if submissions.fetches_accepted or is_given_by_hand:
        return None
    if not success or (not deadline and last.problem):
        return Unfetched(0, _failure(submissions, week), last.id)
    if not deadline:
        return None
    day = deadline.day_after_fetch(success.time)
    if day == CLOSED or not is_past(deadline.boundary(day), now):
        return None
    if last.problem and deadline.day_after_fetch(last.time) > day:
        return Unfetched(day, _failure(submissions, week), last.id)
    if day == 0 and not success.may_be_followed:
        return Unfetched(0, because("not-fetched", time=deadline.text(deadline.due), week=week), last.id)
    return None


def unfetched(
    team: Team, deadline: Deadline | None, week: str, now: datetime, *, is_collected: bool
) -> Unfetched | None:
    if is_collected and not team.sent and any(person.repo for person in team.members):
        return Unfetched(0, because("never-fetched", week=week))
    collected = (sent.submissions for sent in team.sent if sent.submissions.repository)
    gaps = (_after_last_fetch(submissions, deadline, week, now) for submissions in collected)
    return min(filter(None, gaps), key=lambda gap: gap.day, default=None)


def was_fetched_since(team: Team, moment: datetime) -> bool:
    """Whether each of the team's repositories has been seen as it was at that moment."""
    for submissions in (sent.submissions for sent in team.sent):
        if submissions.repository and not submissions.fetches_accepted:
            success = submissions.repository.last_success
            if not success or is_past(success.time, moment):
                return False
    return True
