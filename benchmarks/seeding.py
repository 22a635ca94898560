"""Set up a large class quickly, in a course of its own. The tests run once, and students get copies of the result."""

from collections.abc import Callable
from pathlib import Path

from autograder.files import write_files
from autograder.staff.authoring.upstream import course_tree
from autograder.staff.record.facts import HandIn, Run
from autograder.staff.record.stored import result_text
from autograder.staff.workflows.opening import open_term
from autograder.staff.workflows.receiving import folder_to_grade_into, receive
from autograder.trusted.course import Course, find_course
from autograder.trusted.results.result import Result


def sample_course(folder: Path) -> Course:
    """A copy of this checkout's course, so that the checkout gets no record."""
    root = Path(__file__).parents[1]
    write_files(course_tree(root), folder)
    write_files({"solutions/grading.yaml": (root / "solutions/grading.yaml").read_bytes()}, folder)
    return find_course(folder)


def seed_results(
    course: Path,
    week_name: str,
    result_for: Callable[[HandIn], Result],
    source: Path | None = None,
    out: Path | None = None,
    roster: Path | None = None,
) -> None:
    """Record the work as `grade` does, and give each version a copy of a result in place of running the tests."""
    term = open_term(find_course(course))
    week = term.course.week(week_name)
    place = folder_to_grade_into(term, week, out)
    results = receive(term, week, place, source, {"roster": [roster] if roster else []}, one=False).results
    folder = results.folder
    with term.record.writing():
        for name, submissions in results.submissions.items():
            for hand_in in (version.graded for version in submissions.versions):
                result = result_for(hand_in)
                assert result.produced_by
                made = result.produced_by.model_copy(update={"submission": hand_in.files, "reads": ""})
                changes = {"student": name, "produced_by": made, "record": hand_in.origin}
                stored = term.record.keep(result_text(result.model_copy(update=changes)))
                term.record.add(
                    Run(
                        week=folder.week,
                        folder=folder.folder,
                        name=name,
                        content=hand_in.content,
                        result=stored,
                    )
                )
        term.update(folder, progress="graded")
