"""An ordinary package, which the differential test runs in one process and across the boundary."""

from .goods import CURRENCIES, Colour, Item, Level, Money, OutOfStock, Point, ShopError
from .store import Basket, History, Prices, Shelf

__version__ = "1.0"
__all__ = [
    "CURRENCIES",
    "Basket",
    "Colour",
    "History",
    "Item",
    "Level",
    "Money",
    "OutOfStock",
    "Point",
    "Prices",
]
__all__ += ["Shelf", "ShopError"]
