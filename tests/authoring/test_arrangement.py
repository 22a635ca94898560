"""Weeks are renamed and removed, and exercises are skipped or made a bonus."""

import shutil

import pytest
from support import COURSE, MANIFEST, RIGHT, grade, make_course, rows_of, run, scores, snapshot, write

from autograder.errors import InputError
from autograder.staff.authoring import upstream
from autograder.staff.authoring.arrangement import arrange, order_problems, stale_texts
from autograder.staff.authoring.generated import stale_files, write_stubs_and_lab
from autograder.staff.authoring.scaffolding import scaffold
from autograder.staff.grading import materials
from autograder.staff.workflows.authoring import release, verify
from autograder.trusted.course import find_course

PUBLIC = "assignments/week01_sums"
HANDOUT = """\
# Week 1: Sums

Write in `week01_sums/calc.py`. Products ([week 2](../week02_products/README.md)) use it.

<!-- exercises -->
<!-- end -->

<!-- exercise: evens -->
### `evens`: List the even numbers (1 point)
<!-- end -->

<!-- exercise: tally -->
### `tally`: Keep a total (1 point)
<!-- end -->
"""
TWO_WEEKS = {
    **{
        path.replace("week01_sums", "week02_products").replace("calc", "times"): text.replace("calc", "times")
        for path, text in COURSE.items()
    },
    f"{PUBLIC}/README.md": HANDOUT,
    f"{PUBLIC}/lab.py": "# %% [markdown]\n# # Lab 1: Sums\n\n# %%\nimport calc\n",
    "assignments/week02_products/README.md": "# Week 2: Products\n\nAdd ([week 1](../week01_sums/README.md)).\n",
    "policy.yaml": "timezone: UTC\nweeks:\n  week01_sums: {due: 2026-03-02 23:59}\n",
}


@pytest.fixture
def course(tmp_path):
    folder = make_course(tmp_path, TWO_WEEKS)
    arrange(find_course(folder))
    for week in find_course(folder).weeks():
        write_stubs_and_lab(week)
    return folder


def rename(course, old, new, parts=("assignments", "solutions")):
    for part in parts:
        (course / part / old).rename(course / part / new)


def problems(course, name):
    found = find_course(course)
    return "\n".join([*order_problems(found, found.week(name)), *stale_texts(found, found.week(name))])


@pytest.mark.parametrize(
    "parts, name",
    [
        (["assignments"], "week03_sums"),
        (["solutions"], "week03_sums"),
        (["assignments", "solutions"], "week03_adding"),
    ],
)
def test_renaming_either_folder_or_both_moves_the_week(course, parts, name):
    rename(course, "week01_sums", name, parts)
    arrange(find_course(course))
    files = snapshot(course)
    assert not [path for path, data in files.items() if b"week01" in path.encode() + data]
    assert files[f"assignments/{name}/README.md"].startswith(f"# Week 3: Sums\n\nWrite in `{name}/".encode())
    assert b"# Lab 3: Sums" in files[f"assignments/{name}/lab.ipynb"]
    assert f"[week 3](../{name}/README.md)".encode() in files["assignments/week02_products/README.md"]
    assert f"{name}: {{due".encode() in files["policy.yaml"]
    assert arrange(find_course(course)) == []


@pytest.mark.slow
def test_a_week_of_the_real_course_moves_with_one_command(tmp_path):
    scaffold.init(own := tmp_path / "course")
    digests = materials.exercise_digests(find_course(own).week("bpe"))
    rename(own, "week03_bpe", "week00_bpe", ["assignments"])
    write(own, {path: text for path, text in COURSE.items() if "week01" in path})
    run(
        "verify", "calc", "--fix", "--quick", "-j1", cwd=own, expect=0
    )  # a small week, which is quick to verify
    assert not [path for path, data in upstream.course_tree(own).items() if b"week03" in path.encode() + data]
    course = find_course(own)
    assert (course.week("0").public / "README.md").read_text().startswith("# Week 0: ")
    assert "([week 0](../week00_bpe/README.md))" in (course.week("ngram").public / "lab.py").read_text()
    for week in course.weeks():
        assert problems(own, week.name) == "" and not list(stale_files(week))
    assert materials.exercise_digests(course.week("bpe")) == digests  # so the fingerprints stay valid


