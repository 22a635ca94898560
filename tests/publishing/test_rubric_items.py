"""The items of a rubric hold answers, so students see them only when the week has closed."""

import pytest

import autograder
from autograder.staff.gradebook.uploads import finished
from autograder.staff.reports.pages import feedback_page

WEEK = "week01_sums"


def anns_row(site):
    site.server.desk.follow(site.server.term)
    view = site.server.desk.view(WEEK)
    return view.book, view.row(view.key_of["ann"])


@pytest.mark.parametrize("still_open", [True, False])
def test_pages_and_lms_comments_hold_the_items_only_after_closing(site, still_open):
    book, row = anns_row(site)
    page = feedback_page(book, row, None, still_open=still_open)
    summary = finished(row, lambda student: site.course, still_open=still_open).summary
    assert "3 of 4 points" in page and "Written answer (why" in summary
    assert ["Rule." in page, "Example." in page, "Rule." in summary] == [not still_open] * 3


def test_a_mark_stays_when_its_item_is_reworded_in_the_course(make_site, course, edit):
    edit(f"solutions/{WEEK}/answers.md", "Rule.", "It names the rule.")
    autograder.grade(1, course=course, jobs=1)
    _, row = anns_row(make_site())
    assert row.grade.marks["why"].points == 3
