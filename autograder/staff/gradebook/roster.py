"""Read the class from the instructor's own lists, or from those that an LMS exports."""

import re
from dataclasses import dataclass, replace
from difflib import get_close_matches

from autograder.errors import InputError
from autograder.staff.formats.tables import Line, folded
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
    complete, any_own, remarks, files = False, False, [], sources.files("roster")
    for file in (*files, *sources.passed_over("roster")):
        if file not in files and any_own:
            remarks.append(f"{file.path} is not used, because --roster names another.")
            continue
        sheet = read_people(file.path)
        listed = class_list(sheet, titles)
        columns = roster_columns(sheet, weeks, terms, shared=file.shared, from_lms=bool(listed))
        if listed is None:
            refuse_misspelt(sheet)
            remarks += sheet.unused([*id_columns(sheet), *name_columns(sheet), *columns.used])
        if not sheet.lines:  # as `init` writes it
            continue
        # A date cannot be meant for the extensions of several weeks.
        dated = not file.shared or sum(bool(week.due) for week in terms.policy.weeks.values()) < 2
        found = [
            _with_columns(each, columns, terms, dated=dated)
            for each in (listed.people if listed else people_on(sheet, sheet.lines, id_columns(sheet)))
        ]
        # Nobody has typed the groups in an export of Moodle, Canvas or GitHub Classroom.
        if not is_worksheet_header(sheet.headings) and not sheet.columns(["canvas group id", "github id"]):
            check_groups(found)
        if file not in files and complete:
            found = [
                each
                for each in found
                if each.extensions
                or each.dropped
                or each.slip_days is not None
                or group_key(each.group)
                or (each.submitted and each.submitted.text)
                or (each.sections and terms.sections)
            ]
        people = _merged(people, found, may_add=file in files or not complete)
        complete, any_own = complete or not listed or listed.complete, any_own or not listed
    if doubtful := [person.name for person in people if "?" in person.name]:
        remarks.append(
            f"Check these names, where a question mark may stand for a lost letter: {', '.join(doubtful)}."
        )
    known = {folded(name): name for person in people for name in person.sections}
    if unknown := [name for name in terms.sections if folded(name) not in known]:
        raise InputError(
            f"The policy gives the section {unknown[0]!r} a due time, but nobody on the roster is in it. "
            + (
                f"Its sections are: {', '.join(sorted(known.values()))}."
                if known
                else "It needs a column `section`."
            )
        )
    return Roster(Directory(people), complete, remarks)


def _with_columns(person: Person, columns: Columns, terms: Terms, *, dated: bool) -> Person:
    line = person.line
    assert line
    if not dated and re.search(r"\d{4}", columns.cell(line, "extension", for_week=False)):
        raise line.error(
            "this roster serves every week, so a date belongs under a heading such as `extension 3`"
        )
    extension, time = columns.text(line, "extension"), columns.text(line, "submitted")
    timed = columns.of("submitted") is not None
    group, memberships = _group(person, line, columns, terms), names_in(columns.text(line, "memberships"))
    if is_no_team(group):  # these students share a grade only if work came in this name
        group, memberships = "", [*memberships, group]
    return replace(
        person,
        group=group,
        memberships=tuple(memberships),
        submitted=When(time, line) if time or (timed and not person.submitted) else person.submitted,
        extensions=(*person.extensions, *([When(extension, line)] if extension else [])),
        sections=_sections(line, columns, terms),
        repo=columns.text(line, "repo"),
        dropped=_is_dropped(line, columns.text(line, "status")),
        slip_days=_slip_days(line, line[columns.of("slip days")]),
    )


def _group(person: Person, line: Line, columns: Columns, terms: Terms) -> str:
    if columns.of("group") is not None and (
        ("group", True) in columns.own or ("groups", True) not in columns.own
    ):
        return line[columns.of("group")]
    cell = line[columns.of("groups")]
    names = [name for name in names_in(cell) if folded(name) not in policy_sections(terms)]
    if len(names) > 1:
        raise line.error(
            f"{cell!r} names several groups. Add a column `group` with the one that shares a grade, "
            "or call this column `sections` if students work alone."
        )
    return names[0] if names else person.group


def _sections(line: Line, columns: Columns, terms: Terms) -> tuple[str, ...]:
    """The last one is shown. Moodle has no sections, so any of its groups may be one."""
    own = columns.cell(line, "section", for_week=True) or columns.cell(line, "sections", for_week=True)
    cells = [own] if own else [columns.text(line, "sections"), columns.text(line, "section")]
    groups = [] if own else [columns.text(line, "groups"), columns.text(line, "memberships")]
    timed = [name for cell in (*groups, *cells) for name in sections_in(line, cell, terms)]
    return tuple(dict.fromkeys(filter(None, [*timed, *cells])))


def _is_dropped(line: Line, status: str) -> bool:
    """The column may hold other words, such as the student's degree. One that is nearly ours is refused."""
    if folded(status) in DROPPED:
        return True
    words = re.findall(r"\w+", folded(status))
    words = [word for word in words if word not in _ENROLLED]
    if MAY_HAVE_LEFT.search(folded(status)) or any(
        get_close_matches(word, DROPPED, cutoff=0.8) for word in words
    ):
        raise line.error(f"the status {status!r} is not clear; write `dropped`, or leave the cell empty")
    return False


def _slip_days(line: Line, text: str) -> int | None:
    if text.lower() in ("", "-", "–", "n/a"):
        return None
    if not (found := re.fullmatch(r"'?(\d{1,3})(?:[.,]0+)?(?: days?)?", text, re.IGNORECASE)):
        raise line.error(
            f"{text!r} is not a number of slip days; give the student's whole allowance, such as 5"
        )
    return int(found[1])


def _merged(people: list[Person], more: list[Person], *, may_add: bool) -> list[Person]:
    if not people:
        return more
    directory, merged, added = Directory(people), {}, []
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
        if len({group_key(old.group), group_key(new.group)} - {""}) > 1:
            raise new.line.error(
                f"{new.id} is in the group {new.group} here, and in {old.group} in {old.line}"
            )
        # A time that the instructor typed overrules an LMS's, and any time overrules an empty cell.
        times = sorted(
            filter(None, (old.submitted, new.submitted)), key=lambda when: (not when.text, not when.line)
        )
        merged[old] = replace(
            old,
            ids=tuple(dict.fromkeys([*old.ids, *new.ids])),
            name=old.name or new.name,
            group=old.group if group_key(old.group) else new.group,
            memberships=old.memberships + new.memberships,
            submitted=next(iter(times), None),
            extensions=old.extensions + new.extensions,
            draft=old.draft or new.draft,
            sections=tuple(dict.fromkeys(old.sections + new.sections)),
            repo=old.repo or new.repo,
            dropped=old.dropped or new.dropped,
            slip_days=new.slip_days if old.slip_days is None else old.slip_days,
        )
    return [*(merged.get(person, person) for person in people), *added]
