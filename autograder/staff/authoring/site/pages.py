"""The Markdown from which the site is made."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from markdown_it import MarkdownIt

from autograder.files import decode
from autograder.staff.authoring.handouts.schedule import PAGE as SCHEDULE
from autograder.staff.authoring.handouts.schedule import CourseSchedule
from autograder.staff.authoring.texts import plain_markdown, utf8_text
from autograder.staff.authoring.verify.quizzes import find_quizzes
from autograder.student.briefing import Due
from autograder.trusted.course import Course, Week

from .home import home_page
from .week_links import HANDOUT, WORK, links_under_title, with_links_under_headings

_FIXED_NAMES = {SCHEDULE: "index", "README.md": "getting-started"}
# An escaped character, a code span, a formula of either kind, or else a dollar sign on its own.
_DOLLARS = re.compile(r"\\.|(`+)(?!`).*?(?<!`)\1(?!`)|\$\$.*?\$\$|\$(?!\s)[^$`]+(?<!\s)\$|(\$)", re.DOTALL)


@dataclass(frozen=True)
class Pages:
    """A page's name is its path on the site, without `.html`."""

    texts: dict[str, str]  # by name
    names: dict[str, str]  # by the path with which links refer to the page
    work_pages: list[str]  # the paths of pages that can be linked to, and that Sphinx does not make


def _with_plain_dollars(text: str) -> str:
    """Escape each dollar sign that starts no formula. The parser would end one at a dollar sign in a code span."""
    lines = text.split("\n")
    for token in MarkdownIt().parse(text):
        if token.type == "inline" and token.map:
            start, end = token.map
            paragraph = _DOLLARS.sub(
                lambda match: r"\$" if match[2] else match[0], "\n".join(lines[start:end])
            )
            lines[start:end] = paragraph.split("\n")
    return "\n".join(lines)


def _with_quizzes(text: str) -> str:
    """Mark each quick check and each of its choices for the style sheet."""
    lines = text.split("\n")
    for quiz in find_quizzes(text):
        if quiz.end is not None:
            lines[quiz.start], lines[quiz.end] = '<div class="quick-check">\n', "</div>\n"
            for choice in quiz.choices:
                marked = f'<details class="{"right" if choice.right else "wrong"}">'
                lines[choice.line] = lines[choice.line].replace("<details>", marked, 1)
    return "\n".join(lines)


def _titled(text: str, fallback: str, below: str = "") -> str:
    title, _, rest = text.lstrip().partition("\n")
    if not title.startswith("# "):
        title, rest = f"# {plain_markdown(fallback)}", text
    return f"{title}\n\n{below}\n\n{rest}"


def _handout_page(text: str, week: Week, dues: list[Due], added: Mapping[str, str], *, has_lab: bool) -> str:
    below = links_under_title(week, has_lab, added)
    if dues:
        below = f"**Due:** {plain_markdown('; '.join(map(str, dues)))}\n\n{below}"
    return _titled(with_links_under_headings(text, week, has_lab), week.title, below)


def make_pages(
    course: Course, weeks: list[Week], files: Mapping[str, bytes], added: Mapping[str, bytes]
) -> Pages:
    """`files` are what students get, and `added` is what the course's own build script made."""
    schedule = CourseSchedule(course)
    folders = {"", *(week.name for week in weeks)}
    handouts = {f"{week.name}/README.md": week for week in weeks}
    paths = [path for path in files if path.endswith(".md") and path.rpartition("/")[0] in folders]
    sources = {
        path: _with_plain_dollars(utf8_text(path, files.get(path, b""))) for path in [*paths, *handouts]
    }
    added_texts = {path: decode(data) for path, data in added.items() if path.endswith(".md")}
    texts = {}
    names = dict(_FIXED_NAMES)
    for path, source in sources.items():
        text = _with_quizzes(source)
        if week := handouts.get(path):
            has_lab = f"{week.name}/lab.ipynb" in files
            names[path] = f"{week.name}/{HANDOUT}"
            texts[names[path]] = _handout_page(text, week, schedule.dues(week), added_texts, has_lab=has_lab)
        else:
            name = names.setdefault(path, path.removesuffix(".md"))
            if path == "README.md":  # its own title is the course's, which the home page has
                text = "# Getting started\n" + re.sub(r"\A# .*", "", text)
            texts[name] = _titled(text, name)
    guides = [name for name in texts if "/" not in name and name != "index"]
    added_names = {path: path.removesuffix(".md") for path in added_texts}
    texts |= {name: added_texts[path] for path, name in added_names.items()}
    texts["index"] = home_page(course, weeks, sources, guides, list(added_names.values()))
    names = {path: name for path, name in (names | added_names).items() if name in texts}
    return Pages(texts, names, [f"{week.name}/{WORK}" for week in weeks])
