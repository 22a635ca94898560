"""One submission's workers, and what is known of them across restarts."""

import math
import os
import sys
import types
from collections import deque
from dataclasses import dataclass, field
from pathlib import Path
from types import ModuleType
from typing import Any

from autograder.sandbox.protocol.faults import Fault
from autograder.sandbox.protocol.messages import Setup
from autograder.sandbox.protocol.patches import Watcher
from autograder.sandbox.protocol.problems import Problem
from autograder.sandbox.protocol.wire import Exchange

from .launch import Launcher
from .substitutions import Substitutions

MAX_NOTES = 20
MAX_LOGGED = 40  # calls


@dataclass
class Call:
    """A request that a test made, as it was sent."""

    operation: str
    nodes: list[Any]
    others: list[Any]
    result: Any = None
    case: int | None = None  # which of the calls that an "each" request made this is
    output: str = ""  # the start of what it printed
    awaited: bool = False  # it gave a coroutine, and `result` is what that gave
    # What went wrong where the test sees only a sign of it, such as an exit status or a count of failed examples.
    error: BaseException | None = None

    @classmethod
    def written(cls, *lines: str) -> "Call":
        """A script's run or a docstring's example, as the Python that repeats it."""
        return cls("written", list(lines), [])

    def part(self, case: int, result: Any) -> "Call":
        """One call of an "each" request, as if it had been made alone."""
        operation = "call" if self.nodes[1] is None else "method"
        return Call(operation, self.nodes, self.others, result, case, self.output)

    def arguments(self) -> list[Any]:
        """Copies of the arguments as they were then. Proxies and the tests' own objects are themselves."""
        others = iter(self.others)

        def read_other(exchange: Exchange, node: list[Any]) -> Any:
            other = next(others)
            if node[0] in ("data", "own data"):
                exchange.read_contents([], node[2:])
            elif node[0] == "own value":
                exchange.read_all(node[2:])
            return other

        arguments = Exchange(lambda exchange, value: [], read_other).read_all(self.nodes)
        if self.case is None:
            return arguments
        target, name, cases = arguments
        if name is None:
            return [target, cases[self.case], None]
        return [target, name, cases[self.case], None]


@dataclass
class ReferenceBehaviour:
    """What the reference did. A student's object may compare or convert itself only in the same ways."""

    star_names: dict[str, list[str]] = field(default_factory=dict)  # what `import *` takes from each module
    # The test functions in which an object was compared with plain data, and whether one was ever equal to it.
    comparisons: dict[str, bool] = field(default_factory=dict)
    data_classes: list[str] = field(default_factory=list)  # its subclasses of list, int and so on
    # The functions and classes that tests take from its modules.
    functions: list[str] = field(default_factory=list)
    docstrings: dict[str, str] = field(default_factory=dict)  # those with examples, by `module:name`
    # Supplied files that had changed when a test read them.
    changed_files: list[str] = field(default_factory=list)
    given_paths: set[str] | None = None  # the course's paths that tests gave it; None if they are not known


@dataclass
class Session:
    launcher: Launcher
    import_limit: float
    limit: float = 0.0  # seconds, for the current test
    spent: float = 0.0  # seconds, by all the workers of this run
    budget: float = math.inf  # the most that they may spend
    is_over_budget: bool = False  # it stays so, even if the budget grows
    fault: Fault | None = None  # the current test's first, kept here in case the test swallows it
    calls: deque[Call] = field(default_factory=lambda: deque(maxlen=MAX_LOGGED))
    skipped: dict[tuple[str, int], Problem] = field(default_factory=dict)  # statements that killed a worker
    notes: list[Problem] = field(default_factory=list)
    taking_notes: bool = True  # until the code has seen a hidden test's input, which a note could give away
    printed: bool = False
    keeps_output: bool = False  # failures hold what the code printed, which may differ from run to run
    hash_seeds: set[int] = field(default_factory=set)
    reference: ReferenceBehaviour = field(default_factory=ReferenceBehaviour)
    is_reference: bool = False  # the code is the reference
    test: str = ""  # the test function that is running
    case: str = ""
    own_folders: tuple[str, ...] = ()  # where the tests and their helpers lie; each ends in a separator
    week_folder: Path = Path()  # where students have the package
    supplied: frozenset[str] = frozenset()  # the helper modules that lie beside it
    settings: tuple[str, ...] = ()
    environment: dict[str, str] = field(default_factory=lambda: dict(os.environ))
    scratch_allowance: int = 0  # bytes of the course's data in the scratch folder
    substitutions: Substitutions = field(default_factory=Substitutions)
    machine_fault: str | None = None

    def __post_init__(self) -> None:
        self.watcher = Watcher(self.is_library, self.is_own_file)

    def spend(self, seconds: float) -> None:
        self.spent += seconds
        self.is_over_budget |= self.spent > self.budget

    def worker_setup(self, hash_seed: int) -> Setup:
        """The first message to a new worker."""
        launcher = self.launcher
        return Setup(
            folder=str(launcher.code),
            package=launcher.rules.package,
            allowed=launcher.allowed,
            libraries=launcher.libraries,
            python=launcher.rules.python,
            scratch=str(launcher.scratch),
            functions=[] if self.is_reference else self.reference.functions,
            limit=self.import_limit,
            settings=self.settings,
            seed=hash_seed,
            skipped=[(*place, why) for place, why in self.skipped.items()],
            restrictions=launcher.restrictions(),
            substitutions=list(self.substitutions.functions),
            supplied=sorted(self.supplied),
        )

    def is_library(self, module: str) -> bool:
        """Whether the worker can import it too."""
        root = module.partition(".")[0]
        return root in sys.stdlib_module_names or root in self.launcher.allowed or root in self.supplied

    def is_supplied(self, module: str) -> bool:
        return module.partition(".")[0] in self.supplied

    def is_own_file(self, file: str) -> bool:
        """Whether it is a test or a test's helper, and not part of the framework or of a virtual environment."""
        for folder in self.own_folders:
            if file.startswith(folder):
                inside = file.removeprefix(folder)
                return not inside.startswith(".") and "site-packages" not in inside
        return False

    def is_own_class(self, kind: type) -> bool:
        """Whether the tests define it. `make_dataclass` files its classes under `types`."""
        module = sys.modules.get(kind.__module__)
        if type(module) is not ModuleType or "_class_link" in vars(kind):
            return False
        is_made_dataclass = module is types and "__dataclass_fields__" in vars(kind)
        return is_made_dataclass or self.is_own_file(str(getattr(module, "__file__", "")))

    def note(self, problem: Problem) -> None:
        if self.taking_notes and problem not in self.notes and len(self.notes) < MAX_NOTES:
            self.notes.append(problem)
