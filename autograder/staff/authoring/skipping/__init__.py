"""Take skipped exercises out of a reference before its stubs are made, and out of the public tests.

A function that only a skipped exercise asks for is removed. If another exercise or the lab uses it, students get its
solution instead. That must not give away a helper of a graded solution, so `supplied.py` may hold another body.
A constructor there that ends in `...` replaces nothing. It sets attributes for supplied methods, and students get the
statements that those methods need, at the start of the constructor that they write.
"""

import ast
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from autograder.errors import InputError
from autograder.files import decode, read_tree
from autograder.staff.authoring.markers import parsed
from autograder.trusted.course import Week

from .package import Package
from .source import bound_names, imported_names, span, with_edits


@dataclass
class Skipped:
    files: dict[str, bytes]
    supplied: set[str] = field(default_factory=set)  # full names
    remarks: list[str] = field(default_factory=list)
    still_to_write: set[str] = field(default_factory=set)  # skipped exercises that a later one extends


def without_skipped_tests(week: Week, path: str, data: bytes) -> bytes | None:
    """A file in a folder of tests, or None if all its tests belong to skipped exercises."""
    if not week.skipped or not path.endswith(".py"):
        return data
    text = decode(data)
    tests = [node for node in parsed(path, text).body if getattr(node, "name", "").lower().startswith("test")]
    gone = [
        node
        for node in tests
        if week.skips(f"{path}::{bound_names(node)[0]}" + "::test" * isinstance(node, ast.ClassDef))
    ]
    if not gone:
        return data
    return None if gone == tests else with_edits(text, [(*span(node), []) for node in gone]).encode()


def _shared_with_graded(package: Package, begun: set[str]) -> Iterator[str]:
    """A part of a function cannot be taken out, so the author is told of each skipped exercise that is such a part."""
    for exercise in package.week.skipped:
        own = [task for task in package.tasks if task.is_task_of(exercise)]
        if exercise.id in begun:
            yield f"{exercise.id} has no points now, but students still write it, because a later exercise extends it"
        elif not any(task in package.free or (exercise, task) in package.extended() for task in own):
            yield (
                f"{exercise.id} is skipped, but other exercises use {', '.join(exercise.definitions)} too: "
                f"check that the docstrings and the lab no longer ask for what {exercise.id} added"
            )


def without_skipped(week: Week, reference: Mapping[str, bytes]) -> Skipped:
    package = Package(week, reference)
    for exercise in week.skipped:
        if not any(task.is_task_of(exercise) for task in package.tasks):
            raise InputError(
                f"{week.name}: {exercise.id} is skipped, but the reference has no marked function of that name. "
                "Name its functions, classes or methods under `writes` in assignment.yaml."
            )
    needed = {name for each in week.listed if not each.skip for name in each.builds_on}
    names = {name.split(".")[-1] for each in week.skipped if each.id in needed for name in each.definitions}
    for task in package.graded:
        names |= package.reach(task, as_supplied=False)[0]
    for folder in week.test_folders().values():
        for path, data in read_tree(folder).items():
            if path.endswith(".py") and (kept := without_skipped_tests(week, path, data)):
                names |= imported_names(decode(kept), week.package)
    supplied, remarks = package.wanted_by(names), []
    remedy = f"Write another body for it in solutions/{week.name}/supplied.py."
    if leak := package.leak(supplied):
        raise InputError(f"{week.name}: other exercises need code that is skipped, but {leak}. {remedy}")
    if (lab := week.public / "lab.py").exists():
        with_lab = package.wanted_by(
            names | imported_names(re.sub(r"(?m)^\s*[%!].*", "", decode(lab.read_bytes())), week.package)
        )
        if leak := package.leak(with_lab):
            remarks.append(
                f"the lab needs code that is skipped, and students do not get it, because {leak}. {remedy}"
            )
        else:
            supplied = with_lab
    supplied += [task for _, task in package.extended() if task.full_name in package.replacements]
    begun = {exercise.id for exercise, task in package.extended() if task not in supplied}
    remarks += _shared_with_graded(package, begun)
    files = {
        path: with_edits(text, package.edits(path, supplied)).encode() for path, text in package.texts.items()
    }
    helpers = package.helpers_of(supplied)
    return Skipped({**reference, **files}, {each.full_name for each in (*supplied, *helpers)}, remarks, begun)


def with_replacements(week: Week, reference: Mapping[str, bytes]) -> dict[str, bytes] | None:
    """The reference with every body from `supplied.py`, so that `verify` can test them. None if there are none."""
    package = Package(week, reference)
    names = package.replacements.keys() | package.beginnings.keys()
    tasks = [task for task in package.tasks if task.full_name in names]
    if unknown := names - {task.full_name for task in tasks}:
        raise InputError(f"supplied.py has {min(unknown)}, which is not a marked function of the reference")
    edits = {
        path: [
            e
            for task in tasks
            if task.path == path
            for e in (*package.begun(task), *package.replaced(task, ""))
        ]
        for path in package.texts
    }
    files = {path: with_edits(package.texts[path], own).encode() for path, own in edits.items()}
    return {**reference, **files} if tasks else None
