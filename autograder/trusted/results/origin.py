"""Where a submission came from."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class LmsRecord:
    """What the LMS says of a submission."""

    lms: str = ""
    name: str = ""
    email: str = ""
    submitted: str = ""  # with no zone of its own, it is in the course's time zone
    late: bool = False
    attachment: int = 0  # Canvas's number for the newest file; a later upload has a higher one
    file: str = field(default="", compare=False)  # its name in the download, under which feedback goes back
    commit: str = ""
