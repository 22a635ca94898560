"""What goes wrong with untrusted code other than an exception of its own."""

from typing import Literal, NamedTuple

from .problems import Kind, Problem, problem


class Frame(NamedTuple):
    """A place in the student's code. `file` is relative to the folder that holds the package."""

    file: str
    line: int
    function: str


class Fault(BaseException):
    """Ends the current test. It is not an `Exception`, so `pytest.raises` cannot catch it and it is never shrunk."""

    def __init__(
        self,
        outcome: Literal["failed", "timeout", "crashed"],
        problem: Problem,
        frames: tuple[Frame, ...] = (),
    ) -> None:
        super().__init__(str(problem))
        self.outcome = outcome
        self.problem = problem
        self.student_frames = frames


class Unsupported(Fault):
    """The test asks for something that cannot work between two processes."""

    def __init__(self, what: str, advice: str) -> None:
        super().__init__("failed", problem(Kind.UNSUPPORTED, what=what, advice=advice))
