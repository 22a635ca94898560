"""The files that grading a week depends on."""

import re
from collections.abc import Iterable
from pathlib import Path

from autograder.errors import InputError
from autograder.files import digest, read_package, read_tree
from autograder.trusted.course import Course, Exercise, Week
from autograder.trusted.course.declared import data_files, handout_pictures
from autograder.trusted.course.mistakes import mistakes_to_catch, read_mistakes
from autograder.trusted.course.samples import solutions_in

from .reads import files_read

# The manifest and the mistakes count by what they say, and not by their text.
_NOT_FOR_GRADING = """assignment.yaml README.md lab.py lab.ipynb lab_claims.py answers.md variants lazy mistakes.yaml
equivalent.yaml fingerprints.json generated.json generated.journal released_stubs.json supplied.py""".split()  # noqa: SIM905


def affects_grading(path: str) -> bool:
    """For a path inside one of a week's two folders."""
    return path.partition("/")[0] not in _NOT_FOR_GRADING


def reference_files(week: Week) -> dict[str, bytes]:
    package = week.package_in(week.private)
    if not package:
        raise InputError(f"{week.name} has no reference solution: {week.private}/{week.package} is missing.")
    return read_package(package)


def _inputs(week: Week) -> dict[str, bytes]:
    """All that running the tests depends on, except the seed."""
    assert week.private
    files = {f"reference/{name}": data for name, data in reference_files(week).items()}
    pictures = handout_pictures(week)
    for side, folder in (("public", week.public), ("private", week.private)):
        for name, data in read_tree(folder).items():
            if name not in pictures and affects_grading(name):
                files[f"{side}/{name}"] = data
    files |= {f"data/{name}": b"" for name in data_files(week)}
    for shared in shared_paths(week.public.parent):
        if shared.suffix != ".md":
            files |= read_package(shared)
    exercises = [
        (exercise.id, exercise.tests, exercise.time_limit, exercise.builds_on, exercise.functions)
        for exercise in week.exercises
    ]
    limits = week.time_limit, week.memory_mb, week.allowed_imports, week.max_examples, week.python
    return files | {"settings": repr((week.package, exercises, limits)).encode()}


def _separate_tests(files: dict[str, bytes]) -> dict[str, str]:
    """The test files that no other file can use, each with the name that an exercise's patterns give it."""
    # The fixtures of a conftest file may last from one test file to the next.
    if any(path.endswith("/conftest.py") for path in files):
        return {}
    code = {path: data for path, data in files.items() if path.endswith(".py")}
    separate = {}
    for path in code:
        match = re.fullmatch(r"(?:public|private)/tests/(test_\w+)\.py", path, re.ASCII)
        if match and not any(re.search(rb"\b%b\b(?!\()" % match[1].encode(), data) for data in code.values()):
            separate[path] = f"{match[1]}.py"
    return separate


def _may_own(exercise: Exercise, file: str) -> bool:
    names = (pattern.partition("::")[0] for pattern in exercise.tests)
    return any(name == file or re.search(r"[*?[]", name) for name in names)


def exercise_digests(week: Week) -> dict[str, str]:
    """For each exercise, a digest of what running its tests depends on, except the seed."""
    files = _inputs(week)
    separate = _separate_tests(files)
    common = digest({path: data for path, data in files.items() if path not in separate}).encode()
    return {
        exercise.id: digest(
            {"": common} | {path: files[path] for path, name in separate.items() if _may_own(exercise, name)}
        )
        for exercise in week.exercises
    }


def _judges_of_examples(week: Week) -> dict[str, bytes]:
    """What students' own examples are judged by, beyond the reference. Empty if the week asks for none."""
    files = {}
    for exercise in week.exercises:
        if not exercise.examples_of:
            continue
        mistakes = [(mistake.id, mistake.edits) for mistake in mistakes_to_catch(week, exercise)]
        names = exercise.definitions, week.subject_of(exercise).definitions
        settings = names, exercise.most_examples, exercise.counts, mistakes
        files[f"examples/{exercise.id}"] = repr(settings).encode()
    if files:
        variants = solutions_in(week, "variants")
        files |= {f"variants/{name}": digest(variant).encode() for name, variant in variants.items()}
    return files


def week_digest(week: Week) -> str:
    """Evidence is used again while this stays the same."""
    tests = f"{week.name} {week.seed} {week.public_weight} {digest(_inputs(week))}"
    return digest({"": tests.encode()} | _judges_of_examples(week))


def scoring_digest(week: Week) -> str:
    """Of what turns evidence into a result. A change here runs no test of a student's again."""
    return digest({"": repr((week.title, week.feedback, week.exercises, read_mistakes(week))).encode()})[:16]


def shared_paths(public: Path) -> list[Path]:
    """What lies in `assignments/` for all weeks' tests to use."""
    paths = (path for path in sorted(public.iterdir()) if not path.name.startswith((".", "__pycache__")))
    return [path for path in paths if path.name != "course.yaml" and not (path / "assignment.yaml").exists()]


def course_of_one_week(course: Course, week: Week, reads: Iterable[str]) -> dict[str, bytes]:
    """All that grading this week needs, given what the reference's run has read."""
    assert course.private and week.private
    files = read_tree(week.public, course.root) | read_tree(week.private, course.root)
    unused = ("lazy",) if any(each.examples_of for each in week.exercises) else ("lazy", "variants")
    files = {path: data for path, data in files.items() if path.split("/")[2] not in unused}
    for shared in (*shared_paths(course.public), course.public / "course.yaml"):
        files |= {f"assignments/{path}": data for path, data in read_package(shared).items()}
    return files_read(week, reads) | files | {"solutions/grading.yaml": b"seed: %d\n" % week.seed}


def framework_files() -> dict[str, bytes]:
    package = Path(__file__).parents[2]
    return {
        path: data for path, data in read_tree(package, package.parent).items() if "/bundled/" not in path
    }
