"""Commands for students. They work on the repository that they are run in, never on the installed course."""

import json
import os
import sys
import time
from collections.abc import Callable
from contextlib import nullcontext
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from autograder.errors import InputError

from .options import WEEK_HELP, CourseOption

if TYPE_CHECKING:
    from autograder.trusted.course import Course, Week
    from autograder.trusted.results.result import Checked

    from .briefing import Briefing
    from .checking import Preparation
    from .server import Login

WeekArgument = Annotated[
    str | None,
    typer.Argument(help=f"{WEEK_HELP} [default: the week that you are in, or those that you have started]"),
]
ExerciseArgument = Annotated[
    str | None, typer.Argument(help="An exercise's name as `check` lists it, or its function.")
]
# A course with its solutions has no released briefings. Where the staff's commands are installed, they make one.
briefing_makers: "list[Callable[[Week], Briefing]]" = []


def _briefing(week: "Week") -> "Briefing":
    from .briefing import read_briefing

    return briefing_makers[0](week) if week.private and briefing_makers else read_briefing(week)


def _choose(
    course: "Course", week: str | None, exercise: str | None, *, only_begun: bool = False
) -> "tuple[list[Week], str | None]":
    from .checking import is_begun
    from .choosing import exercise_named

    if week and week.casefold() == "week" and exercise:  # as in `check week 2`
        week, exercise = exercise, None

    def likely() -> "list[Week]":
        weeks = course.weeks()
        here = [each for each in weeks if Path.cwd().resolve().is_relative_to(each.public)]
        return (
            here
            or [each for each in weeks if is_begun(each, _briefing(each))]
            or ([] if only_begun else weeks[:1])
        )

    try:
        weeks = [course.week(week)] if week else likely()
    except InputError:
        # A single word may be an exercise.
        word, groups = week or "", (likely(), course.weeks())
        owners = chain(
            ([w for w in group if word in [e.id for e in w.exercises]] for group in groups),
            ([w for w in group if exercise_named(w, word)] for group in groups),
        )
        if exercise or word.isdecimal() or not (weeks := next(filter(None, owners), [])[-1:]):
            raise
        exercise = week
    if (wanted := exercise) and not (exercise := exercise_named(weeks[0], wanted)):
        names = ", ".join(each.id for each in weeks[0].exercises)
        raise InputError(f"{weeks[0].name} has no exercise {wanted!r}. It has: {names}.")
    if not weeks and not only_begun:
        raise InputError(f"{course.root} has no weeks yet.")
    return weeks, exercise


def _check(
    week: "Week", exercise: str | None, briefing: "Briefing", ready: "Preparation | None" = None
) -> "Checked":
    from autograder.trusted.results.evidence import TestKey

    from . import checking

    terminal = sys.stderr if sys.stderr.isatty() else None  # the tests take over sys.stderr

    def report(event: object) -> None:
        if terminal and isinstance(event, TestKey):
            name = next((each.id for each in week.exercises_of(event.function.id)), "")
            print(f"\rChecking {name[:19]:19}", end="", file=terminal, flush=True)

    try:
        return checking.check(
            week, briefing, exercise, report, ready if ready and ready.week == week else None
        )
    finally:
        if terminal:
            print("\r" + " " * 28, end="\r", file=terminal, flush=True)


def _check_and_show(
    weeks: "list[Week]", exercise: str | None, *, as_json: bool, ready: "Preparation | None" = None
) -> "list[Checked]":
    from .terminal import Screen, show_check, show_next_step

    results: list[Checked] = []
    for week in weeks:
        results.append(_check(week, exercise, briefing := _briefing(week), ready))
        if not as_json:
            print("\n" * (len(results) > 1), end="")
            show_check(Screen(), results[-1], week.public, dues=briefing.dues)
            if results[-1].passed:
                show_next_step(Screen(), week, exercise, results[-1])
    if as_json:
        passed = all(result.passed for result in results)
        print(
            json.dumps({"format": 1, "passed": passed, "weeks": [result.model_dump() for result in results]})
        )
    elif not weeks:
        print("You have not started any week yet, so there is nothing to check.")
    sys.stdout.flush()
    return results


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

    found = find_course(course, for_student=True)
    if watch:
        _watch(found, week, exercise, as_json=as_json)
    weeks, exercise = _choose(found, week, exercise, only_begun=ci)
    from . import github

    on_github = ci and "GITHUB_STEP_SUMMARY" in os.environ
    with github.commands_stopped() if on_github else nullcontext():
        results = _check_and_show(weeks, exercise, as_json=as_json)
    if on_github:
        print(*github.annotations(results), sep="\n")
        with open(os.environ["GITHUB_STEP_SUMMARY"], "a", encoding="utf-8", errors="replace") as stream:
            stream.write(github.summary(results))
    if junit:
        from .junit import write_junit

        write_junit(junit, results)
    raise typer.Exit(0 if all(result.passed for result in results) else 1)


