"""`update` merges the installed course into a lecturer's copy. Here the small course is the installed one."""

import shutil
import zipfile

import pytest
import typer
from support import COURSE, MANIFEST, REFERENCE, RIGHT, ROOT, grade, make_course, run, snapshot, write

from autograder.errors import InputError
from autograder.staff.authoring import stubs, upstream
from autograder.staff.authoring.arrangement import arrange
from autograder.staff.authoring.generated import stale_files, write_stubs_and_lab
from autograder.staff.authoring.scaffolding import scaffold
from autograder.staff.authoring.updating.merging import merged
from autograder.staff.authoring.verify.layout import CONFLICT
from autograder.staff.commands import adapt
from autograder.staff.workflows.adapting import update
from autograder.staff.workflows.authoring import release
from autograder.staff.workflows.new_term import new_term
from autograder.staff.workflows.status import status
from autograder.trusted.course import find_course

PUBLIC, PRIVATE = "assignments/week01_sums", "solutions/week01_sums"
HANDOUT = "# Week 1: Sums\n\nFirst.\n\nSecond.\n\nThird, in `week01_sums/`.\n"


def week(name, package):
    return {
        path.replace("week01_sums", name).replace("calc", package): text.replace("calc", package)
        for path, text in COURSE.items()
        if "week01" in path
    }


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


@pytest.fixture
def installed(tmp_path, monkeypatch):
    extra = {f"{PUBLIC}/README.md": HANDOUT, "student_template/README.md": "Welcome.\n"}
    folder = make_course(tmp_path / "a/b/installed", week("week02_products", "times") | extra)
    for each in find_course(folder).weeks():
        write_stubs_and_lab(each)
    monkeypatch.setattr(upstream, "bundled_root", lambda: folder)
    return folder


@pytest.fixture
def own(installed, tmp_path):
    scaffold.init(tmp_path / "course")
    return tmp_path / "course"


def test_edits_seed_policy_and_own_weeks_stay(installed, own):
    write(own, week("week03_mine", "mine") | {"policy.yaml": "grace_minutes: 5\n"})
    edit(own / PUBLIC / "README.md", "First", "My first")
    edit(installed / PUBLIC / "README.md", "Third", "A better third")
    edit(installed / PRIVATE / "calc.py", "Arithmetic", "Sums")
    write(installed, {f"{PRIVATE}/tests/test_add.py": None, f"{PRIVATE}/notes.md": "New."})
    before = snapshot(own)
    planned = update(course=own, dry_run=True)
    assert snapshot(own) == before
    assert (done := update(course=own)) == planned
    assert {change.path: change.action for change in done.files} == {
        f"{PUBLIC}/README.md": "merged",
        f"{PRIVATE}/calc.py": "changed",
        f"{PRIVATE}/notes.md": "added",
        f"{PRIVATE}/tests/test_add.py": "removed",
    }
    after = snapshot(own)
    assert after[f"{PUBLIC}/README.md"].decode() == HANDOUT.replace("First", "My first").replace(
        "Third", "A better third"
    )
    assert after[f"{PUBLIC}/calc.py"].startswith(b'"""Sums."""')
    assert all(
        after[path] == before[path] for path in before if "week01" not in path and path != upstream.BASE
    )
    assert update(course=own).files == [] and snapshot(own) == after


def test_a_renamed_week_is_followed_and_a_removed_one_stays_away(installed, own):
    for part in ("assignments", "solutions"):
        shutil.rmtree(own / part / "week02_products")
    (own / PUBLIC).rename(own / "assignments/week03_adding")
    with pytest.raises(InputError, match="verify --fix"):
        update(course=own)
    arrange(find_course(own))
    edit(installed / PUBLIC / "README.md", "Third", "A better third")
    edit(installed / "solutions/week02_products/times.py", "Arithmetic", "Products")
    write(installed, week("week03_roots", "roots"))
    assert update(course=own).remarks == ["These weeks stay removed: week02_products."]
    assert find_course(own).week_names() == ["week03_adding", "week04_roots"]
    text = (own / "assignments/week03_adding/README.md").read_text()
    assert text.startswith("# Week 3: Sums") and "A better third, in `week03_adding/`" in text
    assert not list(stale_files(find_course(own).week("roots")))
    assert update(course=own).files == []


