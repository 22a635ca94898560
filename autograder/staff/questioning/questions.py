"""The questions that one run allows. Each has one answer, which neither the call nor its result gives away."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

from autograder.trusted.results.observations import Observation

from .models import VivaQuestion
from .probing import Change, Probe

LONGEST_ANSWER = 64
_LONGEST_EXPRESSION = 70
_TIMES = ("first", "second", "third", "fourth", "fifth")
_DULL = {"", "0", "1", "00", "10", "True", "False", "None", "set"}
_PATTERN = re.compile(r"\.(findall|sub)\(|\b(re|regex|_?[A-Z_]+)\.split\(")
_TABLES = re.compile(r"\b(unicodedata|ord|chr)\b")  # nobody knows their values by heart
_SOME_WORK = 4  # the steps and values before one that is worth asking for
# How often a condition is tested, if a question asks for all its outcomes.
_FEWEST_TESTS = 3
_MOST_TESTS = 7
_MOST_LISTED = 5  # values that a question asks to list


@dataclass(frozen=True)
class QuestionCandidate:
    question: VivaQuestion
    kind: str
    place: tuple[str, int]  # the file and the line
    worth: float  # how much it shows of the student's understanding, compared with other questions
    subject: str = ""  # the variable, the expression or the changed line that it is about
    steps: int = 0  # beyond those of the call itself


class Asker:
    """Makes the questions on the values that a run has seen.

    The stub's lines are not the student's work, and the handout describes the stub's names, so it asks about neither.
    """

    def __init__(self, stub: Mapping[str, bytes]) -> None:
        text = b"\n".join(stub.values()).decode(errors="replace")
        self._stub_lines = {line.strip() for line in text.splitlines()}
        self._described = set(re.findall(r"(?:def|class) ([^\W_]\w*)", text))
        declared = re.findall(r"(?m)^    (\w+): [^,\n]*$|self\.(\w+)", text)
        self._attributes = {name for names in declared for name in names}

    def is_in_stub(self, line: str) -> bool:
        return line.strip() in self._stub_lines

    def about(
        self, probe: Probe, values: Sequence[str | None], before: int, call: str, run: Observation
    ) -> list[QuestionCandidate]:
        """`values` are all that the probe saw, and `before` other values came before its first."""
        known = [value for value in values if value is not None]
        if not probe.text or len(probe.text) > _LONGEST_EXPRESSION or len(known) < len(values):
            return []
        if probe.kind == "test":
            candidates = list(_on_condition(probe, known))
        elif _is_counter(known) or self._is_described(probe) or _TABLES.search(probe.source):
            return []
        else:
            is_cut = bool(_PATTERN.search(probe.source))
            is_new = partial(_is_new, call=call, result=run.result, is_cut=is_cut)
            candidates = [*_on_all_values(probe, known, is_new), *_on_one_value(probe, known, before, is_new)]
        return [candidate for candidate in candidates if len(candidate.question.answer) <= LONGEST_ANSWER]

    def _is_described(self, probe: Probe) -> bool:
        """Whether the handout says what the value is: a public attribute, or the result of an exercise's function."""
        owner, _, attribute = probe.text.partition(".")
        if owner == "self" and attribute in self._attributes and not attribute.startswith("_"):
            return True
        called = re.fullmatch(r"(?:[\w.]+(?:: .*?)? = )?(?:self\.)?(\w+)\([\w, ]*\)", probe.source)
        return bool(called and called[1] in self._described)


def _candidate(probe: Probe, kind: str, text: str, answer: str, worth: float) -> QuestionCandidate:
    return QuestionCandidate(
        VivaQuestion(text=text, answer=answer), kind, (probe.file, probe.line), worth, probe.text
    )


def _on_condition(probe: Probe, outcomes: list[str]) -> Iterator[QuestionCandidate]:
    turns = sum(one != other for one, other in pairwise(outcomes))
    always_alternates = turns > 2 and turns == len(outcomes) - 1
    can_be_guessed = not turns or always_alternates
    if _FEWEST_TESTS <= len(outcomes) <= _MOST_TESTS and not can_be_guessed:
        text = (
            f"Each time that `{probe.text}` on {{line}} is tested, is it true or false? List all, in order."
        )
        yield _candidate(probe, "test", text, ", ".join(outcomes), worth=3 + min(turns, 3) / 2)


