import enum
import functools
import typing
from dataclasses import dataclass, field

CURRENCIES = ["EUR", "GBP"]


class ShopError(Exception):
    pass


class OutOfStock(ShopError, LookupError):
    def __init__(self, name, wanted):
        super().__init__(name, wanted)
        self.wanted = wanted

    def __str__(self):
        return f"no {self.args[0]} left"


class Colour(enum.Enum):
    RED = "red"
    BLUE = "blue"

    def other(self):
        return Colour.BLUE if self is Colour.RED else Colour.RED


class Level(enum.IntEnum):
    LOW = 1
    HIGH = 2


class Point(typing.NamedTuple):
    x: int
    count: int = 0

    def moved(self, step):
        return Point(self.x + step, self.count)


@dataclass(frozen=True, order=True)
class Item:
    name: str
    price: int = 1
    tags: tuple = field(default=(), compare=False)


@functools.total_ordering
class Money:
    made = 0

    def __init__(self, cents):
        self.cents = cents
        Money.made += 1

    @classmethod
    def parse(cls, text):
        return cls(round(float(text) * 100))

    @staticmethod
    def symbol():
        return "€"

    @property
    def euros(self):
        return self.cents / 100

    @euros.setter
    def euros(self, value):
        if value < 0:
            raise ValueError("negative")
        self.cents = round(value * 100)

    def __add__(self, other):
        return Money(self.cents + other.cents) if isinstance(other, Money) else NotImplemented

    def __radd__(self, other):
        return self if other == 0 else NotImplemented

    def __mul__(self, times):
        return Money(self.cents * times)

    __rmul__ = __mul__

    def __neg__(self):
        return Money(-self.cents)

    def __eq__(self, other):
        return isinstance(other, Money) and self.cents == other.cents

    def __lt__(self, other):
        return self.cents < other.cents

    def __hash__(self):
        return hash(self.cents)

    def __bool__(self):
        return self.cents != 0

    def __float__(self):
        return self.euros

    def __format__(self, spec):
        return format(self.euros, spec)

    def __repr__(self):
        return f"Money({self.cents})"
