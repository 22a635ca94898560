"""What can go wrong with a student's code, as data: a kind and its fields.

Fingerprints and causes are made from that data, so a sentence here can be changed freely. The sentences are in this
package because a worker needs some of them for the text of an exception.
"""

from enum import StrEnum, auto
from string import Formatter
from typing import Any, NamedTuple

from .atoms import WireError

# These limit what a worker may put into a problem.
_DEEPEST = 3  # problems within problems
_NUMBER_LIMIT = 10**7
_LONGEST_TEXT = 600


class Kind(StrEnum):
    UNWRITTEN = auto()
    CALLED_EXIT = auto()
    RECURSION = auto()
    ASKED_FOR_INPUT = auto()
    MISSING_NAME = auto()
    OWN_ASSERT = auto()
    RAISED = auto()
    RAISED_BARE = auto()
    DENIED = auto()
    MESSAGE = auto()
    DIFFERS = auto()
    QUANTITY = auto()
    COMPARISON = auto()
    TRUTH = auto()
    NO_ERROR = auto()
    CHANGED_ARGUMENT = auto()
    WRONG_TYPE = auto()
    WRONG_ITEMS = auto()
    CONTAINS_ITSELF = auto()
    ENDLESS_RESULT = auto()
    WRONG = auto()
    PARTIAL = auto()
    UNUSABLE = auto()
    UNSTEADY = auto()
    UNSHOWABLE = auto()
    EQUAL_TO_ANYTHING = auto()
    EQUAL_TO_DATA = auto()
    UNSENDABLE = auto()
    TIMEOUT = auto()
    TOO_SLOW = auto()
    MEMORY = auto()
    LARGE_RESULTS = auto()
    LARGE_FILES = auto()
    OVERWHELMING = auto()
    PYTHON_CRASHED = auto()
    PROCESS_EXITED = auto()
    PROCESS_ENDED = auto()
    INTERRUPT = auto()
    TAMPERED = auto()
    BAD_SETTING = auto()
    SYNTAX = auto()
    NOT_SET_UP = auto()
    TOO_MANY_CALLS = auto()
    FILE_SKIPPED = auto()
    UNSUPPORTED = auto()
    BROKEN_DEFINITION = auto()
    BROKEN_PART = auto()
    NAME_REUSED = auto()
    SKIPPED = auto()
    UNDEFINED = auto()
    IT_EXITS = auto()
    IT_ASKS_FOR_INPUT = auto()
    IT_CALLS_BROKEN_CODE = auto()
    IT_IMPORTS_MISSING_NAME = auto()
    IT_IMPORTS_FORBIDDEN = auto()
    IT_RAISED = auto()
    IT_DOES_NOT_FINISH = auto()
    IT_STOPS_PYTHON = auto()


