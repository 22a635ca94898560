"""`new-term` sets a term aside whole, and prepares the next."""

import pytest
from support import RIGHT, grade, make_course, rows_of, run, snapshot, with_add, write

from autograder.errors import InputError
from autograder.staff.workflows.new_term import new_term
from autograder.trusted.course import find_course

POLICY = """\
timezone: Europe/Berlin  # ours
late_percent_per_day: 10
weeks:
  week01_sums: {due: 2026-03-02 23:59}
"""
ROSTER = "id,submitted 1\nann,2026-03-03 10:00\nbob,2026-03-01 10:00\n"


@pytest.mark.slow
@pytest.mark.parametrize("named", [False, True])
def test_the_old_grades_stay_as_they_were(tmp_path, named):
    people = {"roster.csv": ROSTER, "overrides.csv": "id,week,adjust,reason\nbob,1,3,Oral.\n"}
    course = make_course(tmp_path, {"policy.yaml": POLICY} | ({} if named else people))
    write(tmp_path / "office", people)
    options = [f"--{name[:-4]}={tmp_path / 'office' / name}" for name in people if named]
    grade(tmp_path, {"ann": RIGHT, "bob": with_add("return 0.5")}, "-j1", *options, course=course)
    grades, before = rows_of(tmp_path / "out/grades.csv"), snapshot(course)
    results = snapshot(tmp_path / "out")
    assert [row["score"] for row in grades] == ["90", "53"]

    run("new-term", "spring", "--first-due", "2026-10-12", cwd=course, expect=0)
    old = course / "terms/spring"
    kept = snapshot(old)
    own = {path for path in before if not path.startswith(".tokengrade")}
    assert {path for path in own if kept[path] != before[path]} == {"term.sqlite"}  # it notes the move
    moved = snapshot(old / "results")
    assert set(moved) == {f"out/{path}" for path in (*results, ".gitignore")}  # it is in the course now
    changed = {path for path, data in results.items() if moved[f"out/{path}"] != data}
    assert changed == {"about.json", ".tokengrade/about.json", ".tokengrade/grade.json"}
    assert not (tmp_path / "out").exists() and not list(course.glob("*.csv"))
    assert (course / "policy.yaml").read_text() == POLICY.replace("03-02", "10-12")
    assert find_course(course).week("1").seed != find_course(old).week("1").seed == 424242424

    for folder in (course, tmp_path / "office"):
        write(folder, {"roster.csv": "id\ncy\n", "overrides.csv": None})
    (course / "solutions/week01_sums/tests/test_add.py").unlink()
    run("export", "blackboard", old / "results/out", cwd=course, expect=0)
    assert [row["Sums"] for row in rows_of(old / "results/out/blackboard.csv")] == ["90", "53"]
    assert rows_of(old / "results/out/grades.csv") == grades


def test_dates_keep_their_distance_and_time_of_day_and_waivers_go(tmp_path):
    policy = """\
        timezone: Europe/Berlin
        weeks:
          week01_sums:
            due: "2026-03-02T23:59+01:00"
            waive:
              - test_add.py::test_small_numbers
            sections: {A: 2026-03-04 09:00}
          week02_products: {due: none}
        """
    course = make_course(tmp_path, {"policy.yaml": policy})
    new_term("spring", first_due="2026-08-03", course=course)
    assert (course / "policy.yaml").read_text().splitlines()[3:] == [
        "    due: 2026-08-03 23:59",
        "    waive: []",
        "    sections: {A: 2026-08-05 09:00}",
        "  week02_products: {due: none}",
    ]
    with pytest.raises(InputError, match="exists already"):
        new_term("spring", first_due="2027-03-01", course=course)


@pytest.mark.parametrize(
    "name, options, message",
    [
        ("spring", {}, "--first-due"),
        ("spring", {"first_due": "soon"}, "--first-due"),
        ("../spring", {"first_due": "2026-10-12"}, "cannot be the name"),
        ("spring", {"first_due": "2026-10-12", "results": "nowhere"}, "holds no results"),
    ],
)
def test_bad_input_changes_nothing(tmp_path, name, options, message):
    before = snapshot(course := make_course(tmp_path, {"policy.yaml": POLICY, "roster.csv": ROSTER}))
    with pytest.raises(InputError, match=message):
        new_term(name, course=course, **options)
    assert snapshot(course) == before
