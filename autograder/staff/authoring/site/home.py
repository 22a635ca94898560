"""The site's home page: what the course is, how to begin, and its weeks."""

import re
from collections.abc import Mapping

from markdown_it import MarkdownIt

from autograder.staff.authoring.handouts.directions import where_to_get, where_to_hand_in
from autograder.staff.authoring.handouts.schedule import CourseSchedule
from autograder.staff.authoring.texts import plain_markdown
from autograder.trusted.course import Course, Week

from .week_links import HANDOUT, work_link


def _opening(text: str) -> str:
    """The first paragraph under a page's title. Its links become text, since they start from another folder."""
    tokens = MarkdownIt().enable("table").parse(text)
    for token, inside in zip(tokens, tokens[1:], strict=False):
        if token.type == "heading_open" and token.tag != "h1":
            break
        if token.type == "paragraph_open" and token.level == 0:
            return re.sub(r"!?\[([^\]]*)\]\([^)]*\)", r"\1", inside.content)
    return ""


def _contents(caption: str, entries: list[str], option: str = ":hidden:") -> str:
    if not entries:
        return ""
    return "\n".join(["```{toctree}", f":caption: {caption}", option, *entries, "```"])


def _start(week: Week, handout: str) -> list[str]:
    exercise = work_link("Do the first exercise in your browser", week.exercises[0].id, week.name)
    return [
        f"## Start here: {plain_markdown(week.title)}",
        '<div class="actions">',
        f"[Read the handout](<{week.name}/README.md>) {exercise}",
        "</div>",
        _opening(handout),
    ]


def home_page(
    course: Course, weeks: list[Week], sources: Mapping[str, str], guides: list[str], added: list[str]
) -> str:
    """`sources` has the students' Markdown by its path. `guides` and `added` are names of pages."""
    schedule = CourseSchedule(course)
    to_get = where_to_get(course.manifest)
    if "README.md" in sources:
        to_get += " [Getting started](README.md) shows how to work on your own computer."
    parts = [
        f"# {plain_markdown(course.manifest.title)}",
        _opening(sources.get("README.md", "")),
        *_start(weeks[0], sources[f"{weeks[0].name}/README.md"]),
        "## Get the files",
        to_get,
        "## Hand in",
        where_to_hand_in(course.manifest),
        "## Weeks and due times",
        schedule.table(weeks),
        schedule.rules(),
        _contents("Guides", guides),
        _contents("Weeks", [f"{week.name}/{HANDOUT}" for week in weeks]),
    ]
    if added:
        parts += ["## Explore", _contents("Explore", added, ":maxdepth: 1")]
    return "\n\n".join(filter(None, parts)) + "\n"
