"""The term report, and the explanation of one student's total."""

import statistics
from collections import Counter
from typing import NamedTuple

from autograder.display import number
from autograder.staff.gradebook.book import Book
from autograder.staff.gradebook.term import Total
from autograder.trusted.course.find import in_order

from .pages import histogram, templates

# A student is falling behind if their latest weeks are below LOW, or FALL below the earlier ones.
LOW, FALL = 0.5, 0.2  # shares of full marks
_RULES_SHOWN = 15
_RULES_FOR_AN_EXERCISE = 2  # one mistake breaks several rules, so only an exercise's hardest are shown


class Spread(NamedTuple):
    """A week's grades in percent: the lowest, the three quartiles and the highest."""

    book: Book
    graded: int
    late: int
    points: list[float]


def _spread(book: Book) -> Spread:
    shares = [100 * row.grade.score / row.grade.max_score for row in book.rows if row.grade.score is not None]
    middle = statistics.quantiles(shares, method="inclusive") if len(shares) > 1 else shares * 3
    late = sum(
        any(reason.kind in ("late", "fetched-late") for reason in row.grade.reasons) for row in book.rows
    )
    return Spread(book, len(shares), late, [min(shares), *middle, max(shares)] if shares else [])


def falling_behind(total: Total, weeks: list[str]) -> str:
    """Why the last two weeks are a cause for worry, or nothing. Weeks that wait for the staff are passed over."""
    shares = {week: total.share(week) for week in weeks}
    missed = [
        week
        for week in weeks
        if shares[week] is None and (week not in total.rows or total.rows[week].is_absent)
    ]
    known = [week for week in weeks if shares[week] is not None or week in missed]
    if absent := [week for week in known[-2:] if week in missed]:
        return f"Nothing was handed in for {' and '.join(absent)}."
    scores = [share for share in shares.values() if share is not None]
    if not scores:
        return ""
    recent, earlier = statistics.fmean(scores[-2:]), statistics.fmean(scores[:-2] or [0])
    if earlier - recent >= FALL:
        return f"The latest weeks have a mean of {recent:.0%}, after {earlier:.0%} before them."
    return f"The latest weeks have a mean of {recent:.0%}." if recent < LOW else ""


def _hardest_rules(books: list[Book]) -> list[tuple[float, int, str, str, str]]:
    """For each rule: the share and the number of students who broke it, its week, its exercise and its text."""
    rules = []
    for book in books:
        works = [row.work for row in book.rows if row.work and row.work.score is not None]
        counts = Counter(rule for work in works for rule in work.broken)
        taken = Counter[str]()
        for (exercise, rule), count in sorted(counts.items(), key=lambda pair: (-pair[1], pair[0])):
            taken[exercise] += 1
            if taken[exercise] <= _RULES_FOR_AN_EXERCISE:
                rules.append((count / len(works), count, book.about.name, exercise, rule))
    return sorted(rules, key=lambda rule: -rule[0])[:_RULES_SHOWN]


def term_page(books: list[Book], totals: list[Total]) -> str:
    by_name = {book.about.name: book for book in books}
    weeks = in_order(by_name)
    ordered_books = [by_name[name] for name in weeks]
    percents = [total.percent for total in totals if total.percent is not None]
    lowest_first = sorted(totals, key=lambda total: total.percent or 0)
    template = templates().get_template("term.html")
    return template.render(
        weeks=weeks,
        spreads=list(map(_spread, ordered_books)),
        totals=totals,
        mean=round(statistics.fmean(percents), 1) if percents else None,
        bins=histogram(int(percent // 10) for percent in percents),
        behind=[(total, why) for total in lowest_first if (why := falling_behind(total, weeks))],
        rules=_hardest_rules(ordered_books),
    )


def _week_lines(total: Total, week: str) -> list[str]:
    row = total.rows.get(week)
    if row and row.grade.score is not None:
        state = f"{number(row.grade.score)} of {number(row.grade.max_score)}"
    elif row and row.grade.status == "excused":
        state = "excused"
    else:
        state = "no grade"
    if week in total.dropped:
        state += ", dropped"
    lines = [f"{week}: {state}"]
    if not row:
        return [*lines, "  Nothing was handed in."]
    if row.grade.tests is not None:
        lines.append(f"  The tests gave {number(row.grade.tests)}.")
    return lines + [f"  {text}" for text in row.grade.said("note", "hold")]


def _formula(total: Total, weights: dict[str, float]) -> str:
    is_weighted = any(weights[week] != 1 for week in total.counted)
    parts = []
    for week in total.counted:
        percent = number(round(100 * (total.share(week) or 0), 3))
        parts.append(f"{number(weights[week])} × {percent}%" if is_weighted else f"{percent}%")
    divisor = number(sum(weights[week] for week in total.counted))
    return f"Total: ({' + '.join(parts)}) / {divisor} = {number(total.percent)}%"


def explanation(books: list[Book], total: Total) -> str:
    weights = {book.about.name: book.terms.week.weight for book in books}
    lines = [f"{total.person.id} ({total.name})" if total.name else total.person.id, ""]
    for week in in_order(weights):
        lines += [*_week_lines(total, week), ""]
    if total.problem:
        return "\n".join([*lines, total.problem])
    if total.dropped:
        lines.append(f"Dropped, because that gives the best total: {', '.join(total.dropped)}.")
    return "\n".join([*lines, _formula(total, weights)])
