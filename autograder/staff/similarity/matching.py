"""Find which lines of one submission correspond to which lines of another."""

from collections import Counter

from .baseline import Baseline
from .fingerprints import Files, Statement
from .models import Comparison, Lines, Match, Side
from .parsing import text_of

_ALIKE = 0.5  # the share of their hashes that two statements must have in common
_SMALLEST = 6  # hashes; a lone `result = []` is no match
_REPEATS = 50  # a hash that more statements have does not tell them apart
_LARGEST_GAP = 3  # lines from one statement of a match to the next


def _partners(ours: list[Statement], theirs: list[Statement]) -> dict[int, int]:
    """Each statement gets one partner at most, and the most alike choose first."""
    holders: dict[int, list[int]] = {}
    for index, statement in enumerate(theirs):
        for key in statement.hashes:
            holders.setdefault(key, []).append(index)
    alike = {}
    for i, statement in enumerate(ours):
        counts = Counter(j for key in statement.hashes for j in holders.get(key, [])[:_REPEATS])
        for j, count in counts.items():
            share = 2 * count / (len(statement.hashes) + len(theirs[j].hashes))
            if share >= _ALIKE:
                alike[i, j] = share

    def with_neighbours(pair: tuple[int, int]) -> float:
        """A pair is preferred if the statements after it, or those before it, are alike too."""
        i, j = pair
        return alike[pair] + alike.get((i + 1, j + 1), 0) / 2 + alike.get((i - 1, j - 1), 0) / 3

    partners: dict[int, int] = {}
    taken = set()
    for i, j in sorted(alike, key=lambda pair: (-with_neighbours(pair), pair)):
        if i not in partners and j not in taken:
            partners[i] = j
            taken.add(j)
    return partners


def _follows(before: Statement, after: Statement) -> bool:
    """Whether they are so near that the lines between them can be marked too."""
    return before.file == after.file and after.first - before.last <= _LARGEST_GAP


def _lines(run: list[Statement]) -> Lines:
    return Lines(file=run[0].file, first=run[0].first, last=max(statement.last for statement in run))


def compare_files(a: str, a_files: Files, b: str, b_files: Files, baseline: Baseline) -> Comparison:
    ours, theirs = baseline.statements(a_files), baseline.statements(b_files)
    partners = _partners(ours, theirs)
    runs: list[tuple[list[Statement], list[Statement]]] = []
    for i, j in sorted(partners.items()):
        continues_run = (
            partners.get(i - 1) == j - 1
            and _follows(ours[i - 1], ours[i])
            and _follows(theirs[j - 1], theirs[j])
        )
        if not continues_run:
            runs.append(([], []))
        runs[-1][0].append(ours[i])
        runs[-1][1].append(theirs[j])
    matches = [
        Match(a=_lines(left), b=_lines(right))
        for left, right in runs
        if sum(len(x.hashes & y.hashes) for x, y in zip(left, right, strict=True)) >= _SMALLEST
    ]
    return Comparison(a=_side(a, a_files), b=_side(b, b_files), matches=matches)


def _side(student: str, files: Files) -> Side:
    texts = {name: text_of(data) for name, data in sorted(files.items()) if name.endswith(".py")}
    return Side(student=student, files=texts)
