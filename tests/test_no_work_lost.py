"""Random sequences of the real commands, with a user's edits in between."""

import random
import stat
from contextlib import suppress

import pytest
from support import MANIFEST, REFERENCE, RIGHT, append, grade, make_course, run, snapshot, with_add, write

from autograder.errors import InputError
from autograder.staff.authoring.generated import write_stubs_and_lab
from autograder.staff.authoring.release.unpacking import unpacked
from autograder.trusted.course import find_course

pytestmark = pytest.mark.slow

SOURCE = "course/solutions/week01_sums/calc.py"
SOLUTION_LINES = [line.strip().encode() for line in RIGHT.splitlines() if "return" in line or "+=" in line]
COMMANDS = [
    "verify --fix --quick",
    "release ../students",
    "release ../students --all --update-stubs",
    "release ../students --withdraw 1",
    "grade 1 ../class --out ../out",
    "export canvas ../out",
    "export answers ../out",
    "bundle gradescope 1 --out ../week.zip",
    "bundle nbgrader 1 --out ../nb",
]
# Each is a file that a command writes, or lies among such files.
EDITED = [
    "course/assignments/week01_sums/calc.py",
    "course/assignments/week01_sums/lab.ipynb",
    "course/assignments/week01_sums/notes.md",
    "students/README.md",
    "students/week01_sums/calc.py",
    "students/week01_sums/tests/test_add.py",
    "out/grades.csv",
    "out/canvas.csv",
    "out/answers.csv",
    "out/feedback/ann.html",
    "out/results/ann.json",
    "week.zip",
    "nb/source/week01_sums/week01_sums.ipynb",
    "nb/tokengrade/week01_sums/notes.md",
]
RISKS = [
    {
        SOURCE: REFERENCE.replace(
            "    ### BEGIN SOLUTION\n    return a + b\n    ### END SOLUTION", "    return a + b"
        )
    },
    {"course/assignments/week01_sums/README.md": "Write `return a + b`."},
    {"course/assignments/week01_sums/tests/old.txt": RIGHT},
]


@pytest.mark.parametrize("seed, steps", [(0, 10), *((seed, 30) for seed in (1, 2, 3, 4))])
def test_no_edit_is_lost_and_no_solution_reaches_students(tmp_path, seed, steps):
    choose, own, statuses = random.Random(seed), {}, set()
    course = make_course(tmp_path, {"assignments/week01_sums/lab.py": "# %% [question] why 1\n# Why?"})
    write(tmp_path, {"class/ann/calc.py": RIGHT})
    for command in ("verify --fix --quick", "release ../students", "grade 1 ../class --out ../out"):
        run(*command.split(), cwd=course, expect=0)
    checked = {}
    for step in range(steps):
        # Ordinary changes, so that each command has something to write.
        write(tmp_path, {"class/ann/calc.py": with_add(f"return a + b + {step % 2}")})
        ordinary = {SOURCE: REFERENCE.replace("Arithmetic.", f"Arithmetic, part {step // 3}.")}
        ordinary |= {path: None for risk in RISKS for path in risk if path != SOURCE}
        write(tmp_path, ordinary | (choose.choice(RISKS) if choose.random() < 0.3 else {}))
        for name in [name for name in own if choose.random() < 0.3]:  # as the message advises
            (tmp_path / name).unlink()
            del own[name]
        command = choose.choice(COMMANDS)
        name = choose.choice(EDITED)
        if (path := tmp_path / name).parent.exists():
            path.touch()
            append(path, " \n" if name.endswith((".json", ".ipynb")) else f"# My edit {step}.\n")
            own[name] = path.read_bytes()
        if command.startswith(("release", "bundle")):
            with suppress(InputError):  # as `verify --fix` does, it refuses to replace an edit
                write_stubs_and_lab(find_course(course).week("1"))
        statuses.add(run(*command.split(), cwd=course).returncode)
        assert {name: (tmp_path / name).read_bytes() for name in own} == own, (step, command)
        released = snapshot(tmp_path / "students")
        changed = {path: data for path, data in released.items() if checked.get(path) != data}
        checked = released
        for path, data in unpacked(changed).items():
            assert not [line for line in SOLUTION_LINES if line in data], (step, command, path)
    assert 0 in statuses and len(statuses) > 1


