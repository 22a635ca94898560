"""Nothing that the machine lacks is charged to a student."""

import sys

import pytest
from support import MANIFEST, RIGHT, make_course, with_add, write

import autograder
from autograder.errors import GraderError, InputError
from autograder.staff.authoring.bundles import gradescope
from autograder.staff.authoring.bundles.memory import container_mb
from autograder.staff.authoring.release.content import course_files
from autograder.staff.grading import cluster
from autograder.staff.grading.graders import LocalGrader
from autograder.staff.grading.materials import course_of_one_week
from autograder.staff.grading.reads import with_libraries
from autograder.staff.workflows.authoring import make_briefing
from autograder.student.checking import check
from autograder.trusted.course import find_course
from autograder.trusted.runner.plan import Plan

NEEDY = {
    "madeup.py": "def later():\n    import absent_dependency\n",
    "madeup-1.dist-info/METADATA": "Name: madeup\nVersion: 1\nRequires-Dist: absent-dependency\n",
}


def allowing_madeup(folder):
    manifest = MANIFEST.replace("allowed_imports: []", "allowed_imports: [madeup]")
    return make_course(folder, {"assignments/week01_sums/assignment.yaml": manifest})


@pytest.mark.parametrize(
    ("installed", "message"),
    [
        ({}, "madeup is not installed"),
        (NEEDY, "madeup needs absent-dependency, which is not installed"),
        ({"madeup.py": "import yaml"}, "cannot import madeup .*yaml"),
        ({"madeup.py": "raise OSError('no libmadeup.so')"}, "cannot import madeup .*no libmadeup.so"),
    ],
)
def test_a_library_that_does_not_work_stops_grading(tmp_path, monkeypatch, installed, message):
    monkeypatch.syspath_prepend(write(tmp_path / "site", installed))
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"))
    with pytest.raises(InputError, match=message):
        autograder.grade_one(1, write(tmp_path / "ann", {"calc.py": RIGHT}), course=allowing_madeup(tmp_path))


@pytest.mark.parametrize(("name", "module"), [("PyYAML", "yaml"), ("markdown-it-py", "markdown_it")])
def test_the_name_for_pip_gets_the_name_to_import(tmp_path, name, module):
    manifest = MANIFEST.replace("allowed_imports: []", f"allowed_imports: [{name}]")
    course = make_course(tmp_path, {"assignments/week01_sums/assignment.yaml": manifest})
    with pytest.raises(InputError, match=f"the name that code imports: {module}"):
        autograder.grade_one(1, write(tmp_path / "ann", {"calc.py": RIGHT}), course=course)


SHARING = {
    "madeup.py": "",
    "madeup-1.dist-info/METADATA": "Name: madeup\nVersion: 1+cpu\nRequires-Dist: part[more]\nRequires-Dist: pytest\n",
    "madeup-1.dist-info/RECORD": "madeup.py,,\nmadeup-1.dist-info/METADATA,,\n",
    "space/part/__init__.py": "ZERO = 0",
    "space/other/__init__.py": "",
    "part-2.dist-info/METADATA": "Name: part\nVersion: 2\nRequires-Dist: pyyaml; extra == 'more'\n",
    "part-2.dist-info/RECORD": "space/part/__init__.py,,\npart-2.dist-info/METADATA,,\n",
}


