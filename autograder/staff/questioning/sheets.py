"""Make one student's sheet: try some calls, check that the best ones always run the same way, and fill a page."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from random import Random

from autograder.staff.grading.materials import reference_files
from autograder.trusted.course import Week
from autograder.trusted.intake.target import Target
from autograder.trusted.results.evidence import Evidence
from autograder.trusted.results.observations import Experiment, Observation
from autograder.trusted.runner.plan import Selection

from .excerpts import Excerpts, Lines
from .inputs import CallMaker
from .models import Part, VivaQuestion, VivaSheet
from .probing import Probed
from .questions import Asker, QuestionCandidate, if_changed
from .source import StudentFile

Run = Callable[[Mapping[str, bytes], Selection], Evidence]
QUESTIONS = 4
MOST_ROWS = 40  # of code on a sheet
MOST_STEPS = 70  # for all the questions of a sheet
_MOST_PARTS = 3  # calls on a sheet
_MOST_OF_ONE_CALL = 2  # questions
_FINALISTS = 6  # calls that are run again, and with changes
_FEW_STEPS = 20  # a call that takes more is less attractive
_WORTH_OF_A_QUESTION = 5  # what each question adds to a sheet, besides its own worth
_CHANGES_TRIED = 8  # for each call
NO_CALLS = (
    "The public tests call no function with small, plain arguments, so there is no call to ask about. "
    "This is usual for a week whose work is a script."
)
UNREADABLE = "The code cannot be read as Python."
NOTHING_RUNS = (
    "No call ran any of the student's own code to its end: it is unwritten, fails or takes too many steps."
)
NOTHING_TO_ASK = (
    "The code runs, but no call gave a question that has one answer, fits on a page "
    "and is neither trivial nor long."
)


@dataclass
class _Trial:
    experiment: Experiment
    run: Observation
    lines: Lines
    candidates: list[QuestionCandidate]

    @property
    def function(self) -> str:
        return self.experiment.lines[-1].partition("(")[0]


class SheetMaker:
    """Makes the sheets of one class. `run` is a grader's, so that all code runs confined."""

    def __init__(self, week: Week, run: Run) -> None:
        self._week = week
        self._run = run
        self._asker = Asker(Target.of(week).stub)
        records = run(reference_files(week), Selection(hidden=False, shrink=False, samples=True)).records
        public = [record for record in records if not record.key.hidden]
        self._inputs = CallMaker(script for record in public for script in record.scripts)

    def sheet(self, files: Mapping[str, bytes], seed: str) -> VivaSheet:
        if not self._inputs:
            return VivaSheet(why_none=NO_CALLS)
        try:
            sources = {
                name: StudentFile(data) for name, data in sorted(files.items()) if name.endswith(".py")
            }
            probed = Probed(sources)
        except (SyntaxError, ValueError, RecursionError):
            return VivaSheet(why_none=UNREADABLE)

        def observe(experiments: Sequence[Experiment]) -> list[Observation | None]:
            return self._run({**files, **probed.files}, Selection(observe=tuple(experiments))).observations

        random = Random(seed)
        excerpts = Excerpts(sources, self._week.package, self._week.allowed_imports)
        search = _Search(sources, probed, excerpts, self._asker, random)
        calls = self._inputs.calls(random)
        runs = [(call, run) for call, run in zip(calls, observe(calls), strict=True) if run]
        finalists = search.finalists(runs)
        sheet = _chosen(search.confirmed(finalists, observe) if finalists else [], excerpts)
        if not sheet.parts:
            finished = any(run.functions and not run.raised for _, run in runs)
            sheet.why_none = NOTHING_TO_ASK if finished else NOTHING_RUNS
        return sheet


