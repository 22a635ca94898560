"""A real dask scheduler and two workers, on loopback."""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest
from support import RIGHT, grade, make_course, results_in, run, with_add, write

from autograder.errors import InputError
from autograder.staff.grading import cluster as clusters
from autograder.trusted.course import find_course
from autograder.trusted.runner.plan import Selection

pytestmark = pytest.mark.slow

CLASS = {f"s{number:02}": with_add(f"return a + b + {number % 3}") for number in range(14)}
CLASS |= {
    "loop": with_add("while True: pass"),
    "exit": RIGHT + "import os; os._exit(1)",
    "none": {"a.pdf": ""},
}


class Cluster:
    def __init__(self, folder):
        self.folder, self.processes = folder, []
        options = ["--host", "127.0.0.1", "--port", "0", "--dashboard-address", "127.0.0.1:0"]
        # The scheduler does not have Tokengrade.
        write(folder, {"bare/sitecustomize.py": "import sys\nsys.modules['autograder'] = None"})
        self._start("scheduler", *options, env={"PYTHONPATH": str(folder / "bare")})
        while not (file := folder / "scheduler.json").exists() or not file.read_text().endswith("}"):
            assert self.processes[0].poll() is None
            time.sleep(0.05)
        self.address = json.loads(file.read_text())["address"]

    def _start(self, *arguments, before=(), env=None):
        command = [
            *before,
            sys.executable,
            "-m",
            "dask",
            *arguments,
            "--no-dashboard",
            "--scheduler-file",
            "scheduler.json",
        ]
        self.processes.append(
            subprocess.Popen(
                command, cwd=self.folder, env=os.environ | (env or {}), stderr=subprocess.DEVNULL
            )
        )
        return self.processes[-1]

    def worker(self, **how):
        options = [
            "--host",
            "127.0.0.1",
            "--dashboard-address",
            "127.0.0.1:0",
            "--nthreads",
            "1",
            "--no-nanny",
        ]
        return self._start("worker", *options, **how)

    def wait_for(self, workers):
        from distributed import Client

        with Client(self.address) as client:
            client.wait_for_workers(workers, timeout=60)


@pytest.fixture
def cluster(tmp_path_factory):
    started = Cluster(tmp_path_factory.mktemp("cluster"))
    yield started
    for process in started.processes:
        process.kill()
        process.wait()


def test_results_equal_a_local_runs_though_a_worker_is_killed_and_no_disk_is_shared(cluster, tmp_path):
    victim, _ = cluster.worker(), cluster.worker()
    local = grade(tmp_path, CLASS)
    cluster.wait_for(2)
    arguments = [
        "grade",
        "1",
        "class",
        "--out",
        "there",
        "--course",
        "course",
        "--scheduler",
        cluster.address,
    ]
    with subprocess.Popen([sys.executable, "-m", "autograder", *arguments], cwd=tmp_path) as grading:
        while not (so_far := results_in(tmp_path / "there")):
            assert grading.poll() is None
            time.sleep(0.02)
        victim.kill()
        shutil.rmtree(tmp_path / "course/solutions")
    assert len(so_far) < len(local) and grading.returncode == 0
    assert results_in(tmp_path / "there") == local


def test_a_worker_with_another_version_of_a_library_is_refused(cluster, tmp_path):
    other = write(
        tmp_path,
        {"site/pytest-1.0.dist-info/METADATA": "Name: pytest\nVersion: 1.0\n", "class/a/calc.py": RIGHT},
    )
    cluster.worker(env={"PYTHONPATH": str(other / "site")})
    done = run(
        "grade",
        "1",
        "class",
        "--out",
        "out",
        "--scheduler",
        cluster.address,
        "--course",
        make_course(tmp_path),
        cwd=tmp_path,
        expect=2,
    )
    assert "a worker has pytest 1.0" in done.stderr and not results_in(tmp_path / "out")


