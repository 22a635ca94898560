"""What the tests can ask a worker to do with the student's code."""

import copy
import importlib
import inspect
import operator
import sys
import types
from collections.abc import Callable
from functools import cached_property
from itertools import islice
from types import ModuleType
from typing import Any

from ..protocol.containers import can_change
from ..protocol.faults import Fault
from ..protocol.patches import ABSENT
from ..protocol.problems import Kind, problem
from . import scripts
from .event_loop import WorkerLoop
from .exports import Live
from .loader import Loader


def _signature(function: Any) -> inspect.Signature:
    """From Python 3.14 on, this is when the annotations are first evaluated. If one is wrong, they are left out."""
    try:
        return inspect.signature(function)
    except (NameError, TypeError, AttributeError):
        annotated = inspect.unwrap(getattr(function, "__func__", function))
        if not isinstance(annotated, types.FunctionType):
            raise
        annotated.__annotations__ = {}
        return inspect.signature(function)


class Operations:
    def __init__(self, loader: Loader, caught: Callable[[BaseException], BaseException]) -> None:
        self._loader = loader
        self._caught = caught
        self._replaced: dict[tuple[Any, str], list[Any]] = {}  # the earlier members of modules and classes

    @cached_property
    def event_loop(self) -> WorkerLoop:
        return WorkerLoop(self._caught)

    def do_import(self, name: str, how: str = "") -> ModuleType:
        """With "again" the module is run afresh, and with "first" its submodules are too."""
        if how == "reload":
            return importlib.reload(sys.modules[name])
        if how:
            sys.modules.pop(name, None)
        if how == "first":
            for submodule in [loaded for loaded in sys.modules if loaded.startswith(f"{name}.")]:
                del sys.modules[submodule]
        return importlib.import_module(name)

    def do_call(self, function: Any, args: Any, kwargs: Any) -> Any:
        return function(*args, **kwargs or {})

    def do_each(self, target: Any, name: str | None, cases: Any) -> tuple[list[Any], BaseException | None]:
        """The results of the calls up to one that raises, and its exception."""
        results = []
        try:
            for args in cases:
                results.append((target if name is None else getattr(target, name))(*args))
        except BaseException as error:
            return results, self._caught(error)
        return results, None

    def do_live(self, function: Any, args: Any, kwargs: Any) -> Any:
        result = function(*args, **kwargs)
        if type(result) is tuple:
            return tuple(Live(item) if can_change(item) else item for item in result)
        return Live(result) if can_change(result) else result

    def do_live_get(self, target: Any, name: str) -> Any:
        return self.do_live(getattr, (target, name), {})

    def do_method(self, target: Any, name: str, args: Any, kwargs: Any) -> Any:
        return getattr(target, name)(*args, **kwargs or {})

    def do_special(self, target: Any, name: str, args: Any, kwargs: Any) -> Any:
        return getattr(type(target), name)(target, *args, **kwargs or {})

    def do_compare(self, target: Any, name: str, other: Any) -> Any:
        compare = getattr(operator, name)
        equal = name == "__eq__"
        answer = compare(target, other)
        try:
            always_equal = answer is equal and compare(target, object()) is equal
        except Exception:
            always_equal = False
        if always_equal:
            raise Fault("failed", problem(Kind.EQUAL_TO_ANYTHING, type=type(target).__name__))
        return answer

    def do_get(self, target: Any, name: str) -> Any:
        try:
            return getattr(target, name)
        except AttributeError:
            if not isinstance(target, ModuleType):
                raise
            why = self._loader.why_missing(target, name)
            raise AttributeError(f"{target.__name__} has no {name}. {why}".strip()) from None

    def do_set(self, target: Any, name: str, value: Any) -> None:
        if isinstance(target, ModuleType | type):
            earlier = self._replaced.setdefault((target, name), [])
            if earlier and earlier[-1] is value:
                earlier.pop()
            else:
                earlier.append(vars(target).get(name, ABSENT))
        setattr(target, name, value)

    def do_delete(self, target: Any, name: str) -> None:
        """Deleting a patched member of a module or class restores the original, as undoing a patch must."""
        earlier = self._replaced.get((target, name)) if isinstance(target, ModuleType | type) else None
        member = earlier.pop() if earlier else ABSENT
        if member is ABSENT:
            delattr(target, name)
        else:
            setattr(target, name, member)

    def do_subclass(self, name: str, bases: tuple[type, ...], members: Any, keywords: dict[str, Any]) -> type:
        wrappers: dict[str, Any] = {
            "property": property,
            "staticmethod": staticmethod,
            "classmethod": classmethod,
        }
        space = {key: wrappers[kind](*parts) if kind else parts[0] for key, kind, *parts in members}
        return types.new_class(name, bases, keywords, lambda namespace: namespace.update(space))

    def do_signature(self, function: Any) -> Any:
        signature = _signature(function)
        parameters = []
        for parameter in signature.parameters.values():
            details = {"default": parameter.default, "annotation": parameter.annotation}
            present = {key: value for key, value in details.items() if value is not parameter.empty}
            parameters.append((parameter.name, int(parameter.kind), present))
        returns = signature.return_annotation
        return parameters, {} if returns is signature.empty else {"return_annotation": returns}

    def do_has_code_flag(self, function: Any, flag: int) -> bool:
        return bool(vars(inspect)["_has_code_flag"](function, flag))

    def do_namespace(self, module: ModuleType | None, extra_names: dict[str, Any]) -> Live:
        """The globals for one docstring's examples."""
        return Live({"__name__": "__main__", **(vars(module) if module else {}), **extra_names})

    def do_example(self, namespace: dict[str, Any], source: str) -> None:
        exec(compile(source, "<doctest>", "single"), namespace)

    def do_run_here(self, *arguments: Any) -> Live:
        return Live(scripts.run_here(self._loader, *arguments))

    def do_become_program(self, *arguments: Any) -> None:
        scripts.become_program(self._loader, *arguments)

    def do_run_program(self, *arguments: Any) -> tuple[int, BaseException | None]:
        return scripts.run_program(self._loader, self._caught, *arguments)

    def do_follow_loop(self, is_new: bool, is_running: bool) -> None:
        self.event_loop.follow(is_new, is_running)

    def do_turn(self, events: Any) -> Any:
        return self.event_loop.turn(events)

    def do_names(self, target: Any) -> list[str]:
        return dir(target)

    def do_copy(self, target: Any, deep: bool) -> Any:
        return copy.deepcopy(target) if deep else copy.copy(target)

    def do_drain(self, target: Any, most: int) -> list[Any]:
        return [*islice(target, most)]