def _watch(course: "Course", week: str | None, exercise: str | None, *, as_json: bool) -> None:
    """The next check is prepared while the student types. Each check still has a new worker and a new session."""
    from autograder.trusted.runner.run import forget_tests

    from .checking import Preparation
    from .watching import saved, wait_for_change

    weeks, _ = _choose(course, week, exercise)
    folders = [each.public for each in (weeks if week else course.weeks())]
    ready: Preparation | None = None
    try:
        while True:
            seen = saved(folders)
            if sys.stdout.isatty() and not as_json:
                print("\n" + "-" * 30 + time.strftime(" %H:%M:%S"))
            try:
                weeks, chosen = _choose(course, week, exercise)
                _check_and_show(weeks, chosen, as_json=as_json, ready=ready)
            except InputError as error:
                print(error, file=sys.stderr)
            if ready:
                ready.close()
            ready = Preparation(weeks[-1], ahead=True)
            print("\nWatching for changes. Ctrl-C stops.", file=sys.stderr, flush=True)
            changed = wait_for_change(folders, seen)
            if any(path.is_relative_to(top / "tests") for path in changed for top in folders):
                forget_tests()
                ready.session = None
    finally:
        if ready:
            ready.close()


def hint(week: WeekArgument = None, exercise: ExerciseArgument = None, course: CourseOption = None) -> None:
    """Show the next hint, by default for the first exercise that does not pass."""
    from autograder.trusted.course import find_course

    from .hints import next_hint
    from .standing import first_failure
    from .terminal import Screen

    found, screen = find_course(course, for_student=True), Screen()
    weeks, exercise = _choose(found, week, exercise)
    chosen = weeks[-1]
    for each in () if exercise else reversed(weeks):
        if failure := first_failure(_check(each, None, _briefing(each))):
            chosen, exercise = each, failure[0].id
            break
    if not exercise:
        hinted = ", ".join(each.id for each in chosen.exercises if each.hints)
        screen.say(
            f"All public tests pass. For a hint anyway, name an exercise: {hinted}."
            if hinted
            else "All public tests pass, and this week has no hints."
        )
        return
    wanted = next(each for each in chosen.exercises if each.id == exercise)
    step, last = next_hint(found.root, chosen, wanted), len(wanted.hints)
    if step <= last:
        screen.say(f"{exercise}: hint {step} of {last}", style="heading")
        screen.say(wanted.hints[step - 1].strip(), "  ")
        if step < last:
            print(f"More: {screen.hint_command(chosen.name, exercise)}")
        return
    screen.say(f"{exercise}: {'you have seen every hint' if last else 'there are no hints'}", style="heading")
    for number, text in enumerate(wanted.hints, 1):
        screen.say(f"{number}. {text.strip()}", "  ")
    screen.say(f"The rules are in {chosen.name}/README.md.")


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

    from .checking import own_work
    from .packing import lab_remark, pack, unwritten
    from .server import login_of
    from .terminal import Screen, show_check

    found, screen = find_course(course, for_student=True), Screen()
    weeks = [found.week(week)] if week else _choose(found, None, None)[0]
    if len(weeks) > 1:
        raise InputError(f"Say which week, as in `autograder submit {weeks[-1].name}`.")
    name = f"{weeks[0].name}.zip"
    path = found.root / name if out is None else out / name if out.is_dir() else out
    if path.suffix.lower() != ".zip":
        raise InputError(f"{path} should end in .zip.")
    files = own_work(weeks[0]).files
    packed = pack(weeks[0], files, path)
    if remark := lab_remark(weeks[0]):
        screen.say(remark, style="advice")
    if out is None and (signed_in := login_of(found.root)):
        _hand_in(signed_in, weeks[0].name, path.read_bytes(), late=late)
        return
    briefing = _briefing(weeks[0])
    show_check(screen, _check(weeks[0], None, briefing), weeks[0].public, dues=briefing.dues, details=False)
    if missing := list(unwritten(files)):
        screen.say("Warning: not written yet:", style="advice")
        screen.say("\n".join(missing), "  ")
    print(f"\nPacked and checked: {path}")
    screen.say(f"It holds {', '.join(packed)}. Nothing has been sent: upload it where your course asks.")


def _hand_in(server: "Login", week: str, data: bytes, *, late: bool) -> None:
    """No test runs here first, since a deadline may be seconds away."""
    from .server import Late
    from .terminal import Screen

    screen = Screen()
    try:
        receipt = server.hand_in(week, data)
    except Late as refusal:
        screen.say(str(refusal), style="advice")
        if not late and not (sys.stdin.isatty() and typer.confirm("Hand it in late?")):
            raise InputError(f"To hand it in late, run `autograder submit {week} --late`.") from None
        receipt = server.hand_in(week, data, refusal.days)
    screen.say(f"Handed in {week} at {receipt['time']}. {receipt['timing']}", style="good")
    screen.say(f"Receipt: {server.address}{receipt['page']}")
    sys.stdout.flush()
    receipt = server.checked(receipt)
    if receipt["files"]:
        screen.say(f"The server found {', '.join(receipt['files'])}.")
    for note in receipt["notes"]:
        screen.say(note, style="advice")
    screen.say(receipt["summary"])


def login(
    link: Annotated[str, typer.Argument(help="The personal link that you got from the course's staff.")],
    course: CourseOption = None,
) -> None:
    """Sign in to the course's server, so that `submit` hands in there."""
    from autograder.trusted.course import find_course

    from .server import Login, logins_file, remember
    from .terminal import Screen

    root, server = find_course(course, for_student=True).root, Login.from_link(link)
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
