"""The versions of each student's work, as the record has them."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace

from autograder.staff.lms.models import Id, Sender
from autograder.staff.lms.systems import sender_of
from autograder.staff.record.collected import Repository
from autograder.staff.record.contents import Contents
from autograder.staff.record.facts import Decision, HandIn, TimeSeen
from autograder.staff.record.stored import result_of
from autograder.trusted.results.result import Result

from .reasons import Reason, because
from .work import Work, ungraded_work, work_of

SHORT_COMMIT = 10  # how many characters of a commit's hash a message shows


@dataclass(frozen=True, eq=False)
class Version:
    hand_in: HandIn  # as it came, with its times
    graded: HandIn  # the same one, unless the staff have repaired it
    work: Work
    times: tuple[TimeSeen, ...] = ()
    decision: Decision | None = None

    @property
    def has_work(self) -> bool:
        return self.graded.holds_work

    @property
    def is_commit(self) -> bool:
        return self.hand_in.origin.lms == "git"


@dataclass(frozen=True)
class Submissions:
    """All that came under one name."""

    name: str
    sender: Sender
    lms: str
    versions: list[Version] = field(default_factory=list)  # in the order in which they were recorded
    repository: Repository | None = None
    fetches_accepted: bool = False  # the staff have decided that nothing came after the last successful fetch
    withdrawn: bool = False


def _staleness(result: Result, name: str, contents: Contents) -> Reason | None:
    """Why the result no longer counts, if that is so."""
    folder = contents.folder
    points = {exercise.id: exercise.max_score for exercise in result.exercises}
    if points and points != {exercise.id: exercise.points for exercise in folder.exercises}:
        return because("other-points")
    if name in contents.confirmed:
        return None
    if name in contents.withdrawn:
        return because("withdrawn", submission=name)
    made = result.produced_by
    if points and made and (made.week != folder.tests or made.reads not in ("", *folder.reads)):
        return because("other-tests", submission=name)
    return None


def _work(name: str, hand_in: HandIn, contents: Contents, waive: Collection[str]) -> Work:
    questions = contents.folder.questions
    if not (run := contents.runs.get((name, hand_in.content))):
        return ungraded_work(name, hand_in, questions)
    result = result_of(contents.record, run)
    _, repository = contents.repositories.get(name, ((), None))
    look = repository.last_success if repository and hand_in.origin.lms == "git" else None
    fetched = look.notes if look and not hand_in.repairs else ()
    work = replace(
        work_of(result, questions, waive, fetched),
        record=hand_in.origin,
        content=hand_in.content,
        run=run,
        hand_in=hand_in.id,
    )
    stale = _staleness(result, name, contents)
    return work.as_stale(stale) if stale else work


def _sender(name: str, hand_ins: list[HandIn], collected_as: tuple[Id, ...]) -> tuple[Sender, str]:
    """Work that is given by hand keeps the identity that an LMS or `collect` gave that name."""
    if collected_as:
        return Sender(collected_as), "git"
    origin = next(
        (hand_in.origin for hand_in in reversed(hand_ins) if hand_in.origin.lms), hand_ins[-1].origin
    )
    return sender_of(name, origin), origin.lms


def submissions_in(contents: Contents, waive: Collection[str]) -> dict[str, Submissions]:
    record = contents.record
    week = contents.folder.week
    # The latest decision about a thing counts. One with no choice undoes those before it.
    decisions = {fact.about: fact if fact.choice else None for fact in record.facts(Decision, week)}
    times: dict[int, list[TimeSeen]] = {}
    for time in record.facts(TimeSeen, week):
        times.setdefault(time.hand_in, []).append(time)
    submissions = {}
    for name in sorted(contents.hand_ins.keys() | contents.repositories.keys()):
        ids, repository = contents.repositories.get(name, ((), None))
        hand_ins = list(contents.hand_ins.get(name, ()))
        if repository:
            hand_ins += repository.hand_ins
        hand_ins.sort(key=lambda hand_in: hand_in.id)
        versions = []
        for first_id, attempts in _with_repairs(hand_ins).items():
            work = _work(name, attempts[-1], contents, waive)
            seen = tuple(times.get(first_id, ()))
            versions.append(Version(attempts[0], attempts[-1], work, seen, decisions.get(first_id)))
        sender, lms = _sender(name, hand_ins, ids)
        submissions[name] = Submissions(
            name,
            sender,
            lms,
            versions,
            repository,
            fetches_accepted=_are_fetches_accepted(repository, decisions),
            withdrawn=name in contents.withdrawn and name not in contents.confirmed,
        )
    return submissions


def _with_repairs(hand_ins: list[HandIn]) -> dict[int, list[HandIn]]:
    """Each hand-in, followed by the staff's repairs of it. The key is the id of the hand-in."""
    attempts: dict[int, list[HandIn]] = {}
    for hand_in in hand_ins:
        attempts.setdefault(hand_in.repairs or hand_in.id, []).append(hand_in)
    return attempts


def _are_fetches_accepted(repository: Repository | None, decisions: Mapping[int, Decision | None]) -> bool:
    """Whether the staff have made a decision about the last successful fetch, or about a later attempt."""
    if not repository:
        return False
    success = repository.last_success
    return any(decisions.get(look.id) for look in repository.looks if not success or look.id >= success.id)
