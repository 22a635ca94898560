"""Commands for students. They work on the repository that they are run in, never on the installed course.

Each command imports what it needs when it runs, so that `--help` is quick.
"""

import os
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from autograder.errors import InputError

from .options import WEEK_HELP, CourseOption

WeekArgument = Annotated[
    str | None,
    typer.Argument(help=f"{WEEK_HELP} [default: the week that you are in, or those that you have started]"),
]
ExerciseArgument = Annotated[
    str | None, typer.Argument(help="An exercise's name as `check` lists it, or its function.")
]


def check(
    week: WeekArgument = None,
    exercise: ExerciseArgument = None,
    watch: Annotated[bool, typer.Option("--watch", help="Check again whenever you save.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, for scripts.")] = False,
    junit: Annotated[Path | None, typer.Option(metavar="FILE", help="Also write JUnit XML.")] = None,
    ci: Annotated[
        bool, typer.Option("--ci", help="Skip untouched weeks, and report to GitHub Actions if there.")
    ] = False,
    course: CourseOption = None,
) -> None:
    """Run the public tests, and show what works and what does not."""
    from autograder.trusted.course import find_course

    from . import github
    from .choosing import choose
    from .running import check_and_show

    repository = find_course(course, for_student=True)
    if watch:
        from .watching import watch_and_check

        watch_and_check(repository, week, exercise, as_json=as_json)
    weeks, exercise = choose(repository, week, exercise, only_begun=ci)

    on_github = ci and "GITHUB_STEP_SUMMARY" in os.environ
    with github.commands_stopped() if on_github else nullcontext():
        results = check_and_show(weeks, exercise, as_json=as_json)
    if on_github:
        print(*github.annotations(results), sep="\n")
        with open(os.environ["GITHUB_STEP_SUMMARY"], "a", encoding="utf-8", errors="replace") as stream:
            stream.write(github.summary(results))
    if junit:
        from .junit import write_junit

        write_junit(junit, results)
    raise typer.Exit(0 if all(result.passed for result in results) else 1)


def hint(week: WeekArgument = None, exercise: ExerciseArgument = None, course: CourseOption = None) -> None:
    """Show the next hint, by default for the first exercise that does not pass."""
    from autograder.trusted.course import find_course

    from .choosing import choose
    from .hints import show_hint

    repository = find_course(course, for_student=True)
    weeks, exercise = choose(repository, week, exercise)
    show_hint(repository.root, weeks, exercise)


def submit(
    week: WeekArgument = None,
    out: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="Only write the zip, and send nothing. [default: WEEK.zip in your repository]",
        ),
    ] = None,
    late: Annotated[bool, typer.Option("--late", help="Hand in late without being asked.")] = False,
    course: CourseOption = None,
) -> None:
    """Hand in a week after `login`, or else pack it into a zip for you to upload."""
    from autograder.trusted.course import find_course

    from .choosing import choose
    from .submitting import submit_week

    repository = find_course(course, for_student=True)
    weeks = [repository.week(week)] if week else choose(repository, None, None)[0]
    if len(weeks) > 1:
        raise InputError(f"Say which week, as in `autograder submit {weeks[-1].name}`.")
    submit_week(repository.root, weeks[0], out, late=late)


def login(
    link: Annotated[str, typer.Argument(help="The personal link that you got from the course's staff.")],
    course: CourseOption = None,
) -> None:
    """Sign in to the course's server, so that `submit` hands in there."""
    from autograder.trusted.course import find_course

    from .server import Login, logins_file, remember
    from .terminal import Screen

    root = find_course(course, for_student=True).root
    server = Login.from_link(link)
    account = server.ask("/account")
    if account["role"] != "student":
        raise InputError("That link is for the staff, who hand nothing in. Open it in a browser.")
    remember(root, server)
    Screen().say(
        f"You are signed in to {account['course']} as {account['name'] or account['id']}. In this folder, "
        f"`autograder submit` now hands in to {server.address}.\nYour secret is kept in {logins_file()}."
    )


def fetch(
    address: Annotated[
        str | None, typer.Argument(help="The course's repository. Give it once, if git does not know it yet.")
    ] = None,
    course: CourseOption = None,
) -> None:
    """Get new weeks and corrections from the course's repository."""
    from autograder.trusted.course import find_course

    from . import fetching

    root = find_course(course, for_student=True).root
    if changed := fetching.fetch(root, address):
        withdrawn = fetching.withdrawn_weeks(root, changed)
        places = dict.fromkeys(path.partition("/")[0] for path in changed)
        print(f"Updated: {', '.join(place for place in places if place not in withdrawn)}")
        for week in withdrawn:
            print(f"The course has withdrawn {week}. The files that you changed or added in it are kept.")
        print("Next: pip install -r requirements.txt")
    else:
        print("You have the newest release already.")


COMMANDS = (check, hint, login, submit, fetch)
