"""Students read the items of the course's rubrics, so notes for markers belong above them."""

import re

from support import ROOT

from autograder.staff.authoring.rubrics import guides
from autograder.trusted.course import find_course

FOR_MARKERS = re.compile(r"\b(accept|deduct|if in doubt|check it|need not|not needed|the student)\b", re.I)


def test_no_item_speaks_to_the_marker():
    course = find_course(ROOT)
    questions = [guide for name in course.week_names() for guide in guides(course.week(name)).values()]
    items = [text for guide in questions for _, text in guide.rubric]
    assert items and not list(filter(FOR_MARKERS.search, items))
