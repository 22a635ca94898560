"""Releases through a term, merged into a student's fork with real git."""

import pytest
from support import COURSE, REFERENCE, RIGHT, commit, git, make_course, run, write

pytestmark = pytest.mark.slow

STUB, TEST = "week01_sums/calc.py", "week01_sums/tests/test_add.py"


def test_a_new_week_and_a_corrected_test_merge_with_no_work_lost(tmp_path):
    course, upstream, fork = make_course(tmp_path), tmp_path / "upstream", tmp_path / "fork"
    run("new", "week02_runs", cwd=course, expect=0)
    write(course, {"assignments/week01_sums/tests/obsolete.md": "Old."})
    write(upstream, {"NEWS.md": "The instructor's own.", "README.md": "Also the instructor's."})
    git(upstream, "init")
    assert (
        "Kept your own README.md" in run("release", upstream, "--through", "1", cwd=course, expect=0).stdout
    )
    assert not (upstream / "week02_runs").exists()
    commit(upstream)
    git(tmp_path, "clone", "--origin", "course", upstream, fork)
    write(fork, {STUB: RIGHT})
    run("hint", "1", "add", cwd=fork, expect=0)
    run("submit", "1", cwd=fork, expect=0)
    assert git(fork, "status", "--porcelain") == f" M {STUB}\n"
    commit(fork)

    corrected = COURSE[f"assignments/{TEST}"].replace("add(2, 2) == 4", "add(2, 3) == 5")
    reworded = REFERENCE.replace("def add(a, b)", "def add(a, b=0)")
    write(
        course,
        {
            f"assignments/{TEST}": corrected,
            f"solutions/{STUB}": reworded,
            "assignments/week01_sums/tests/obsolete.md": None,
        },
    )
    run("verify", "1", "--fix", "--quick", cwd=course, expect=0)
    assert (
        f"Kept {STUB} as it was released"
        in run("release", upstream, "--through", "2", cwd=course, expect=0).stdout
    )
    commit(upstream)
    git(fork, "pull", "--no-rebase", "--no-edit", "course", "main")

    assert (fork / STUB).read_text() == RIGHT and "add(2, 3)" in (fork / TEST).read_text()
    assert (fork / "NEWS.md").exists() and (fork / "README.md").read_text() == "Also the instructor's."
    assert (fork / "week02_runs").exists() and not (fork / "week01_sums/tests/obsolete.md").exists()
    assert "week02" not in run("check", cwd=fork, expect=0).stdout

    run("release", upstream, "--through", "1", cwd=course, expect=0)
    assert git(upstream, "status", "--porcelain") == ""
    assert f"Changed {STUB}" in run("release", upstream, "--update-stubs", cwd=course, expect=0).stdout
    assert git(upstream, "status", "--porcelain", "week01_sums") == f" M {STUB}\n"


def test_a_new_due_time_and_a_new_week_leave_a_released_notebook_as_it_is(tmp_path):
    policy = "timezone: UTC\nweeks: {1: {due: 2030-03-02 12:00}}\n"
    course, students = make_course(tmp_path, {"policy.yaml": policy}), tmp_path / "students"
    run("new", "week02_runs", cwd=course, expect=0)
    write(
        course,
        {"assignments/kit.py": "SIZE = 1\n", "assignments/week02_runs/tests/helper.py": "import kit\n"},
    )
    run("release", students, "--through", "1", cwd=course, expect=0)
    write(course, {"policy.yaml": policy.replace("03-02", "03-09")})
    assert "Kept" not in run("release", students, "--through", "2", cwd=course, expect=0).stdout
    assert (students / "kit.py").exists()
    assert "2030-03-09" in run("check", "1", cwd=students, expect=1).stdout
