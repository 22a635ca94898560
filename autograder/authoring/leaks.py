"""Look for solutions, hidden tests and the grading seed among files that are meant for students."""

import ast
import re
from collections.abc import Iterator, Mapping

from ..course import Week
from ..files import read_tree
from ..grading.rehearsal import reference_files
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


def _function_codes(files: Mapping[str, bytes]) -> set[str]:
    return {code for data in files.values() for _, code in _functions(data)}


def _given_functions(week: Week, reference: Mapping[str, bytes]) -> set[str]:
    """The code that students are meant to have."""
    stub = stubs.generate(week)
    if stub is not None or not (package := week.package_in(week.public)):
        return _function_codes(stub or {})
    # A stub written by hand may share helpers with the reference, but not all that it has.
    own = _function_codes(read_tree(package.parent))
    return set() if _function_codes(reference) <= own else own


def _solution_texts(source: str, data: bytes) -> Iterator[tuple[str, bytes]]:
    """Each solution region, less its imports."""
    lines = data.decode().split("\n")
    for begin, end in stubs.regions(source, data.decode()):
        code = "".join(line for line in lines[begin + 1 : end] if not re.match(r"\s*(import|from) ", line))
        if len(text := _squeezed(code.encode())) >= _TELLING:
            yield f"the solution at {source}, line {begin + 2}", text


def _secret_files(week: Week) -> Iterator[tuple[str, bytes]]:
    """The hidden tests and the variants."""
    hidden = week.test_folders().get(True)
    tests = read_tree(hidden) if hidden else {}
    files = {
        f"the hidden {path}": data
        for path, data in tests.items()
        if path.endswith(".py") and "conftest" not in path
    }
    for name, variant in solutions_in(week, "variants").items():
        files |= {
            f"{path} of the variant {name}": data for path, data in variant.items() if "__init__" not in path
        }
    return ((what, text) for what, data in files.items() if len(text := _squeezed(data)) >= _TELLING // 2)


def find_leaks(weeks: list[Week], released: Mapping[str, bytes]) -> Iterator[str]:
    """`weeks` are all of the course's, released or not."""
    squeezed = {path: _squeezed(data) for path, data in released.items()}
    functions = {
        code: path for path, data in released.items() if path.endswith(".py") for _, code in _functions(data)
    }
    for path, data in released.items():
        if path.endswith((".py", ".ipynb")) and re.search(rb"#+\s*BEGIN SOLUTION", data):
            yield f"{path} holds a BEGIN SOLUTION marker"
        if any(week.seed >= 10_000 and b"%d" % week.seed in data for week in weeks):
            yield f"{path} holds the grading seed"
    for week in weeks:
        reference = reference_files(week)
        given, texts = _given_functions(week, reference), list(_secret_files(week))
        for path in (path for path in reference if path.endswith(".py")):
            source = f"solutions/{week.name}/{path}"
            texts += _solution_texts(source, reference[path])
            for name, code in _functions(reference[path]):
                if code in functions and code not in given:
                    yield f"{functions[code]} holds the solution of {name}, from {source}"
        for what, text in texts:
            yield from (f"{path} holds {what}" for path, content in squeezed.items() if text in content)
