"""The handout on the work page speaks of that page."""

import html
import re

from support import COURSE, make_course

import autograder
from autograder.staff.authoring.site.work_handout import for_work_page
from autograder.trusted.course import find_course

HANDOUT = """\
# Week 1: Sums

`autograder check calc` runs the tests, and `autograder hint` helps.

## `add`

Check it with `autograder check calc add`.

## `evens`

    evens(3)

    print(evens(4))

Then:

    autograder check calc evens
"""


def text_of(page):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", page)).split())


def test_the_work_page_names_its_buttons_in_place_of_commands(tmp_path):
    course = make_course(tmp_path, COURSE | {"assignments/week01_sums/README.md": HANDOUT})
    autograder.site(tmp_path / "site", everything=True, course=course)
    handout = (tmp_path / "site/week01_sums/handout.html").read_text()
    assert "Open add in your browser Check it with autograder check calc add." in text_of(handout)
    assert "in your browser" not in text_of((tmp_path / "site/week01_sums/work.html").read_text())
    week = find_course(course).week("1")
    shown = text_of(for_work_page(handout, week, can_check=True))
    assert "Check week runs the tests, and Hint helps." in shown
    assert "Open add Check it with Check exercise for add." in shown
    assert "print(evens(4)) Then: Press Check exercise for evens." in shown
    assert "autograder check calc add" in text_of(for_work_page(handout, week, can_check=False))
