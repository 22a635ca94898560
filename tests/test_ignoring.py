"""Real git never offers to commit the grades, links and keys that commands write."""

import pytest
from served import served_course, upload
from support import RIGHT, git, write

import autograder
from autograder.writing import Writer


def offered(folder):
    return set(git(folder, "ls-files", "--others", "--exclude-standard", "-z").split("\0")) - {""}


@pytest.mark.parametrize("name", ["a.csv", "#1 [a]*.csv ", "!é\\?", "two\nlines"])
def test_in_a_folder_of_the_users_only_the_private_file_is_ignored(tmp_path, name):
    git(tmp_path, "init")
    write(tmp_path, {"1 a.csv": "", "#1 ab.csv ": "", "below/a.csv": "", ".tokengrade/record.json": ""})
    (tmp_path / ".gitignore").write_text("!*.csv")
    before, texts = offered(tmp_path), set()
    for content in ("first", "second"):
        with Writer(tmp_path, "export", private=True) as writer:
            writer.write({name: content})
        texts.add((tmp_path / ".gitignore").read_bytes())
    assert offered(tmp_path) == before and len(texts) == 1


def test_a_folder_that_we_make_is_ignored_with_all_that_is_put_there_later(tmp_path):
    git(tmp_path, "init")
    with Writer(tmp_path / "new/vivas", "viva", private=True) as writer:
        writer.write({"key.html": "secret"})
    write(tmp_path, {"new/vivas/key.pdf": "", "new/mine.txt": ""})
    assert offered(tmp_path) == {"new/mine.txt"}


def test_nothing_is_added_outside_a_repository(tmp_path):
    with Writer(tmp_path, private=True) as writer:
        writer.write({"totals.csv": ""})
    assert [path.name for path in tmp_path.iterdir()] == ["totals.csv"]


@pytest.mark.slow
def test_links_and_grades_stay_out_of_a_course_that_is_put_into_git_later(tmp_path):
    site = served_course(tmp_path)
    course = site.course
    upload(site.browser("ada"), RIGHT)
    before = {path.relative_to(course).as_posix() for path in course.rglob("*") if path.is_file()}
    autograder.invite(again=True, out=course / "anything.txt", course=course)
    autograder.grade(1, course=course, jobs=1)
    autograder.export("totals", out=course / "sums.csv", course=course)
    autograder.report(out=course, course=course)
    git(course, "init")
    assert offered(course) == before
