"""How PyTorch's tensors cross. See `carried`.

The graph behind a computed tensor stays where it is. The tensor crosses with the leaves of that graph, and with a
function that gives their gradients. The other side joins these into its own graph, as one step.
"""

import ctypes
import math
from collections.abc import Callable
from typing import Any

import torch

from .atoms import MAX_DIMENSIONS, MAX_RANGE, WireError

_NAMES = """bool uint8 int8 int16 int32 int64 float16 bfloat16 float32 float64 complex64 complex128"""
_DTYPES = {f"torch.{name}": getattr(torch, name) for name in _NAMES.split()}
CHANGING = (torch.Tensor, torch.nn.Parameter)
FIXED = (torch.Size, torch.dtype, torch.device)


class Crossing(torch.autograd.Function):  # type: ignore[misc]
    @staticmethod
    def forward(context: Any, data: Any, gradients: Callable[..., Any], *leaves: Any) -> Any:
        context.gradients = gradients
        context.leaves = leaves  # they stay shared while something holds them
        return data.clone()

    @staticmethod
    def backward(context: Any, gradient: Any) -> Any:
        return None, None, *context.gradients(gradient, torch.is_grad_enabled())


def _data(tensor: Any) -> tuple[Any, ...]:
    if tensor.layout != torch.strided or not tensor.is_cpu or str(tensor.dtype) not in _DTYPES:
        raise WireError(
            f"is a tensor that cannot cross ({tensor.layout}, {tensor.dtype}, on {tensor.device}; "
            "use a dense one on the CPU)"
        )
    dense = tensor.detach().resolve_conj().resolve_neg().contiguous()
    # PyTorch does not depend on NumPy, and has no fast way of its own to give the bytes.
    data = bytes((ctypes.c_char * dense.nbytes).from_address(dense.data_ptr()))
    return str(tensor.dtype), tuple(tensor.shape), data


def _read_data(packed: Any) -> Any:
    name, shape, data = packed
    if type(data) is not bytes or len(shape) > MAX_DIMENSIONS or min(shape, default=0) < 0:
        raise WireError("is not a value")
    if math.prod(max(1, size) for size in shape) > max(len(data), MAX_RANGE):
        raise WireError("is a tensor of an impossible shape")
    kind = _DTYPES[name]
    flat = torch.frombuffer(bytearray(data), dtype=kind) if data else torch.empty(0, dtype=kind)
    if kind is torch.bool:
        flat = flat.view(torch.uint8) != 0
    return flat.reshape(shape).clone()


def _leaves(tensor: Any) -> tuple[Any, ...]:
    leaves = []
    seen = set()
    waiting = [tensor.grad_fn]
    while waiting:
        step = waiting.pop()
        if step is not None and step not in seen:
            seen.add(step)
            waiting += [earlier for earlier, _ in step.next_functions]
            if step.name() == "torch::autograd::AccumulateGrad" and step.variable.requires_grad:
                leaves.append(step.variable)
    return tuple(leaves)


def state(value: Any) -> tuple[Any, ...]:
    if type(value) is torch.Size:
        return "size", tuple(value)
    if type(value) in FIXED:
        return type(value).__name__, str(value)
    has_gradient = (value.is_leaf or value.retains_grad) and value.grad is not None
    wants_gradient = value.is_leaf and value.requires_grad
    return "tensor", _data(value), wants_gradient, _data(value.grad) if has_gradient else None


def origin(value: Any) -> tuple[Any, ...]:
    if type(value) is torch.nn.Parameter:
        return ("parameter",)
    if type(value) in FIXED:
        return ()
    leaves = _leaves(value)
    if not leaves:
        return ()

    def gradients(gradient: Any, create_graph: bool) -> Any:
        return torch.autograd.grad(
            value, leaves, gradient, retain_graph=True, create_graph=create_graph, allow_unused=True
        )

    return gradients, *leaves


def build(state: Any, *origin: Any) -> Any:
    match state:
        case "size", tuple(sizes):
            return torch.Size(sizes)
        case "dtype", str(name):
            return _DTYPES[name]
        case "device", str(name):
            return torch.device(name)
    tensor = _read_data(state[1])
    if len(origin) > 1:
        if not all(type(leaf) in CHANGING for leaf in origin[1:]):
            raise WireError("is not a value")
        with torch.enable_grad():
            tensor = Crossing.apply(tensor, *origin)
    elif origin:
        tensor = torch.nn.Parameter(tensor, requires_grad=False)
    _set_gradient(tensor, state)
    return tensor


def _set_gradient(tensor: Any, state: Any) -> None:
    _, _, wants_gradient, gradient = state
    if tensor.is_leaf:
        tensor.requires_grad_(wants_gradient)
    if gradient is None:
        tensor.grad = None
    elif tensor.is_leaf and tensor.grad is not None:
        _overwrite(tensor.grad, gradient)
    else:
        tensor.grad = _read_data(gradient)


def _overwrite(tensor: Any, packed: Any) -> None:
    """In the same memory where that is possible, so that views of it change too."""
    new = _read_data(packed)
    if (new.shape, new.dtype) == (tensor.shape, tensor.dtype) and 0 not in tensor.stride():
        tensor.data.copy_(new)
    else:
        tensor.data = new


def update(value: Any, state: Any) -> None:
    _overwrite(value, state[1])
    _set_gradient(value, state)


def shares_memory(value: Any) -> bool:
    storage = value.untyped_storage()
    return bool(torch._C._storage_Use_Count(storage._cdata) > 2)  # the tensor and `storage` are two users
