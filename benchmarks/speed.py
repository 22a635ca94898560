"""Tokengrade against its targets, as ratios within one run. Usage: speed.py [PART ...]

A "further" submission's cost is the difference between a larger and a smaller batch, at one job and with
confinement on. Each submission differs from the others, and each run's scores are checked.
"""

import ast
import csv
import io
import itertools
import json
import os
import statistics
import subprocess
import sys
import tarfile
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import redirect_stderr
from functools import cache, partial
from pathlib import Path

import peers
from ci import RELEASE, ROOT
from meter import Cost, mean, measure
from seeding import sample_course

from autograder.files import read_tree, write_files
from autograder.staff.grading.materials import reference_files
from autograder.testing.access import import_as
from autograder.trusted.course import Course, Week, find_course
from autograder.trusted.course.mistakes import read_mistakes, with_mistake
from autograder.trusted.course.models import SPEED

ROUNDS = 3
Files = dict[str, bytes]
_numbers = itertools.count()


def show(name: str, cost: Cost) -> Cost:
    print(f"  {name:44} {cost.cpu:8.3f} s CPU {cost.wall:8.3f} s wall {cost.peak_mb:6.0f} MB", flush=True)
    return cost


def target(name: str, ratio: float, *, most: float = float("inf"), at_least: float = 0) -> None:
    wanted = f"at least {at_least:g}" if at_least else f"at most {most:g}"
    print(f"{'met   ' if at_least <= ratio <= most else 'MISSED'} {name}: {ratio:.3g} ({wanted})", flush=True)


def new_folder() -> Path:
    (folder := Path(f"run{next(_numbers)}").resolve()).mkdir()
    return folder


@cache
def course() -> Course:
    return sample_course(new_folder())


@cache
def released() -> Path:
    """A folder with version 0.2 of the framework and the course."""
    folder = new_folder()
    archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, check=True, capture_output=True).stdout
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    return folder


def grade(
    week: Week,
    submissions: list[Files],
    *,
    jobs: int = 1,
    right: bool = True,
    folder: Path | None = None,
    framework: Path = ROOT,
) -> Cost:
    """The record keeps results by their folder, so only a new folder has all of its tests run."""
    folder = folder or new_folder()
    for number, files in enumerate(submissions):
        write_files(
            {path: data + b"\n# %d\n" % number for path, data in files.items()}, folder / f"class/s{number}"
        )
    options = ("--out", "out", "--jobs", jobs, "--course", week.public.parents[1])
    command = (sys.executable, "-P", "-m", "autograder", "grade", week.name, "class", *options)
    cost = measure(*command, cwd=folder, env={"PYTHONPATH": str(framework)})
    rows = csv.DictReader((folder / "out/grades.csv").read_text().splitlines())
    required = [exercise for exercise in week.exercises if not exercise.bonus]
    are_right = [all(float(row[each.id]) == each.points for each in required) for row in rows]
    assert are_right == [right] * len(submissions)
    return cost


def without_examples(week: Week) -> Files:
    """The reference with the students' own examples left unwritten, because pytest does not judge those."""
    stub = read_tree(week.public)
    examples = {path: data for path, data in stub.items() if path.endswith("/my_examples.py")}
    return reference_files(week) | examples


def further(week: Week, submissions: list[Files], *, right: bool = True) -> Cost:
    return grade(week, [submissions[0], *submissions], right=right).further(
        grade(week, submissions[:1], right=right), len(submissions)
    )


def fresh_pytest(week: Week, *, hypothesis: bool = False) -> Cost:
    """With no plugin but the one that is needed, which flatters it: this environment has several."""
    root, folders = week.public.parents[1], list(week.test_folders().values())
    path = os.pathsep.join(map(str, [root, week.private, week.public.parent, *folders]))
    options = ["-q", "-c", os.devnull, f"--rootdir={root}", "--import-mode=importlib"]
    options += ["--disable-plugin-autoload", "-pno:cacheprovider"]
    if hypothesis:
        options += ["-pautograder.testing.plugin", "-o", f"max_examples={week.max_examples}"]
    return measure("pytest", *options, *folders, cwd=Path.cwd(), env={"PYTHONPATH": path})


