"""Take skipped exercises out of a reference before its stubs are made, and out of the public tests.

A function that only a skipped exercise asks for is removed. If other code needs it, students get its solution instead.
That must not give away a helper of a graded solution, so `supplied.py` may hold another body. A constructor there that
ends in `...` replaces nothing: it sets attributes for supplied methods, at the start of the student's own constructor.
"""

import ast
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

from autograder.errors import InputError
from autograder.files import decode, read_tree
from autograder.staff.authoring.markers import parsed
from autograder.staff.authoring.syntax import Function, span
from autograder.trusted.course import Week

from . import editing
from .choosing import Reference
from .definitions import Definition

_STAFF_OBJECT = re.compile(r"solution|reference|oracle")  # what tests call the reference


@dataclass
class Skipped:
    files: dict[str, bytes]
    supplied: set[str]  # full names
    remarks: list[str]
    still_to_write: set[str]  # skipped exercises that a later one extends


def without_skipped_tests(week: Week, path: str, data: bytes) -> bytes | None:
    """A file in a folder of tests, or None if all its tests belong to skipped exercises."""
    if not week.skipped or not path.endswith(".py"):
        return data
    text = decode(data)
    tests = {}
    for node in parsed(path, text).body:
        if isinstance(node, Function | ast.ClassDef) and node.name.lower().startswith("test"):
            tests[node] = f"{node.name}::test" if isinstance(node, ast.ClassDef) else node.name
    skipped = [node for node, name in tests.items() if week.skips(f"{path}::{name}")]
    if not skipped:
        return data
    if len(skipped) == len(tests):
        return None
    return editing.with_edits(text, [(*span(node), []) for node in skipped])


@lru_cache(256)
def _imported_names(source: str, package: str) -> frozenset[str]:
    """What a test or a lab may take from the student's package: the names that it imports, and any attribute."""
    names: set[str] = set()
    for node in ast.walk(parsed("a test or lab.py", source)):
        if isinstance(node, ast.ImportFrom) and (node.module or "").partition(".")[0] == package:
            names.update(alias.name for alias in node.names)
        elif isinstance(node, ast.Attribute) and not _STAFF_OBJECT.search(ast.unparse(node.value)):
            names.add(node.attr)
    return frozenset(names)


def _graded_names(week: Week, reference: Reference) -> set[str]:
    """The names that the graded exercises and their tests use."""
    names = reference.with_helpers({name for task in reference.graded for name in task.uses})
    built_on = {name for exercise in week.listed if not exercise.skip for name in exercise.builds_on}
    for exercise in week.skipped:
        if exercise.id in built_on:
            names.update(name.rpartition(".")[2] for name in exercise.definitions)
    for folder in week.test_folders().values():
        for path, data in read_tree(folder).items():
            if path.endswith(".py") and (tests := without_skipped_tests(week, path, data)):
                names |= _imported_names(decode(tests), week.package)
    return names


def _needed_tasks(week: Week, reference: Reference) -> tuple[list[Definition], list[str]]:
    """The skipped tasks that students get, and remarks. No grade depends on the lab, so it never stops a skip."""
    remedy = f"Write another body for it in solutions/{week.name}/supplied.py."
    names = _graded_names(week, reference)
    needed = reference.needed_for(names)
    if obstacle := reference.obstacle(needed):
        raise InputError(f"{week.name}: other exercises need code that is skipped, but {obstacle}. {remedy}")
    if not (lab := week.public / "lab.py").exists():
        return needed, []
    without_magics = re.sub(r"(?m)^\s*[%!].*", "", decode(lab.read_bytes()))
    with_lab = reference.needed_for(names | _imported_names(without_magics, week.package))
    if obstacle := reference.obstacle(with_lab):
        return needed, [
            f"the lab needs code that is skipped, and students do not get it, because {obstacle}. {remedy}"
        ]
    return with_lab, []


def _extended_tasks(week: Week, reference: Reference) -> Iterator[tuple[str, Definition]]:
    """Each graded task that a skipped exercise begins, with the id of that exercise."""
    for task in reference.graded:
        first = next((exercise for exercise in week.listed if task.belongs_to([exercise])), None)
        if first and first.skip and not task.name.startswith("__"):
            yield first.id, task


def without_skipped(week: Week, files: Mapping[str, bytes]) -> Skipped:
    reference = Reference(week, files)
    for exercise in week.skipped:
        if not any(task.belongs_to([exercise]) for task in reference.tasks):
            raise InputError(
                f"{week.name}: {exercise.id} is skipped, but the reference has no marked function of that name. "
                "Name its functions, classes or methods under `writes` in assignment.yaml."
            )
    supplied, remarks = _needed_tasks(week, reference)
    extended = list(_extended_tasks(week, reference))
    supplied += [task for _, task in extended if task.replacement]
    still_to_write = {name for name, task in extended if not task.replacement}
    # A part of a function cannot be taken out, so the author is told of each skipped exercise that is such a part.
    for exercise in week.skipped:
        has_own_task = any(task.belongs_to([exercise]) for task in reference.skipped)
        if exercise.id in still_to_write:
            remarks.append(
                f"{exercise.id} has no points now, but students still write it, because a later exercise extends it"
            )
        elif not has_own_task and exercise.id not in dict(extended):
            remarks.append(
                f"{exercise.id} is skipped, but other exercises use {', '.join(exercise.definitions)} too: "
                f"check that the docstrings and the lab no longer ask for what {exercise.id} added"
            )
    names = {each.full_name for each in (*supplied, *reference.helpers_of(supplied))}
    return Skipped({**files, **editing.for_students(reference, supplied)}, names, remarks, still_to_write)


def with_replacements(week: Week, files: Mapping[str, bytes]) -> dict[str, bytes] | None:
    """The reference with every body from `supplied.py`, so that `verify` can test them. None if there are none."""
    reference = Reference(week, files)
    tasks = [task for task in reference.tasks if task.full_name in reference.supplied_functions]
    if unknown := reference.supplied_functions.keys() - {task.full_name for task in tasks}:
        raise InputError(f"supplied.py has {min(unknown)}, which is not a marked function of the reference")
    return {**files, **editing.with_whole_bodies(reference, tasks)} if tasks else None
