"""A course's own solution markers, and stubs for scripts and coroutines."""

import asyncio

import pytest
from support import COURSE, MANIFEST, REFERENCE, make_course

from autograder.errors import InputError
from autograder.staff.authoring import stubs
from autograder.staff.authoring.release.leaks import find_leaks
from autograder.staff.authoring.scaffolding.new_exercise import add
from autograder.trusted.course.find import find_course

SOURCE, STUB = "solutions/week01_sums/calc.py", COURSE["assignments/week01_sums/calc.py"].encode()
STYLES = [
    (
        "### START CODE HERE ### (approx. 2 lines)",
        "### END CODE HERE ###",
        "### START CODE HERE",
        "### END CODE HERE",
    ),
    ("# YOUR CODE HERE", "# END YOUR CODE", "# YOUR CODE HERE", "# END YOUR CODE"),
    ("# BEGIN PROBLEM 1", "# END PROBLEM 1", "BEGIN PROBLEM", "END PROBLEM"),
    ("# SOLUTION", "# SOLUTION END", "# SOLUTION", "# SOLUTION END"),
]


def marked(begin, end, count=-1):
    return REFERENCE.replace("### BEGIN SOLUTION", begin, count).replace("### END SOLUTION", end, count)


def course_with(folder, source, markers=None, manifest=MANIFEST):
    setting = f"solution_markers: {list(markers)}" if markers else ""
    files = {
        "assignments/course.yaml": f"title: T\n{setting}",
        "assignments/week01_sums/assignment.yaml": manifest,
    }
    return find_course(make_course(folder, files | {SOURCE: source}))


@pytest.mark.parametrize("style", STYLES)
def test_own_markers_make_the_same_stub_and_are_guarded(tmp_path, style):
    course = course_with(tmp_path, marked(*style[:2]), style[2:])
    assert stubs.generate(course.week("1")) == {"calc.py": STUB}
    assert not list(find_leaks(course, {"calc.py": STUB}))
    assert any(find_leaks(course, {"a.md": b"[number for number in range(limit) if number % 2 == 0]"}))
    add(course, course.week("1"), "total", 5)
    assert (course.root / SOURCE).read_text().count(style[3]) == 4
    assert b"sum(" not in stubs.generate(course.week("1"))["calc.py"]


@pytest.mark.parametrize("count", [1, -1])
@pytest.mark.parametrize("style", STYLES)
def test_markers_that_are_not_named_stop_the_stubs_and_the_release(tmp_path, style, count):
    course = course_with(tmp_path, marked(*style[:2], count))
    with pytest.raises(InputError, match=r"calc\.py, line \d.*solution_markers"):
        list(find_leaks(course, {}))


def test_a_week_overrides_the_markers_and_can_skip(tmp_path):
    manifest = MANIFEST.replace("id: evens,", "id: evens, skip: true,") + 'solution_markers: ["# <<", "# >>"]'
    week = course_with(tmp_path, marked("# <<", "# >>"), STYLES[0][2:], manifest).week("1")
    stub = stubs.generate(week)["calc.py"]
    assert b"evens" not in stub and stub.count(b"raise NotImplementedError") == 2


def test_an_own_marker_without_its_pair_is_an_error(tmp_path):
    week = course_with(tmp_path, marked("# <<", "# >>").replace("# >>", "", 1), ["# <<", "# >>"]).week("1")
    with pytest.raises(InputError, match="Put the closing marker"):
        stubs.generate(week)


@pytest.mark.parametrize("markers", [["# A"], ["# A", "## A"], ["#", "# B"]])
def test_the_markers_must_be_two_different_comments(tmp_path, markers):
    with pytest.raises(InputError, match="two different comments"):
        course_with(tmp_path, REFERENCE, markers)


@pytest.mark.parametrize(
    "before, margin, solution, after",
    [
        ("import sys\n", "", "print(len(sys.argv))", ""),
        ("", "", "total = 1 + 2", "print(total)\n"),
        ('if __name__ == "__main__":\n', "    ", "print(3)", ""),
        ("for line in open(0):\n", "    ", "print(line)", ""),
        ("async def get():\n", "    ", "return 3", ""),
    ],
)
def test_a_script_or_a_coroutine_is_left_unwritten(before, margin, solution, after):
    region = "".join(f"{margin}{line}\n" for line in ("# BEGIN SOLUTION", solution, "# END SOLUTION"))
    assert (
        stubs.stub_of("a.py", before + region + after)
        == f"{before}{margin}raise NotImplementedError\n{after}"
    )


def test_the_stub_of_an_asynchronous_generator_is_one():
    names = {}
    exec(stubs.stub_of("a.py", "async def f():\n  # BEGIN SOLUTION\n  yield 1\n  # END SOLUTION\n"), names)

    async def read():
        return [item async for item in names["f"]()]

    with pytest.raises(NotImplementedError):
        asyncio.run(read())