@pytest.fixture
def graded(tmp_path):
    write(tmp_path, {"list.csv": "id,name\nann,Sample Ann\n"})
    grade(tmp_path, {"ann": RIGHT}, "--roster", tmp_path / "list.csv")
    return tmp_path


def test_a_grade_typed_into_the_sheet_stops_grade_and_export(graded):
    sheet = graded / "out/grades.csv"
    sheet.write_text(sheet.read_text().replace("graded,100", "graded,90"))
    write(graded, {"class/ann/calc.py": with_add("return 0")})
    before = snapshot(graded)
    for command in ("export canvas ../out", "grade 1 ../class --out ../out"):
        said = run(*command.split(), cwd=graded / "course", expect=2).stderr
        assert "grades.csv was changed" in said and "overrides.csv" in said
    assert snapshot(graded) == before


def test_no_command_replaces_a_file_that_it_did_not_write(graded):
    own = ["own/grades.csv", "own.csv", "own.zip", "own.xml", "nb/source/week01_sums/week01_sums.ipynb"]
    write(graded, dict.fromkeys(own, "Mine."))
    before = snapshot(graded)
    for command, name in {
        "grade 1 ../class --out ../own": "grades.csv",
        "export canvas ../out --out ../own.csv": "own.csv",
        "export canvas ../out --out ../list.csv": "list.csv",
        "export canvas ../out --out ../out/grades.csv": "grades.csv",
        "bundle gradescope 1 --out ../own.zip": "own.zip",
        "bundle nbgrader 1 --out ../nb": "week01_sums.ipynb",
        "submit 1 --out ../own.zip": "own.zip",
        "check 1 --junit ../own.xml": "own.xml",
        "demo 1 --out ../own": "own",
    }.items():
        assert name in run(*command.split(), cwd=graded / "course", expect=2).stderr
        assert snapshot(graded) == before, command


def test_grades_seeds_and_bundles_are_private(graded):
    for command in ("export canvas ../out", "bundle gradescope 1 --out ../week.zip", "init ../copy"):
        run(*command.split(), cwd=graded / "course", expect=0)
    paths = [graded / "week.zip", graded / "out", *graded.glob("out/**/*"), *graded.glob("copy/solutions/*")]
    assert [path for path in paths if stat.S_IMODE(path.stat().st_mode) & 0o077] == []


@pytest.mark.parametrize("command", ["grade 1 class --out out", "release students", "verify", "new week09_a"])
def test_the_installed_course_never_stands_in_for_ones_own(tmp_path, command):
    make_course(tmp_path)
    before = snapshot(write(tmp_path, {"class/ann/calc.py": RIGHT}))
    assert "--course course" in run(*command.split(), cwd=tmp_path, expect=2).stderr
    assert snapshot(tmp_path) == before


def test_the_demo_replaces_its_own_files_and_no_others(tmp_path):
    manifest = MANIFEST.replace("time_limit: 1", "time_limit: 0.2")  # one of the made-up students loops
    course = make_course(tmp_path, {"assignments/week01_sums/assignment.yaml": manifest})
    run("demo", cwd=course, expect=0)
    own = write(course / "tokengrade-demo", {"graded/notes.txt": "Mine."})
    run("demo", cwd=course, expect=0)
    append(own / "class/s01-right/calc.py", "# Mine.")
    before = snapshot(own)
    assert "s01-right/calc.py was changed" in run("demo", cwd=course, expect=2).stderr
    assert snapshot(own) == before and "graded/notes.txt" in before
