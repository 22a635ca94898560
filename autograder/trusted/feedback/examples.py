"""A failure in a few sentences: the call, what it gave, and how that differs from the right answer."""

from autograder.display import clip, counted
from autograder.sandbox.protocol.problems import Kind
from autograder.trusted.results.evidence import Difference, Failure

MAX_CODE = 240
MAX_STEPS = 3
_LONGEST_SENTENCE = 400  # characters
_DIFFERENCES = {
    "item": "The first difference is{at}: {got} should be {expected}.",
    "missing": "Missing{at}: {expected}.",
    "extra": "Extra{at}: {got}.",
    "missing-key": "The key {expected} is missing{at}.",
    "extra-key": "The key {got}{at} should not be there.",
    "order": "The items{at} are right, but their order is not.",
    "type": "The type{at} is {got}, but should be {expected}.",
    "one-more": "The number{at} is 1 too high.",
    "one-less": "The number{at} is 1 too low.",
}


def difference_text(difference: Difference | None) -> str:
    if not difference:
        return ""
    at = f" at {difference.path}" if difference.path else ""
    return _DIFFERENCES[difference.kind].format(at=at, got=difference.got, expected=difference.expected)


def _listed(steps: list[str]) -> str:
    """How a script starts and how it ends. The whole of it is in the test's detail."""
    parts = [f"`{clip(step, MAX_CODE // min(len(steps), 2))}`" for step in steps]
    if len(steps) > MAX_STEPS:
        parts[1 : 1 - MAX_STEPS] = [counted(len(steps) - MAX_STEPS, "other call")]
    return " and ".join(parts)


def _sentence(text: str) -> str:
    text = clip(" ".join(text.splitlines()), _LONGEST_SENTENCE).rstrip(":")
    return text if not text or text.endswith((".", "?", "!")) else f"{text}."


def _about_one_call(failure: Failure, steps: list[str], sentences: list[str]) -> list[str]:
    got, expected, _ = failure.values
    last_use = len(steps) - 1 - steps[::-1].index(failure.call)
    call = _listed([failure.call])
    if before := steps[:last_use]:
        call = f"After {_listed(before)}, {call}"
    if got is None:
        lead = f"{call} failed."
    elif expected is None:
        lead = f"{call} gave {got}."
    else:
        lead = f"{call} gave {got}, but should give {expected}."
    return [lead] if failure.problem.kind == Kind.QUANTITY else [lead, *sentences]


def _about_all_calls(failure: Failure, steps: list[str], sentences: list[str]) -> list[str]:
    got, expected, _ = failure.values
    is_cut = any(line.startswith("#") for line in failure.calls)
    start = "The test's last calls include" if is_cut else "The test ran"
    lead = f"{start} {_listed(steps)}." if steps else ""
    if got is None:
        return [lead, *sentences]
    comparison = f"found {got}." if expected is None else f"found {got}, but expected {expected}."
    if failure.problem.kind == Kind.QUANTITY:
        return [lead, f"{failure.problem} the test {comparison}", *sentences[1:]]
    return [lead, *sentences, f"The test {comparison}"]


def example_text(failure: Failure) -> str:
    """It says that a call gave a value only if that is known."""
    steps = [line for line in failure.calls if not line.startswith(("from ", "import ", "#"))]
    sentences = [_sentence(text) for text in (str(failure.problem), *failure.remarks)]
    if failure.call in steps:
        parts = _about_one_call(failure, steps, sentences)
    else:
        parts = _about_all_calls(failure, steps, sentences)
    return " ".join(filter(None, [*parts, difference_text(failure.difference)]))
