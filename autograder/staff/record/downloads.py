"""Add what a download or a folder holds to the record. A hand-in that is there already is not added again."""

from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import Path

from autograder.files import digest
from autograder.trusted.results.origin import LmsRecord

from .contents import Contents
from .facts import Download, HandIn


def attempt_of(origin: LmsRecord) -> tuple[object, ...] | None:
    """What tells one of a student's attempts from another, if the source says."""
    if origin.submitted or origin.attachment:
        return origin.lms, origin.submitted, origin.attachment, origin.late
    return None


def _is_same(one: HandIn, other: HandIn) -> bool:
    return all(
        getattr(one, name) == getattr(other, name)
        for name in ("content", "files", "notes", "untouched", "attachments")
    )


class DownloadRecorder:
    def __init__(self, contents: Contents, source: Path, *, one: bool) -> None:
        self._contents = contents
        self._one = one  # the source is a single submission
        self._source, self._home = contents.source_at(source)
        # The names whose newer work stays, each with the source of that work.
        self.newer_work: dict[str, str] = {}

    def add(self, hand_ins: Iterable[HandIn], also_listed: Iterable[str] = ()) -> list[str]:
        """Gives the names in the source."""
        folder = self._contents.folder
        arrived = list(hand_ins)
        fingerprint = digest(
            {"": ascii(sorted((hand_in.name, hand_in.content) for hand_in in arrived)).encode()}
        )[:16]
        downloads = self._contents.downloads
        before = next((download for download in reversed(downloads) if download.source == self._source), None)
        copies = [download for download in downloads if download.digest == fingerprint and not self._one]
        same_source = [*copies, before] if before else copies
        ids: dict[str, tuple[int, ...]] = dict.fromkeys(also_listed, ())
        for hand_in in arrived:
            seen_here = {
                number for download in same_source for number in download.hand_ins.get(hand_in.name, ())
            }
            ids[hand_in.name] = (*ids.get(hand_in.name, ()), self._recorded(hand_in, seen_here).id)
        download = Download(
            week=folder.week,
            folder=folder.folder,
            source=self._source,
            home=self._home,
            digest=fingerprint,
            hand_ins=ids,
        )
        if not download.says_the_same(before) or ids.keys() & self._contents.confirmed:
            self._contents.record.add(download)
        return sorted(ids)

    def _recorded(self, new: HandIn, seen_here: set[int]) -> HandIn:
        """The record's hand-in for these files, which is added if it is new.

        An old download must not bring back work that has since been replaced. `seen_here` are the hand-ins that this
        source, or a copy of it, held when it was last graded.
        """
        earlier = self._contents.hand_ins.get(new.name, [])
        attempt = attempt_of(new.origin)
        same_attempt = [
            hand_in for hand_in in earlier if attempt is None or attempt_of(hand_in.origin) == attempt
        ]
        if not same_attempt:
            return self._add(new)
        current = same_attempt[-1]
        if _is_same(current, new) and not (current.may_be_old and self._one):
            return current
        replaced = [hand_in for hand_in in same_attempt if hand_in.content == new.content != current.content]
        # The staff may take back their own change in the place where they made it.
        is_taken_back = current.source == self._source
        if replaced and not is_taken_back:
            # The source of some imported work is not known.
            known = [
                hand_in for hand_in in replaced if attempt or hand_in.id in seen_here or not hand_in.source
            ]
            if known:
                self.newer_work[new.name] = current.source
                return known[-1]
            return self._add(new.model_copy(update={"may_be_old": not self._one}))
        return self._add(new.model_copy(update={"repairs": same_attempt[0].id if attempt else 0}))

    def _add(self, hand_in: HandIn) -> HandIn:
        folder = self._contents.folder
        place = {"week": folder.week, "folder": folder.folder, "source": self._source}
        return self._contents.record.add(hand_in.model_copy(update=place | {"latest": datetime.now(UTC)}))
