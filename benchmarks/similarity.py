"""How well and how fast copies are found. Usage: similarity.py [--only DISGUISE ...] [--class-size N]

It needs `pip install copydetect`. A class is one week's independent solutions and one disguised copy of one of them.
The copy is found if it and its original rank above every pair of independent solutions in that class. Wrong answers
play no part. With --class-size, it times `similar` on a class of that size instead.
"""

import argparse
import io
import os
import random
import re
import tempfile
from collections.abc import Callable, Iterator
from itertools import combinations
from pathlib import Path
from statistics import median
from typing import Any

import yaml
from disguises import KNOWN, LATER, Files
from seeding import sample_course, seed_results

import autograder
from autograder.files import write_files
from autograder.staff.grading.materials import reference_files
from autograder.staff.similarity.baseline import Baseline
from autograder.staff.similarity.ranking import Sample, rank
from autograder.trusted.course import Week, find_course
from autograder.trusted.course.samples import solutions_in
from autograder.trusted.intake.target import Target

HERE = Path(__file__).parent
Scores = dict[tuple[str, str], tuple[float, float]]  # what a pair is ranked by, and its similarity
Tool = Callable[[Files], Scores]  # takes the copy
# For our check and for copydetect's two rankings: whether the copy was found, and its similarity.
Trial = list[tuple[bool, float]]


def styles(week: Week, part: str) -> dict[str, Files]:
    path = HERE / "styles" / f"{week.name}.yaml"
    texts = yaml.safe_load(path.read_bytes()).get(part, {}) if path.exists() else {}
    return {name: {f"{week.package}/__init__.py": text.encode()} for name, text in texts.items()}


def independent(week: Week) -> dict[str, Files]:
    solutions = {"reference": reference_files(week)} | solutions_in(week, "variants") | styles(week, "honest")
    for path in sorted((HERE / "slips").glob(f"{week.name}.*.yaml")):
        texts = yaml.safe_load(path.read_bytes())["files"]
        solutions[path.suffixes[0][1:]] = {name: text.encode() for name, text in texts.items()}
    return solutions


def ours(week: Week, honest: dict[str, Files]) -> Tool:
    baseline = Baseline(Target.of(week).stub, reference_files(week), solutions_in(week, "variants").values())
    samples = [Sample(name, baseline.hashes(files)) for name, files in honest.items()]

    def scores(files: Files) -> Scores:
        pairs = rank([*samples, Sample("copy", baseline.hashes(files))], baseline)
        # Pairs that can be evidence tie if their similarity does. The others are ranked by their place.
        return {
            (pair.a, pair.b): (-place if pair.note else pair.similarity, pair.similarity)
            for place, pair in enumerate(pairs, 1)
        }

    return scores


def copydetect(week: Week, honest: dict[str, Files]) -> Callable[[Files], list[Scores]]:
    """With its default settings, the stub as boilerplate, and each submission's files joined into one.

    It gives a share for each side of a pair, so the pairs are ranked once by the higher and once by the lower.
    """
    from copydetect import CodeFingerprint, compare_files

    def fingerprint(files: Files, boilerplate: list[int]) -> Any:
        text = b"\n".join(data for name, data in sorted(files.items()) if name.endswith(".py")).decode()
        return CodeFingerprint("all.py", 25, 1, boilerplate, fp=io.StringIO(text))

    stub = list(fingerprint(Target.of(week).stub, []).hashes)
    prints = {name: fingerprint(files, stub) for name, files in honest.items()}
    among = {(a, b): compare_files(prints[a], prints[b])[1] for a, b in combinations(prints, 2)}

    def scores(files: Files) -> list[Scores]:
        of_copy = fingerprint(files, stub)
        shares = among | {
            (name, "copy"): compare_files(original, of_copy)[1] for name, original in prints.items()
        }
        return [
            {pair: (choose(both), choose(both)) for pair, both in shares.items()} for choose in (max, min)
        ]

    return scores


