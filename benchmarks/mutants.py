"""Mutation testing: mutmut makes the mutants of each reference, and the grader has to take points from them.

Usage: mutants.py [WEEK ...] [--only TEXT] [--jobs N]. Mutants that only change an exception's message are not
made, since any message is right. A survivor must be listed, with the reason, in the week's `equivalent.yaml`.
"""

import argparse
import ast
import contextlib
import dataclasses
import difflib
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from mutmut.mutation.file_mutation import create_mutations, deep_replace

from autograder.staff.grading.materials import reference_files
from autograder.staff.grading.pool import Pool, default_jobs
from autograder.staff.grading.reference import sound_plan
from autograder.trusted.course import Week, find_course
from autograder.trusted.course.documents import read_yaml
from autograder.trusted.runner.plan import Selection

TARGET = 0.97


class Mutant(NamedTuple):
    name: str
    function: str
    files: dict[str, bytes]


class Score(NamedTuple):
    killed: int
    total: int
    unexplained: int


def without_messages(source: str) -> str:
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.Raise) and isinstance(node.exc, ast.Call):
            node.exc.args = []
    return ast.unparse(tree)


def mutants_of(week: Week) -> Iterator[Mutant]:
    reference = reference_files(week)
    for path, data in reference.items():
        if not path.endswith(".py") or path.endswith(("__init__.py", "my_examples.py")):
            continue
        module, mutations, *_ = create_mutations(path, data.decode())
        original = without_messages(data.decode())
        seen = {original}
        for mutation in mutations:
            source = deep_replace(module, mutation.original_node, mutation.mutated_node).code
            try:
                meaning = without_messages(source)
            except SyntaxError:
                continue
            if meaning in seen:
                continue
            seen.add(meaning)
            changes = difflib.unified_diff(original.splitlines(), meaning.splitlines(), n=0)
            lines = [line[1:].strip() for line in changes if line[:2] not in ("++", "--", "@@")]
            owner = mutation.contained_by_top_level_function
            function = f"{Path(path).name} {owner.name.value if hasattr(owner, 'name') else 'module'}"
            yield Mutant(f"{function}: {lines[-1]}", function, reference | {path: source.encode()})


def survivors(week: Week, mutants: list[Mutant], jobs: int) -> list[str]:
    with Pool(dataclasses.replace(week, time_limit=1.0), jobs) as pool:
        plan = sound_plan(pool)
        everything = frozenset(exercise.id for exercise in week.exercises)
        # The exercise that killed a function's last mutant goes first.
        killers: dict[str, frozenset[str]] = {}

        def survives(mutant: Mutant) -> str | None:
            likely = killers.get(mutant.function, frozenset())
            for exercises in filter(None, (likely, everything - likely)):
                selection = Selection(shrink=False, until_failure=True, exercises=exercises)
                for record in pool.run(plan, mutant.files, selection).records:
                    if record.outcome != "passed":
                        failed = week.exercises_of(record.key.function.id)
                        killers[mutant.function] = frozenset(exercise.id for exercise in failed)
                        return None
            return mutant.name

        return sorted(filter(None, pool.each(survives, mutants)))


def score_week(week: Week, only: list[str], jobs: int) -> Score:
    """Run the week's mutants, and print the score and the survivors that have no explanation."""
    # mutmut reads its settings from the current folder.
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        Path("setup.cfg").write_text("[mutmut]\nsource_paths=.\n")
        mutants = list(mutants_of(week))
    if only:
        mutants = [mutant for mutant in mutants if any(text in mutant.name for text in only)]
    assert week.private
    listed = week.private / "equivalent.yaml"
    equivalent = read_yaml(listed, dict[str, str]) if listed.exists() else {}
    alive = survivors(week, mutants, jobs)
    unexplained = [name for name in alive if name not in equivalent]
    for name in unexplained:
        print(f"  survived  {name}")
    # mutmut's own runner tries only the mutants inside functions, so those make the score.
    scored = sum(not mutant.function.endswith(" module") for mutant in mutants)
    killed = scored - sum(" module: " not in name for name in alive)
    print(
        f"{week.name}: {killed} of {scored} killed ({killed / max(1, scored):.1%}); with "
        f"{len(mutants) - scored} more at module level, survivors: "
        f"{len(alive) - len(unexplained)} equivalent, {len(unexplained)} unexplained",
        flush=True,
    )
    return Score(killed, scored, len(unexplained))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weeks", nargs="*")
    parser.add_argument("--only", action="append", help="just the mutants whose name holds this text")
    parser.add_argument("--jobs", type=int, default=default_jobs())
    options = parser.parse_args()
    course = find_course()
    # The capstone accepts any good design, so many mutants of its reference are right answers.
    exact = [week for week in course.weeks() if week.package != "capstone"]
    weeks = [course.week(name) for name in options.weeks] or exact
    scores = [score_week(week, options.only or [], options.jobs) for week in weeks]
    killed = sum(score.killed for score in scores)
    total = sum(score.total for score in scores)
    print(f"all: {killed} of {total} killed ({killed / max(1, total):.1%})")
    is_met = killed >= TARGET * total and not any(score.unexplained for score in scores)
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main())
