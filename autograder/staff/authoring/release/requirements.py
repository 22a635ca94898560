"""Add the libraries of the released weeks to what students install."""

import re
import sys

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from autograder.staff.grading.libraries import for_students
from autograder.trusted.course import Week
from autograder.trusted.course.declared import Files

_WORKFLOWS = (".github/workflows/check.yml", ".gitlab-ci.yml")
_PYTHON = re.compile(rb'(python-version: "|image: python:)3\.\d+')


def with_libraries(template: Files, weeks: list[Week]) -> Files:
    """The template's files that change. A library that the template names keeps the line that it has there."""
    requirements = template.get("requirements.txt", b"")
    named = {canonicalize_name(name.decode()) for name in re.findall(rb"(?m)^\w[\w.-]*", requirements)}
    wanted = {line for week in weeks for line in for_students(week)}
    lines = sorted(line for line in wanted if canonicalize_name(Requirement(line).name) not in named)
    if not lines:
        return {}
    added = "\n".join(
        ["", "# The grader's versions, or the nearest ones if you use another Python.", *lines, ""]
    )
    # With the grader's Python, the workflows get exactly the grader's versions.
    python = "{}.{}".format(*sys.version_info).encode()
    changed = {
        path: _PYTHON.sub(lambda match: match[1] + python, template[path])
        for path in _WORKFLOWS
        if path in template
    }
    return changed | {"requirements.txt": requirements + added.encode()}
