"""The part of a course that goes into a bundle."""

from autograder.staff.grading.fingerprints import Fingerprints, fingerprints_path
from autograder.staff.grading.graders import LocalGrader
from autograder.staff.grading.materials import course_of_one_week
from autograder.staff.grading.reads import with_libraries
from autograder.trusted.course import Course, Week


def staff_files(course: Course, week: Week) -> dict[str, bytes]:
    """The week's files with current fingerprints. Otherwise each submission there would have to make them again."""
    fingerprints = Fingerprints(week)
    with LocalGrader(week, 1) as grader:
        fingerprints.known(grader.grade, week.exercises)
        reads = with_libraries(grader.plan().evidence.reads)
    cache = {fingerprints_path(week).relative_to(course.root).as_posix(): fingerprints.text().encode()}
    return course_of_one_week(course, week, reads) | cache
