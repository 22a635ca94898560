"""Make every source of random numbers repeatable, in the tests' process and in the worker."""

import importlib
import os
import random
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

_entropy = random.Random(0)  # replaces the system's random bytes


def load_generators(allowed: dict[str, str]) -> None:
    """PyTorch seeds itself from the system, so the tests' process imports it before the first seed is set."""
    if allowed.get("torch"):
        importlib.import_module("torch").set_num_threads(1)


def seed(name: str) -> None:
    number = zlib.crc32(name.encode("utf-8", "replace"))
    random.seed(number)
    _entropy.seed(number + 2**32)
    if numpy := sys.modules.get("numpy.random"):
        numpy.seed(number)
    if torch := sys.modules.get("torch"):
        torch.default_generator.manual_seed(number)


def torch_state() -> bytes | None:
    torch = sys.modules.get("torch")
    return bytes(torch.get_rng_state().tolist()) if torch else None


def restore_torch(saved: bytes | None) -> None:
    if type(saved) is bytes and (torch := sys.modules.get("torch")):
        torch.set_rng_state(torch.frombuffer(bytearray(saved), dtype=torch.uint8))


def state() -> tuple[Any, ...]:
    """The state of the global generators, as plain data."""
    numpy = sys.modules.get("numpy.random")
    if not numpy:
        return random.getstate(), None
    parts = [tuple(part.tolist()) if hasattr(part, "tolist") else part for part in numpy.get_state()]
    return random.getstate(), tuple(parts)


def restore(saved: tuple[Any, ...]) -> None:
    random.setstate(saved[0])
    if saved[1] and (numpy := sys.modules.get("numpy.random")):
        numpy.set_state(saved[1])


@contextmanager
def seeded(name: str) -> Iterator[None]:
    """For code that runs only once, such as an import: it draws the same whenever it runs, and affects nothing else."""
    numpy = sys.modules.get("numpy.random")
    saved = (random.getstate(), numpy.get_state() if numpy else None)
    entropy = _entropy.getstate()
    of_torch = torch_state()
    seed(name)
    try:
        yield
    finally:
        restore(saved)
        restore_torch(of_torch)
        _entropy.setstate(entropy)


@contextmanager
def controlled() -> Iterator[None]:
    """Inside, `Random()`, NumPy's `default_rng()`, `secrets` and `uuid4` follow the seed too."""
    library: Any = random
    original_urandom = os.urandom
    original_method = random.Random.seed
    original_function = random.seed

    def seed_generator(self: random.Random, a: Any = None, version: int = 2) -> None:
        original_method(self, _entropy.getrandbits(64) if a is None else a, version)

    os.urandom = _entropy.randbytes
    library._urandom = os.urandom
    library.Random.seed = seed_generator
    library.seed = library._inst.seed
    try:
        yield
    finally:
        os.urandom = original_urandom
        library._urandom = original_urandom
        library.Random.seed = original_method
        library.seed = original_function
