"""The classes of libraries that a proxy counts as an instance of: exceptions, models, layers and optimisers."""

import sys
from collections.abc import Callable
from typing import Any

# Tests ask `isinstance` about these. A proxy never passes for data, such as a tensor, since tests trust what data says.
_MODELS = ("sklearn.", "torch.nn.modules.", "torch.optim.", "torch.utils.data.")


def _loaded(module: str, name: str) -> type | None:
    """The class, if this process has imported it. If it has not, no test can ask about it."""
    kind = getattr(sys.modules.get(module), "__dict__", {}).get(name)
    return kind if isinstance(kind, type) and kind.__module__ == module else None


def is_model(kind: type) -> bool:
    """Whether it is an estimator or a network. A loss is only ever called, so it does not count."""
    modules = {base.__module__ for base in kind.__mro__}
    return (
        bool(modules & {"sklearn.base", "torch.nn.modules.module"}) and "torch.nn.modules.loss" not in modules
    )


def library_error(module: str, name: str, allowed: Callable[[str], bool]) -> type | None:
    """An allowed library's exception. One that is built on another, such as `SkipTest`, could control pytest."""
    kind = _loaded(module, name)
    if not kind or not issubclass(kind, Exception) or module == "builtins":
        return None
    modules = {base.__module__.partition(".")[0] for base in kind.__mro__} - {"builtins"}
    return kind if all(map(allowed, modules)) else None


def model_class(module: str, name: str, bases: list[Any]) -> type | None:
    """What the proxy's `__class__` is. `bases` are the proxies of the class's bases."""
    if module.startswith(_MODELS) and (kind := _loaded(module, name)):
        return None if issubclass(kind, dict | list | tuple | BaseException) else kind
    models = [model for base in bases if (model := vars(base).get("_proxy_model"))]
    return type(name, tuple(dict.fromkeys(models)), {"__module__": module}) if models else None
