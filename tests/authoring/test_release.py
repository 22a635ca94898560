import json

import pytest
from support import COURSE, REFERENCE, RIGHT, make_course, run

PUBLIC = "assignments/week01_sums"


@pytest.mark.parametrize(
    "changes, words",
    [
        ({f"{PUBLIC}/old.py": REFERENCE}, "holds a BEGIN SOLUTION marker"),
        ({f"{PUBLIC}/tests/helper.py": RIGHT}, "holds the solution of evens"),
        (
            {f"{PUBLIC}/notes.txt": COURSE["solutions/week01_sums/tests/test_add.py"]},
            "holds the hidden test_add.py",
        ),
        ({"student_template/README.md": "The seed is 424242424."}, "holds the grading seed"),
        (
            {f"{PUBLIC}/lab.ipynb": json.dumps({"source": RIGHT.splitlines(keepends=True)}, indent=1)},
            "holds the solution",
        ),
    ],
    ids=["marker", "function", "hidden", "seed", "notebook"],
)
def test_a_leak_stops_the_release(tmp_path, changes, words):
    done = run("release", tmp_path / "students", cwd=make_course(tmp_path, changes), expect=1)
    assert words in done.stderr
    assert not (tmp_path / "students").exists()


def test_so_does_a_solution_in_the_hint_of_a_mistake(tmp_path):
    hint = "return [number for number in range(limit) if number % 2 == 0]"
    mistake = {"id": "odd", "exercise": "evens", "hint": hint, "edits": [{"old": "== 0", "new": "== 1"}]}
    course = make_course(tmp_path, {"solutions/week01_sums/mistakes.yaml": json.dumps([mistake])})
    fingerprints = {"format": 1, "mistakes": {"odd": ["0a0a0a0a", ""]}}
    (course / "solutions/week01_sums/fingerprints.json").write_text(json.dumps(fingerprints))
    assert (
        "week01_sums.json holds the solution" in run("release", tmp_path / "s", cwd=course, expect=1).stderr
    )


def test_stale_stubs_are_not_released(tmp_path):
    course = make_course(tmp_path, {f"{PUBLIC}/calc.py": RIGHT})
    assert "out of date" in run("release", tmp_path / "students", cwd=course, expect=2).stderr


@pytest.mark.parametrize("folder", [".", "assignments/out"])
def test_the_course_itself_is_no_place_for_a_release(tmp_path, folder):
    assert "folder of its own" in run("release", folder, cwd=make_course(tmp_path), expect=2).stderr
