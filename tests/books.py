"""Gradebooks made from files and made-up results, with no test run."""

from dataclasses import replace
from datetime import UTC, datetime

from support import write

from autograder.staff.gradebook.about import About
from autograder.staff.gradebook.book import Rules
from autograder.staff.gradebook.gradebooks import Gradebooks
from autograder.staff.gradebook.making import Recorded, WeekCases
from autograder.staff.gradebook.sources import Sources
from autograder.staff.gradebook.versions import Submissions, Version
from autograder.staff.gradebook.work import Work, text_id
from autograder.staff.lms.systems import sender_of
from autograder.staff.record.facts import HandIn, Run
from autograder.trusted.course import Exercise
from autograder.trusted.results.origin import LmsRecord

NOW = datetime(2026, 12, 1, tzinfo=UTC)
POLICY = """
timezone: Europe/Berlin
grace_minutes: 15
late_percent_per_day: 10
late_percent_most: 25
weeks:
  1: {due: 2026-03-27 23:59}
"""
WRITTEN = "weeks: {1: {written_points: 10}}"
QUESTIONS = {"why": 4, "zero": 6}


def work(name, lms="", sender="", *, score=80, content=None, answers=None, **record):
    return Work(
        name,
        LmsRecord(lms, sender, **record),
        score=score,
        exercises={"add": min(score, 50), "evens": max(0, score - 50)},
        answers={question: text_id(text) for question, text in (answers or {}).items()},
        content=content or f"the code of {name}",
        run=Run(name=name, content="", result=""),
    )


def _submissions(works, now):
    """Works with the same id are that sender's versions. A commit is fetched as soon as it is submitted."""
    found = {}
    for number, each in enumerate(works, 1):
        origin = each.record
        fetched = datetime.fromisoformat(origin.submitted) if origin.lms == "git" else None
        hand_in = HandIn(
            id=number,
            name=each.id,
            content=each.content,
            files=each.content,
            origin=replace(origin, submitted="") if fetched else origin,
            earliest=fetched,
            latest=fetched or now,
        )
        sender = sender_of(each.id, LmsRecord() if fetched else origin)
        own = found.setdefault(each.id, Submissions(each.id, sender, origin.lms))
        own.versions.append(Version(hand_in, hand_in, each))
    return found


def cases_of(folder, files, *works, questions=None, marked=None, now=NOW, **named):
    write(folder, files)
    about = About(
        name="week01_sums",
        title="Sums",
        max_score=100,
        exercises=tuple(Exercise(id=name, points=50, tests="*") for name in ("add", "evens")),
        questions=questions or {},
        weeks={"week01_sums": "calc", "week02_x": "x"},
        sources=Sources(
            folder=folder, **{kind: [folder / name for name in own] for kind, own in named.items()}
        ),
    )
    return WeekCases(about, Rules.of(about), Recorded(_submissions(works, now), marked=marked or {}), now)


def book_of(*arguments, **options):
    cases = cases_of(*arguments, **options)
    return Gradebooks({"results": cases}).book(cases)


def grades_of(*arguments, **options):
    return {row.student: row.grade.score for row in book_of(*arguments, **options).rows}


def concerns(book):
    return {row.student: " ".join(row.concerns) for row in book.rows}
