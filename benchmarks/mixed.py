"""A class of right, wrong and broken work for the ten plain tests, on this machine and on a local Dask cluster."""

import json
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Callable
from itertools import cycle
from pathlib import Path

import peers
from meter import Cost, measure

from autograder.files import write_files

SIZES = (300, 3000)
MISTAKES = "- {id: short, exercise: all, hint: The last number is left out., edits: [{old: n + 1, new: n}]}"
KINDS = [
    *[peers.CODE] * 5,
    *[peers.CODE.replace("n + 1", "n")] * 2,
    peers.CODE.replace("n + 1", "n % 7 + 1"),
    peers.CODE.replace("sum(", "1 // n * sum("),
    peers.CODE.replace("):", ")"),
]
ON_A_CLUSTER = """
import subprocess, sys
from distributed import LocalCluster
cluster = LocalCluster(n_workers=int(sys.argv[1]), threads_per_worker=1, host="127.0.0.1", dashboard_address=None)
with cluster:
    subprocess.run([*sys.argv[2:], "--scheduler", cluster.scheduler_address], check=True)
"""
# The least that any grader must do: start a process for each submission, and run its code on the tests' inputs.
FLOOR = f"""
import os, sys
for number in range(int(sys.argv[1])):
    if not os.fork():
        exec({peers.CODE + os.linesep.join(peers.CHECKS)!r})
        os._exit(0)
    os.wait()
"""


def grade(folder: Path, size: int, jobs: int, *, cluster: bool) -> Cost:
    write_files({"solutions/w1/mistakes.yaml": MISTAKES.encode()}, peers.course(folder / "course"))
    work = {f"s{n}/sums.py": f"{code}# {n}\n".encode() for n, code in zip(range(size), cycle(KINDS))}
    write_files(work, folder / "class")
    command = ["autograder", "grade", "w1", "class", "--out", "out", "--course", "course"]
    if cluster:
        command = [sys.executable, "-c", ON_A_CLUSTER, str(jobs), *command]
    else:
        command.append(f"-j{jobs}")
    cost = measure(*command, cwd=folder)
    findings = [json.loads(file.read_bytes())["findings"] for file in folder.glob("out/results/*.json")]
    assert sum(map(bool, findings)) == size // 2
    assert sum(of_student[0]["mistake"] == "short" for of_student in findings if of_student) == size // 5
    place = "a cluster" if cluster else "this machine"
    print(
        f"{size} on {place}, {jobs} at once: {cost.cpu:.1f} s CPU, {cost.wall:.1f} s, {cost.peak_mb:.0f} MB",
        flush=True,
    )
    return cost


def browse(report: Path) -> None:
    """How long a reader waits, up to the frame that shows the result."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
        page = playwright.chromium.launch(
            executable_path=path, args=["--disable-background-networking"]
        ).new_page()
        steps: dict[str, Callable[[], object]] = {
            "opening": lambda: page.goto(report.as_uri()),
            "sorting": lambda: page.click("#students th:has-text('Score')"),
            "searching": lambda: page.fill("#search", "s2999"),
        }
        for name, step in steps.items():
            start = time.monotonic()
            step()
            page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
            print(f"  the report in Chromium, {name}: {time.monotonic() - start:.2f} s")
        assert page.locator("#students tbody tr").count() == 1


def main(top: Path) -> None:
    few, many = SIZES
    cores = len(os.sched_getaffinity(0))
    floor = measure(sys.executable, "-S", "-c", FLOOR, many, cwd=top)
    for name, cluster in (("local", False), ("cluster", True)):
        small = [grade(top / f"{name}{n}", few, n, cluster=cluster) for n in range(1, cores + 1)]
        large = grade(top / name, many, cores, cluster=cluster)
        speedups = [f"{small[0].wall / cost.wall:.2f}" for cost in small[1:]]
        print("  times faster than with one core:", *speedups)
        time_share = large.wall / small[-1].wall * few / many
        memory_share = large.peak_mb / small[-1].peak_mb
        print(
            f"  {many} against {few}: {time_share:.2f} of the time for each, {memory_share:.2f} of the memory"
        )
        print(
            f"  CPU against the floor of {1000 * floor.cpu / many:.2f} ms for each: {large.cpu / floor.cpu:.0f} times"
        )
    browse(top / "local/out/report.html")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))
