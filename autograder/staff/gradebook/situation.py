"""What the members of a team share in one week: their work, their deadline, and the doubts about both."""

from dataclasses import dataclass
from datetime import datetime

from .deadlines import is_past
from .matching import Team
from .policy import Terms
from .reasons import MOST_NAMES_SHOWN, Reason, because
from .timing import Timed, Timeline
from .unfetched import Unfetched, was_fetched_since

_MOST_DOUBTS_SHOWN = 3


@dataclass(frozen=True)
class Situation:
    terms: Terms
    team: Team
    timeline: Timeline
    unfetched: Unfetched | None
    week: str  # as a command names it
    now: datetime
    unmatched: tuple[str, ...] = ()  # the submissions that could be anyone's

    def sender_names(self) -> str:
        return ", ".join(chains[0][0].sent.submissions.name for chains in self.timeline.senders)

    def gets_zero(self, left: int) -> tuple[bool, list[Reason]]:
        """Whether missing work gets 0, and the holds that prevent it. `left` is the number of slip days left."""
        deadline = self.timeline.deadline
        if self.terms.policy.missing != "zero":
            return False, []
        if deadline:
            end = max(deadline.last_free_moment(left), deadline.closes or deadline.due)
            if not is_past(end, self.now):
                return False, []
            if not was_fetched_since(self.team, deadline.closes or deadline.boundary(left)):
                return False, [because("not-fetched", time=deadline.text(end), week=self.week)]
        if self.unmatched:
            names = ", ".join(self.unmatched[:MOST_NAMES_SHOWN])
            return False, [because("may-be-unmatched", submissions=names)]
        return True, []

    def in_doubt(self) -> list[Timed]:
        """The versions for which it is not known how many days late they are."""
        doubtful = []
        for chains in self.timeline.senders:
            for chain in chains:
                doubtful += [timed for timed in chain if timed.first_day != timed.last_day]
        return doubtful

    def time_doubts(self) -> list[Reason]:
        """Why it is not known which version counts, or how late it is."""
        week = self.week
        for chains in self.timeline.senders:
            if len(chains) > 1:
                old, newer = chains[0][0], chains[1][-1]
                sources = {"source": old.version.hand_in.source, "newer": newer.version.graded.source}
                return [because("may-be-old", week=week, student=old.sent.submissions.name, **sources)]
        doubts_by_text = {str(timed.doubt): timed.doubt for timed in self.in_doubt() if timed.doubt}
        if doubts := list(doubts_by_text.values()):
            return [*doubts[-_MOST_DOUBTS_SHOWN:], because("settle", week=week)]
        return [because("undecided", submissions=self.sender_names(), week=week)]