@dataclass
class _Search:
    sources: Mapping[str, StudentFile]
    probed: Probed
    excerpts: Excerpts
    asker: Asker
    random: Random

    def finalists(self, runs: list[tuple[Experiment, Observation]]) -> list[_Trial]:
        """The best call of each function, and then the second best of each."""
        trials = []
        lines_of: dict[frozenset[int], Lines | None] = {}
        for experiment, run in runs:
            if not run.functions or not self._is_valid(run):
                continue
            if run.functions not in lines_of:
                places = (self.probed.functions[number] for number in run.functions)
                lines_of[run.functions] = self.excerpts.needed(places)
            lines = lines_of[run.functions]
            if lines and self.excerpts.height(lines) <= MOST_ROWS:
                trials.append(_Trial(experiment, run, lines, list(self._candidates(experiment, run, lines))))
        trials = [trial for trial in trials if trial.candidates or self._changes(trial)]
        returning = [trial for trial in trials if not trial.run.raised]
        if len(returning) >= _MOST_PARTS:
            trials = returning
        trials.sort(key=self._promise, reverse=True)
        ranked = []  # each trial, after its rank among the calls of its function
        counts = Counter[str]()
        for trial in trials:
            ranked.append((counts[trial.function], trial))
            counts[trial.function] += 1
        ranked.sort(key=lambda pair: pair[0])
        return [trial for _, trial in ranked[:_FINALISTS]]

    def _is_valid(self, run: Observation) -> bool:
        """Whether the run names only probes and functions that exist. The student's code could have made them up."""
        are_probes = all(number in range(len(self.probed.probes)) for number, _ in run.seen)
        return are_probes and all(number in range(len(self.probed.functions)) for number in run.functions)

    def _promise(self, trial: _Trial) -> float:
        """How good the questions on this call are likely to be. A call that raises or takes long is worse."""
        worth = sum(candidate.worth for candidate in _best(trial.candidates, [], _MOST_OF_ONE_CALL))
        if trial.run.raised:
            return worth - 5
        if _has_letters(trial.run.result) and self._changes(trial):
            worth += 2 + min(len(trial.run.result or ""), 20) / 20
        return worth - max(0, trial.run.steps - _FEW_STEPS) / 5 + self.random.random()

    def _line(self, file: str, line: int) -> str:
        return self.sources[file].lines[line - 1]

    def _candidates(
        self, experiment: Experiment, run: Observation, lines: Lines
    ) -> Iterator[QuestionCandidate]:
        # A student need not know in which order `heapq` keeps a list, so no question asks for a heap.
        texts = [self._line(file, number) for file, number in lines]
        heap_lines = " ".join(text for text in texts if "heap" in text)
        values: dict[int, list[str | None]] = {}
        first: dict[int, int] = {}
        for place, (number, value) in enumerate(run.seen):
            values.setdefault(number, []).append(value)
            first.setdefault(number, place)
        for number, seen in values.items():
            probe = self.probed.probes[number]
            is_heap = "heap" in probe.source or f"({probe.text}" in heap_lines
            if not is_heap and not self.asker.is_in_stub(self._line(probe.file, probe.line)):
                yield from self.asker.about(probe, seen, first[number], _arguments(experiment), run)

    def _changes(self, trial: _Trial) -> list[int]:
        return [
            number
            for number, change in enumerate(self.probed.changes)
            if (change.at_import or number in trial.run.changes)
            and (change.file, change.line) in trial.lines
            and not self.asker.is_in_stub(self._line(change.file, change.line))
        ]

    def confirmed(
        self, trials: list[_Trial], observe: Callable[[Sequence[Experiment]], list[Observation | None]]
    ) -> list[_Trial]:
        """The trials that run the same way after a new import, and with other random numbers.

        They gain the questions on changed lines.
        """
        plans = []
        for trial in trials:
            call = trial.experiment
            numbers = self._changes(trial)
            tried = self.random.sample(numbers, min(len(numbers), _CHANGES_TRIED))
            changed = [replace(call, change=n, fresh=self.probed.changes[n].at_import) for n in tried]
            changed.sort(key=lambda experiment: experiment.fresh)
            plans.append([replace(call, fresh=True), call, *changed])
        runs = iter(observe([experiment for plan in plans for experiment in plan]))
        repeatable = []
        for trial, plan in zip(trials, plans, strict=True):
            fresh, again, *others = (next(runs) for _ in plan)
            if not fresh == again == trial.run:
                continue
            for experiment, run in zip(plan[2:], others, strict=True):
                if run and experiment.change is not None and run.functions <= trial.run.functions:
                    change = self.probed.changes[experiment.change]
                    if candidate := if_changed(change, run, _arguments(experiment), trial.run):
                        trial.candidates.append(candidate)
            self.random.shuffle(trial.candidates)
            repeatable.append(trial)
        return repeatable


