"""The class report and the feedback pages, as self-contained HTML."""

import statistics
from collections import Counter
from collections.abc import Iterable
from functools import cache
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from autograder.display import number
from autograder.staff.formats.markdown import rendered, rendered_comment, rendered_line, with_code
from autograder.staff.gradebook.book import Book, Row
from autograder.trusted.course import Exercise
from autograder.trusted.feedback.groups import groups, is_unwritten, needed
from autograder.trusted.feedback.levels import while_open
from autograder.trusted.feedback.wording import lead_text
from autograder.trusted.intake.entry import file_name
from autograder.trusted.results.result import Result


def feedback_name(student: str) -> str:
    return f"feedback/{file_name(student)}.html"


@cache
def templates() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(
        number=number, groups=groups, unwritten=is_unwritten, needed=needed, lead=lead_text
    )
    environment.filters.update(
        markdown=rendered, comment=rendered_comment, line=rendered_line, with_code=with_code
    )
    environment.filters["page"] = lambda student: quote(feedback_name(student))
    return environment


def stylesheet() -> str:
    """The look that the pages and the desk share."""
    return templates().get_template("theme.css").render()


def _feedback_values(book: Book, row: Row, result: Result | None, still_open: bool) -> dict[str, object]:
    """While anyone can still earn points, a hidden test shows its rule and not its input."""
    withheld = result is not None and still_open and result.feedback == "full"
    if result and withheld:
        result = while_open(result)
    return {
        "about": book.about,
        "written_points": book.terms.written_points,
        "answers": result.answers if result else {},
        "still_open": still_open,
        "row": row,
        "grade": row.grade,
        "exercises": result.exercises if result else [],
        "findings": result.findings if result else [],
        "withheld": withheld,
    }


def feedback_page(book: Book, row: Row, result: Result | None, *, still_open: bool) -> str:
    return templates().get_template("feedback.html").render(_feedback_values(book, row, result, still_open))


def feedback_body(book: Book, row: Row, result: Result | None, *, still_open: bool) -> Markup:
    """The feedback as part of another page."""
    template = templates().get_template("feedback.html")
    context = template.new_context(_feedback_values(book, row, result, still_open))
    return Markup("".join(template.blocks["body"](context)))


def _by_reason(rows: list[Row]) -> list[tuple[str, list[Row]]]:
    """Each concern with those whom it is about. What keeps someone from a grade comes first, then the commonest."""
    reasons: dict[str, list[Row]] = {}
    for row in rows:
        for concern in dict.fromkeys(map(str, row.to_look_at)):
            reasons.setdefault(concern, []).append(row)
    return sorted(
        reasons.items(), key=lambda pair: (all(row.grade.score is not None for row in pair[1]), -len(pair[1]))
    )


def histogram(tenths: Iterable[int]) -> list[tuple[str, int]]:
    """Each bar's label and count, from scores in whole tenths of full marks. The last bar is for full marks or more."""
    counts = Counter(min(10, tenth) for tenth in tenths)
    return [*((f"{10 * tenth}+", counts[tenth]) for tenth in range(10)), ("100%", counts[10])]


def _difficulty(book: Book) -> list[tuple[Exercise, float, int]]:
    """Each exercise with the mean share that was earned and how many earned all of it. The hardest is first."""
    tested = [row.grade.exercises for row in book.rows if row.grade.exercises]
    difficulty = []
    for exercise in book.about.exercises:
        if exercise.points and tested:
            earned = [points[exercise.id] for points in tested]
            difficulty.append(
                (exercise, statistics.fmean(earned) / exercise.points, earned.count(exercise.points))
            )
    return sorted(difficulty, key=lambda entry: entry[1])


def _findings(rows: list[Row]) -> list[tuple[tuple[str, str], list[float]]]:
    """Each finding's exercise and topic, with what it cost each student. The most costly is first."""
    costs: dict[tuple[str, str], list[float]] = {}
    for row in rows:
        if row.work:
            for finding in row.work.findings:
                costs.setdefault((finding.exercise, finding.topic), []).append(finding.cost)
    return sorted(costs.items(), key=lambda entry: (-sum(entry[1]), -len(entry[1]), entry[0]))


def report_page(book: Book) -> str:
    """While any written answers are still to be marked, the figures are those of the exercises alone."""
    about = book.about
    rows = book.rows
    unmarked = sum(row.waits_for_marks for row in rows)
    if unmarked:
        scores = [sum(row.grade.exercises.values()) for row in rows if row.grade.exercises]
        most = about.max_score
    else:
        scores = [row.grade.score for row in rows if row.grade.score is not None]
        most = book.terms.max_score
    bins = histogram(int(10 * score / most) for score in scores)
    template = templates().get_template("report.html")
    return template.render(
        name=about.name,
        title=about.title,
        exercises=about.exercises,
        named=any(row.name for row in rows),
        rows=rows,
        graded=len(scores),
        unmarked=unmarked,
        most=most,
        mean=round(statistics.fmean(scores), 1) if scores else None,
        median=round(statistics.median(scores), 2) if scores else None,
        bins=bins,
        tallest=max(1, *(count for _, count in bins)),
        difficulty=_difficulty(book),
        findings=_findings(rows),
        concerns=_by_reason(rows),
    )
