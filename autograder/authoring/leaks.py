"""Look for solutions, hidden tests and the grading seed among files that are meant for students."""

import ast
import re
from collections.abc import Iterator, Mapping

from ..course import Week
from ..grading.rehearsal import reference_files
from ..intake.submission import read_tree
from . import stubs
from .samples import solutions_in

_TELLING = 45  # characters; a shorter stretch of code may well stand in a handout


def _squeezed(data: bytes) -> bytes:
    """Without white space, also where a notebook has written it as escapes inside JSON."""
    return re.sub(rb'\\n",|\\[nt]|[\s\\"\']', b"", data)


def _functions(data: bytes) -> Iterator[tuple[str, str]]:
    """Each function's name, and its code without docstring, comments or layout."""
    try:
        tree = ast.parse(data)
    except (SyntaxError, ValueError):
        return
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef):
            body = node.body[1:] if ast.get_docstring(node) else node.body
            yield node.name, f"{node.name} {[ast.dump(statement) for statement in body]}"


def find_leaks(weeks: list[Week], released: Mapping[str, bytes]) -> Iterator[str]:
    """`weeks` are all of the course's, released or not."""
    squeezed = {path: _squeezed(data) for path, data in released.items()}
    functions = {
        code: path for path, data in released.items() if path.endswith(".py") for _, code in _functions(data)
    }
    for path, data in released.items():
        if path.endswith((".py", ".ipynb")) and re.search(rb"#+\s*BEGIN SOLUTION", data):
            yield f"{path} holds a BEGIN SOLUTION marker"
    for week in weeks:
        if week.seed >= 10_000:
            yield from (
                f"{path} holds the grading seed"
                for path, data in released.items()
                if b"%d" % week.seed in data
            )
        reference, hidden = reference_files(week), week.test_folders().get(True)
        stub = stubs.generate(week)
        given = {code for data in (stub or {}).values() for _, code in _functions(data)}
        secrets = {f"solutions/{week.name}/{path}": data for path, data in reference.items()}
        if stub is None and (package := week.package_in(week.public)):
            # A stub written by hand may share helpers with the reference, but not all that it has.
            own = {code for data in read_tree(package.parent).values() for _, code in _functions(data)}
            given = (
                set()
                if all(code in own for data in reference.values() for _, code in _functions(data))
                else own
            )
        for source, data in secrets.items():
            if not source.endswith(".py"):
                continue
            for name, code in _functions(data):
                if code in functions and code not in given:
                    yield f"{functions[code]} holds the solution of {name}, from {source}"
            lines = data.decode().split("\n")
            for begin, end in stubs.regions(source, data.decode()):
                code_lines = [
                    line for line in lines[begin + 1 : end] if not re.match(r"\s*(import|from) ", line)
                ]
                if len(text := _squeezed("".join(code_lines).encode())) >= _TELLING:
                    found = (path for path, content in squeezed.items() if text in content)
                    yield from (f"{path} holds the solution at {source}, line {begin + 2}" for path in found)
        whole = (
            {f"the hidden {path}": data for path, data in read_tree(hidden).items() if "conftest" not in path}
            if hidden
            else {}
        )
        for name, files in solutions_in(week, "variants").items():
            whole |= {
                f"{path} of the variant {name}": data
                for path, data in files.items()
                if "__init__" not in path
            }
        for what, data in whole.items():
            if what.endswith(".py") or "variant" in what:
                text = _squeezed(data)
                yield from (
                    f"{path} holds {what}"
                    for path, content in squeezed.items()
                    if len(text) >= _TELLING // 2 and text in content
                )
