import pytest
from support import MANIFEST, make_course, run

from autograder.errors import InputError
from autograder.trusted.course import find_course

FILE = "assignments/week01_sums/assignment.yaml"


@pytest.mark.parametrize(
    "old, new, words",
    [
        ("points: 30", "points: many", "line 8: exercises[1].points: should be a number, not 'many'"),
        ("points: 30", "points: -1", "exercises[1].points: should be greater than or equal to 0"),
        ("points: 30", "points: true", "exercises[1].points: should be a number"),
        ("points: 30", "points: .nan", "exercises[1].points"),
        ("points: 30", "pionts: 30", "pionts: unknown key; did you mean points?"),
        ("package: calc\n", "", "package: this key is required"),
        ("package: calc", "package: ../calc", "line 2: package: '../calc' is not a top-level name"),
        ("id: evens", "id: add", "the id 'add' is used twice"),
        ("title: Sums", "title: Sums\ntitle: Again", "line 2: title: given twice"),
        ("title: Sums", "title: [Sums", "not valid YAML"),
        ("title: Sums", "title: Sums\nformat: 2", "needs a newer Tokengrade"),
        ("title: Sums", "title: Sums\nfeedback: all", "feedback: should be 'full', 'rule' or 'score'"),
        (MANIFEST, "- a list", "should be a mapping"),
        (MANIFEST, "title: x\npackage: x\nexercises: []", "exercises: should not be empty"),
    ],
)
def test_a_bad_manifest_gets_file_key_and_cause(tmp_path, old, new, words):
    course = find_course(make_course(tmp_path, {FILE: MANIFEST.replace(old, new)}))
    with pytest.raises(InputError) as caught:
        course.week("1")
    assert FILE in str(caught.value) and words in str(caught.value)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_manifest_is_read_as_windows_saves_it(tmp_path, encoding):
    text = MANIFEST.replace("Sums", "Süms").replace("\n", "\r\n")
    assert find_course(make_course(tmp_path, {FILE: text.encode(encoding)})).week("1").title == "Süms"


@pytest.mark.parametrize("name", ["week01_sums", "1", "01", "calc", "assignments/week01_sums/"])
def test_a_week_goes_by_folder_number_or_package(tmp_path, name):
    assert find_course(make_course(tmp_path)).week(name).name == "week01_sums"


def test_a_week_inherits_the_settings_that_it_does_not_give(tmp_path):
    course = make_course(tmp_path, {"assignments/course.yaml": "title: T\nfeedback: rule\ntime_limit: 9"})
    week = find_course(course).week("1")
    assert (week.feedback, week.time_limit) == ("rule", 1)


def test_the_command_shows_no_traceback(tmp_path):
    course = make_course(tmp_path, {FILE: MANIFEST.replace("points: 30", "points: many")})
    assert "exercises[1].points" in run("verify", cwd=course / "solutions", expect=2).stderr


def test_a_scalar_means_what_was_typed(tmp_path):
    manifest = "title: No\npackage: calc\nexercises: [{id: 1.10, points: 010, tests: '*'}]"
    week = find_course(make_course(tmp_path, {"assignments/week01_sums/assignment.yaml": manifest})).week("1")
    assert (week.title, week.exercises[0].id, week.max_score) == ("No", "1.10", 10)
