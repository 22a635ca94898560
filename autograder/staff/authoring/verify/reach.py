"""Which functions an edit of the reference touches, so that exercises which never call them need not be run."""

import ast
from collections.abc import Callable, Iterable, Mapping

from autograder.trusted.results.evidence import Record

Function = tuple[str, str]  # its file, and its name with that of its class


def _outline(source: bytes) -> tuple[dict[str, ast.FunctionDef], list[str]]:
    """A module's functions and methods, and all its other code."""
    functions = {}
    rest = []
    for top in ast.parse(source).body:
        prefix = ""
        members = [top]
        if isinstance(top, ast.ClassDef):
            prefix = f"{top.name}."
            members = top.body
            rest.append(f"{prefix} {[ast.dump(node) for node in (*top.bases, *top.decorator_list)]}")
        for node in members:
            if isinstance(node, ast.FunctionDef):
                functions[prefix + node.name] = node
            elif not isinstance(node, ast.Import):
                rest.append(f"{prefix} {ast.dump(node)}")
    return functions, rest


def touched(reference: Mapping[str, bytes], edited: Mapping[str, bytes]) -> frozenset[Function] | None:
    """The functions that were edited. None if other code was edited too, since that could affect any exercise."""
    found = set()
    for path in (path for path in reference if reference[path] != edited[path]):
        try:
            (before, rest), (after, new_rest) = _outline(reference[path]), _outline(edited[path])
        except (SyntaxError, ValueError):
            return None
        if rest != new_rest or before.keys() != after.keys():
            return None
        found |= {(path, name) for name in before if ast.dump(before[name]) != ast.dump(after[name])}
    return frozenset(found)


def is_same(reference: Mapping[str, bytes], other: Mapping[str, bytes], function: Function) -> bool:
    path, name = function
    try:
        return ast.dump(_outline(reference[path])[0][name]) == ast.dump(_outline(other[path])[0][name])
    except (KeyError, SyntaxError, ValueError):
        return False


def _alarm(function: Function) -> str:
    path, name = function
    return f"<{path}: {name}>"


def _with_alarms(reference: Mapping[str, bytes], functions: Iterable[Function]) -> dict[str, bytes]:
    """The reference, with each of these functions made to fail every test that calls it."""
    files = dict(reference)
    for path, name in functions:
        lines = files[path].split(b"\n")
        node = _outline(files[path])[0][name]
        stub = f"def {node.name}(*args, **kwargs): raise SystemExit({_alarm((path, name))!r})"
        lines[node.lineno - 1 : node.end_lineno] = [b" " * node.col_offset + stub.encode()]
        files[path] = b"\n".join(lines)
    return files


def called(
    reference: Mapping[str, bytes],
    functions: Iterable[Function],
    run_tests: Callable[[dict[str, bytes]], list[Record]],
) -> set[Function]:
    """Those of the reference's `functions` that the tests call.

    All of them are made to fail at once. Each failure names the function that caused it. That function is put back,
    and the tests run again, until they pass.
    """

    def failures(broken: Iterable[Function]) -> list[str]:
        records = run_tests(_with_alarms(reference, broken))
        return [repr(record.failure) for record in records if record.outcome != "passed"]

    found: set[Function] = set()
    others = set(functions)
    while others and (messages := failures(others)):
        named = {function for function in others if any(_alarm(function) in text for text in messages)}
        if not named:  # the code or a test has hidden the cause
            return found | {function for function in others if failures([function])}
        found |= named
        others -= named
    return found