def test_dependencies_follow_and_nothing_else_does(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(site := write(tmp_path / "site", SHARING))
    monkeypatch.setenv("PYTHONPATH", str(site))
    body = f"""
        import importlib.metadata, importlib.util, space.part, yaml
        assert importlib.metadata.version("part") == "2"
        assert not any(map(importlib.util.find_spec, ["pytest", "autograder", "regex", "space.other"]))
        try:
            open({str(site / "space/other/__init__.py")!r})
        except OSError:
            return a + b + space.part.ZERO
        """
    work = write(tmp_path / "ann", {"calc.py": with_add(body)})
    result = autograder.grade_one(1, work, course=allowing_madeup(tmp_path))
    assert result.score == result.max_score


def test_a_result_depends_on_the_versions_of_dependencies(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(site := write(tmp_path / "site", SHARING))
    monkeypatch.setenv("PYTHONPATH", str(site))
    with LocalGrader(find_course(allowing_madeup(tmp_path)).week("1"), 1) as grader:
        assert "library:PyYAML" in with_libraries(grader.plan().evidence.reads)


def test_a_container_gets_memory_for_each_copy_of_a_library(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(site := write(tmp_path / "site", {"madeup.py": "TABLE = b'x' * 100 * 2**20"}))
    monkeypatch.setenv("PYTHONPATH", str(site))
    week = find_course(allowing_madeup(tmp_path)).week("1")
    without_library = container_mb(find_course(make_course(tmp_path / "plain")).week("1"), Plan())
    assert without_library == pytest.approx(week.memory_mb + 400, abs=10)
    # The process of the tests loads it, and so does the server of each hash seed.
    assert container_mb(week, Plan()) == pytest.approx(without_library + 200, abs=20)
    assert container_mb(week, Plan(hash_seeds={0, 1})) == pytest.approx(without_library + 300, abs=20)


def test_a_library_reaches_the_requirements_at_its_public_version(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(write(tmp_path / "site", SHARING))
    course = find_course(allowing_madeup(tmp_path))
    week, python = course.week("1"), "{}.{}".format(*sys.version_info)
    files = course_files(course, [week])
    assert f'madeup==1; python_version == "{python}"' in files["requirements.txt"].decode().splitlines()
    assert f'python-version: "{python}"' in files[".github/workflows/check.yml"].decode()
    assert f"image: python:{python}" in files[".gitlab-ci.yml"].decode()
    assert course_files(course, [], [week])["requirements.txt"] == files["requirements.txt"]
    assert b"madeup" not in course_files(course, [])["requirements.txt"]
    assert {"madeup==1", "part==2"} <= set(gradescope._requirements(week).splitlines())


@pytest.mark.slow
def test_a_missing_library_stops_verify_a_class_and_a_worker(tmp_path):
    root, message = allowing_madeup(tmp_path), "madeup is not installed"
    assert message in str(autograder.verify(1, course=root, quick=True)[0].problems)
    with pytest.raises(InputError, match=message):
        autograder.grade(1, write(tmp_path / "class", {"ann/calc.py": RIGHT}), course=root)
    week = (course := find_course(root)).week("1")
    with pytest.raises(InputError, match=message):
        cluster._prepare(cluster._Order("batch", week.name, course_of_one_week(course, week, ()), {}), 1)


def test_a_python_that_was_built_without_a_module_gives_no_grade(tmp_path, monkeypatch):
    """The workers of this job start from a script that hides the module's C part."""
    starter = """
        from autograder.staff.grading import forked

        def command(*arguments, usual=forked.command):
            *python, boot, role, argument = usual(*arguments)
            hiding = f"import runpy, sys; sys.modules['_lzma'] = None; runpy.run_path({boot!r}, run_name='__main__')"
            return [*python, "-c", hiding, role, argument]

        forked.command = command
        """
    monkeypatch.setenv("PYTHONPATH", str(write(tmp_path / "site", {"sitecustomize.py": starter})))
    work = write(tmp_path / "ann", {"calc.py": with_add("import lzma\nreturn a + b")})
    with pytest.raises(GraderError, match="cannot import lzma"):
        autograder.grade_one(1, work, course=make_course(tmp_path))


@pytest.mark.slow
def test_check_says_to_install_an_allowed_library(tmp_path):
    briefing = make_briefing(find_course(make_course(tmp_path)).week("1"))
    week = find_course(allowing_madeup(tmp_path)).week("1")
    write(week.public, {"calc.py": with_add("import madeup\nreturn a + b")})
    said = check(week, briefing).model_dump_json()
    assert "madeup is allowed, but it is not installed on this computer. Install it" in said
    assert "not an allowed import" not in said
