import contextlib
import datetime
import json
import tracemalloc
from collections import Counter, OrderedDict, defaultdict, deque

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from autograder.sandbox.protocol import atoms
from autograder.sandbox.protocol.atoms import WireError
from autograder.sandbox.protocol.framing import frame, unframe
from autograder.sandbox.protocol.sharing import SharedContainers
from autograder.sandbox.protocol.wire import Exchange

SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=300)


def refuse(exchange, value):
    raise WireError("is not plain data")


def decode(data):
    message = unframe(bytearray(data))
    return message and Exchange(refuse, refuse).read(message[0])


def encode(value):
    return frame([Exchange(refuse, refuse).write(value)])


def raw(text):
    return frame([0])[:4] + len(text).to_bytes(4, "big") + text


def exactly(value):
    """Tells apart what == does not: types, order, nan, and the sign of zero."""
    if isinstance(value, dict):
        return type(value), [(exactly(key), exactly(item)) for key, item in value.items()]
    if isinstance(value, list | tuple | deque):
        return type(value), [exactly(item) for item in value]
    if isinstance(value, set | frozenset):
        return type(value), sorted(repr(exactly(item)) for item in value)
    if isinstance(value, np.ndarray | np.generic):
        return type(value), value.dtype, value.shape, value.tobytes()
    return type(value), repr(value)


KEYS = st.one_of(
    st.none(), st.booleans(), st.integers(), st.integers(2**62, 2**300), st.floats(allow_nan=False), st.binary(),
    st.text(st.characters(exclude_categories=())), st.fractions(), st.dates(), st.timedeltas(), st.times(),
    st.datetimes(timezones=st.sampled_from([None, datetime.UTC])), st.decimals(allow_nan=False),
)  # fmt: skip
NUMPY = arrays.arrays(
    st.sampled_from(["i8", "f4", "?", "u1", "U3", "c16"]), arrays.array_shapes(min_dims=0, min_side=0)
)
LEAVES = (
    KEYS
    | st.floats()
    | st.complex_numbers()
    | NUMPY
    | st.floats().map(np.float64)
    | st.binary().map(bytearray)
)
VALUES = st.recursive(
    LEAVES | st.sets(KEYS) | st.frozensets(KEYS),
    lambda inner: st.one_of(
        [st.lists(inner, max_size=4).map(kind) for kind in (list, tuple, deque)]
        + [
            st.dictionaries(KEYS | st.tuples(KEYS, KEYS), inner, max_size=3).map(kind)
            for kind in (dict, OrderedDict, Counter, lambda items: defaultdict(int, items))
        ]
    ),
    max_leaves=8,
)
TAGS = [
    *atoms.READERS,
    "list",
    "tuple",
    "dict",
    "set",
    "ref",
    "objects",
    "deque",
    "defaultdict",
    "dict_items",
    "slice",
    "view",
]
PARTS = (
    st.none()
    | st.integers(-2, 3)
    | st.floats()
    | st.sampled_from(["<i8", "|O", "0x1", "int", "eval", "", "<U1", "1e999"])
)
NODES = st.recursive(
    PARTS,
    lambda inner: st.builds(
        lambda tag, rest: [tag, *rest], st.sampled_from(TAGS) | inner, st.lists(inner, max_size=4)
    ),
)


@SEEDED
@given(VALUES)
def test_values_survive(value):
    assert exactly(decode(encode(value))) == exactly(value)


def test_a_list_that_is_held_twice_stays_one_list():
    inner = [1]
    first, second = decode(encode([inner, inner]))
    assert first is second


def decodes_cleanly(data):
    """Any other exception fails the test. Gives the peak memory."""
    tracemalloc.start()
    try:
        decode(data)
    except WireError:
        pass
    finally:
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    return peak


@SEEDED
@given(st.binary() | st.binary().map(raw) | NODES.map(lambda node: raw(json.dumps([node]).encode())))
def test_any_bytes_give_a_value_or_a_clean_error_in_bounded_memory(data):
    assert decodes_cleanly(data) < 2**20 + 1000 * len(data)


@SEEDED
@given(VALUES, st.integers(min_value=0), st.binary(max_size=3))
def test_so_does_a_damaged_message(value, place, junk):
    body = encode(value)[8:]
    place %= len(body)
    assert decodes_cleanly(raw(body[:place] + junk + body[place + 1 :])) < 2**20 + 1000 * len(body)


NUMBERS = st.lists(st.integers(-1, 3), max_size=3)
CHANGES = st.lists(
    st.builds(lambda number, nodes: [number, *nodes], st.integers(0, 3), st.lists(NODES, max_size=3))
)


@pytest.mark.slow
@SEEDED
@given(NODES | st.tuples(NUMBERS, CHANGES, st.lists(NUMBERS, max_size=2), NUMBERS, NUMBERS), NODES)
def test_so_does_any_report_on_shared_containers(report, node):
    shared, request = SharedContainers(lambda: Exchange(refuse, refuse)), Exchange(refuse, refuse)
    request.write_all([[1], {}, np.ones(2)])
    with contextlib.suppress(WireError):
        assert len(shared.read(report, request, request, [node])) == 1


def doubling(levels):
    node = ["list"]
    for level in range(levels):
        node = ["list", node, ["ref", levels - level]]
    return node


@pytest.mark.parametrize(
    "node",
    [
        doubling(60),
        ["list", ["ref", 0]],
        ["set", *(["int", hex(n * (2**61 - 1))] for n in range(1, 3000))],
        ["range", "0x0", hex(10**15), "0x1"],
        ["array", "<i8", [10**9, 10**9, 0], ""],
        ["array", "|O", [1], "12345678"],
        ["fraction", "0x" + "f" * 10**5, "0x3"],
        ["named", "eval"],
        ["view", ["array", "<i8", [1], "12345678"], 0, [9], [8], True],
        ["view", ["array", "<i8", [1], "12345678"], 0, [10**12], [0], True],
    ],
    ids=[
        "doubling",
        "cycle",
        "one-hash",
        "range",
        "shape",
        "pointers",
        "fraction",
        "eval",
        "beyond",
        "repeated",
    ],
)
def test_a_message_made_to_cost_time_or_run_code_is_refused(node):
    with pytest.raises(WireError):
        decode(frame([node]))


@pytest.mark.parametrize(
    "data", [raw(b"[" * 10**6), raw(b"[" + b"9" * 10**6 + b"]"), frame([0])[:4] + b"\xff" * 4], ids=len
)
def test_depth_digits_and_length_are_limited(data):
    with pytest.raises(WireError):
        decode(data)
