"""The versions of each student's work, as the record has them."""

from collections.abc import Collection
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
    folder, points = contents.folder, {exercise.id: exercise.max_score for exercise in result.exercises}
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
    origin = next((each.origin for each in reversed(hand_ins) if each.origin.lms), hand_ins[-1].origin)
    return sender_of(name, origin), origin.lms


def submissions_in(contents: Contents, waive: Collection[str]) -> dict[str, Submissions]:
    record, week = contents.record, contents.folder.week
    decisions = {each.about: each if each.choice else None for each in record.facts(Decision, week)}
    times: dict[int, tuple[TimeSeen, ...]] = {}
    for time in record.facts(TimeSeen, week):
        times[time.hand_in] = (*times.get(time.hand_in, ()), time)
    found = {}
    for name in sorted(contents.hand_ins.keys() | contents.repositories.keys()):
        ids, repository = contents.repositories.get(name, ((), None))
        hand_ins = [*contents.hand_ins.get(name, ()), *(repository.hand_ins if repository else ())]
        hand_ins.sort(key=lambda each: each.id)
        attempts: dict[int, list[HandIn]] = {}
        for hand_in in hand_ins:
            attempts.setdefault(hand_in.repairs or hand_in.id, []).append(hand_in)
        versions = [
            Version(
                own[0],
                own[-1],
                _work(name, own[-1], contents, waive),
                times.get(first, ()),
                decisions.get(first),
            )
            for first, own in attempts.items()
        ]
        success = repository and repository.last_success
        later_looks = (
            [look for look in repository.looks if not success or look.id >= success.id] if repository else []
        )
        found[name] = Submissions(
            name,
            *_sender(name, hand_ins, ids),
            versions,
            repository,
            fetches_accepted=any(decisions.get(look.id) for look in later_looks),
            withdrawn=name in contents.withdrawn and name not in contents.confirmed,
        )
    return found
