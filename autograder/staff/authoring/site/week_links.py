"""The links from a handout to the week's work page, its lab, and the course's own pages about it."""

import posixpath
import re
from collections.abc import Mapping

from markdown_it import MarkdownIt

from autograder.trusted.course import Week

HANDOUT = "handout"  # the name of a week's page, in its folder
WORK = "work.html"  # the page beside it, where the week is done in the browser
IN_BROWSER = " in your browser"  # it ends a link to that page, and that page leaves it out


def work_link(text: str, part: str, folder: str = ".") -> str:
    """`part` is an exercise's id, or `lab`."""
    return f"[{text}](<{folder}/{WORK}#{part}>)"


def links_under_title(week: Week, has_lab: bool, added: Mapping[str, str]) -> str:
    """`added` has the course's own pages by their paths. One that links to the handout gets a link back."""
    links = [work_link(f"Do the exercises{IN_BROWSER}", week.exercises[0].id)]
    if has_lab:
        links.append(work_link("Open the lab", "lab"))
    for path, text in added.items():
        handout = posixpath.relpath(f"{week.name}/README.md", posixpath.dirname(path))
        if f"]({handout}" in text:
            title = re.search(r"(?m)^# (.+)", text)
            links.append(f"[Explore: {title[1] if title else path}](<../{path}>)")
    return "\n\n".join(['<div class="actions">', " ".join(links), "</div>"])


def with_links_under_headings(text: str, week: Week, has_lab: bool) -> str:
    """Add a link under the first heading of each exercise, and under that of the lab."""
    waiting = {
        rf"`{re.escape(exercise.id)}`": work_link(f"Open `{exercise.id}`{IN_BROWSER}", exercise.id)
        for exercise in week.exercises
    }
    if has_lab:
        waiting[r"(?i)(the )?lab\b"] = (
            f"{work_link('Open the lab' + IN_BROWSER, 'lab')}, or [download its notebook](lab.ipynb)."
        )
    lines = text.split("\n")
    tokens = MarkdownIt().parse(text)
    for token, inside in zip(tokens, tokens[1:], strict=False):
        if token.type != "heading_open" or token.tag == "h1" or token.level or not token.map:
            continue
        if pattern := next((heading for heading in waiting if re.match(heading, inside.content)), None):
            lines[token.map[1] - 1] += f"\n\n{waiting.pop(pattern)}\n"
    return "\n".join(lines)