def _on_all_values(
    probe: Probe, values: list[str], is_new: Callable[[str], bool]
) -> Iterator[QuestionCandidate]:
    listed = ", ".join(values)
    is_varied = len(values) <= _MOST_LISTED and len(set(values)) > 1 and listed.count(",") >= 2
    if not is_varied or not is_new(listed):
        return
    is_plain_variable = probe.kind == "variable" and not values[0].startswith(("[", "(", "{"))
    if not is_plain_variable and not any(map(is_new, values)):
        return
    if probe.kind == "variable":
        text = (
            f"What is `{probe.text}` just after {{line}}, each time that the line runs? List all, in order."
        )
        yield _candidate(probe, "all", text, listed, worth=4)
    elif not probe.text.isidentifier():
        text = (
            f"What does `{probe.text}` on {{line}} give each time that it is evaluated? List all, in order."
        )
        yield _candidate(probe, "all", text, listed, worth=3)


def _on_one_value(
    probe: Probe, values: list[str], before: int, is_new: Callable[[str], bool]
) -> Iterator[QuestionCandidate]:
    """Asks for the only value that the probe saw, or for one of those after its first."""
    name = f"`{probe.text}`"
    is_variable = probe.kind == "variable"
    for index, value in enumerate(values[: len(_TIMES)]):
        if not is_new(value) or value in values[:index]:
            continue
        if len(values) == 1 and "," in value:
            is_involved = _is_involved(probe.source)
            if is_variable and (before >= _SOME_WORK or is_involved):
                yield _candidate(
                    probe, "once", f"What is {name} just after {{line}} has run?", value, worth=2.5
                )
            elif is_involved:
                yield _candidate(probe, "once", f"What does {name} on {{line}} give?", value, worth=2)
        elif index and len(value) > 2:
            bonus = min(index, 2) / 4  # a later value takes more work to reach
            if is_variable:
                text = f"What is {name} just after {{line}} has run for the {_TIMES[index]} time?"
                yield _candidate(probe, "pass", text, value, worth=3.5 + bonus)
            else:
                text = f"What does {name} on {{line}} give the {_TIMES[index]} time that it is evaluated?"
                yield _candidate(probe, "pass", text, value, worth=1.5 + bonus)


def if_changed(change: Change, changed: Observation, call: str, run: Observation) -> QuestionCandidate | None:
    """Asks for the result after the change, if that is a new result which cannot be guessed."""
    answer = changed.result
    if changed.raised or changed.lazy != run.lazy or answer is None or len(answer) > LONGEST_ANSWER:
        return None
    if run.raised or answer == run.result or _letters(answer) in _DULL or answer in call:
        return None
    text = "For this question only, {line} is changed as shown. What is the result then?"
    question = VivaQuestion(text=text, answer=answer, changed_line=change.text.strip())
    place = (change.file, change.line)
    return QuestionCandidate(question, "change", place, worth=4.5, subject=change.text, steps=changed.steps)


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text)


def _is_new(value: str, *, call: str, result: str | None, is_cut: bool) -> bool:
    """Whether it is more than a part of the arguments or of the result, numbered or in other brackets.

    With `is_cut` a pattern has cut a text, and the places of the cuts are new even if the letters are not.
    """
    if _is_counter(re.findall(r"\d+", value)) and ("0" in value or re.search(r"[a-z]", value)):
        value = re.sub(r"\d+", "", value)
    letters = _letters(value)
    if is_cut and "," in value:
        return letters not in _DULL and value not in call and value != result
    return letters not in _DULL and letters not in _letters(call) and letters not in _letters(result or "")


def _is_counter(values: Sequence[str]) -> bool:
    if len(values) < 2 or not all(re.fullmatch(r"-?\d+", value) for value in values):
        return False
    return {int(after) - int(before) for before, after in pairwise(values)} in ({1}, {-1})


def _is_involved(source: str) -> bool:
    """Whether one evaluation takes some thought: it has a comprehension, a pattern or several calls."""
    return bool(re.search(r"\bfor\b", source) or _PATTERN.search(source)) or source.count("(") >= 3
