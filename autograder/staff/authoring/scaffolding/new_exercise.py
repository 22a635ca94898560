"""Add an exercise to a week. It works as it is, and marks each place that its author must fill in."""

import builtins
import keyword
import re
from textwrap import indent

import yaml

from autograder.display import number
from autograder.errors import InputError
from autograder.staff.authoring.texts import rewritten, utf8_text
from autograder.staff.authoring.verify.layout import TO_DO
from autograder.staff.grading.materials import reference_files
from autograder.trusted.course import Course, Week
from autograder.writing import Writer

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
    lines, end = [*text.rstrip("\n").split("\n")], sequence.end_mark.line
    while not lines[end - 1].strip() or lines[end - 1].startswith("#"):  # these belong to what follows
        end -= 1
    lines.insert(end, indent(item, " " * sequence.start_mark.column).rstrip("\n"))
    return "\n".join(lines) + "\n"


def add(course: Course, week: Week, name: str, points: float) -> list[str]:
    """Gives the files that were written."""
    reference = reference_files(week)
    if not re.fullmatch(r"[a-z][a-z0-9_]*", name) or keyword.iskeyword(name):
        raise InputError(
            f"{name!r} cannot be the name of a function. Use small letters, digits and underscores."
        )
    if name in (*_TAKEN, week.package) or name.startswith("test"):
        raise InputError(
            f"{name} cannot be the name of the exercise, because Python or its tests need that name."
        )
    defined = re.compile(rb"(?m)^(def |class )?%s ?[(:=]" % name.encode())
    if name in [each.id for each in week.listed] or any(map(defined.search, reference.values())):
        raise InputError(f"{week.name} already has an exercise or a function called {name}.")
    values = {"NAME": name, "PACKAGE": week.package, "POINTS": number(points), "TO_DO": TO_DO}
    for key, marker in zip(("OPENING", "CLOSING"), week.solution_markers, strict=True):
        values[key] = marker if marker.startswith("#") else f"# {marker}"
    public, private = f"assignments/{week.name}", f"solutions/{week.name}"

    def filled(text: str) -> str:
        return re.sub("|".join(values), lambda found: values[found[0]], text)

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
            text = existing(path := f"{private}/{week.package}.py")
            files[path] = f"{text}\n\n{filled(_REFERENCE)}"
        else:
            files[f"{private}/{week.package}/{name}.py"] = filled(_REFERENCE)
            text = existing(path := f"{private}/{week.package}/__init__.py")
            imports = f"from .{name} import {name}\n"
            files[path], listed = re.subn(
                r"(?m)^\n?__all__ = \[(\s*)",
                lambda found: f'{imports}{found[0]}"{name}",{found[1] or " "}',
                text,
                count=1,
            )
            files[path] += "" if listed else imports
        text = existing(path := f"{public}/assignment.yaml")
        manifest = yaml.compose(text)
        assert manifest
        exercises = next(value for key, value in manifest.value if key.value == "exercises")
        files[path] = _with_item(text, exercises, filled(_ENTRY), path)
        tree = yaml.compose(text := existing(path := f"{private}/mistakes.yaml"))
        if tree and tree.value:
            files[path] = _with_item(text, tree, filled(_MISTAKE), path)
        else:  # an empty list, perhaps among comments
            files[path] = re.sub(r"(?m)^ *\[ *\] *", "", text) + filled(_MISTAKE)
        text = existing(path := f"{public}/README.md")
        tasks = list(
            re.finditer(
                r"(?ms)^<!-- exercise: \S+ -->\s*#+ [^\n]*\((?:[^\n]*points?|skipped)\)$.*?^<!-- end -->\n",
                text,
            )
        )
        place = tasks[-1].end() if tasks else len(text)
        files[path] = f"{text[:place]}\n{filled(_HANDOUT)}{text[place:]}"
        return writer.write({path: rewritten(path, old.get(path, b""), text) for path, text in files.items()})
