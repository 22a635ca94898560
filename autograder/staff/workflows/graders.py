"""Choose where tests run: on this machine, or on a cluster."""

from dataclasses import dataclass

from autograder.staff.grading.cluster import ClusterGrader
from autograder.staff.grading.graders import LocalGrader
from autograder.staff.grading.pool import default_jobs
from autograder.trusted.course import Course, Week


@dataclass(frozen=True)
class GraderOptions:
    """The command-line options that say where and how the tests run."""

    jobs: int | None = None
    unconfined: bool = False
    scheduler: str | None = None
    unencrypted: bool = False


def grader_for(
    course: Course, week: Week, options: GraderOptions, submissions: int
) -> LocalGrader | ClusterGrader:
    if options.scheduler:
        return ClusterGrader(
            course, week, options.scheduler, unconfined=options.unconfined, unencrypted=options.unencrypted
        )
    return LocalGrader(week, max(1, min(options.jobs or default_jobs(), submissions)))
