"""Read the class from the instructor's own lists, or from those that an LMS exports."""

import re
from dataclasses import dataclass, replace
from difflib import get_close_matches

from autograder.errors import InputError
from autograder.staff.formats.tables import Spreadsheet, TableLine, folded
from autograder.staff.lms.models import Person, When
from autograder.staff.lms.moodle import is_no_team
from autograder.staff.lms.people import (
    id_columns,
    is_worksheet_header,
    name_columns,
    people_on,
    read_people,
    refuse_misspelt,
)
from autograder.staff.lms.systems import class_list

from .headings import DROPPED, MAY_HAVE_LEFT, Columns, roster_columns
from .identity import Directory, group_key
from .labels import check_groups, names_in, policy_sections, sections_in
from .policy import Terms, Weeks
from .sources import Sources

_ENROLLED = ("enrolled", "enroled", "reenrolled", "active")
_NEARLY_THE_SAME = 0.8  # the ratio of `difflib` from which a word counts as a misspelling of another


@dataclass(frozen=True)
class Roster:
    directory: Directory
    complete: bool  # whether it is meant to hold the whole class
    remarks: list[str]


def read_roster(sources: Sources, weeks: Weeks, terms: Terms, titles: tuple[str, ...]) -> Roster:
    """A later file adds to the people of the earlier ones.

    An LMS's list does not take the place of the course's own roster, whose extensions, times and groups still apply.
    """
    people: list[Person] = []
    remarks = []
    complete = False
    has_typed_list = False  # whether one of the files so far was not an export of an LMS
    files = sources.files("roster")
    for file in (*files, *sources.passed_over("roster")):
        is_passed_over = file not in files
        if is_passed_over and has_typed_list:
            remarks.append(f"{file.path} is not used, because --roster names another.")
            continue
        sheet = read_people(file.path)
        lms_list = class_list(sheet, titles)
        columns = roster_columns(sheet, weeks, terms, shared=file.shared, from_lms=bool(lms_list))
        if lms_list is None:
            refuse_misspelt(sheet)
            remarks += sheet.unused([*id_columns(sheet), *name_columns(sheet), *columns.used])
        if not sheet.lines:  # `init` writes a roster that has only headings
            continue
        listed = lms_list.people if lms_list else people_on(sheet, sheet.lines, id_columns(sheet))
        listed = _completed(listed, sheet, columns, terms, shared=file.shared)
        only_adds_details = is_passed_over and complete
        if only_adds_details:
            listed = [person for person in listed if _has_details(person, terms)]
        people = _merged(people, listed, may_add=not only_adds_details)
        complete = complete or not lms_list or lms_list.complete
        has_typed_list = has_typed_list or not lms_list
    if doubtful := [person.name for person in people if "?" in person.name]:
        remarks.append(
            f"Check these names, where a question mark may stand for a lost letter: {', '.join(doubtful)}."
        )
    _check_sections(people, terms)
    return Roster(Directory(people), complete, remarks)


def _completed(
    people: list[Person], sheet: Spreadsheet, columns: Columns, terms: Terms, *, shared: bool
) -> list[Person]:
    """The people of one file, with their groups, times and whatever else its columns say of them."""
    # One date cannot be meant for the extensions of several weeks.
    allows_dates = not shared or sum(bool(week.due) for week in terms.policy.weeks.values()) < 2
    people = [_with_columns(person, columns, terms, allows_dates=allows_dates) for person in people]
    # Nobody has typed the groups in an export of Moodle, Canvas or GitHub Classroom.
    if not is_worksheet_header(sheet.headings) and not sheet.columns(["canvas group id", "github id"]):
        check_groups(people)
    return people


def _has_details(person: Person, terms: Terms) -> bool:
    """Whether the roster says something of this person that can change their grade."""
    return bool(
        person.extensions
        or person.dropped
        or person.slip_days is not None
        or group_key(person.group)
        or (person.submitted and person.submitted.text)
        or (person.sections and terms.sections)
    )


def _check_sections(people: list[Person], terms: Terms) -> None:
    known = {folded(name): name for person in people for name in person.sections}
    for name in terms.sections:
        if folded(name) not in known:
            names = ", ".join(sorted(known.values()))
            advice = f"Its sections are: {names}." if known else "It needs a column `section`."
            raise InputError(
                f"The policy gives the section {name!r} a due time, but nobody on the roster is in it. {advice}"
            )


def _with_columns(person: Person, columns: Columns, terms: Terms, *, allows_dates: bool) -> Person:
    line = person.line
    assert line
    if not allows_dates and re.search(r"\d{4}", columns.cell(line, "extension", for_week=False)):
        raise line.error(
            "this roster serves every week, so a date belongs under a heading such as `extension 3`"
        )
    extensions = person.extensions
    if extension := columns.text(line, "extension"):
        extensions += (When(extension, line),)
    submitted = person.submitted
    time = columns.text(line, "submitted")
    # An empty cell under `submitted` says that the work was on time, unless an LMS has given a time.
    if time or (columns.of("submitted") is not None and not submitted):
        submitted = When(time, line)
    group = _group(person, line, columns, terms)
    memberships = names_in(columns.text(line, "memberships"))
    if is_no_team(group):  # these students share a grade only if work came in this name
        memberships.append(group)
        group = ""
    return replace(
        person,
        group=group,
        memberships=tuple(memberships),
        submitted=submitted,
        extensions=extensions,
        sections=_sections(line, columns, terms),
        repo=columns.text(line, "repo"),
        dropped=_is_dropped(line, columns.text(line, "status")),
        slip_days=_slip_days(line, line[columns.of("slip days")]),
    )


