"""What each page of the marking desk costs with 3,000 students, against 300. Every student has a copy of one result."""

import re
import tempfile
import time
from pathlib import Path
from statistics import median

import peers
from seeding import seed_results

import autograder
from autograder.files import write_files
from autograder.staff.web.app import make_app
from autograder.staff.workflows.desk import Desk, short_id

SIZES = (300, 3000)
ROUNDS = 25
LAB = b'{"cells": [{"cell_type": "markdown", "id": "answer-why", "source": "A made-up answer."}]}'


def grade_class(folder: Path, names: list[str]) -> None:
    """Everyone has the same wrong code and a written answer. The results are in `out`."""
    course = peers.course(folder / "course")
    files = {
        "assignments/w1/lab.py": "# %% [question] why 4\n# Why?\n",
        "policy.yaml": "weeks: {w1: {written_points: 4}}",
        "roster.csv": "\n".join(["id,section", *(f"{name},{name[-1]}" for name in names)]),
    }
    write_files({path: text.encode() for path, text in files.items()}, course)
    work = {"sums.py": peers.CODE.replace("return", "return 0 and", 1).encode(), "lab.ipynb": LAB}
    write_files({f"{name}/{path}": data for name in names for path, data in work.items()}, folder / "class")
    result = autograder.grade_one("w1", folder / "class/s0000", course=course)
    seed_results(course, "w1", lambda _: result, folder / "class", folder / "out")
    autograder.grade("w1", folder / "class", out=folder / "out", course=course)


def seconds(folder: Path, size: int) -> dict[str, float]:
    """The median CPU time of each page."""
    names = [f"s{number:04}" for number in range(size)]
    grade_class(folder, names)
    client = make_app(Desk([folder / "out"]), "token").test_client()
    keys = [short_id("w1", name) for name in names]
    overview = client.get("/?token=token").text
    paths = {
        "the class": "",
        "the students": "students",
        "a shared finding": re.findall(r"group/\w+", overview)[-1],
        "a student": f"student/{keys[0]}",
        "an answer": f"question/why/{keys[0]}",
        "the history": "history",
    }
    times: dict[str, list[float]] = {}
    for key in keys[:ROUNDS]:
        url = f"/w1/question/why/{key}"
        page = client.get(url).text
        form = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', page))
        form |= {"who": "A", "extra": "1"}
        start = time.process_time()
        assert client.post(url, data=form).status_code == 303
        times.setdefault("saving a mark", []).append(time.process_time() - start)
        for name, path in paths.items():
            start = time.process_time()
            assert client.get(f"/w1/{path}").status_code == 200
            times.setdefault(name, []).append(time.process_time() - start)
    return {name: median(samples) for name, samples in times.items()}


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        small, large = (seconds(Path(name, str(size)), size) for size in SIZES)
    for page, time_taken in small.items():
        print(
            f"{page}: {1000 * time_taken:.1f} ms and {1000 * large[page]:.1f} ms: {large[page] / time_taken:.1f} times"
        )


if __name__ == "__main__":
    main()
