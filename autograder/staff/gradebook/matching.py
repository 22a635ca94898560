"""Give each submission to the person or the group that handed it in."""

import os
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from autograder.staff.formats.tables import folded
from autograder.staff.lms.canvas import is_from_group
from autograder.staff.lms.models import Id, Person, Sender

from .identity import Directory, PersonMatch, group_key
from .reasons import MOST_NAMES_SHOWN, Reason, because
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
        senders = [sent.sender for sent in self.sent if sent.by == [person]]
        ids = list(person.ids)
        for sender in senders:
            ids += [id_ for id_ in sender.ids if id_.kind != "group"]
        goes_by_name = any(id_.kind == "name" for sent in self.sent for id_ in sent.sender.ids)
        if not senders and person.name and goes_by_name:
            ids.append(Id("name", person.name))
        name = person.name or next((sender.name for sender in senders), "")
        teams = (sent.sender.name for sent in self.sent if sent.sender.name in person.memberships)
        group = self.group or person.group or next(teams, "")
        return replace(person, ids=tuple(dict.fromkeys(ids)), name=name, group=group)


def teams_of(roster: Roster, submissions: Mapping[str, Submissions]) -> list[Team]:
    """A team for each person or group on the roster, and one for each submission that matches nobody."""
    senders = _without_namesakes({name: submissions[name].sender for name in sorted(submissions)})
    ids = [id_ for sender in senders.values() for id_ in sender.ids]
    group_names = [id_.value for id_ in ids if id_.kind == "group"]
    directory = roster.directory.with_teams(group_names)
    matches = {name: directory.find(sender.ids, sender.name) for name, sender in senders.items()}
    folders = [name for name in senders if not submissions[name].lms]
    matches |= _clones(directory, folders, matches) | _numbered_groups(directory, folders, matches)
    by_first = {directory.members(person)[0]: Team(directory.members(person)) for person in directory.people}
    teams = list(by_first.values())
    taken_ids = {person.id for person in directory.people}
    for name, (people, candidates) in matches.items():
        sender = senders[name]
        if people:
            team = by_first[directory.members(people[0])[0]]
            may_lack_group = submissions[name].lms == "canvas" and not group_key(people[0].group)
            if may_lack_group and is_from_group(sender, people[0].name):
                team.reasons.append(because("from-group", name=sender.name))
        else:
            # A row needs a name of its own, even if the submission has the id of someone on the roster.
            first = Id("own", f"{name} (unmatched)") if name in taken_ids else Id(sender.ids[0].kind, name)
            people = [Person((first, *sender.ids[1:]), sender.name)]
            team = Team(people, listed=not (roster.complete or candidates))
            if not team.listed:
                team.reasons.append(_unlisted(candidates or directory.resembling(name, sender.name)))
            teams.append(team)
        team.sent.append(Sent(submissions[name], sender, people))
    _note_shared_repositories(teams)
    _name_canvas_groups(teams)
    return teams


def _unlisted(candidates: list[Person]) -> Reason:
    near = " or ".join(person.id for person in candidates)
    advice = f"It could be {near}." if near else "Add this id to a row of the roster."
    return because("unlisted", advice=advice)


def _name_canvas_groups(teams: list[Team]) -> None:
    """When Canvas grades a group's members individually, each has a copy of the same attachment."""
    by_attachment: dict[int, list[Team]] = {}
    for team in teams:
        if group_key(team.members[0].group):
            continue
        versions = (version for sent in team.sent for version in sent.submissions.versions)
        if newest := max((version.hand_in.origin.attachment for version in versions), default=0):
            by_attachment.setdefault(newest, []).append(team)
    for attachment, sharing in by_attachment.items():
        if len(sharing) > 1:
            for team in sharing:
                team.group = f"Canvas file {attachment}"


def _note_shared_repositories(teams: list[Team]) -> None:
    by_address: dict[str, list[Team]] = {}
    for team in teams:
        if not team.listed:
            continue
        repositories = [sent.submissions.repository for sent in team.sent]
        for address in {repository.address for repository in repositories if repository}:
            by_address.setdefault(address, []).append(team)
    for sharing in by_address.values():
        if len(sharing) > 1:
            students = " and ".join(team.members[0].id for team in sharing[:MOST_NAMES_SHOWN])
            for team in sharing:
                team.reasons.append(because("shared-repository", students=students))


def _without_namesakes(senders: dict[str, Sender]) -> dict[str, Sender]:
    """If two senders have the same full name, that name is not used to identify either of them."""
    counts = Counter(folded(sender.name) for sender in senders.values())
    identifiable = dict(senders)
    for name, sender in senders.items():
        if counts[folded(sender.name)] > 1:
            identifiable[name] = replace(sender, ids=tuple(id_ for id_ in sender.ids if id_.kind != "name"))
    return identifiable


def _clones(
    directory: Directory, folders: list[str], matches: dict[str, PersonMatch]
) -> dict[str, PersonMatch]:
    """Clones are called ASSIGNMENT-LOGIN. A prefix is removed only if the whole class has it.

    One folder in ten may lack it, so that the instructor can add work that came by email.
    """
    unmatched = [name for name in folders if not any(matches[name])]
    if len(unmatched) < 2 or 10 * len(unmatched) < 9 * len(folders):
        return {}
    prefix = os.path.commonprefix(unmatched)
    # The assignment's name may end at any hyphen or underscore. The place that matches most folders is taken.
    ends = [place + 1 for place, character in enumerate(prefix) if character in "-_"]
    readings = [_matches_after(directory, unmatched, end) for end in ends]
    best = [reading for reading in readings if len(reading) == max(map(len, readings))]
    return best[0] if len(best) == 1 else {}


def _matches_after(directory: Directory, folders: list[str], start: int) -> dict[str, PersonMatch]:
    """The folders that match someone, or may do so, when their names are read from `start` on."""
    matches = {name: directory.find([Id("own", name[start:]), Id("group", name[start:])]) for name in folders}
    return {name: match for name, match in matches.items() if match.people or match.candidates}


def _numbered_groups(
    directory: Directory, folders: list[str], matches: dict[str, PersonMatch]
) -> dict[str, PersonMatch]:
    """If every folder has a group's name, one that is also the id of someone in another group is ambiguous."""
    groups = {name: directory.groups.get(group_key(name), []) for name in folders}
    if not all(groups.values()):
        return {}
    return {
        name: PersonMatch([], [*matches[name].people, *members])
        for name, members in groups.items()
        if not set(matches[name].people) <= set(members)
    }