def test_two_weeks_can_change_places(course):
    rename(course, "week01_sums", "week02_sums", ["assignments"])
    rename(course, "week02_products", "week01_products", ["assignments"])
    arrange(find_course(course))
    assert (course / "solutions/week02_sums/calc.py").exists()
    text = (course / "assignments/week01_products/README.md").read_text()
    assert text == "# Week 1: Products\n\nAdd ([week 2](../week02_sums/README.md)).\n"


def test_a_week_that_is_needed_must_come_earlier(course):
    write(
        course,
        {"assignments/week02_products/assignment.yaml": MANIFEST.replace("calc", "times\nneeds: [calc]")},
    )
    assert problems(course, "times") == ""
    rename(course, "week01_sums", "week03_sums")
    assert "needs week03_sums, which now comes later" in problems(course, "times")
    for part in ("assignments", "solutions"):
        shutil.rmtree(course / part / "week03_sums")
    (verdict,) = verify(course=course, fix=True, quick=True, jobs=1)
    assert "needs the package calc, whose week is gone" in "".join(verdict.problems)
    assert (course / "assignments/week02_products/README.md").read_text().endswith("\nAdd.\n")


def test_a_link_to_a_removed_week_in_the_middle_of_a_sentence_is_named(course, tmp_path):
    write(course, {"assignments/week02_products/README.md": "See [week 5](../week05_roots/README.md) too."})
    assert problems(course, "times") == "README.md links to week05_roots, which is gone"
    with pytest.raises(InputError, match="week02_products: README.md links to week05_roots, which is gone"):
        release(tmp_path / "students", everything=True, course=course)


def test_release_names_the_deleted_week_that_a_handout_links_to(course, tmp_path):
    for part in ("assignments", "solutions"):
        shutil.rmtree(course / part / "week02_products")
    with pytest.raises(
        InputError, match="README.md links to week02_products, which the course no longer has"
    ):
        release(tmp_path / "students", everything=True, course=course)
    arrange(find_course(course))  # as `verify --fix` does, which the message asks for
    assert problems(course, "calc") == ""


def test_changed_points_are_stale_until_they_are_written(course):
    write(course, {f"{PUBLIC}/assignment.yaml": MANIFEST.replace("30", "12.5")})
    assert "the numbers in README.md are out of date" in problems(course, "calc")
    arrange(find_course(course))
    text = (course / PUBLIC / "README.md").read_text()
    assert "even numbers (12.5 points)" in text and "**82.5**" in text and problems(course, "calc") == ""


def test_skip_and_bonus_hold_from_the_release_to_the_grade(course, tmp_path):
    manifest = MANIFEST.replace("30,", "30, bonus: true,").replace("20,", "20, skip: true, writes: [Tally],")
    write(course, {f"{PUBLIC}/assignment.yaml": manifest})
    lazy = "def add(a, b):\n    return 0\n\n\ndef evens(limit):\n    return [0]\n"
    write(course, {"solutions/week01_sums/lazy/constant/calc.py": lazy})
    said = run("verify", "1", "--fix", "--quick", "-j1", cwd=course, expect=0).text
    assert "the lazy answer constant now earns 10 of 50 points" in said
    run("release", students := tmp_path / "students", "--through", "1", cwd=course, expect=0)
    files = snapshot(students / "week01_sums")
    assert not [
        path
        for path, data in files.items()
        if b"tally" in (path.encode() + data).lower() and "yaml" not in path
    ]
    handout = files["README.md"].decode()
    assert "(30 bonus points)" in handout and "| **Total** | | **50** |" in handout and "<!--" not in handout
    write(students, {"week01_sums/calc.py": (right := RIGHT[: RIGHT.index("class")])})
    checked = run("check", "1", cwd=students, expect=0).stdout
    assert "tally" not in checked and "bonus, worth 30 points" in checked
    write(course, {"policy.yaml": None})
    assert scores(grade(tmp_path, {"ann": right}, "-j1", course=course)["ann"]) == {"add": 50, "evens": 30}
    (row,) = rows_of(tmp_path / "out/grades.csv")
    assert (row["score"], row["max_score"]) == ("80", "50")