def _group(person: Person, line: TableLine, columns: Columns, terms: Terms) -> str:
    """The column `group` is preferred to `groups`, unless only `groups` names this week."""
    only_groups_names_week = ("groups", True) in columns.indexes and ("group", True) not in columns.indexes
    if columns.of("group") is not None and not only_groups_names_week:
        return line[columns.of("group")]
    cell = line[columns.of("groups")]
    names = [name for name in names_in(cell) if folded(name) not in policy_sections(terms)]
    if len(names) > 1:
        raise line.error(
            f"{cell!r} names several groups. Add a column `group` with the one that shares a grade, "
            "or call this column `sections` if students work alone."
        )
    return names[0] if names else person.group


def _sections(line: TableLine, columns: Columns, terms: Terms) -> tuple[str, ...]:
    """The student's sections, of which reports show the last. Moodle has no sections, so any group may be one."""
    this_week = columns.cell(line, "section", for_week=True) or columns.cell(line, "sections", for_week=True)
    if this_week:
        cells = [this_week]
        groups = []
    else:
        cells = [columns.text(line, "sections"), columns.text(line, "section")]
        groups = [columns.text(line, "groups"), columns.text(line, "memberships")]
    with_due_time = [name for cell in (*groups, *cells) for name in sections_in(line, cell, terms)]
    return tuple(dict.fromkeys(filter(None, [*with_due_time, *cells])))


def _is_dropped(line: TableLine, status: str) -> bool:
    """The column may hold other words, such as the student's degree. One that is nearly ours is refused."""
    if folded(status) in DROPPED:
        return True
    words = re.findall(r"\w+", folded(status))
    words = [word for word in words if word not in _ENROLLED]
    if MAY_HAVE_LEFT.search(folded(status)) or any(
        get_close_matches(word, DROPPED, cutoff=_NEARLY_THE_SAME) for word in words
    ):
        raise line.error(f"the status {status!r} is not clear; write `dropped`, or leave the cell empty")
    return False


def _slip_days(line: TableLine, text: str) -> int | None:
    if text.lower() in ("", "-", "–", "n/a"):
        return None
    if not (match := re.fullmatch(r"'?(\d{1,3})(?:[.,]0+)?(?: days?)?", text, re.IGNORECASE)):
        raise line.error(
            f"{text!r} is not a number of slip days; give the student's whole allowance, such as 5"
        )
    return int(match[1])


def _merged(people: list[Person], more: list[Person], *, may_add: bool) -> list[Person]:
    if not people:
        return more
    directory = Directory(people)
    merged: dict[Person, Person] = {}
    added = []
    for new in more:
        assert new.line
        match = directory.find(new.ids, new.name)
        if match.candidates or (match.people and match.people[0] in merged):
            names = " or ".join(person.id for person in match.candidates or match.people)
            raise new.line.error(f"it is not clear who {new.id} is in the earlier roster: {names}")
        if not match.people and not may_add and not new.dropped:
            raise new.line.error(
                f"{new.id} has an extension, slip days, a time, a group or a section here, and cannot be found in the "
                "LMS's list. Add an id that both have, such as an email address, or give them the status `dropped`."
            )
        if not match.people:
            added.append(new)
            continue
        (old,) = match.people
        merged[old] = _combined(old, new)
    return [*(merged.get(person, person) for person in people), *added]


def _combined(old: Person, new: Person) -> Person:
    """One person, with all that an earlier and a later file say of them."""
    assert new.line
    if len({group_key(old.group), group_key(new.group)} - {""}) > 1:
        raise new.line.error(f"{new.id} is in the group {new.group} here, and in {old.group} in {old.line}")
    # A time that the instructor typed overrules an LMS's, and any time overrules an empty cell.
    times = filter(None, (old.submitted, new.submitted))
    submitted = min(times, key=lambda when: (not when.text, not when.line), default=None)
    return replace(
        old,
        ids=tuple(dict.fromkeys([*old.ids, *new.ids])),
        name=old.name or new.name,
        group=old.group if group_key(old.group) else new.group,
        memberships=old.memberships + new.memberships,
        submitted=submitted,
        extensions=old.extensions + new.extensions,
        draft=old.draft or new.draft,
        sections=tuple(dict.fromkeys(old.sections + new.sections)),
        repo=old.repo or new.repo,
        dropped=old.dropped or new.dropped,
        slip_days=new.slip_days if old.slip_days is None else old.slip_days,
    )
