"""Makes `ast.parse` safe in threads on Python 3.11.7 and earlier.

There, all threads share one counter of the tree's depth. If the garbage collector lets another thread parse in
the middle of a call, the call raises SystemError (CPython's gh-106905). The function itself is replaced, because
libraries and `ast.literal_eval` call it too.
"""

import ast
import sys
import threading
from functools import wraps
from typing import Any

FIRST_SAFE_PYTHON = (3, 11, 8)


def parse_one_at_a_time() -> None:
    if sys.version_info >= FIRST_SAFE_PYTHON:
        return
    parse, lock = ast.parse, threading.RLock()

    @wraps(parse)
    def locked_parse(*arguments: Any, **options: Any) -> Any:
        with lock:
            return parse(*arguments, **options)

    ast.parse = locked_parse