@pytest.mark.parametrize(
    "path, word",
    [
        (f"{PUBLIC}/README.md", "Second"),
        (f"{PUBLIC}/assignment.yaml", "Sums"),
        ("student_template/README.md", "Welcome"),
    ],
)
def test_a_conflict_is_marked_and_never_released(installed, own, tmp_path, path, word):
    edit(own / path, word, "Mine")
    edit(installed / path, word, "Theirs")
    with pytest.raises(typer.Exit):
        adapt.update(course=own)
    text = (own / path).read_text()
    assert text.index(CONFLICT) < text.index("Mine") < text.index(word) < text.index("Theirs")
    refused = run("release", tmp_path / "students", cwd=own)
    assert refused.returncode and path in refused.text and not (tmp_path / "students").exists()
    with pytest.raises(InputError, match="still has a conflict"):
        update(course=own)


def test_a_file_that_one_side_removed_and_the_other_changed_is_kept(installed, own):
    edit(own / PUBLIC / "README.md", "First", "Mine")
    write(installed, {f"{PUBLIC}/README.md": None})
    assert [change.action for change in update(course=own).files] == ["kept"]
    assert "Mine" in (own / PUBLIC / "README.md").read_text()


def test_changes_to_neighbouring_keys_merge():
    base = "- id: add\n  title: Add\n  points: 5\n"
    yours, new = base.replace("5", "8\n  skip: true"), base.replace("Add", "Sum")
    assert merged(yours, base, new, is_yaml=True) == yours.replace("Add", "Sum")
    assert CONFLICT in merged(yours, base, base.replace("5", "6"), is_yaml=True)
    both = merged(f"{base}- id: mine\n", base, f"{base}- id: theirs\n", is_yaml=True)
    assert both == f"{base}- id: theirs\n- id: mine\n"


def test_released_and_graded_weeks_are_named(installed, own, tmp_path, capsys):
    run("release", tmp_path / "students", "--through", "1", cwd=own, expect=0)
    grade(tmp_path, {"ann": RIGHT}, "-j1", course=own)
    write(installed, {f"{PRIVATE}/calc.py": REFERENCE.replace("a + b", "b + a")})
    write(installed, {"assignments/week02_products/README.md": "# Week 2: Products\n"})
    assert update(course=own, dry_run=True).held_back == ["week01_sums"]
    adapt.update(dry_run=True, diff=True, change_rules=["1"], course=own)
    said = capsys.readouterr().out
    assert "+    return b + a" in said and "week02_products: only its texts change.\n" in said
    assert (
        f"released in {tmp_path / 'students'}" in said and f"graded in {tmp_path / 'out'}: grade it" in said
    )


def test_an_edited_stub_is_not_lost(installed, own):
    edit(own / PUBLIC / "calc.py", "Arithmetic", "Mine")
    write(installed, {f"{PRIVATE}/calc.py": REFERENCE.replace("Arithmetic", "Sums")})
    write(installed, {f"{PUBLIC}/assignment.yaml": MANIFEST.replace("50", "40")})
    assert "calc.py was changed" in "".join(update(course=own).remarks)
    assert "Mine" in (own / PUBLIC / "calc.py").read_text()


def test_a_course_of_the_first_release_is_updated(tmp_path):
    with zipfile.ZipFile(ROOT / "releases/course-0.1.zip") as archive:
        archive.extractall(own := tmp_path / "course")
    edit(own / "assignments/week03_bpe/assignment.yaml", "points: 30", "points: 33")
    for part in ("assignments", "solutions"):
        (own / part / "week08_stemming").rename(own / part / "week12_stemming")
    done, course = update(course=own, change_rules=["all"]), find_course(own)
    assert done.conflicts == [] and done.remarks == []
    assert "(33 points)" in (course.week("bpe").public / "README.md").read_text()
    assert (course.week("stemming").public / "README.md").read_text().startswith("# Week 12:")
    assert [stubs.stale(each) for each in course.weeks()] == [[]] * len(find_course(ROOT).weeks())


