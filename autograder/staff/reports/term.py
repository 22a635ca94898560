"""The term report, and the explanation of one student's total."""

import statistics
from collections import Counter
from typing import NamedTuple

from autograder.display import number
from autograder.staff.gradebook.book import Book
from autograder.staff.gradebook.term import Total
from autograder.trusted.course.find import in_order

from .pages import templates

LOW, FALL = 0.5, 0.2  # shares of full marks


class Spread(NamedTuple):
    """A week's grades in percent: the lowest, the three quartiles and the highest."""

    book: Book
    graded: int
    late: int
    points: list[float]


def _spread(book: Book) -> Spread:
    shares = [100 * row.grade.score / row.grade.max_score for row in book.rows if row.grade.score is not None]
    middle = statistics.quantiles(shares, method="inclusive") if len(shares) > 1 else shares * 3
    late = sum(any(r.kind in ("late", "fetched-late") for r in row.grade.reasons) for row in book.rows)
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


def term_page(books: list[Book], totals: list[Total]) -> str:
    by_name = {book.about.name: book for book in books}
    weeks, rules = in_order(by_name), []
    for name in weeks:
        works = [row.work for row in by_name[name].rows if row.work and row.work.score is not None]
        counts = Counter(rule for work in works for rule in work.broken)
        # One mistake breaks several rules, so an exercise gives only its two hardest.
        taken = Counter[str]()
        for (exercise, rule), count in sorted(counts.items(), key=lambda pair: (-pair[1], pair[0])):
            taken[exercise] += 1
            rules += [(count / len(works), count, name, exercise, rule)] if taken[exercise] <= 2 else []
    percents = [total.percent for total in totals if total.percent is not None]
    tenths = Counter(min(10, int(percent // 10)) for percent in percents)
    lowest_first = sorted(totals, key=lambda total: total.percent or 0)
    return (
        templates()
        .get_template("term.html")
        .render(
            weeks=weeks,
            spreads=[_spread(by_name[name]) for name in weeks],
            totals=totals,
            mean=round(statistics.fmean(percents), 1) if percents else None,
            bins=[(f"{10 * tenth}{'%' if tenth == 10 else '+'}", tenths[tenth]) for tenth in range(11)],
            behind=[(total, why) for total in lowest_first if (why := falling_behind(total, weeks))],
            rules=sorted(rules, key=lambda rule: -rule[0])[:15],
        )
    )


def explanation(books: list[Book], total: Total) -> str:
    weights = {book.about.name: book.terms.week.weight for book in books}
    lines = [f"{total.person.id} ({total.name})" if total.name else total.person.id]
    for week in in_order(weights):
        row = total.rows.get(week)
        if row and row.grade.score is not None:
            state = f"{number(row.grade.score)} of {number(row.grade.max_score)}"
        else:
            state = "excused" if row and row.grade.status == "excused" else "no grade"
        lines += ["", f"{week}: {state}{', dropped' * (week in total.dropped)}"]
        tests = [f"The tests gave {number(row.grade.tests)}."] if row and row.grade.tests is not None else []
        said = [*tests, *row.grade.said("note", "hold")] if row else ["Nothing was handed in."]
        lines += [f"  {text}" for text in said]
    if total.problem:
        return "\n".join([*lines, "", total.problem])
    weighted = any(weights[week] != 1 for week in total.counted)
    parts = [
        f"{number(weights[week])} × " * weighted + f"{number(round(100 * (total.share(week) or 0), 3))}%"
        for week in total.counted
    ]
    divisor = number(sum(weights[week] for week in total.counted))
    lines += [""] + [f"Dropped, because that gives the best total: {', '.join(total.dropped)}."] * bool(
        total.dropped
    )
    return "\n".join([*lines, f"Total: ({' + '.join(parts)}) / {divisor} = {number(total.percent)}%"])