def copies(week: Week, honest: dict[str, Files], only: list[str]) -> Iterator[tuple[str, str, Files]]:
    """Each copy, after the name of its disguise and of its original."""
    for kind, disguise in (KNOWN | LATER).items():
        if only and kind not in only:
            continue
        for name, files in honest.items():
            yield kind, name, disguise(files, random.Random(f"{week.name} {kind} {name}"))
    for kind in ("rewritten", "partly copied"):
        for name, files in styles(week, kind).items():
            yield kind, name, files


def judged(scores: Scores, original: str) -> tuple[bool, float]:
    """Whether the copy ranks above every pair of independent solutions, and its similarity."""
    place, similarity = scores[original, "copy"]
    best_independent = max(value[0] for pair, value in scores.items() if "copy" not in pair)
    return place > best_independent, similarity


def accuracy(weeks: list[Week], only: list[str]) -> None:
    trials: dict[str, list[Trial]] = {}
    for week in weeks:
        honest = independent(week)
        our_tool = ours(week, honest)
        peer = copydetect(week, honest)
        highest = 0.0
        for kind, original, files in copies(week, honest, only):
            our_scores = our_tool(files)
            trial = [judged(scores, original) for scores in (our_scores, *peer(files))]
            trials.setdefault(kind, []).append(trial)
            highest = max(highest, *(value[1] for pair, value in our_scores.items() if "copy" not in pair))
        print(
            f"{week.name}: {len(honest)} independent solutions, whose highest similarity is {highest:.2f}",
            flush=True,
        )
    print_table(trials)


def print_table(trials: dict[str, list[Trial]]) -> None:
    print("\n| Disguise | Copies | Found | Median similarity | copydetect, higher | copydetect, lower |")
    print("|---|---|---|---|---|---|")
    for title, known in (("**Known**", True), ("**Written later**", False)):
        part = {kind: rows for kind, rows in trials.items() if (kind in KNOWN) == known}
        part[title] = [row for rows in part.values() for row in rows]
        for kind, rows in part.items():
            if rows:
                found = [sum(row[tool][0] for row in rows) for tool in range(3)]
                middle = median(row[0][1] for row in rows)
                print(f"| {kind} | {len(rows)} | {found[0]} | {middle:.2f} | {found[1]} | {found[2]} |")


def cpu_seconds(function: Callable[[], object]) -> float:
    before = sum(os.times()[:4])
    function()
    return sum(os.times()[:4]) - before


def speed(week: Week, size: int) -> None:
    """One result stands for all, and each student's files are a solution with some of its numbers changed."""
    rng = random.Random(0)
    solutions = list(independent(week).values())

    def changed(data: bytes) -> bytes:
        return re.sub(rb"(?<=[ \[-])[012]\b", lambda _: b"%d" % rng.randrange(4), data)

    with tempfile.TemporaryDirectory() as temporary:
        work = Path(temporary, "class")
        out = Path(temporary, "out")
        write_files(reference_files(week), work / "first")
        course = sample_course(Path(temporary, "course")).root
        result = autograder.grade_one(week.name, work / "first", course=course)
        for number in range(size - 1):
            files = {name: changed(data) + b"# %d\n" % number for name, data in rng.choice(solutions).items()}
            write_files(files, work / f"s{number}")
        seed_results(course, week.name, lambda _: result, work, out)
        autograder.report(out, out=temporary, course=course)  # writes the folder, which is not to be timed
        seconds = cpu_seconds(lambda: autograder.similar(out))
        print(f"{size} submissions: {seconds:.1f} CPU s, which is {seconds / size:.3f} for each")
        print(f"The page has {(out / 'similar.html').stat().st_size / 1e6:.1f} MB.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", default=[], choices=list(KNOWN | LATER), metavar="DISGUISE")
    parser.add_argument("--class-size", type=int)
    arguments = parser.parse_args()
    course = find_course(HERE.parent)
    if arguments.class_size:
        speed(course.week("week03_bpe"), arguments.class_size)
    else:
        accuracy([course.week(name) for name in course.week_names()], arguments.only)
