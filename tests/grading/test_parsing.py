"""A batch reads its submissions in several threads, so parsing must be safe there."""

import ast
import gc
import time
from concurrent.futures import ThreadPoolExecutor

import autograder.staff.grading  # noqa: F401


class Garbage:
    """Only the garbage collector can free this, and other threads run while it does."""

    def __init__(self):
        self.cycle = self

    def __del__(self):
        time.sleep(0.001)


def statements_found(depth):
    """CPython's fault shows only between threads whose stacks differ in depth."""
    if depth:
        return statements_found(depth - 1)
    Garbage()
    return len(ast.parse("x = [f(1) + 2]\n" * 300).body)


def test_threads_can_parse_at_the_same_time(request):
    thresholds = gc.get_threshold()
    request.addfinalizer(lambda: gc.set_threshold(*thresholds))
    gc.set_threshold(700)  # so that the collector runs during every call
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(statements_found, range(40))) == [300] * 40
