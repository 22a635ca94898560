"""The facts about reaching people: sign-in links, publications, mail and regrade requests. No grade depends on them."""

from typing import Literal

from .facts import Fact, StaffEvent


class ServerAddress(Fact):
    """The address that `serve` was given."""

    url: str


class Link(StaffEvent):
    """A sign-in link. It is for one side only, so a student's link never opens the staff's pages."""

    person: str
    is_staff: bool = False
    digest: str = ""  # the SHA-256 of its secret; with none, this fact only withdraws
    withdraws: bool = False  # the person's earlier links stop working
    mailed_to: str = ""


class Publication(StaffEvent):
    """That students may see the week's grades in this results folder, or that they no longer may."""

    shown: bool = True
    scores: dict[str, float] = {}  # those that it showed


class Mailing(Fact):
    """A step in mailing one student's feedback. If `begun` is the last, the message may or may not have gone."""

    student: str
    shows: str  # a digest of the address and the feedback page
    step: Literal["begun", "sent", "failed"]


class RegradeRequest(Fact):
    student: str
    kind: Literal["exercise", "answer"]
    part: str
    title: str
    text: str
    score: float | None = None  # the week's grade when the student asked


class RegradeReply(StaffEvent):
    request: int
    text: str
