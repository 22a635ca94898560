"""A stored run counts only while all that its tests read is the same."""

import shutil
from textwrap import dedent

import pytest
from support import RIGHT, make_course, with_add, write

import autograder
from autograder.errors import InputError
from autograder.staff.authoring.bundles.contents import staff_files
from autograder.staff.grading.graders import LocalGrader
from autograder.staff.grading.reads import CurrentInputs, with_libraries
from autograder.trusted.course import find_course
from autograder.trusted.results.result import Reads
from autograder.trusted.runner.plan import Selection

HIDDEN = "solutions/week01_sums/tests/test_add.py"
START = """\
import sys
from pathlib import Path
from calc import add

COURSE = Path(__file__).resolve().parents[3]

"""
FROM_DATA = """
def test_from_data():
    number = int((COURSE / "solutions/data/number.txt").read_text())
    assert add(number, 1) == number + 1
"""
SMALL_ONLY = with_add("return a + b if a < 100 else 0")


def course_with(folder, test, files=None):
    return make_course(folder, {HIDDEN: START + dedent(test)} | (files or {}))


def graded(course):
    (result,) = autograder.grade(1, course.parent / "class", course=course)
    return result.score


@pytest.mark.slow
def test_changed_data_stops_an_export_and_is_graded_again_but_a_move_is_not(tmp_path, monkeypatch):
    course = course_with(tmp_path / "a", FROM_DATA, {"solutions/data/number.txt": "5"})
    write(course.parent, {"class/ann/calc.py": SMALL_ONLY})
    assert graded(course) == 100
    course = shutil.move(tmp_path / "a", tmp_path / "b") / "course"
    write(course, {"solutions/data/unused.txt": ""})
    with monkeypatch.context() as patch:
        patch.setattr(LocalGrader, "grade", lambda *arguments: pytest.fail("It ran again."))
        assert graded(course) == 100
    assert "grade 1" not in autograder.status(course=course)[0].next.replace("week01_sums", "1")
    write(course, {"solutions/data/number.txt": "500"})
    assert "grade 1" in autograder.status(course=course)[0].next.replace("week01_sums", "1")
    with pytest.raises(InputError, match="have changed"):
        autograder.export("totals", course=course)
    write(course.parent, {"bob/calc.py": RIGHT})
    autograder.grade(1, course.parent / "bob", course=course, one=True)
    assert "ann,stale" in (course / "results/week01_sums/grades.csv").read_text()
    assert [each.score for each in autograder.grade(1, course=course)] == [75, 100]


EVERY_WAY = """
sys.path.append(str(COURSE.parent / "helpers"))
import far_helper
import made_up_library
import yaml
try:
    import optional_helper
except ImportError:
    pass

def test_reads():
    week = COURSE / "solutions/week01_sums"
    for path in (
        COURSE.parent / "outside.txt",
        week / ".secret",
        week / "README.md",
        week / "variants/notes.txt",
        week / "tests/linked/inner.txt",
        week / "tests/../../data/dotted.txt",
        (COURSE / "solutions/data/link.txt").resolve(),
    ):
        path.read_text()
    (COURSE / "solutions/data/absent.txt").exists()
    list((COURSE / "solutions/cases").glob("*.txt"))
    if add(str(week / ".given.txt"), "") == "":
        (COURSE / "solutions/data/if_wrong.txt").read_text()
    assert add(1, 1) == 2
"""
READ = [
    "outside.txt",
    "elsewhere/inner.txt",
    "elsewhere/target.txt",
    "helpers/far_helper.py",
    "course/solutions/week01_sums/.secret",
    "course/solutions/week01_sums/.given.txt",
    "course/solutions/week01_sums/README.md",
    "course/solutions/week01_sums/variants/notes.txt",
    "course/solutions/data/dotted.txt",
    "course/solutions/data/if_wrong.txt",
    "course/solutions/cases/one.txt",
]
ADDED = ["course/solutions/data/absent.txt", "course/solutions/cases/two.txt", "helpers/optional_helper.py"]
VERSION = "site/made_up_library-1.dist-info/METADATA"


@pytest.fixture(scope="module")
def every_way(tmp_path_factory):
    top = tmp_path_factory.mktemp("reads")
    course = course_with(top, EVERY_WAY)
    write(top, dict.fromkeys([*READ, "elsewhere/other.txt", "site/made_up_library.py"], "1"))
    write(top, {VERSION: "Name: made_up_library\nVersion: 1\n"})
    (course / "solutions/week01_sums/tests/linked").symlink_to(top / "elsewhere")
    (course / "solutions/data/link.txt").symlink_to(top / "elsewhere/target.txt")
    week = find_course(course).week("1")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(top / "site"))
        patch.syspath_prepend(top / "site")
        with LocalGrader(week, 1) as grader:
            wrong = {"calc.py": with_add('return ""').encode()}
            names = with_libraries(grader.grade(wrong, Selection()).reads)
        yield top, lambda: CurrentInputs(week).digest(Reads(course=course, names=tuple(names))), names


@pytest.mark.parametrize("name", [*READ[:-1], *ADDED, VERSION])
def test_a_change_is_noticed_wherever_it_lies(every_way, name):
    top, digest, _ = every_way
    before, old = digest(), (top / name).read_text() if (top / name).exists() else None
    write(top, {name: old.replace("1", "2") if old else "2"})
    after = digest()
    write(top, {name: old})
    assert after != before == digest()


def test_a_link_that_leads_elsewhere_is_noticed(every_way):
    top, digest, _ = every_way
    before, link = digest(), top / "course/solutions/data/link.txt"
    link.unlink()
    link.symlink_to(top / "elsewhere/other.txt")
    assert digest() != before


def test_a_library_that_the_grader_uses_too_counts_by_its_version(every_way):
    assert "library:PyYAML" in every_way[2]


def test_what_no_test_reads_does_not_count(every_way):
    top, digest, _ = every_way
    before = digest()
    folders = ("", "course/", "course/assignments/week02/", "course/solutions/", "course/solutions/data/")
    write(top, {f"{folder}new.txt": "" for folder in folders})
    assert digest() == before


def test_a_file_beside_the_course_may_move_with_it_or_stay(tmp_path):
    def digest(folder):
        return CurrentInputs(find_course(tmp_path / folder / "course").week("1")).digest(reads)

    make_course(write(tmp_path / "a", {"beside.txt": "1"}))
    reads = Reads(course=tmp_path / "a/course", names=(f"file:{tmp_path}/a/beside.txt",))
    before = digest("a")
    make_course(tmp_path / "alone")
    make_course(write(tmp_path / "changed", {"beside.txt": "2"}))
    assert digest("alone") == before != digest("changed")
    shutil.move(tmp_path / "a", tmp_path / "b")
    assert digest("b") == before


@pytest.mark.slow
def test_a_bundle_gets_the_courses_data_and_refuses_data_from_outside(tmp_path):
    data = {"solutions/data/number.txt": "5", "solutions/data/unused.txt": ""}
    course = find_course(course_with(tmp_path, FROM_DATA, data))
    files = staff_files(course, course.week("1"))
    assert files["solutions/data/number.txt"] == b"5" and "solutions/data/unused.txt" not in files
    course_with(write(tmp_path, {"number.txt": "5"}), FROM_DATA.replace("solutions/data", ".."))
    with pytest.raises(InputError, match=r"number\.txt, which lies outside the course"):
        staff_files(course, course.week("1"))
