"""The calls in a script, their arguments by name, and their answers in a form that can be compared."""

import ast
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from autograder.display import show
from autograder.trusted.results.scripts import Answer, Made, Script, Step


class Signature(NamedTuple):
    positional: tuple[str, ...]
    defaults: dict[str, Any]  # those that are written as literals


def alone(script: Script, number: int) -> Script:
    """One step, after only the steps that made its objects."""
    needed = {number}
    for index in range(number, -1, -1):
        if index in needed:
            step = script[index]
            used = (step.target, *(step.args or ()), *step.kwargs.values())
            needed.update(value.step for value in used if isinstance(value, Made))
    order = sorted(needed)

    def moved(value: Any) -> Any:
        return Made(order.index(value.step)) if isinstance(value, Made) else value

    return tuple(
        Step(
            moved(step.target),
            step.name,
            None if step.args is None else tuple(map(moved, step.args)),
            {name: moved(value) for name, value in step.kwargs.items()},
        )
        for step in map(script.__getitem__, order)
    )


def answer_text(answer: Answer) -> str | None:
    """Equal for equal answers, and None for one that is not known."""
    if not answer.known:
        return None
    if answer.error:
        return f"raises {answer.error}"
    return "an object" if answer.is_object else _text(answer.value)


def _text(value: Any) -> str:
    """Rounding errors and the order of a mapping make no difference."""
    if isinstance(value, float):
        return f"{value + 0.0:.9g}"
    if isinstance(value, list | tuple):
        return f"[{','.join(map(_text, value))}]"
    if isinstance(value, dict):
        return f"{{{','.join(sorted(f'{_text(key)}:{_text(item)}' for key, item in value.items()))}}}"
    if isinstance(value, set | frozenset):
        return f"{{{','.join(sorted(map(_text, value)))}}}"
    return show(value)


def _signatures_in(source: bytes) -> Iterator[tuple[str, Signature]]:
    for node in ast.parse(source).body:
        if isinstance(node, ast.FunctionDef):
            yield node.name, _signature(node.args, skip=0)
        elif isinstance(node, ast.ClassDef):
            yield from _signatures_of_methods(node)


def _signatures_of_methods(owner: ast.ClassDef) -> Iterator[tuple[str, Signature]]:
    for method in owner.body:
        if not isinstance(method, ast.FunctionDef):
            continue
        is_static = "staticmethod" in map(ast.unparse, method.decorator_list)
        signature = _signature(method.args, skip=0 if is_static else 1)
        if method.name == "__init__":
            yield owner.name, signature
        else:
            yield f"{owner.name}.{method.name}", signature
            yield f".{method.name}", signature


def signatures(files: Mapping[str, bytes]) -> dict[str, Signature]:
    """Of functions, classes and `Class.method`. A method is also there by its own name if that leaves no doubt."""
    by_name: dict[str, list[Signature]] = {}
    for path, data in files.items():
        if path.endswith(".py"):
            for name, signature in _signatures_in(data):
                by_name.setdefault(name, []).append(signature)
    return {
        name: first for name, (first, *others) in by_name.items() if all(other == first for other in others)
    }


def _signature(parameters: ast.arguments, skip: int) -> Signature:
    positional = [*parameters.posonlyargs, *parameters.args]
    written = [
        *zip(reversed(positional), reversed(parameters.defaults), strict=False),
        *zip(parameters.kwonlyargs, parameters.kw_defaults, strict=True),
    ]
    defaults = {}
    for parameter, default in written:
        if default:
            with suppress(ValueError):
                defaults[parameter.arg] = ast.literal_eval(default)
    return Signature(tuple(parameter.arg for parameter in positional[skip:]), defaults)


class Form:
    """Calls that differ only in their data: those of one function, or of one method after its class.

    An argument is named by the number of its step and by its parameter, as in `0.specials`.
    """

    def __init__(self, call: Script, known: Mapping[str, Signature]) -> None:
        self._call = call
        self._signatures: list[Signature] = []
        for step in call:
            names = [step.name]
            if isinstance(step.target, Made):
                names = [f"{call[step.target.step].name}.{step.name}", f".{step.name}"]
            self._signatures.append(next((known[name] for name in names if name in known), Signature((), {})))
        self.defaults = {
            f"{number}.{name}": value
            for number, signature in enumerate(self._signatures)
            for name, value in signature.defaults.items()
        }

    def arguments(self, call: Script) -> dict[str, Any] | None:
        """None for a call of another form, or with an argument whose name is not known."""
        if _outline(call) != _outline(self._call):
            return None
        arguments: dict[str, Any] = {}
        for number, (step, signature) in enumerate(zip(call, self._signatures, strict=True)):
            if len(step.args or ()) > len(signature.positional):
                return None
            of_step = dict(zip(signature.positional, step.args or (), strict=False)) | step.kwargs
            arguments |= {f"{number}.{name}": value for name, value in of_step.items()}
        return arguments

    def call(self, arguments: Mapping[str, Any]) -> Script:
        """Arguments go by position where they can, since a student may have renamed a parameter."""
        steps = []
        for number, (step, signature) in enumerate(zip(self._call, self._signatures, strict=True)):
            prefix = f"{number}."
            named = {
                key.removeprefix(prefix): value for key, value in arguments.items() if key.startswith(prefix)
            }
            args = []
            for name in signature.positional:
                if name not in named:
                    break
                args.append(named.pop(name))
            steps.append(step if step.args is None else replace(step, args=tuple(args), kwargs=named))
        return tuple(steps)


def _outline(call: Script) -> list[tuple[str | Made, str, bool]]:
    return [(step.target, step.name, step.args is None) for step in call]
