"""The examples in docstrings, as tests."""

from typing import TYPE_CHECKING, Any

from autograder.sandbox.protocol.problems import Kind

from .mismatch import Mismatch

if TYPE_CHECKING:
    from doctest import Example

__tracebackhide__ = True


class _Printed(str):
    """One line of output, which is shown as Python's prompt shows it."""

    def __repr__(self) -> str:
        return str(self) or "None"


def output_mismatch(example: "Example", printed: str) -> Mismatch:
    got, expected = (text.removesuffix("\n") for text in (printed, example.want))
    if example.exc_msg:
        got, expected = got.rpartition("\n")[2], example.exc_msg.rstrip()
    if "\n" in got + expected or got.strip() == expected.strip():
        return Mismatch(Kind.DIFFERS, got=got, expected=expected)
    return Mismatch(Kind.DIFFERS, got=_Printed(got), expected=_Printed(expected))


def expect_doctests(subject: Any, *, optionflags: int = 0) -> None:
    """Fail unless the examples in the docstrings of a function, class or module all pass."""
    import doctest

    tests = [test for test in doctest.DocTestFinder().find(subject) if test.examples]
    if not tests:
        raise Mismatch(Kind.MESSAGE, text="The docstring has no examples. Put the course's examples back.")
    report: list[str] = []
    runner = doctest.DocTestRunner(verbose=False, optionflags=optionflags | doctest.FAIL_FAST)
    for test in tests:
        if runner.run(test, out=report.append).failed:
            raise Mismatch(Kind.MESSAGE, text="".join(report).lstrip("*\n"))
