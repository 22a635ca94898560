"""A made-up class, from a week's own reference, variants and mistakes."""

import json
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path

from autograder.errors import InputError
from autograder.files import read_tree, zipped
from autograder.ignoring import GITIGNORE
from autograder.staff.authoring.markers import regions, standard
from autograder.staff.authoring.rubrics import guides
from autograder.staff.grading.materials import reference_files
from autograder.staff.reports.view import ABOUT_COPY, View
from autograder.trusted.course import Week
from autograder.trusted.course.mistakes import read_mistakes, with_mistake
from autograder.trusted.course.models import SPEED
from autograder.trusted.course.samples import solutions_in
from autograder.trusted.intake.target import Target, names_in
from autograder.writing import OWN_FOLDER, Writer

from .answers import disguised, lab_of, report_pdf

SIZE = 32
LECTURER = "lecturer"
_MARK = ".tokengrade-demo"
_VARIANTS = 2
_UNFINISHED_FILES = 3
_MISTAKES = 10  # about this many different ones
_BEFORE_THE_COPY = 12  # students with mistakes who come before the one who has copied
Files = dict[str, bytes]


def _first_solution_as(files: Files, body: str) -> Files:
    """`files` with `body` in place of the first solution that stands in a function."""
    for path, data in files.items():
        if not path.endswith(".py"):
            continue
        lines = data.decode().split("\n")
        for begin, end in regions(path, data.decode()):
            if indent := lines[begin][: -len(lines[begin].lstrip())]:
                lines[begin : end + 1] = [indent + line for line in body.split("\n")]
                return files | {path: "\n".join(lines).encode()}
    return files


def _right_work(week: Week, stub: Files) -> Files:
    """The reference, but with the stub of a file for the student's own examples, which the made-up students leave."""
    examples = {exercise.definitions[0] for exercise in week.exercises if exercise.examples_of}
    files = dict(reference_files(week))
    for path, data in stub.items():
        names = names_in({path: data})
        if names and names <= examples:
            files[path] = data
    return files


def _with_mistakes(week: Week, right: Files) -> list[tuple[str, Files]]:
    mistakes = [mistake for mistake in read_mistakes(week) if mistake.exercise != SPEED]
    chosen = mistakes[:: max(1, len(mistakes) // _MISTAKES)]
    repeated = [*chosen[3:6], *chosen[4:5]]  # some mistakes come more than once, as in a real class
    return [(mistake.id, with_mistake(week, right, mistake)) for mistake in (*chosen, *repeated)]


def _submissions(week: Week) -> Iterator[tuple[str, Files]]:
    """Endless submissions, each with a name for its kind."""
    stub = Target.of(week).stub
    right = _right_work(week, stub)
    variants = solutions_in(week, "variants")
    edited = [path for path in right if path.endswith(".py") and right[path] != stub.get(path)]
    last = edited[-1] if edited else next(iter(right))
    yield "right", right
    yield "zipped", {"homework.zip": zipped({f"homework/{path}": data for path, data in right.items()})}
    yield "leftovers", right | {last: right[last] + b'\nprint("testing")\nname = input("Your name? ")\n'}
    for name, files in islice(variants.items(), _VARIANTS):
        yield f"variant-{name}", files
    for path in edited[:_UNFINISHED_FILES]:
        if path in stub:
            yield f"unfinished-{Path(path).stem}", right | {path: stub[path]}
    marked = standard(week, right)
    yield "looping", _first_solution_as(marked, "while True:\n    pass")
    yield "syntax-error", _first_solution_as(marked, "if True\n    return None")
    yield "exits", _first_solution_as(marked, "import os\nos._exit(0)")
    yield "untouched", stub
    yield "missing", {"notes.txt": b"I will send it tomorrow.\n"}
    for name, files in islice(solutions_in(week, "lazy").items(), 1):
        yield f"lazy-{name}", files
    others = cycle([*_with_mistakes(week, right), ("right", right)])
    yield from islice(others, _BEFORE_THE_COPY)
    yield "disguised-copy", disguised(next(iter(variants.values()), right))
    yield from others


def _class_files(week: Week) -> Files:
    questions = guides(week)
    points = sum(guide.points for guide in questions.values())
    files = {
        _MARK: b"",
        "policy.yaml": f"weeks:\n  {json.dumps(week.name)}: {{written_points: {points:g}}}\n".encode(),
    }
    for number, (kind, work) in enumerate(islice(_submissions(week), SIZE), 1):
        if questions and kind not in ("zipped", "untouched", "missing"):
            work = work | {"lab.ipynb": lab_of(number - 1, questions)}
        if kind == "right":
            work = work | {"report.pdf": report_pdf()}
        files |= {f"class/s{number:02}-{kind}/{path}": data for path, data in work.items()}
    students = sorted({path.split("/")[1] for path in files if path.startswith("class/")})
    files["roster.csv"] = "".join(f"{line}\n" for line in ("id", *students)).encode()
    files["staff.csv"] = f"id,name,email,role\n{LECTURER},Made-up Lecturer,,lecturer\n".encode()
    return files


def make_class(week: Week, out: Path) -> tuple[bool, list[str]]:
    """Replace any earlier class and its results. Gives whether the class holds only the course's code, and remarks."""
    files = _class_files(week)
    has_files = out.exists() and any(path.name not in (OWN_FOLDER, GITIGNORE) for path in out.iterdir())
    if has_files and not (out / _MARK).exists():
        raise InputError(f"{out} is not empty. Give another folder with --out.")
    with Writer(out, "demo", private=True) as writer, View(out / "graded") as view:
        view.writer.check(view.writer.recorded())
        writer.write({**dict.fromkeys(writer.recorded()), **files})
        view.writer.write(dict.fromkeys(view.writer.recorded()))
        (view.path / ABOUT_COPY).unlink(missing_ok=True)
    only_ours = all(f"class/{path}" in files for path in read_tree(out / "class"))
    return only_ours, writer.remarks() + view.writer.remarks()
