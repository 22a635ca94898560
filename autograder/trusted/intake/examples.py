"""Read the examples that a student has written in a function. They are data: nothing here runs them."""

import ast
import re
import warnings
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from autograder.display import clip
from autograder.trusted.course import Exercise, Week
from autograder.trusted.results.evidence import Place
from autograder.trusted.results.scripts import Made, Script, Step

from .unwritten import is_placeholder

LONGEST = 600  # characters of one example
_BODY = r"(?m)^def +{}\b.*\n((?:(?:[ \t#)\]}}].*)?\n)*+)"
_DOCSTRING = re.compile(r"""(?s)\A\s*r?("{3}|'{3}).*?\1""")
_FORMS = "Write `assert CALL == ANSWER`, or `with raises(ERROR):` with one call below it."


class Slip(Exception):
    """Why some text is not an example."""


@dataclass(frozen=True)
class WrittenExample:
    place: Place
    script: Script = ()
    value: Any = None  # the answer that the student expects
    error: str = ""  # or the name of the exception
    slip: str = ""  # if there is one, the example does not count


def _data(node: ast.expr) -> Any:
    try:
        return ast.literal_eval(node)
    except (ValueError, TypeError, OverflowError):
        raise Slip(
            f"`{clip(ast.unparse(node), 60)}` is not plain data. Write the value out with strings, numbers, lists, "
            "tuples, dicts and sets, and use no variable, operator or call."
        ) from None


def _step(target: str | Made, name: str, call: ast.Call | None) -> Step:
    if call is None:
        return Step(target, name)
    named = {keyword.arg: _data(keyword.value) for keyword in call.keywords if keyword.arg}
    if len(named) != len(call.keywords):
        raise Slip("Write out each named argument once, without `**`.")
    return Step(target, name, tuple(map(_data, call.args)), named)


def script_of(node: ast.expr, package: str, allowed: Collection[str]) -> Script:
    """A call of a function or a class, which one method or attribute may follow. `allowed` is like `writes`."""
    call = node if isinstance(node, ast.Call) else None
    match call.func if call else node:
        case ast.Name(name) if call:
            steps = [_step(package, name, call)]
        case ast.Attribute(ast.Name(name), member):
            steps = [_step(package, name, None), _step(Made(0), member, call)]
        case ast.Attribute(ast.Call(ast.Name(name)) as first, member):
            steps = [_step(package, name, first), _step(Made(0), member, call)]
        case _:
            raise Slip(f"An example starts with a call of {' or '.join(allowed)}. {_FORMS}")
    used = f"{name}.{steps[1].name if steps[1:] else '__init__'}"
    if not {name, used} & set(allowed) or (steps[1:] and steps[1].name.startswith("_")):
        raise Slip(f"The examples are about {', '.join(allowed)}, and this calls something else.")
    return tuple(steps)


def _claim(statements: list[ast.stmt]) -> tuple[ast.expr, Any, str]:
    """The call, with the answer or the exception that is expected of it."""
    match statements:
        case [ast.Assert(test) | ast.Expr(test)]:
            match test:
                case ast.Compare(call, [ast.Eq() | ast.Is()], [answer]):
                    if isinstance(answer, ast.Call) and not isinstance(call, ast.Call | ast.Attribute):
                        call, answer = answer, call
                    return call, _data(answer), ""
        case [ast.With([ast.withitem(ast.Call(function, [ast.Name(error)], []))], [ast.Expr(call)])]:
            if ast.unparse(function) in ("raises", "pytest.raises"):
                return call, None, error
    raise Slip(f"This is not an example. {_FORMS}")


def _example(place: Place, text: str, package: str, allowed: Collection[str]) -> WrittenExample | None:
    """None for an import or a placeholder."""
    try:
        if len(text) > LONGEST:
            raise Slip(f"An example may have at most {LONGEST} characters. Look for a smaller input.")
        with warnings.catch_warnings(action="ignore"):
            statements = ast.parse(text).body
        if all(
            is_placeholder(statement) or isinstance(statement, ast.Import | ast.ImportFrom)
            for statement in statements
        ):
            return None
        call, value, error = _claim(statements)
        return WrittenExample(place, script_of(call, package, allowed), value, error)
    except SyntaxError as problem:
        return WrittenExample(place, slip=f"Python cannot read this example: {problem.msg}. {_FORMS}")
    except (ValueError, RecursionError, MemoryError):
        return WrittenExample(place, slip="Python cannot read this example.")
    except Slip as slip:
        return WrittenExample(place, slip=str(slip))


def _statements(body: str, first_line: int) -> Iterator[tuple[int, str]]:
    """Each statement with its line. They are found by indentation, so that a syntax error spoils only one."""
    body = _DOCSTRING.sub(lambda docstring: "\n" * docstring[0].count("\n"), body)
    start = 0
    margin = 0
    lines: list[str] = []
    for number, line in enumerate(body.split("\n"), first_line):
        code = line.lstrip()
        if not code or code.startswith("#"):
            continue
        indent = len(line) - len(code)
        is_inside = indent > margin or code.startswith((")", "]", "}"))
        if (
            lines
            and is_inside
            and (lines[0].startswith("with ") or not code.startswith(("assert ", "with ")))
        ):
            lines.append(line)
            continue
        if lines:
            yield start, "\n".join(lines)
        start = number
        margin = indent
        lines = [code]
    if lines:
        yield start, "\n".join(lines)


def _written(week: Week, exercise: Exercise, path: str, source: str) -> Iterator[WrittenExample]:
    """Of several definitions the last counts, as in Python."""
    pattern = _BODY.format(re.escape(exercise.definitions[0]))
    definitions = list(re.finditer(pattern, f"{source}\n"))
    if not definitions:
        return
    last = definitions[-1]
    allowed = week.subject_of(exercise).definitions
    for line, text in _statements(last[1], source.count("\n", 0, last.start(1)) + 1):
        place = Place(path, line, source=clip(" ".join(map(str.strip, text.split("\n"))), 200))
        if example := _example(place, text, week.package, allowed):
            yield example


def _counted(written: Iterator[WrittenExample], most: int) -> list[WrittenExample]:
    examples: list[WrittenExample] = []
    for example in written:
        if len(examples) == most:
            slip = f"Only the first {most} examples count. Keep your best ones, and delete the others."
            return [*examples, WrittenExample(example.place, slip=slip)]
        if same := [earlier for earlier in examples if earlier.script and earlier.script == example.script]:
            example = replace(
                example, slip=f"Line {same[0].place.line} has the same call, and only that counts."
            )
        examples.append(example)
    return examples


def read_examples(week: Week, exercise: Exercise, files: Mapping[str, bytes]) -> list[WrittenExample]:
    """The examples in the exercise's function, in whichever module it is. Empty if none is written."""
    for path, data in sorted(files.items()):
        if path.endswith(".py") and exercise.definitions[0].encode() in data:
            written = _written(week, exercise, path, data.decode(errors="replace"))
            if examples := _counted(written, exercise.most_examples):
                return examples
    return []
