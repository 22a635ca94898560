import datetime
import itertools
import json
import types
import unittest
from decimal import Decimal
from unittest.mock import Mock

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from shop import *  # noqa: F403
from shop import tools
from shop.tools import due, ranked, taxed


class Flaky(Exception):
    pass


def test_dates_and_decimals():
    assert due(datetime.date(2024, 2, 1)) == datetime.date(2024, 3, 2)
    assert due(datetime.datetime(2024, 1, 1, tzinfo=datetime.UTC), days=1).tzinfo == datetime.UTC
    assert str(taxed(Decimal("1.25"), rate=Decimal("0.1"))) == "1.38"


def test_standard_collections():
    assert tools.counts("abb").most_common(1) == [("b", 2)] and tools.counts("")["z"] == 0
    assert tools.grouped(["ab", "ac"]) == {"a": ["ab", "ac"]} and tools.grouped([])["z"] == []


@pytest.mark.parametrize("key", [len, str.upper, lambda word: word[-1]], ids=["builtin", "method", "lambda"])
def test_callbacks(key):
    words = ["bb", "a", "Ccc"]
    assert ranked(words, key=key) == sorted(words, key=key) and words == ["bb", "a", "Ccc"]


def test_a_callback_that_calls_back():
    assert ranked([3, 1], key=lambda n: -tools.fibonacci(n + 5)) == [3, 1]


def test_exceptions_of_a_callback():
    action = Mock(side_effect=[Flaky(), Flaky(), "done"])
    assert tools.retry(action, Flaky) == "done" and action.call_count == 3
    with pytest.raises(Flaky):
        tools.retry(Mock(side_effect=Flaky), KeyError)


def test_changed_arguments():
    row, log = [2, 1], {}
    shelves = [row, row]
    assert tools.restock(shelves, log) is shelves and row == [1, 2] and log == {"done": True}


def test_arrays():
    array = np.arange(4).reshape(2, 2)
    assert tools.scale(array) == 12
    np.testing.assert_array_equal(array, [[0, 2], [4, 6]])


def test_decorators():
    @tools.logged
    def double(x):
        return 2 * x

    assert (double(2), double(x=3), double.calls, double.__name__) == (4, 6, 2, "double")
    assert tools.fibonacci(100) == 354224848179261915075 and tools.fibonacci.cache_info().hits > 0


def test_generators():
    totals = tools.running_total()
    assert [next(totals), totals.send(2), totals.send(3)] == [0, 2, 5] and isinstance(
        totals, types.GeneratorType
    )
    totals.close()
    assert list(tools.firsts(itertools.count(), 3)) == [0, 1, 2] and list(tools.firsts(range(9), 1)) == [0]


def test_a_generator_as_a_context_manager():
    basket = Basket()  # noqa: F405
    with pytest.raises(KeyError), tools.sale(basket) as name:
        assert name == "sale" and basket.open
        raise KeyError
    assert not basket.open


def test_output_warnings_and_exit(capsys):
    tools.receipt(5)
    assert capsys.readouterr().out == "Total: 5\n"
    with pytest.warns(DeprecationWarning, match="use new"):
        tools.old()
    with pytest.raises(SystemExit) as caught:
        tools.close_down()
    assert caught.value.code == 3


def test_files(tmp_path):
    tools.save(tmp_path / "a.json", [1])
    assert (tmp_path / "a.json").read_text() == "[1]" and tools.load(str(tmp_path / "a.json")) == [1]
    (tmp_path / "b.json").write_text("{")
    with pytest.raises(json.JSONDecodeError) as caught:
        tools.load(tmp_path / "b.json")
    assert caught.value.pos == 1
    with pytest.raises(FileNotFoundError):
        tools.load(tmp_path / "c.json")


class Classic(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.price = Money.parse("3")  # noqa: F405

    def setUp(self):
        self.basket = Basket([Item("fig")])  # noqa: F405

    def test_assertions(self):
        self.assertEqual(self.price, Money(300))  # noqa: F405
        self.assertIsInstance(self.basket, Basket)  # noqa: F405
        self.assertCountEqual(ranked([2, 1]), [1, 2])
        self.assertAlmostEqual(self.price.euros, 3)

    def test_raises(self):
        with self.assertRaisesRegex(OutOfStock, "no pear") as caught:  # noqa: F405
            self.basket.take("pear")
        self.assertEqual(caught.exception.wanted, 1)

    def test_subtests(self):
        for n, expected in [(1, 1), (10, 55), (2, 1)]:
            with self.subTest(n=n):
                self.assertEqual(tools.fibonacci(n), expected)

    @given(st.lists(st.integers()))
    def test_a_property(self, numbers):
        self.assertEqual(ranked(numbers), sorted(numbers))
