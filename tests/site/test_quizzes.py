"""`verify` checks the form of each quick check, and its answer against the reference."""

import pytest
from support import make_course, run

from autograder.errors import InputError
from autograder.staff.authoring.verify import quizzes
from autograder.trusted.course import find_course

QUIZ = """\
# Sums

<!-- quiz: add("<", "a") -->
**Quick check.** What is it?

<details><summary><code>"a&lt;"</code></summary>No. The order matters.</details>
<details><summary><code>'&lt;a'</code></summary>Yes. Strings are joined.</details>
<details><summary>An error</summary>No. Strings can be added.</details>
<!-- end -->
"""


def course_with(folder, text):
    return make_course(folder, {"assignments/week01_sums/README.md": text.encode()})


def problems(folder, text):
    return quizzes.quiz_problems(find_course(course_with(folder, text)).week("1"))


@pytest.mark.parametrize(
    "text",
    [
        QUIZ,
        QUIZ.replace("\n", "\r\n"),
        QUIZ.replace(': add("<", "a")', "").replace("<code>'&lt;a'</code>", "It joins them"),
        QUIZ.replace('add("<", "a")', 'print("noise") or "".join(add(x, "") for x in "<a")'),
        QUIZ.replace("What is it?", "What is it?\n\n```html\n<!-- end -->\n```"),
        "```\n<!-- quiz: 1 / 0 -->\n```\n<!-- exercise: add -->\n<!-- end -->\n",
    ],
)
def test_a_sound_quick_check_passes(tmp_path, text):
    assert problems(tmp_path, text) == []


@pytest.mark.parametrize(
    "old, new, expected",
    [
        ("'&lt;a'", "'a'", "line 7: the right choice is 'a', but the reference gives '<a'"),
        ('"a&lt;"', '"&lt;a"', 'line 6: "<a" is called wrong, but it is what the reference gives'),
        ("add(", "plus(", 'line 3: plus("<", "a") cannot be computed: NameError: name \'plus\''),
        ("'&lt;a'", "a", "line 7: the right choice must have a Python literal"),
        ("'&lt;a'", "'<a'", "line 7: write < as &lt;"),
        ("No. The order", "Yes. The order", 'line 3: exactly one explanation must start with "Yes."'),
        ("Yes.", "No.", 'line 3: exactly one explanation must start with "Yes."'),
        ("No. The order matters.", "No.", 'line 6: the explanation of a wrong choice must start with "No."'),
        ("<!-- end -->", "", "line 3: the quick check has no <!-- end -->"),
        ("No. The order", "No.\nThe order", "line 6: write a choice on one line"),
    ],
)
def test_a_fault_is_named_with_its_line(tmp_path, old, new, expected):
    (problem,) = problems(tmp_path, QUIZ.replace(old, new))
    assert problem.startswith(f"README.md, {expected}")


def test_an_expression_that_never_ends_is_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr(quizzes, "SECONDS", 1)
    with pytest.raises(InputError, match="The quick checks did not finish"):
        problems(tmp_path, QUIZ.replace('add("<", "a")', "all(iter(lambda: 1, 0))"))


def test_verify_fails_on_a_wrong_answer(tmp_path):
    course = course_with(tmp_path, QUIZ.replace("'&lt;a'", "'a'"))
    assert "but the reference gives '<a'" in run("verify", "--quick", "-j1", cwd=course, expect=1).text
