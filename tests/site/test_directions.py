"""What the students' README says about getting the files and handing in."""

import shlex

import pytest
from support import make_course

import autograder
from autograder.staff.authoring.release.content import course_files
from autograder.trusted.course import find_course


def readme(folder, keys=""):
    course = find_course(make_course(folder, {"assignments/course.yaml": f"title: Sums\n{keys}"}))
    return course_files(course, course.weeks())["README.md"].decode()


def test_without_the_keys_it_sends_students_to_their_instructor(tmp_path):
    text = readme(tmp_path)
    assert "Your instructor gives you the address" in text and "Your instructor tells you where" in text
    assert "course COURSE-ADDRESS my-course" in text and "{{" not in text


def test_an_address_is_one_word_of_the_command(tmp_path):
    address = "git@example.org:a&b/$HOME.git"
    text = readme(tmp_path, f"repository: {address}\nhand_in: https://example.org/in")
    command = next(line for line in text.splitlines() if "git clone" in line)
    assert shlex.split(command)[4] == address and f"'{address}'" in command
    assert "Hand in your work at <https://example.org/in>." in text


def test_a_repository_that_is_no_address_is_refused(tmp_path):
    with pytest.raises(autograder.InputError, match="should be one address"):
        readme(tmp_path, "repository: ask me")
