import copy
import dataclasses
import enum
from collections.abc import Iterable, Mapping

import pytest
import shop
import shop.store
from hypothesis import assume, example, given, note
from hypothesis import strategies as st
from shop import CURRENCIES, Basket, Colour, Item, Level, Money, OutOfStock, Point, ShopError
from shop_helpers import check_cents

TEN = Money(10)


@pytest.mark.parametrize("currency", CURRENCIES)
def test_constants(currency):
    assert len(currency) == 3 and shop.__version__ == "1.0"


@pytest.mark.parametrize("colour", Colour, ids=str)
def test_enums(colour):
    assert colour.other().other() is colour is Colour(colour.value) is Colour[colour.name]
    assert colour.other() != colour and colour in Colour and isinstance(colour, enum.Enum)
    assert {colour: 1}[colour] == 1 and len(Colour) == 2 and list(Colour.__members__) == ["RED", "BLUE"]


def test_integer_enums():
    assert Level.HIGH == 2 and Level.LOW < Level.HIGH and Level(2) is Level.HIGH and Level.LOW.name == "LOW"
    with pytest.raises(ValueError):
        Level(3)


def test_named_tuples():
    x, count = point = Point(1, 5).moved(2)
    assert point == (3, 5) == (x, count) == (point.x, point.count) and isinstance(point, Point)
    assert point._asdict() == {"x": 3, "count": 5} and point._replace(x=0) == Point(0, 5)
    assert Point._fields == ("x", "count") and repr(point) == "Point(x=3, count=5)"


def test_dataclasses(apple):
    assert apple == Item("apple", 3) != Item("apple") and sorted([Item("b"), apple])[0] is apple
    assert dataclasses.asdict(apple) == {"name": "apple", "price": 3, "tags": ()}
    assert dataclasses.replace(apple, price=4).price == 4 and vars(apple)["name"] == "apple"
    with pytest.raises(dataclasses.FrozenInstanceError):
        apple.price = 0
    match apple:
        case Item(name, price=3):
            assert name == "apple"
        case _:
            pytest.fail("no match")


def test_operators():
    check_cents(-(TEN + TEN) * 2, -40)
    assert sum([TEN, 2 * TEN]) == Money(30) and max(TEN, Money(9)) is TEN and Money(9) <= TEN
    assert len({TEN, Money(10)}) == 1 and not Money(0) and f"{TEN:.2f}" == "0.10" and str(TEN) == "Money(10)"
    assert float(TEN) == pytest.approx(0.1) and TEN != "ten"
    with pytest.raises(TypeError):
        TEN + 1


def test_properties_and_class_members():
    Money.made = 0
    money = Money.parse("1.5")
    money.euros += 1
    assert (money.cents, Money.symbol(), Money.made, type(money).__name__) == (250, "€", 1, "Money")
    with pytest.raises(ValueError, match="negative"):
        money.euros = -1
    assert not hasattr(money, "dollars") and not hasattr(shop, "dollars")


def test_exceptions():
    with pytest.raises(ShopError, match="no pear left") as caught:
        Basket().take("pear")
    assert caught.type is OutOfStock and caught.value.args == ("pear", 1) and caught.value.wanted == 1
    assert issubclass(OutOfStock, LookupError) and isinstance(caught.value.__cause__, StopIteration)
    with pytest.raises(LookupError):
        raise OutOfStock("fig", 2)


def test_containers(basket, apple):
    assert basket.open and apple in basket and list(basket) == basket[:] == [apple] * len(basket)
    assert isinstance(basket, Iterable) and isinstance(basket, shop.store.Holder) and not callable(basket)
    assert Basket.__doc__ == "Holds items."
    with pytest.raises(TypeError):
        shop.store.Holder()


def test_copies_and_chains(apple):
    basket = Basket[Item]()
    clone = copy.deepcopy(basket)
    basket += apple
    assert basket.add(apple) is basket and (len(basket), len(clone)) == (2, 0)


def test_context_managers():
    with Basket() as basket:
        raise KeyError("swallowed")
    with pytest.raises(ValueError), basket:
        raise ValueError
    assert not basket.open


def test_subclasses_of_containers():
    history, prices = shop.History([1]), shop.Prices()
    history.append(2)
    prices["Tea"] = 2
    assert history.undo() == 2 and history == [1] and isinstance(history, list)
    assert shop.Shelf(a=1)["b"] == 0 and shop.Shelf(a=1) == {"a": 1}
    assert prices == {"tea": 2} == dict(prices) and isinstance(prices, Mapping)


@given(st.integers(), st.integers())
@example(0, 1)
def test_a_property(a, b):
    assume(b != 0)
    note(str(a))
    check_cents(Money(a) + Money(b), a + b)


@given(st.builds(Money, st.integers(1, 9)), st.sampled_from(Colour), st.data())
def test_a_property_that_draws_objects(money, colour, data):
    assert money * data.draw(st.integers(2, 3)) > money and colour.other() is not colour


class TestInAClass:
    @pytest.fixture(scope="class")
    def money(self):
        return Money.parse("2")

    @pytest.mark.parametrize("other, total", [(Money(1), 201), (TEN, 210)])
    def test_objects_as_parameters(self, money, other, total):
        check_cents(money + other, total)

    @given(cents=st.integers(0, 99))
    def test_a_property_with_a_fixture(self, money, cents):
        check_cents(money + Money(cents), 200 + cents)