def _has_letters(text: str | None) -> bool:
    return any(character.isalnum() for character in text or "")


def _arguments(experiment: Experiment) -> str:
    return " ".join(line.partition("(")[2] for line in experiment.lines)


def _is_alike(one: QuestionCandidate, other: QuestionCandidate) -> bool:
    """Whether two questions are too alike for one sheet.

    Different changes of one line are allowed, because code that is one long line gives few other questions.
    """
    if one.question.answer == other.question.answer:
        return True
    if "change" in (one.kind, other.kind):
        return (one.place, one.subject) == (other.place, other.subject)
    return one.place == other.place


def _best(
    candidates: list[QuestionCandidate], taken: list[QuestionCandidate], count: int
) -> list[QuestionCandidate]:
    """No two ask the same or have the same answer, and the kinds differ where they can."""
    chosen: list[QuestionCandidate] = []
    for _ in range(count):
        used = taken + chosen
        free = [
            candidate
            for candidate in candidates
            if not any(_is_alike(candidate, other) for other in used)
            and all(candidate.subject != other.subject for other in chosen)
        ]
        if free:
            chosen.append(max(free, key=partial(_worth_beside, used)))
    return chosen


def _worth_beside(others: list[QuestionCandidate], one: QuestionCandidate) -> float:
    """A sheet shows more if its questions are of different kinds and on different lines."""
    return one.worth - sum((one.kind == other.kind) + (one.place == other.place) for other in others)


def _chosen(trials: list[_Trial], excerpts: Excerpts) -> VivaSheet:
    """Start from each call in turn, add those that still fit, and keep the best sheet."""
    sheets = []
    for first in trials:
        others = [trial for trial in trials if trial is not first]
        sheets.append(_filled([first, *others], excerpts))
    parts = max(sheets, key=_worth, default=[])
    lines = frozenset(line for trial, _ in parts for line in trial.lines)
    code = excerpts.listings(lines)
    return VivaSheet(
        code=code, parts=[_part(trial, asked, name_files=len(code) > 1) for trial, asked in parts]
    )


def _steps(trial: _Trial, candidates: list[QuestionCandidate]) -> int:
    follows_it = any(candidate.kind != "change" for candidate in candidates)
    return (trial.run.steps if follows_it else 0) + sum(candidate.steps for candidate in candidates)


def _filled(trials: list[_Trial], excerpts: Excerpts) -> list[tuple[_Trial, list[QuestionCandidate]]]:
    parts: list[tuple[_Trial, list[QuestionCandidate]]] = []
    lines: Lines = frozenset()
    for trial in trials:
        taken = [candidate for _, asked in parts for candidate in asked]
        asked = _best(trial.candidates, taken, min(_MOST_OF_ONE_CALL, QUESTIONS - len(taken)))
        while asked and sum(_steps(*part) for part in [*parts, (trial, asked)]) > MOST_STEPS:
            asked.pop()
        if asked and len(parts) < _MOST_PARTS and excerpts.height(lines | trial.lines) <= MOST_ROWS:
            parts.append((trial, asked))
            lines |= trial.lines
    return parts


def _worth(parts: list[tuple[_Trial, list[QuestionCandidate]]]) -> float:
    """More questions are better, and so are fewer calls."""
    asked = [candidate for _, candidates in parts for candidate in candidates]
    worths = [_WORTH_OF_A_QUESTION + _worth_beside(asked[:place], one) for place, one in enumerate(asked)]
    return sum(worths) - len(parts)


def _part(trial: _Trial, asked: list[QuestionCandidate], *, name_files: bool) -> Part:
    questions: list[VivaQuestion] = []
    for candidate in sorted(asked, key=lambda candidate: (candidate.kind == "change", candidate.place)):
        file, number = candidate.place
        line = f"line {number} of {file.rpartition('/')[2]}" if name_files else f"line {number}"
        before, _, after = candidate.question.text.rpartition("{line}")
        questions.append(candidate.question.model_copy(update={"text": before + line + after}))
    *before_it, last = trial.experiment.lines
    call = [*before_it, f"list({last})" if trial.run.lazy else last]
    return Part(call=call, questions=questions, steps=_steps(trial, asked))
