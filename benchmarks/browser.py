"""What the site costs a student in Chromium: the downloads, the wait for the editor, and a check against a native one.

The server compresses nothing. Give the folder of a site with all weeks, or none to have one built.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median
from typing import Any

from playwright.sync_api import Browser, Page, Route, sync_playwright

import autograder
from autograder.files import write_files
from autograder.staff.grading.materials import reference_files
from autograder.trusted.course import Week, find_course
from autograder.trusted.course.mistakes import read_mistakes, with_mistake

ROOT = Path(__file__).parents[1]
ROUNDS = 3
WEEKS = ("1", "2")  # one with a small library, and one with NumPy
TYPING_SECONDS = 3  # between two checks
sent: list[int] = []  # the size of each file that the server has sent


class Counting(SimpleHTTPRequestHandler):
    def copyfile(self, source: Any, outputfile: Any) -> None:
        data = source.read()
        sent.append(len(data))
        outputfile.write(data)

    def log_message(self, format: str, *args: Any) -> None:
        """The figures are the only output."""


def handout_bytes(browser: Browser, address: str) -> int:
    sent.clear()
    with browser.new_context() as context:
        context.new_page().goto(address, wait_until="networkidle")
    return sum(sent)


def typing_seconds(browser: Browser, address: str) -> float:
    """Python's files never arrive, so the editor cannot be waiting for them."""
    with browser.new_context() as context:
        held: list[Route] = []
        context.route("**/runtime/pyodide*/*", lambda route: held.append(route))
        page = context.new_page()
        start = time.monotonic()
        page.goto(address)
        page.locator("#work-editor .cm-content").press_sequentially("#")
        page.wait_for_function("localStorage.length > 0")
        seconds = time.monotonic() - start
        for route in held:
            route.abort()
        return seconds


def check_seconds(page: Page) -> float:
    start = time.monotonic()
    page.click("#work-check")
    page.wait_for_function("document.querySelector('#work-results .exercises')", timeout=300_000)
    return time.monotonic() - start


def native_seconds(repository: Path, week: Week) -> float:
    command = [sys.executable, "-m", "autograder", "check", week.name, week.exercises[0].id]
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    start = time.monotonic()
    done = subprocess.run(command, cwd=repository, env=environment, capture_output=True)
    if b"Public tests" not in done.stdout:
        raise SystemExit(done.stderr.decode())
    return time.monotonic() - start


def compare_checks(page: Page, repository: Path, week: Week, *, right: bool) -> None:
    """A wrong answer takes longer, because the check then searches for the faulty line."""
    files = reference_files(week)
    if not right:
        mistake = next(each for each in read_mistakes(week) if each.exercise == week.exercises[0].id)
        files = with_mistake(week, files, mistake)
    write_files(files, repository / week.name)
    for path, data in files.items():
        page.click(f'#work-files [value="{path}"]')
        page.locator("#work-editor .cm-content").press("Control+a")
        page.keyboard.insert_text(data.decode())
    in_browser = []
    native = []
    for _ in range(ROUNDS):
        page.wait_for_timeout(TYPING_SECONDS * 1000)
        in_browser.append(check_seconds(page))
        native.append(native_seconds(repository, week))
    print("Right code." if right else "Wrong code.", page.inner_text("#work-results li"))
    print(
        f"A further check of {week.name} {week.exercises[0].id}: {median(in_browser):.2f} s, "
        f"and {median(native):.2f} s natively. "
        f"The ratio is {median(in_browser) / median(native):.1f} (target: at most 6).",
        flush=True,
    )


def measure(browser: Browser, address: str, repository: Path) -> None:
    course = find_course(ROOT)
    largest = max(handout_bytes(browser, f"{address}/{name}/handout.html") for name in course.week_names())
    print(f"The largest handout loads {largest / 1e3:.0f} KB (target: under 500).")
    weeks = list(map(course.week, WEEKS))
    seconds = typing_seconds(browser, f"{address}/{weeks[0].name}/work.html")
    print(f"With no Python, typing is saved {seconds:.1f} s after the page is asked for.")
    with browser.new_context() as context:
        page = context.new_page()
        for week in weeks:
            sent.clear()
            start = time.monotonic()
            page.goto(f"{address}/{week.name}/work.html")
            check_seconds(page)
            print(
                f"Up to its first result, {week.name} takes {time.monotonic() - start:.1f} s and loads "
                f"{sum(sent) / 1e6:.2f} MB (target: under 20, once)."
            )
            for right in (True, False):
                compare_checks(page, repository, week, right=right)


def main() -> None:
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        if sys.argv[1:]:
            site = Path(sys.argv[1])
        else:
            site = Path(name, "site")
            autograder.site(site, everything=True, course=ROOT)
        repository = Path(name, "repository")
        shutil.unpack_archive(next(site.glob("_work/course-*.zip")), repository)
        with ThreadingHTTPServer(("127.0.0.1", 0), partial(Counting, directory=site)) as server:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            browser = playwright.chromium.launch(
                executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
            )
            measure(browser, f"http://127.0.0.1:{server.server_port}", repository)
            server.shutdown()
    print(f"The load average is {os.getloadavg()[0]:.1f}.")


if __name__ == "__main__":
    main()