SHARED = "assignments/kit.py"
KIT = "def small():\n    return 1\n\n\ndef large():\n    return 9\n"


@pytest.fixture
def in_term(installed, tmp_path):
    """Week 1 is released, by a version that kept no record. Each week's tests use one function of a shared file."""
    uses = {
        f"{PRIVATE}/tests/helper.py": "from kit import small\n",
        "solutions/week02_products/tests/helper.py": "from kit import large\n",
    }
    write(installed, uses | {SHARED: KIT})
    scaffold.init(tmp_path / "course")
    write(tmp_path / "students", {".tokengrade/release.json": "{}", "week01_sums/assignment.yaml": ""})
    edit(installed / PRIVATE / "calc.py", "Arithmetic", "Sums")
    edit(installed / "solutions/week02_products/times.py", "Arithmetic", "Products")
    return tmp_path / "course"


def test_a_released_week_keeps_its_rules_until_it_is_named(installed, in_term):
    edit(installed / SHARED, "9", "10")
    before = snapshot(in_term / PRIVATE)
    done = update(course=in_term)
    assert done.held_back == ["week01_sums"] and snapshot(in_term / PRIVATE) == before
    assert {change.path for change in done.files} == {SHARED, "solutions/week02_products/times.py"}
    assert update(course=in_term).held_back == ["week01_sums"]
    done = update(course=in_term, change_rules=[1])
    assert [change.path for change in done.files] == [f"{PRIVATE}/calc.py"] and not done.held_back


def test_shared_code_of_a_released_week_stays_and_comes_in_the_next_term(installed, in_term):
    write(installed, {SHARED: KIT.replace("1", "2").replace("9", "10")})
    done = update(course=in_term)
    assert (done.files, done.held_back) == ([], ["week01_sums", "week02_products"])
    new_term("next", course=in_term)
    assert len(update(course=in_term).files) == 3
    assert (in_term / SHARED).read_text() == (installed / SHARED).read_text()


def test_the_record_knows_a_release_that_is_far_away(installed, own, tmp_path):
    release(tmp_path / "a/b/c/students", through=1, course=own)
    edit(installed / PRIVATE / "calc.py", "Arithmetic", "Sums")
    assert update(course=own).held_back == ["week01_sums"]


@pytest.fixture
def without_record(in_term):
    """A course as version 0.2 made it."""
    return write(in_term, {"term.sqlite": None, ".tokengrade/record.json": None})


@pytest.mark.parametrize("opened_first", [False, True])
def test_it_is_not_guessed_which_weeks_are_released(without_record, tmp_path, opened_first):
    course = without_record
    shutil.rmtree(tmp_path / "students")
    if opened_first:
        status(course=course)
    before = snapshot(course)
    for options in ({}, {"dry_run": True}, {"change_rules": [2]}):
        with pytest.raises(InputError, match="--keep-rules"):
            update(course=course, **options)
    assert snapshot(course) == before
    done = update(course=course, keep_rules=[1])
    assert [change.path for change in done.files] == ["solutions/week02_products/times.py"]
    with pytest.raises(InputError, match="--keep-rules"):
        update(course=course)
    assert [change.week for change in update(course=course, change_rules=["all"]).files] == ["week01_sums"]
    assert update(course=course).files == []


def test_status_and_update_agree_on_a_release_of_an_earlier_version(without_record):
    assert update(course=without_record, dry_run=True).held_back == ["week01_sums"]
    assert [week.released for week in status(course=without_record)] == [True, False]


def test_an_update_keeps_the_old_marks_out_of_git(without_record):
    update(course=write(without_record, {"marking.sqlite": ""}))
    assert "/marking.sqlite" in (without_record / ".gitignore").read_text().split()


def test_the_settings_of_the_course_stay_and_hold_back_no_other_week(installed, in_term):
    settings = installed / "assignments/course.yaml"
    settings.write_text(settings.read_text() + "\npublic_weight: 0.2\n")
    write(installed, {"solutions/week02_products/tests/helper.py": "course = 'a name'\n"})
    assert update(course=in_term).held_back == ["week01_sums"]
    assert "public_weight" not in (in_term / "assignments/course.yaml").read_text()
