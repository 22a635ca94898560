"""Commands that reach students: sign-in links, and publishing grades."""

import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from autograder.display import counted, visible
from autograder.errors import InputError
from autograder.student.options import CourseOption

from .arguments import WeekOrFolder

if TYPE_CHECKING:
    from autograder.staff.workflows.inviting import Invited
    from autograder.staff.workflows.mail import Delivery
    from autograder.staff.workflows.publication import WeekPublication

YesOption = Annotated[bool, typer.Option("--yes", "-y", help="Send mail without asking first.")]


def _say(*lines: str) -> None:
    for line in lines:
        print(visible(line), flush=True)


def _by_reason(start: str, reasons: Mapping[str, str]) -> Iterable[str]:
    people: dict[str, list[str]] = {}
    for person, reason in reasons.items():
        people.setdefault(reason, []).append(person)
    return (f"{start} {', '.join(names)}: {reason}" for reason, names in people.items())


def _say_recipients(what: str, addresses: Mapping[str, str], not_mailed: Mapping[str, str]) -> None:
    if addresses:
        _say(f"{counted(len(addresses), 'message')} to send, with {what}:")
        _say(*(f"  {person}: {address}" for person, address in addresses.items()))
    else:
        _say("There is no message to send.")
    _say(*_by_reason("No mail for", not_mailed))


def _agree(*, yes: bool) -> bool:
    if yes:
        return True
    try:
        answer = input("Send them? [y/N] ")
    except EOFError:
        answer = ""
        print()
    if answer.strip().lower() not in ("y", "yes"):
        raise InputError("Nothing was sent or changed. To send with no question, add --yes.")
    return True


def _finish(delivery: "Delivery", how_to_go_on: str) -> None:
    _say(f"Sent {counted(len(delivery.sent), 'message')}.", *_by_reason("Not sent to", delivery.refused))
    if delivery.problem:
        print(visible(f"{delivery.problem}\n{how_to_go_on}"), file=sys.stderr)
    if delivery.problem or delivery.refused:
        raise typer.Exit(1)


def invite(
    people: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[ID]...", help="They get a new link in place of the old. [default: all who lack one]"
        ),
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write id,email,link to this new file.")
    ] = None,
    mail: Annotated[bool, typer.Option("--mail", help="Send each person their link.")] = False,
    withdraw: Annotated[
        bool, typer.Option("--withdraw", help="End these people's links, and make none.")
    ] = False,
    again: Annotated[bool, typer.Option("--again", help="Replace everyone's links.")] = False,
    yes: YesOption = False,
    course: CourseOption = None,
) -> None:
    """Make personal sign-in links for the course server, for the roster and staff.csv."""
    from autograder.staff.workflows import inviting

    def confirm(plan: "Invited") -> bool:
        _say_recipients("each person's own link", plan.to_mail, plan.not_mailed)
        return _agree(yes=yes or not plan.to_mail)

    done = inviting.invite(
        people or (), out=out, mail=mail, withdraw=withdraw, again=again, confirm=confirm, course=course
    )
    if done.withdrawn:
        _say(
            f"The links of {', '.join(done.withdrawn)} are withdrawn. To let one of them in again, invite them by id."
        )
    if done.links:
        _say(
            f"Wrote {counted(len(done.links), 'link')} to {out}. Each is like a password, so keep the file private."
        )
    elif out:
        _say(f"Nobody needs a new link, so {out} was not written.")
    if done.kept:
        _say(
            f"Links that were made earlier still work for {len(done.kept)}. To replace one, name that person."
        )
    replaces = people or again
    if replaces and (done.links or done.delivery.sent):
        _say("Those who got a new link can no longer use their old one.")
    if mail:
        rest = "with the ids of those who got no message" if replaces else "again"
        if done.delivery.problem and replaces:
            _say("No message went to " + ", ".join(sorted(done.to_mail.keys() - done.delivery.sent)) + ".")
        _finish(done.delivery, f"To go on, run `autograder invite --mail` {rest}.")


def _say_plan(plan: "WeekPublication", *, mail: bool) -> None:
    _say(f"{plan.week} has feedback for {counted(len(plan.shown), 'student')}.")
    _say(*_by_reason("Nothing is shown yet to", plan.withheld))
    if plan.is_open:
        _say("Work can still earn points. So feedback gives the rules of hidden tests, but not their inputs.")
    if not mail:
        return
    _say_recipients("each student's own grade and feedback page", plan.to_mail, plan.not_mailed)
    if plan.changed:
        _say(f"The feedback or address has changed since the last message to {', '.join(plan.changed)}.")
    if plan.mailed_before:
        _say(f"This feedback was sent earlier to {counted(len(plan.mailed_before), 'student')}.")
    if plan.uncertain:
        _say(
            f"Sending stopped in the middle of the message to {', '.join(plan.uncertain)}, so it may have arrived. "
            "It is not sent again unless you add --again ID."
        )


def publish(
    week: WeekOrFolder,
    mail: Annotated[bool, typer.Option("--mail", help="Also send each student their feedback.")] = False,
    yes: YesOption = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only say what would be done.")] = False,
    again: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="Mail this student once more; may be repeated.")
    ] = None,
    undo: Annotated[bool, typer.Option("--undo", help="Hide the grades on the server again.")] = False,
    course: CourseOption = None,
) -> None:
    """Show a week's grades and feedback on the course server, or mail each student theirs."""
    from autograder.staff.workflows import publication

    def confirm(plan: "WeekPublication") -> bool:
        _say_plan(plan, mail=mail)
        return _agree(yes=yes or not plan.to_mail)

    done = publication.publish(
        week, mail=mail, again=again or (), undo=undo, dry_run=dry_run, confirm=confirm, course=course
    )
    if undo:
        _say(f"{done.week} is no longer published. Mail that was sent cannot be taken back.")
    elif dry_run:
        _say_plan(done, mail=mail)
        _say("This was a dry run, so nothing was published or sent.")
    elif done.address:
        _say(f"{done.week} is published at {done.address}.")
    elif not mail:
        _say(
            f"{done.week} is published, but this course has no server yet. To send the feedback, add --mail."
        )
    if mail and not dry_run:
        _finish(done.delivery, "Run this command again to go on. Nobody gets the same message twice.")


COMMANDS = (invite, publish)
