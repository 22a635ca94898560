"""All the files of a students' repository, checked for soundness and for secrets."""

from collections.abc import Collection, Mapping

from autograder.errors import InputError, LeakError
from autograder.staff.authoring.arrangement import order_problems, stale_texts
from autograder.staff.authoring.generated import stale_files
from autograder.staff.authoring.handouts.schedule import PAGE as SCHEDULE
from autograder.staff.authoring.handouts.schedule import CourseSchedule
from autograder.staff.authoring.notebooks.cells import notebook_text
from autograder.staff.authoring.notebooks.week_notebook import week_cells
from autograder.trusted.course import Course, Week
from autograder.trusted.course.find import STUDENT_KIT
from autograder.trusted.intake.target import Target
from autograder.writing import listing

from . import kit
from .content import course_files, undeclared
from .leaks import find_leaks


def refuse_leaks(course: Course, files: Mapping[str, bytes], advice: str = "") -> None:
    if leaks := list(find_leaks(course, files)):
        raise LeakError(f"Nothing was released, because secrets would leak:{listing(leaks)}{advice}")


def repository_files(course: Course, weeks: list[Week], others: Collection[Week] = ()) -> dict[str, bytes]:
    """A working repository of these weeks. It is proved to be sound, and free of secrets."""
    if stale := [
        f"{week.name}: {problem}"
        for week in weeks
        for problem in (*stale_texts(course, week), *order_problems(course, week), *stale_files(week))
    ]:
        raise InputError(f"Nothing was released:{listing(stale)}")
    if strays := undeclared(course, weeks):
        raise LeakError(
            f"Nothing was released, because the course does not declare these files:{listing(strays)}\n"
            "Move them out of assignments/. If students should get them, list them under `files` in the "
            "assignment.yaml or course.yaml beside them."
        )
    files = course_files(course, weeks, others)
    briefings, problems = kit.briefings(weeks, CourseSchedule(course))
    files |= briefings  # which hold the mistakes' hints, and so are checked too
    refuse_leaks(course, files)
    if problems:
        raise LeakError(
            f"Nothing was released, because the course is not sound:{listing(problems)}\n"
            "Fix that, and run `autograder verify`."
        )
    return files | kit.tools(course, [week.name for week in weeks])


def _notebook(course: Course, weeks: list[Week], files: Mapping[str, bytes]) -> bytes:
    """The notebook of the last of these weeks. It must not change when a later week brings more shared files."""
    so_far = course_files(course, weeks)
    usable = {
        path: data for path, data in files.items() if path in so_far or path.startswith(f"{STUDENT_KIT}/")
    }
    week = weeks[-1]
    return notebook_text(week_cells(course, week, Target.of(week).stub, usable)).encode()


def all_files(course: Course, weeks: list[Week], others: list[Week], order: list[str]) -> dict[str, bytes]:
    """The repository with its notebooks and due times. `order` has the names of `weeks` and of `others`."""
    files = repository_files(course, weeks, others)
    files |= {
        f"notebooks/{week.name}.ipynb": _notebook(course, weeks[:count], files)
        for count, week in enumerate(weeks, 1)
    }
    files |= kit.settings(course, order)
    files[SCHEDULE] = CourseSchedule(course).page(
        sorted([*weeks, *others], key=lambda week: order.index(week.name))
    )
    return files
