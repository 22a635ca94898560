"""Let a test earn a share of its points."""

from autograder.trusted.results.evidence import share_problem

from .shapes import is_number

_DECIMALS = 9  # so that an error of rounding neither costs full marks nor leaves the range
_share: float | None = None  # None while no plugin waits for it


def partial_credit(fraction: float) -> None:
    """Let this test earn that share of its points, from 0 to 1, if nothing else in it fails.

    The test goes on. If it calls this several times, as a property does, the lowest share counts.
    """
    global _share
    if not is_number(fraction):
        raise TypeError(f"partial_credit needs a number from 0 to 1, and got a {type(fraction).__name__}")
    share = round(float(fraction), _DECIMALS)
    if not 0 <= share <= 1:
        raise ValueError(f"partial_credit needs a number from 0 to 1, and got {share}")
    if _share is not None:
        _share = min(_share, share)
    elif share < 1:
        raise AssertionError(str(share_problem(share)))


def begin_share() -> None:
    global _share
    _share = 1.0


def take_share() -> float | None:
    """The lowest share since `begin_share`, if it is under 1."""
    global _share
    share, _share = _share, None
    return None if share == 1 else share
