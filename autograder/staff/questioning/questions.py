"""The questions that one run allows. Each has one answer, which neither the call nor its result gives away."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

from autograder.trusted.results.observations import Observation

from .models import Question
from .probing import Change, Probe

LONGEST_ANSWER = 64
_LONGEST_EXPRESSION = 70
_TIMES = ("first", "second", "third", "fourth", "fifth")
_DULL = {"", "0", "1", "00", "10", "True", "False", "None", "set"}
_PATTERN = re.compile(r"\.(findall|sub)\(|\b(re|regex|_?[A-Z_]+)\.split\(")
_TABLES = re.compile(r"\b(unicodedata|ord|chr)\b")  # nobody knows their values by heart
_SOME_WORK = 4  # the steps and values before one that is worth asking for


@dataclass(frozen=True)
class Candidate:
    question: Question
    kind: str
    place: tuple[str, int]
    worth: float
    subject: str = ""
    steps: int = 0  # beyond those of the call itself


class Asker:
    """`given` holds the stub's files. Their lines are not the student's work, and the handout describes their names."""

    def __init__(self, given: Mapping[str, bytes]) -> None:
        text = b"\n".join(given.values()).decode(errors="replace")
        self._given_lines = {line.strip() for line in text.splitlines()}
        self._described = set(re.findall(r"(?:def|class) ([^\W_]\w*)", text))
        declared = re.findall(r"(?m)^    (\w+): [^,\n]*$|self\.(\w+)", text)
        self._attributes = {name for names in declared for name in names}

    def is_given(self, line: str) -> bool:
        return line.strip() in self._given_lines

    def about(
        self, probe: Probe, values: Sequence[str | None], before: int, call: str, run: Observation
    ) -> Iterator[Candidate]:
        """`values` are all that the probe saw, and `before` other values came before its first."""
        known = [value for value in values if value is not None]
        if not probe.text or len(probe.text) > _LONGEST_EXPRESSION or len(known) < len(values):
            return
        place, name = (probe.file, probe.line), f"`{probe.text}`"

        def candidate(kind: str, text: str, answer: str, worth: float) -> Iterator[Candidate]:
            if len(answer) <= LONGEST_ANSWER:
                yield Candidate(Question(text=text, answer=answer), kind, place, worth, probe.text)

        if probe.kind == "test":
            turns = sum(one != other for one, other in pairwise(known))
            can_be_guessed = (
                not turns or turns == len(known) - 1 > 2
            )  # all the same, or true and false by turns
            if 3 <= len(known) <= 7 and not can_be_guessed:
                text = (
                    f"Each time that {name} on {{line}} is tested, is it true or false? List all, in order."
                )
                yield from candidate("test", text, ", ".join(known), 3 + min(turns, 3) / 2)
            return
        if _is_counter(known) or self._is_described(probe) or _TABLES.search(probe.source):
            return
        is_variable = probe.kind == "variable"
        is_new = partial(_is_new, call=call, result=run.result, is_cut=bool(_PATTERN.search(probe.source)))
        listed = ", ".join(known)
        is_varied = len(known) <= 5 and len(set(known)) > 1 and listed.count(",") >= 2
        is_plain_variable = is_variable and not known[0].startswith(("[", "(", "{"))
        if is_varied and is_new(listed) and (is_plain_variable or any(map(is_new, known))):
            text = f"What does {name} on {{line}} give each time that it is evaluated? List all, in order."
            if is_variable:
                text = (
                    f"What is {name} just after {{line}}, each time that the line runs? List all, in order."
                )
            if not probe.text.isidentifier() or is_variable:
                yield from candidate("all", text, listed, 4 if is_variable else 3)
        for index, value in enumerate(known[: len(_TIMES)]):
            if not is_new(value) or value in known[:index]:
                continue
            if len(known) == 1 and (before >= _SOME_WORK or _is_involved(probe.source)):
                text = f"What is {name} just after {{line}} has run?"
                if not is_variable:
                    text = f"What does {name} on {{line}} give?"
                if "," in value and (is_variable or _is_involved(probe.source)):
                    yield from candidate("once", text, value, 2.5 if is_variable else 2)
            elif index and len(value) > 2:
                text = f"What is {name} just after {{line}} has run for the {_TIMES[index]} time?"
                if not is_variable:
                    text = f"What does {name} on {{line}} give the {_TIMES[index]} time that it is evaluated?"
                yield from candidate("pass", text, value, (3.5 if is_variable else 1.5) + min(index, 2) / 4)

    def _is_described(self, probe: Probe) -> bool:
        """Whether the handout says what the value is: a public attribute, or the result of an exercise's function."""
        owner, _, attribute = probe.text.partition(".")
        if owner == "self" and attribute in self._attributes and not attribute.startswith("_"):
            return True
        called = re.fullmatch(r"(?:[\w.]+(?:: .*?)? = )?(?:self\.)?(\w+)\([\w, ]*\)", probe.source)
        return bool(called and called[1] in self._described)


def if_changed(change: Change, changed: Observation, call: str, run: Observation) -> Candidate | None:
    answer = changed.result
    if changed.raised or changed.lazy != run.lazy or answer is None or len(answer) > LONGEST_ANSWER:
        return None
    if run.raised or answer == run.result or _letters(answer) in _DULL or answer in call:
        return None
    text = "For this question only, {line} is changed as shown. What is the result then?"
    question = Question(text=text, answer=answer, changed_line=change.text.strip())
    return Candidate(question, "change", (change.file, change.line), 4.5, change.text, steps=changed.steps)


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