def test_a_worker_that_cannot_confine_is_refused(cluster, tmp_path):
    no_root = "from autograder.staff.grading import probe as guards\nguards._may_change_root = lambda: False"
    write(tmp_path, {"site/sitecustomize.py": no_root, "class/a/calc.py": RIGHT})
    wrapper = [sys.executable, Path(__file__).parents[1] / "confinement/without_landlock.py"]
    cluster.worker(before=wrapper, env={"PYTHONPATH": str(tmp_path / "site")})
    done = run(
        "grade",
        "1",
        "class",
        "--out",
        "out",
        "--scheduler",
        cluster.address,
        "--course",
        make_course(tmp_path),
        cwd=tmp_path,
        expect=2,
    )
    assert "on a worker, this kernel has no Landlock" in done.stderr


@pytest.mark.parametrize(
    "address, protected",
    [
        ("tcp://127.0.0.1:8786", True),
        ("localhost:8786", True),
        ("tcp://[::1]:8786", True),
        ("tls://scheduler.example:8786", True),
        ("tcp://192.0.2.1:8786", False),
        ("scheduler.example:8786", False),
        ("ws://127.0.0.1.example:8786", False),
        ("tcp://0.0.0.0:8786", False),
    ],
)
def test_only_tls_and_the_loopback_address_protect_the_solutions(address, protected):
    assert clusters.is_protected(address) == protected


@pytest.mark.parametrize("exposed", ["scheduler", "worker"])
def test_nothing_is_sent_over_an_unprotected_connection_unless_the_user_insists(
    cluster, tmp_path, monkeypatch, exposed
):
    """The servers are on loopback, and one of them is declared to be elsewhere."""
    cluster.worker()
    monkeypatch.setattr(
        clusters, "is_protected", lambda name: (name == cluster.address) != (exposed == "scheduler")
    )
    course = find_course(make_course(tmp_path))
    with pytest.raises(InputError, match="not encrypted"):
        clusters.ClusterGrader(course, course.week("1"), cluster.address, unconfined=False, unencrypted=False)
    with clusters.ClusterGrader(
        course, course.week("1"), cluster.address, unconfined=False, unencrypted=True
    ) as grader:
        assert {
            record.outcome for record in grader.grade({"calc.py": RIGHT.encode()}, Selection()).records
        } == {"passed"}


def test_a_late_worker_of_another_version_gets_no_work_and_losing_all_workers_stops_the_run(
    cluster, tmp_path, monkeypatch
):
    good = cluster.worker()
    course, work = find_course(make_course(tmp_path)), {"calc.py": RIGHT.encode()}
    write(tmp_path, {"site/pytest-1.0.dist-info/METADATA": "Name: pytest\nVersion: 1.0\n"})
    with clusters.ClusterGrader(
        course, course.week("1"), cluster.address, unconfined=False, unencrypted=False
    ) as grader:
        cluster.worker(env={"PYTHONPATH": str(tmp_path / "site")})
        cluster.wait_for(2)
        runs = grader.each(lambda files: grader.grade(files, Selection()), [work] * 12)
        assert {record.outcome for run in runs for record in run.records} == {"passed"}
        monkeypatch.setattr(clusters, "WAIT_SECONDS", 2)
        good.kill()
        with pytest.raises(InputError, match="no worker that can grade"):
            grader.grade(work, Selection())


def test_an_adaptive_cluster_may_start_with_no_worker(tmp_path):
    from distributed import LocalCluster

    with LocalCluster(
        n_workers=0, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    ) as adaptive:
        adaptive.adapt(
            minimum=0, maximum=1, interval="100ms", wait_count=1
        )  # it retires an idle worker at once
        assert grade(tmp_path, {"a": RIGHT}, "--scheduler", adaptive.scheduler_address)["a"]["score"] == 100


def test_data_outside_the_weeks_folders_reaches_the_workers_and_its_change_is_noticed(cluster, tmp_path):
    cluster.worker()
    test = """
        from pathlib import Path
        from calc import add

        def test_from_data():
            number = int((Path(__file__).parents[2] / "data/number.txt").read_text())
            assert add(number, 1) == number + 1
        """
    work = {"ann": with_add("return a + b if a < 100 else 0")}
    for number, score in (("5", 100), ("500", 75)):
        files = {"solutions/week01_sums/tests/test_add.py": test, "solutions/data/number.txt": number}
        results = grade(tmp_path, work, "--scheduler", cluster.address, course=make_course(tmp_path, files))
        assert results["ann"]["score"] == score