WORDING = {
    # The student's code raised an exception.
    Kind.UNWRITTEN: "{function} is not written yet.",
    Kind.CALLED_EXIT: "Your code called exit(), which ends the program. Return a value or raise an exception.",
    Kind.RECURSION: "Your code raised RecursionError: it calls itself too deeply, perhaps without end.",
    Kind.ASKED_FOR_INPUT: (
        "Your code asked for input, but nobody can type during a test. Use the function's arguments."
    ),
    Kind.MISSING_NAME: "{text}",
    Kind.OWN_ASSERT: "An assert in your own code failed.",
    Kind.RAISED: "Your code raised {error}: {text}",
    Kind.RAISED_BARE: "Your code raised {error}.",
    Kind.DENIED: (
        "Your code raised {error}: {text}\nGraded code may not use the network, start processes, "
        "or open files outside its own folder."
    ),
    # The result is wrong.
    Kind.MESSAGE: "{text}",
    Kind.DIFFERS: "",
    Kind.QUANTITY: "{name}:",
    Kind.COMPARISON: "{left} should {relation} {right}.",
    Kind.TRUTH: "What the test checks here should be {wanted}.",
    Kind.NO_ERROR: "It should raise {error}, but it raised nothing.",
    Kind.CHANGED_ARGUMENT: "The call changed its argument, which it must not do:",
    Kind.WRONG_TYPE: "The result should be {wanted}.",
    Kind.WRONG_ITEMS: "Each item of the result should be of type {wanted}.",
    Kind.CONTAINS_ITSELF: "The result contains itself, or its code recurses without end.",
    Kind.ENDLESS_RESULT: "The result goes on for more than {count} items. Does it ever end?",
    Kind.WRONG: "The result is not what the rule asks for.",
    Kind.PARTIAL: "This test earned {percent}% of its points.",
    Kind.UNUSABLE: "The test could not use the result ({error}: {text}).",
    Kind.UNSTEADY: "The test did not get the same result each time ({error}): {text}",
    Kind.UNSHOWABLE: "The result is wrong, and it cannot be printed.",
    Kind.EQUAL_TO_ANYTHING: "Your {type} says that it is equal to every other value.",
    Kind.EQUAL_TO_DATA: "Your {type} should not be equal to a {other}.",
    Kind.UNSENDABLE: "The result {cause}, so it cannot be checked.",
    # The code passed a limit, or its process ended.
    Kind.TIMEOUT: (
        "Your code did not finish in time. Look for a loop or a generator that never ends, or for"
        " code that waits."
    ),
    Kind.TOO_SLOW: "Too slow: it may take {times} times as long as the course's own solution.",
    Kind.MEMORY: (
        "Your code needed more than {megabytes} MB of memory. Look for something that grows without end."
    ),
    Kind.LARGE_RESULTS: "The results are too large: over {megabytes} MB in one test.",
    Kind.LARGE_FILES: "Your code wrote more than {megabytes} MB of files.",
    Kind.OVERWHELMING: (
        "Checking what your code returned took too much time or memory. Is the result far too large?"
    ),
    Kind.PYTHON_CRASHED: "Your code crashed Python itself. Very deep recursion can do that, and so can ctypes.",
    Kind.PROCESS_EXITED: (
        "Your code ended the whole process, as os._exit does. Return a value or raise an exception."
    ),
    Kind.PROCESS_ENDED: "The process that held your code has ended.",
    Kind.INTERRUPT: "Your code raised KeyboardInterrupt, which only Ctrl-C should do.",
    Kind.TAMPERED: "Your code wrote to the grader's connection, a file that it did not open.",
    Kind.BAD_SETTING: "Your code left a setting of the process in an impossible state.",
    # The test could not run.
    Kind.SYNTAX: "Python cannot read {name}. {error}",
    Kind.TOO_MANY_CALLS: "Your code called {name} too often, or with too much data, to be tested without it.",
    Kind.NOT_SET_UP: "The test could not be set up with what your code defines.",
    Kind.FILE_SKIPPED: "The whole file is skipped on this machine, so it would grade nothing.",
    Kind.UNSUPPORTED: "This test {what}, which cannot work while the code runs in its own process. {advice}",
    # A part of a module was not loaded.
    Kind.BROKEN_DEFINITION: "{file}, line {line}: {error}. Only code that uses {name} is affected.",
    Kind.BROKEN_PART: "{file}, line {line}: {error}. That part was left out.",
    Kind.NAME_REUSED: "{where} gives the name {name} to something else. The tests use your function {name}.",
    Kind.SKIPPED: "{file}, line {line} was skipped, because {cause}",
    Kind.UNDEFINED: "{file}, line {line} should define it, but {cause}",
    # These are the causes for skipping a statement.
    Kind.IT_EXITS: "it ends the program.",
    Kind.IT_ASKS_FOR_INPUT: "it asks for input, and nobody can type during a test.",
    Kind.IT_CALLS_BROKEN_CODE: "it calls broken code: {cause}",
    Kind.IT_IMPORTS_MISSING_NAME: "{module} has no {name}. {advice}",
    Kind.IT_IMPORTS_FORBIDDEN: "it raised ModuleNotFoundError: {text}",
    Kind.IT_RAISED: "it raised {text}",
    Kind.IT_DOES_NOT_FINISH: "it does not finish.",
    Kind.IT_STOPS_PYTHON: "it stops Python. {cause}",
}


class Problem(NamedTuple):
    kind: Kind
    details: dict[str, Any]  # texts, numbers, and other problems

    def __str__(self) -> str:
        # Read back from JSON, an inner problem is a list.
        fields = {
            name: Problem(*value) if isinstance(value, list) else value
            for name, value in self.details.items()
        }
        return WORDING[self.kind].format_map(fields).strip()


def problem(kind: Kind, /, **details: Any) -> Problem:
    return Problem(kind, details)


def read_problem(node: Any, depth: int = 0) -> Problem:
    """A problem from what a worker says, which may be anything."""
    try:
        kind = Kind(node[0])
        details: dict[str, Any] = {}
        for name in {name for _, name, _, _ in Formatter().parse(WORDING[kind]) if name}:
            value = node[1][name]
            if type(value) is list and depth < _DEEPEST:
                details[name] = read_problem(value, depth + 1)
            elif type(value) is int:
                details[name] = value % _NUMBER_LIMIT
            else:
                details[name] = str(value)[:_LONGEST_TEXT].encode("utf-8", "replace").decode()
    except (ValueError, LookupError, TypeError):
        raise WireError("is not a message") from None
    return Problem(kind, details)
