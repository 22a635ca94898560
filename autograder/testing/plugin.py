"""The plugin for plain pytest: the grader's examples, and a short message for code that is not written yet."""

from collections.abc import Generator
from pathlib import Path

import pytest

from autograder import shadows
from autograder.trusted.results.evidence import share_problem

from . import examples
from .coroutines import run_if_async
from .credit import begin_share, take_share
from .figures import take_figures
from .siblings import allow_bare_imports
from .working_folder import WorkingFolder


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addini("max_examples", "how many examples a property draws", type="int", default=100)


def pytest_load_initial_conftests(early_config: pytest.Config) -> None:
    examples.configure(early_config.getini("max_examples"))
    if (early_config.rootpath / ".tokengrade").is_dir():  # a students' repository
        early_config.add_cleanup(allow_bare_imports(early_config.rootpath))


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "speed(times): limit the test to a multiple of the reference's time")
    config.addinivalue_line("markers", "weight(number): the test's share of its exercise, by default 1")
    config.addinivalue_line(
        "markers", "asyncio: the test is a coroutine, which runs in an event loop of its own"
    )
    if (config.rootpath / ".tokengrade").is_dir():
        config.pluginmanager.register(WorkingFolder(config))


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem: pytest.Function) -> bool | None:
    return run_if_async(pyfuncitem)


def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    for item in items:
        if isinstance(item, pytest.Function) and examples.is_property(item.function):
            examples.pin(item.function, examples.PUBLIC_SEED)


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup() -> None:
    begin_share()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(
    call: pytest.CallInfo[None],
) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    report = yield
    if report.failed and call.excinfo and call.excinfo.type is NotImplementedError:
        last = call.excinfo.traceback[-1]
        report.longrepr = f"Not written yet: {last.name} in {last.path}, line {last.lineno + 1}"
    if call.when != "setup":
        share = take_share()
        if share is not None and report.passed:
            report.outcome = "failed"
            report.longrepr = str(share_problem(share))
    if call.when == "call":
        begin_share()  # a fixture may still give a share as it ends
    report.user_properties += [("figure", str(figure)) for figure in take_figures()]
    return report


def pytest_terminal_summary(terminalreporter: pytest.TerminalReporter) -> None:
    reports = (report for group in terminalreporter.stats.values() for report in group)
    properties = (pair for report in reports for pair in getattr(report, "user_properties", ()))
    if figures := dict.fromkeys(text for name, text in properties if name == "figure"):
        terminalreporter.section("figures")
        terminalreporter.line("\n".join(figures))
    for path in shadows.put_libraries_first():
        terminalreporter.line(f"Note: {shadows.warning(Path(path).as_posix())}", yellow=True)