def beside_pytest(name: str, week: Week, count: int, pytest: Callable[[], Cost]) -> tuple[Cost, Cost]:
    """Ours and pytest's, each the mean of rounds taken in turn, so that a slow minute falls on both."""
    pytest()  # fills its caches
    ours, theirs = [], []
    for _ in range(ROUNDS):
        ours.append(further(week, [without_examples(week)] * count))
        theirs += [pytest() for _ in range(3)]
    our_cost = show(f"{name}: Tokengrade, each further", mean(ours))
    return our_cost, show(f"{name}: a fresh pytest", mean(theirs))


def ten_tests() -> Week:
    return find_course(peers.course(new_folder())).week("w1")


def plain() -> None:
    week = ten_tests()
    ours, pytest = beside_pytest("ten tests", week, 100, partial(fresh_pytest, week))
    target("ten tests, CPU against a fresh pytest", ours.cpu / pytest.cpu, most=0.13)


def other_graders() -> None:
    week = ten_tests()
    ours = show("ten tests: Tokengrade, each further", further(week, [reference_files(week)] * 100))
    nbgrader = show(
        "ten tests: nbgrader autograde, each further",
        peers.nbgrader(new_folder(), 7).further(peers.nbgrader(new_folder(), 1), 6),
    )
    show("ten tests: otter run", peers.otter(new_folder()))
    target("ten tests, times faster than nbgrader", nbgrader.cpu / ours.cpu, at_least=10)


def weeks() -> None:
    """Week 5's tests were made cheaper for pytest too, so it is compared with those of version 0.2."""
    for number, compared_course, most in (("3", course(), 0.28), ("5", find_course(released()), 0.45)):
        week = course().week(number)
        pytest = partial(fresh_pytest, compared_course.week(number), hypothesis=True)
        ours, theirs = beside_pytest(week.name, week, 20, pytest)
        target(f"{week.name}, CPU against a fresh pytest", ours.cpu / theirs.cpu, most=most)
        show(f"{week.name}: with the student's examples", further(week, [reference_files(week)] * 20))


