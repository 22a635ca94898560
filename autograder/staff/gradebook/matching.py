"""Give each submission to the person or the group that handed it in."""

import os
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from autograder.staff.formats.tables import folded
from autograder.staff.lms.canvas import is_from_group
from autograder.staff.lms.models import Id, Person, Sender

from .identity import Directory, Match, group_key
from .reasons import Reason, because
from .roster import Roster
from .versions import Submissions


@dataclass(frozen=True)
class Sent:
    """The submissions under one name, with those whom they belong to."""

    submissions: Submissions
    sender: Sender
    by: list[Person]  # one person, or a whole group


@dataclass
class Team:
    """Those who share one grade: a group, or one person."""

    members: list[Person]
    sent: list[Sent] = field(default_factory=list)
    listed: bool = True  # whether they are on the roster, if there is one
    reasons: list[Reason] = field(default_factory=list)
    group: str = ""  # a name for the group that only the download shows

    @property
    def may_be_for_others(self) -> bool:
        """Whether the work could also belong to a student who seems to have handed in nothing."""
        return not self.listed or any(reason.kind == "from-group" for reason in self.reasons)

    def identified(self, person: Person) -> Person:
        """The member, with the ids and the name that their own submissions add."""
        own = [sent.sender for sent in self.sent if sent.by == [person]]
        ids = [*person.ids, *(each for sender in own for each in sender.ids if each.kind != "group")]
        goes_by_name = any(each.kind == "name" for sent in self.sent for each in sent.sender.ids)
        if not own and person.name and goes_by_name:
            ids.append(Id("name", person.name))
        name = person.name or next((sender.name for sender in own), "")
        teams = (sent.sender.name for sent in self.sent if sent.sender.name in person.memberships)
        group = self.group or person.group or next(teams, "")
        return replace(person, ids=tuple(dict.fromkeys(ids)), name=name, group=group)


def teams_of(roster: Roster, submissions: Mapping[str, Submissions]) -> list[Team]:
    senders = _without_namesakes({name: own.sender for name, own in sorted(submissions.items())})
    directory = roster.directory.with_teams(
        each.value for sender in senders.values() for each in sender.ids if each.kind == "group"
    )
    matches = {name: directory.find(sender.ids, sender.name) for name, sender in senders.items()}
    folders = [name for name in senders if not submissions[name].lms]
    matches |= _clones(directory, folders, matches) | _numbered_groups(directory, folders, matches)
    by_first = {directory.members(person)[0]: Team(directory.members(person)) for person in directory.people}
    teams, shown = list(by_first.values()), {person.id for person in directory.people}
    for name, (people, candidates) in matches.items():
        sender = senders[name]
        if people:
            team = by_first[directory.members(people[0])[0]]
            if (
                submissions[name].lms == "canvas"
                and not group_key(people[0].group)
                and is_from_group(sender, people[0].name)
            ):
                team.reasons.append(because("from-group", name=sender.name))
        else:
            # A row needs a name of its own, even if the submission has the id of someone on the roster.
            first = Id("own", f"{name} (unmatched)") if name in shown else Id(sender.ids[0].kind, name)
            people = [Person((first, *sender.ids[1:]), sender.name)]
            teams.append(team := Team(people, listed=not (roster.complete or candidates)))
            if not team.listed:
                near = " or ".join(
                    person.id for person in candidates or directory.resembling(name, sender.name)
                )
                advice = f"It could be {near}." if near else "Add this id to a row of the roster."
                team.reasons.append(because("unlisted", advice=advice))
        team.sent.append(Sent(submissions[name], sender, people))
    _note_shared_repositories(teams)
    _name_canvas_groups(teams)
    return teams


def _name_canvas_groups(teams: list[Team]) -> None:
    """When Canvas grades a group's members individually, each has a copy of the same attachment."""
    sharing: dict[int, list[Team]] = {}
    for team in (each for each in teams if not group_key(each.members[0].group)):
        versions = (version for sent in team.sent for version in sent.submissions.versions)
        if newest := max((version.hand_in.origin.attachment for version in versions), default=0):
            sharing.setdefault(newest, []).append(team)
    for attachment, same in sharing.items():
        for team in same if len(same) > 1 else ():
            team.group = f"Canvas file {attachment}"


def _note_shared_repositories(teams: list[Team]) -> None:
    sharing: dict[str, list[Team]] = {}
    for team in (each for each in teams if each.listed):
        for address in {
            sent.submissions.repository.address for sent in team.sent if sent.submissions.repository
        }:
            sharing.setdefault(address, []).append(team)
    for same in (each for each in sharing.values() if len(each) > 1):
        reason = because("shared-repository", students=" and ".join(team.members[0].id for team in same[:5]))
        for team in same:
            team.reasons.append(reason)


def _without_namesakes(senders: dict[str, Sender]) -> dict[str, Sender]:
    """A name that two senders have says nothing."""
    counts = Counter(folded(sender.name) for sender in senders.values())
    return {
        name: replace(sender, ids=tuple(each for each in sender.ids if each.kind != "name"))
        if counts[folded(sender.name)] > 1
        else sender
        for name, sender in senders.items()
    }


def _clones(directory: Directory, folders: list[str], matches: dict[str, Match]) -> dict[str, Match]:
    """Clones are called ASSIGNMENT-LOGIN. A prefix is removed only if the whole class has it.

    One folder in ten may lack it, so that the instructor can add work that came by email.
    """
    rest = [name for name in folders if not any(matches[name])]
    if len(rest) < 2 or 10 * len(rest) < 9 * len(folders):
        return {}
    shared = os.path.commonprefix(rest)
    readings = [
        {
            name: match
            for name in rest
            if any(match := directory.find([Id("own", name[end:]), Id("group", name[end:])]))
        }
        for end in range(1, len(shared) + 1)
        if shared[end - 1] in "-_"
    ]
    best = [reading for reading in readings if len(reading) == max(map(len, readings))]
    return best[0] if len(best) == 1 else {}


def _numbered_groups(directory: Directory, folders: list[str], matches: dict[str, Match]) -> dict[str, Match]:
    """If every folder has a group's name, one that is also the id of someone in another group is ambiguous."""
    groups = {name: directory.groups.get(group_key(name), []) for name in folders}
    return {
        name: Match([], [*matches[name].people, *members])
        for name, members in (groups.items() if all(groups.values()) else ())
        if not set(matches[name].people) <= set(members)
    }
