"""`submit`: pack a week, and hand it in to the course's server if the student has signed in."""

import sys
from pathlib import Path

import typer

from autograder.errors import InputError
from autograder.trusted.course import Week
from autograder.trusted.results.result import Checked

from .briefing_source import briefing_of
from .checking import own_work
from .packing import lab_remark, pack, unwritten
from .running import check_with_progress
from .server import Late, Login, login_of
from .terminal import Screen, show_check, show_exercises


def _zip_path(root: Path, week: Week, out: Path | None) -> Path:
    name = f"{week.name}.zip"
    if out is None:
        return root / name
    if out.is_dir():
        return out / name
    if out.suffix.lower() != ".zip":
        raise InputError(f"{out} should end in .zip.")
    return out


def _hand_in(screen: Screen, server: Login, week: str, data: bytes, *, late: bool) -> None:
    """No test runs here first, since a deadline may be seconds away."""
    try:
        receipt = server.hand_in(week, data)
    except Late as refusal:
        screen.say(str(refusal), style="advice")
        if not late and not (sys.stdin.isatty() and typer.confirm("Hand it in late?")):
            raise InputError(
                f"This hand-in was not saved. To hand it in late, run `autograder submit {week} --late`."
            ) from None
        receipt = server.hand_in(week, data, refusal.days)
    screen.say(f"Handed in {week} at {receipt['time']}. {receipt['timing']}", style="good")
    screen.say(f"Receipt: {server.address}{receipt['page']}")
    sys.stdout.flush()
    receipt = server.checked(receipt)
    if receipt["files"]:
        screen.say(f"The server found {', '.join(receipt['files'])}.")
    for note in receipt["notes"]:
        screen.say(note, style="advice")
    if receipt["result"]:
        show_exercises(screen, Checked.model_validate(receipt["result"]))
    screen.say(receipt["summary"])


def submit_week(root: Path, week: Week, out: Path | None, *, late: bool) -> None:
    screen = Screen()
    path = _zip_path(root, week, out)
    files = own_work(week).files
    packed = pack(week, files, path)
    if remark := lab_remark(week):
        screen.say(remark, style="advice")
    if out is None and (server := login_of(root)):
        _hand_in(screen, server, week.name, path.read_bytes(), late=late)
        return
    briefing = briefing_of(week)
    result = check_with_progress(week, None, briefing)
    show_check(screen, result, week.public, dues=briefing.dues, details=False)
    if missing := list(unwritten(files)):
        screen.say("Warning: not written yet:", style="advice")
        screen.say("\n".join(missing), "  ")
    print(f"\nPacked and checked: {path}")
    screen.say(f"It holds {', '.join(packed)}. Nothing has been sent: upload it where your course asks.")
