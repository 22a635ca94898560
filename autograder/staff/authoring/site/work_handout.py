"""The handout as the work page shows it. Its reader is in the browser already, and has buttons and no terminal."""

import html
import re

from autograder.trusted.course import Week

from .week_links import IN_BROWSER, WORK

_LINK = re.compile(rf'(<a [^>]*href="{re.escape(WORK)}#(?:(?!</a>).)*){IN_BROWSER}(?=</a>)')
_CODE_SPAN = re.compile(r"<code\b.*?</code>")
_CODE_BLOCK = re.compile(
    r'<div class="highlight-[^>]*><div class="highlight"><pre>(?s:.*?)</pre></div>\s*</div>'
)


def _buttons(week: Week) -> dict[str, str]:
    """What takes the place of each command."""
    buttons = {}
    for command in ("", f" {week.package}", f" {week.name}"):
        buttons[f"autograder check{command}"] = "<b>Check week</b>"
        buttons[f"autograder hint{command}"] = "<b>Hint</b>"
        for exercise in week.exercises:
            which = f"for <code>{html.escape(exercise.id)}</code>"
            buttons[f"autograder check{command} {exercise.id}"] = f"<b>Check exercise</b> {which}"
            buttons[f"autograder hint{command} {exercise.id}"] = f"<b>Hint</b> {which}"
    return buttons


def _text(element: str) -> str:
    return html.unescape(re.sub(r"<[^>]*>", "", element)).strip()


def for_work_page(handout: str, week: Week, *, can_check: bool) -> str:
    """`handout` is HTML. A page that cannot check keeps the commands, since its reader needs them."""
    handout = _LINK.sub(r"\1", handout)
    if not can_check:
        return handout
    buttons = _buttons(week)

    def block(match: re.Match[str]) -> str:
        button = buttons.get(_text(match[0]))
        return f"<p>Press {button}.</p>" if button else match[0]

    handout = _CODE_SPAN.sub(lambda match: buttons.get(_text(match[0]), match[0]), handout)
    return _CODE_BLOCK.sub(block, handout)
