import abc
import typing
from collections import UserDict

from .goods import OutOfStock

T = typing.TypeVar("T")


class Holder(abc.ABC):
    @abc.abstractmethod
    def add(self, item): ...


class Basket(Holder, typing.Generic[T]):
    """Holds items."""

    def __init__(self, items=()):
        self._items = list(items)
        self.open = False

    def add(self, item):
        self._items.append(item)
        return self

    def take(self, name):
        try:
            return next(item for item in self._items if item.name == name)
        except StopIteration as error:
            raise OutOfStock(name, 1) from error

    def __len__(self):
        return len(self._items)

    def __iter__(self):
        yield from self._items

    def __getitem__(self, index):
        return self._items[index]

    def __iadd__(self, item):
        return self.add(item)

    def __enter__(self):
        self.open = True
        return self

    def __exit__(self, kind, error, traceback):
        self.open = False
        return kind is not None and issubclass(kind, KeyError)


class History(list):
    def undo(self):
        return self.pop()


class Shelf(dict):
    def __missing__(self, key):
        return 0


class Prices(UserDict):
    def __setitem__(self, key, value):
        super().__setitem__(key.lower(), value)
