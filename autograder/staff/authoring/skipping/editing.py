"""Edit the text of a reference: remove skipped tasks, or take their code out of the solution markers."""

import ast
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from textwrap import dedent, indent

from autograder.staff.authoring.markers import MARKER, parsed, regions
from autograder.staff.authoring.syntax import Function, bound_names, span

from .choosing import Reference
from .definitions import Definition, private_attributes

# The first line counted from 0, the line after the last, and the lines that take their place.
LineEdit = tuple[int, int, list[str]]


def with_edits(text: str, edits: Iterable[LineEdit]) -> bytes:
    lines = text.split("\n")
    for start, end, new in sorted(edits, reverse=True):
        lines[start:end] = new
    return re.sub(r"\n{4,}", "\n\n\n", "\n".join(lines)).encode()


def _import_of(node: ast.ImportFrom, names: set[str]) -> list[str]:
    """The lines of this import, for only these names."""
    aliases = [alias for alias in node.names if (alias.asname or alias.name) in names]
    return [ast.unparse(ast.ImportFrom(node.module, aliases, node.level))] if aliases else []


def _removals(reference: Reference, path: str, supplied: list[Definition]) -> Iterator[LineEdit]:
    """Remove the skipped tasks that nothing needs, the classes that have no other task, and their imports."""
    text = reference.texts[path]
    lines = text.split("\n")
    remaining_classes = {task.owner for task in (*reference.graded, *supplied)}
    nodes, names = set(), set()
    for task in set(reference.skipped) - set(supplied):
        node = task.owner if task.owner and task.owner not in remaining_classes else task.node
        if node is task.owner or not task.owner:
            names.update(bound_names(node))
        if task.path == path:
            nodes.add(node)
    for start, end in map(span, nodes):
        if lines[end:] and (marker := MARKER.match(lines[end])) and marker[1] == "END":
            end += 1
        yield start if lines[start - 1].strip() else start - 1, end, []
    helpers = {span(helper.node) for helper in reference.helpers if helper.path == path}
    for node in parsed(path, text).body:
        bound = set(bound_names(node))
        if isinstance(node, ast.ImportFrom) and node.level and names & bound and span(node) not in helpers:
            yield *span(node), _import_of(node, bound - names)
        elif isinstance(node, ast.Assign) and bound == {"__all__"} and names:
            exported = ast.literal_eval(node.value)
            if names & set(exported):
                remaining = ", ".join(f'"{name}"' for name in exported if name not in names)
                yield *span(node), [f"__all__ = [{remaining}]"]


def _task_edits(
    reference: Reference, task: Definition, supplied: list[Definition], attributes: set[str] | None
) -> Iterator[LineEdit]:
    """Write out a supplied task's body, and the statements of a constructor's beginning that set these attributes."""
    text = reference.texts[task.path]
    lines = text.split("\n")
    start, end = span(task.node)
    solutions = [(begin, last) for begin, last in regions(task.path, text) if start < begin < end]
    statements = [
        ast.unparse(node)
        for node in task.beginning
        if attributes is None or attributes & private_attributes([node], ast.Store)
    ]
    if statements:
        code = "\n".join(["# Keep this: a method that is written for you needs it.", *statements])
        begin = solutions[0][0]
        yield begin, begin, indent(code, " " * (task.node.col_offset + 4)).split("\n")
    if task not in supplied:
        return
    comment = "This function is written for you." if task in reference.skipped else "Start from this version."
    for begin, last in solutions:
        margin = lines[begin].partition("#")[0]
        body = lines[begin + 1 : last]
        if function := task.replacement:
            body = reference.supplied_text.split("\n")[function.body[0].lineno - 1 : function.end_lineno]
            body = indent(dedent("\n".join(body)), margin).split("\n")
        yield begin, last + 1, [f"{margin}# {comment}", *body]


def _helper_edits(reference: Reference, path: str, helpers: list[Definition]) -> Iterator[LineEdit]:
    """End the solution before each of these helpers, and begin it again afterwards, so that the stub has them."""
    lines = reference.texts[path].split("\n")
    for node in {helper.node for helper in helpers if helper.path == path}:
        start, end = span(node)
        code = lines[start:end]
        if isinstance(node, ast.ImportFrom):
            code = _import_of(node, {helper.name for helper in helpers})
        elif isinstance(node, Function | ast.ClassDef):
            code = ["", "", *code, "", ""]
        margin = " " * node.col_offset
        yield start, end, [f"{margin}### END SOLUTION", *code, f"{margin}### BEGIN SOLUTION"]


def for_students(reference: Reference, supplied: list[Definition]) -> dict[str, bytes]:
    """The modules from which the stubs are made."""
    attributes = reference.missing_attributes(supplied)
    helpers = reference.helpers_of(supplied)
    files = {}
    for path, text in reference.texts.items():
        edits = [*_removals(reference, path, supplied), *_helper_edits(reference, path, helpers)]
        for task in {*reference.graded, *supplied}:
            if task.path == path:
                edits += _task_edits(reference, task, supplied, attributes)
        files[path] = with_edits(text, edits)
    return files


def with_whole_bodies(reference: Reference, tasks: list[Definition]) -> dict[str, bytes]:
    """The modules with all that `supplied.py` has for these tasks, and with nothing removed."""
    files = {}
    for path, text in reference.texts.items():
        edits = (_task_edits(reference, task, tasks, None) for task in tasks if task.path == path)
        files[path] = with_edits(text, chain.from_iterable(edits))
    return files
