"""Add an exercise to a week. It works as it is, and marks each place that its author must fill in."""

import builtins
import keyword
import re
from collections.abc import Mapping
from functools import partial
from textwrap import indent

import yaml

from autograder.display import number
from autograder.errors import InputError
from autograder.staff.authoring.texts import rewritten, utf8_text
from autograder.staff.authoring.verify.layout import TO_DO
from autograder.staff.grading.materials import reference_files
from autograder.trusted.course import Course, Week
from autograder.writing import Writer

_SECTION = re.compile(
    r"(?ms)^<!-- exercise: \S+ -->\s*#+ [^\n]*\((?:[^\n]*points?|skipped)\)$.*?^<!-- end -->\n"
)
# The files below use these names themselves.
_TAKEN = {*dir(builtins), "expect", "given", "items", "reference", "solution", "st"}
_REFERENCE = '''\
def NAME(items: list[int]) -> int:
    """TO_DO Write the real signature, rule and solution of NAME. For now it adds up the items."""
    OPENING
    return sum(item for item in items)  # NAME
    CLOSING
'''
_PUBLIC = '''\
from autograder.testing import expect
from PACKAGE import NAME


def test_an_example():
    """TO_DO Test an example from the handout, and state its rule here."""
    expect(NAME([1, 2, 3]), 6)
'''
_HIDDEN = '''\
from hypothesis import given
from hypothesis import strategies as st

from autograder.testing import expect, reference
from PACKAGE import NAME

solution = reference("PACKAGE")


@given(st.lists(st.integers(-9, 9)))
def test_any_input(items):
    """TO_DO Draw the inputs that the handout allows, and state the rule here."""
    expect(NAME(items), solution.NAME(items))
'''
_MISTAKE = """\
- id: NAME-first-mistake
  exercise: NAME
  hint: "TO_DO Make a mistake that students will make, and say here what it looks like."
  edits:
    - {file: NAME.py, old: "in items)  # NAME", new: "in items[1:])"}
"""
_ENTRY = """\
- id: NAME
  title: "TO_DO Give the exercise a title and hints."
  points: POINTS
  tests: ["test_NAME.py::*"]
"""
_HANDOUT = """\
<!-- exercise: NAME -->
### `NAME` (0 points)

TO_DO Describe the task, with an example.

    autograder check PACKAGE NAME
<!-- end -->
"""


def _with_item(text: str, sequence: yaml.Node | None, item: str, file: str) -> str:
    """YAML text with an item at the end of a list. Comments and layout stay as they are."""
    if not isinstance(sequence, yaml.SequenceNode) or sequence.flow_style:
        raise InputError(f"The list in {file} must have a line that starts with `-` for each item.")
    lines = text.rstrip("\n").split("\n")
    end = sequence.end_mark.line
    while not lines[end - 1].strip() or lines[end - 1].startswith("#"):  # these belong to what follows
        end -= 1
    lines.insert(end, indent(item, " " * sequence.start_mark.column).rstrip("\n"))
    return "\n".join(lines) + "\n"


def _check_name(name: str, week: Week, reference: Mapping[str, bytes]) -> None:
    if not re.fullmatch(r"[a-z][a-z0-9_]*", name) or keyword.iskeyword(name):
        raise InputError(
            f"{name!r} cannot be the name of a function. Use small letters, digits and underscores."
        )
    if name in (*_TAKEN, week.package) or name.startswith("test"):
        raise InputError(
            f"{name} cannot be the name of the exercise, because Python or its tests need that name."
        )
    defined = re.compile(rb"(?m)^(def |class )?%s ?[(:=]" % name.encode())
    if name in [exercise.id for exercise in week.listed] or any(map(defined.search, reference.values())):
        raise InputError(f"{week.name} already has an exercise or a function called {name}.")


def _with_export(text: str, name: str) -> str:
    """A package's `__init__.py` with an import of the new function, and with its name in any `__all__`."""
    statement = f"from .{name} import {name}\n"
    if not (exports := re.search(r"(?m)^\n?__all__ = \[(\s*)", text)):
        return text + statement
    space = exports[1] or " "
    return f'{text[: exports.start()]}{statement}{exports[0]}"{name}",{space}{text[exports.end() :]}'


def _with_exercise(text: str, entry: str, file: str) -> str:
    manifest = yaml.compose(text)
    assert manifest
    exercises = next(value for key, value in manifest.value if key.value == "exercises")
    return _with_item(text, exercises, entry, file)


def _with_mistake(text: str, entry: str, file: str) -> str:
    mistakes = yaml.compose(text)
    if mistakes and mistakes.value:
        return _with_item(text, mistakes, entry, file)
    return re.sub(r"(?m)^ *\[ *\] *", "", text) + entry  # it was an empty list, perhaps among comments


def _with_section(handout: str, section: str) -> str:
    """The handout with a section after that of its last exercise."""
    place = max((match.end() for match in _SECTION.finditer(handout)), default=len(handout))
    return f"{handout[:place]}\n{section}{handout[place:]}"


def _filled(template: str, week: Week, name: str, points: float) -> str:
    values = {"NAME": name, "PACKAGE": week.package, "POINTS": number(points), "TO_DO": TO_DO}
    for key, marker in zip(("OPENING", "CLOSING"), week.solution_markers, strict=True):
        values[key] = marker if marker.startswith("#") else f"# {marker}"
    return re.sub("|".join(values), lambda match: values[match[0]], template)


def add(course: Course, week: Week, name: str, points: float) -> list[str]:
    """Gives the files that were written."""
    reference = reference_files(week)
    _check_name(name, week, reference)
    filled = partial(_filled, week=week, name=name, points=points)
    public, private = f"assignments/{week.name}", f"solutions/{week.name}"
    old: dict[str, bytes] = {}
    with Writer(course.root) as writer:

        def existing(path: str) -> str:
            if not (course.root / path).is_file():
                return ""
            old[path] = (course.root / path).read_bytes()
            writer.claim(path, old[path])
            return utf8_text(path, old[path]).removesuffix("\n") + "\n"

        files = {
            f"{public}/tests/test_{name}.py": filled(_PUBLIC),
            f"{private}/tests/test_{name}.py": filled(_HIDDEN),
        }
        if f"{week.package}.py" in reference:
            module = f"{private}/{week.package}.py"
            files[module] = f"{existing(module)}\n\n{filled(_REFERENCE)}"
        else:
            files[f"{private}/{week.package}/{name}.py"] = filled(_REFERENCE)
            module = f"{private}/{week.package}/__init__.py"
            files[module] = _with_export(existing(module), name)
        manifest, mistakes, handout = (
            f"{public}/assignment.yaml",
            f"{private}/mistakes.yaml",
            f"{public}/README.md",
        )
        files[manifest] = _with_exercise(existing(manifest), filled(_ENTRY), manifest)
        files[mistakes] = _with_mistake(existing(mistakes), filled(_MISTAKE), mistakes)
        files[handout] = _with_section(existing(handout), filled(_HANDOUT))
        return writer.write({path: rewritten(path, old.get(path, b""), text) for path, text in files.items()})
