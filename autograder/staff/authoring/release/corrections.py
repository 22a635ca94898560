"""Tell students what a release changed in the weeks that they already have."""

from collections.abc import Iterable
from datetime import date

from autograder.staff.authoring.texts import rewritten, utf8_text

PAGE = "CORRECTIONS.md"
_TITLE = "# Corrections\n\nThese are the changes to weeks that you already have. The newest is last.\n"


def with_entry(page: bytes | None, weeks: Iterable[str], changed: Iterable[str], note: str) -> bytes | None:
    """The page with an entry for these changed files, or None if there is nothing to tell."""
    weeks = list(weeks)
    paths = [path for path in changed if path.partition("/")[0] in weeks]
    if not paths and not note:
        return None
    names = list(dict.fromkeys(path.partition("/")[0] for path in paths))
    if not names:
        names = weeks if len(weeks) == 1 else ["all weeks"]
    parts = [
        f"## {date.today()}: {', '.join(names)}",
        note.strip(),
        "\n".join(f"- `{path}`" for path in paths),
    ]
    entry = "\n" + "\n\n".join(filter(None, parts)) + "\n"
    text = utf8_text(PAGE, page) if page else _TITLE
    # A release that was stopped after it had written the page adds nothing when it is run again.
    return None if entry.rstrip() in text else rewritten(PAGE, page or b"", text + entry)