def wrong() -> None:
    for week in (course().week("3"), course().week("5")):
        reference = without_examples(week)
        mistakes = [mistake for mistake in read_mistakes(week) if mistake.exercise != SPEED]
        sample = [with_mistake(week, reference, mistake) for mistake in mistakes[:: len(mistakes) // 20]]
        right_cost = show(f"{week.name}: right, each further", further(week, [reference] * 20))
        wrong_cost = show(f"{week.name}: wrong, each further", further(week, sample, right=False))
        target(f"{week.name}, wrong against right", wrong_cost.cpu / right_cost.cpu, most=2)


def looping(files: Files) -> Files:
    """The same modules, with an endless loop as the body of every function."""
    changed = {}
    for path, data in files.items():
        tree = ast.parse(data)
        for node in ast.walk(tree):
            if isinstance(node, ast.FunctionDef):
                node.body = ast.parse("while True: pass").body
        changed[path] = ast.unparse(tree).encode()
    return changed


def loops() -> None:
    """Each version grades its own week 3, and a class of one."""
    costs = []
    for name, top, week in (
        ("today", ROOT, course().week("3")),
        ("version 0.2", released(), find_course(released()).week("3")),
    ):
        cost = grade(week, [looping(reference_files(week))], right=False, framework=top)
        costs.append(show(f"code that always loops: {name}", cost))
    target("code that always loops, against version 0.2", costs[0].cpu / costs[1].cpu, most=0.25)


def unchanged() -> None:
    week, folder = ten_tests(), new_folder()
    files = [reference_files(week)]
    two = show("300, two jobs", grade(week, files * 300, jobs=2, folder=folder))
    again = show("300 again, nothing changed", grade(week, files * 300, jobs=2, folder=folder))
    target("regrading 300 of ten tests against the first run", again.wall / two.wall, most=0.03)


def regrade() -> None:
    folder, week = new_folder(), course().week("3")
    files = [reference_files(week)] * 300
    first, again = (grade(week, files, jobs=2, folder=folder) for _ in range(2))
    show("300 of week 3, two jobs", first)
    show("300 of week 3 again, nothing changed", again)
    target("regrading 300 of week 3 against the first run", again.wall / first.wall, most=0.03)


def commands() -> None:
    folder, week = new_folder(), course().week("3")
    measure("autograder", "release", folder, "--through", "3", "--course", course().root, cwd=folder)
    write_files(reference_files(week), folder / week.name)
    # As in a student's environment, pytest has Hypothesis's plugin and no other.
    lean = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTEST_PLUGINS": "_hypothesis_pytestplugin"}

    def usual(*command: str, cwd: Path = folder) -> Cost:
        return show(
            " ".join(command)[:44], mean([measure(*command, cwd=cwd, env=lean) for _ in range(11)][1:])
        )

    target(
        "--help against pytest's",
        usual("autograder", "--help").cpu / usual("pytest", "--help", cwd=new_folder()).cpu,
        most=1,
    )
    check, pytest = (
        usual("autograder", "check", "3", "train"),
        usual("pytest", f"{week.name}/tests/test_train.py"),
    )
    target("check on one exercise against bare pytest", check.wall / pytest.wall, most=1.5)


def watch() -> None:
    """From a save to the result, with a pause between saves in which a student would be typing."""
    folder, week = new_folder(), course().week("3")
    measure("autograder", "release", folder, "--through", "3", "--course", course().root, cwd=folder)
    write_files(reference_files(week), folder / week.name)
    lean = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTEST_PLUGINS": "_hypothesis_pytestplugin"}
    command = [sys.executable, "-m", "autograder", "check", "3", "train", "--watch", "--json"]
    plain_pytest = [sys.executable, "-m", "pytest", f"{week.name}/tests/test_train.py"]
    ours, theirs = [], []
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as watcher:
        assert watcher.stdout
        try:
            watcher.stdout.readline()
            for _ in range(11):
                start = time.monotonic()  # `measure` would wait for the watcher too
                subprocess.run(
                    plain_pytest, cwd=folder, env=os.environ | lean, capture_output=True, check=True
                )
                theirs.append(time.monotonic() - start)
                start = time.monotonic()
                with (folder / week.name / "bpe/training.py").open("a") as file:
                    file.write("# saved\n")
                assert json.loads(watcher.stdout.readline())["passed"]
                ours.append(time.monotonic() - start)
                time.sleep(1)
        finally:
            watcher.terminate()
    save, pytest = statistics.median(ours[1:]), statistics.median(theirs[1:])
    print(f"  from a save to the result {save:.3f} s, pytest {pytest:.3f} s (medians of ten)")
    target("check --watch after a save against bare pytest", save / pytest, most=0.5)


def training() -> None:
    from subword_nmt.learn_bpe import learn_bpe

    text = Path(os.environ["TOKENGRADE_DATA"], "wikitext-2/valid.txt").read_text(encoding="utf-8")
    bpe = import_as("_reference_bpe", course().root / "solutions/week03_bpe", "bpe")

    def seconds(work: Callable[[], object]) -> Iterator[float]:
        for _ in range(2):
            start = time.process_time()
            with redirect_stderr(io.StringIO()):
                work()
            yield time.process_time() - start

    ours = min(seconds(lambda: bpe.train(bpe.count_words(text), 5000, ties="greatest")))
    theirs = min(seconds(lambda: learn_bpe(io.StringIO(text), io.StringIO(), 5000, min_frequency=1)))
    print(f"  5,000 merges: the reference {ours:.2f} s, subword-nmt {theirs:.2f} s")
    target("the reference BPE, times faster than subword-nmt", theirs / ours, at_least=5)


PARTS = {
    part.__name__: part
    for part in (plain, other_graders, weeks, wrong, loops, unchanged, regrade, commands, watch, training)
}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(PARTS):
        sys.exit(f"There is no part {unknown.pop()}, only {', '.join(PARTS)}.")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or pytest would rewrite every test file on every run
    with tempfile.TemporaryDirectory() as top:
        os.chdir(top)
        for name in sys.argv[1:] or PARTS:
            PARTS[name]()
