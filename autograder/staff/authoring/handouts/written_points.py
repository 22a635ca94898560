"""Make what handouts and labs say about written questions agree with the policy's `written_points`."""

import re

from autograder.display import number

MARK = "<!-- written points -->"
_NO_POINTS = "In this course the written questions are for practice, and carry no points."
_POINTS = "In this course the written questions are graded. They add {} to the week."
_QUESTION = re.compile(r"(### Question `\w+`) \(([\d.]+) points?\)")


def _sentence(points: float) -> str:
    if not points:
        return _NO_POINTS
    return _POINTS.format("1 point" if points == 1 else f"{number(points)} points")


def in_handout(text: str, points: float) -> str:
    return text.replace(MARK, _sentence(points))


def in_nbgrader(handout: str, points: float) -> str:
    """nbgrader gives each question its own points, whatever the policy says."""
    graded = re.escape(_POINTS).replace(re.escape("{}"), r"[\d.]+ points?")
    return re.sub(f"{re.escape(_NO_POINTS)}|{graded}", _sentence(points), handout)


def counts_in_full(lab: str, points: float) -> bool:
    """Whether each question of this lab can earn the points that its heading names."""
    return points >= sum(float(heading_points) for _, heading_points in _QUESTION.findall(lab))


def without_points(lab: str) -> str:
    return _QUESTION.sub(r"\1", lab)
