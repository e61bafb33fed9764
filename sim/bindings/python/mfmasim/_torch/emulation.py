"""The context that catches PyTorch's operators, and its report."""

# Without its annotations, PyTorch's classes are Any.
# mypy: disable-error-code="misc"

import collections
import contextlib
import functools
import re
import warnings
from typing import Any

import torch
from torch.overrides import TorchFunctionMode
from torch.utils._python_dispatch import TorchDispatchMode

from . import attention, convolution, matrices
from .kernel import Kernel, Layer, LeftAlone
from .places import Places

OPERATORS = matrices.OPERATORS | convolution.OPERATORS | attention.OPERATORS
HIDES_PRODUCTS = re.compile(
    r"(^|_)((s?s?p?add|sm|hsp|b)?mm|matmul|q?conv(olution|\dd)?|(q|tri)?linear"
    r"|attention|transformer|rnn|lstm|gru|euclidean|matrix_exp)(_|$)"
)


@functools.cache
def _is_composite(operator: Any) -> bool:
    """Whether PyTorch computes it only by calling other operators."""
    schema, has = operator._schema, torch._C._dispatch_has_kernel_for_dispatch_key
    name = f"{schema.name}.{schema.overload_name}".rstrip(".")
    return bool(
        torch._C._dispatch_has_kernel(name)
        and has(name, "CompositeImplicitAutograd")
        and not has(name, "CPU")
    )


class _Operators(TorchDispatchMode):
    def __init__(self, emulation: "Emulation") -> None:
        super().__init__()
        self.emulation = emulation

    def __torch_dispatch__(
        self, operator: Any, types: Any, args: Any = (), kwargs: Any = None
    ) -> Any:
        if _is_composite(
            operator
        ):  # autograd takes these apart, but inference_mode has no autograd
            with self:
                key = torch._C.DispatchKey.CompositeImplicitAutograd
                return operator._op_dk(key, *args, **(kwargs or {}))
        return self.emulation._run(operator, args, kwargs or {})


class _Functions(TorchFunctionMode):
    """While there is such a mode, PyTorch's transformer modules do not use their fused layers."""

    def __init__(self, places: Places) -> None:
        super().__init__()
        self.places = places

    def __torch_function__(
        self, function: Any, types: Any, args: Any = (), kwargs: Any = None
    ) -> Any:
        if function in (torch.Tensor.backward, torch.autograd.backward, torch.autograd.grad):
            self.places.claim(args[0])
        return function(*args, **(kwargs or {}))


class Emulation:
    """What `emulate` returns. It may be entered again, and then goes on counting."""

    def __init__(self, target: str, **options: Any) -> None:
        self.left_alone: collections.Counter[tuple[str, str, str]] = collections.Counter()
        self._kernel, self._places = Kernel(target, **options), Places()
        self._entered: contextlib.ExitStack | None = None

    @property
    def layers(self) -> list[Layer]:
        return list(self._kernel.layers.values())

    def __enter__(self) -> "Emulation":
        if self._entered:
            raise RuntimeError("this emulation is running already")
        with contextlib.ExitStack() as stack:
            # oneDNN would fuse recurrent layers, and unfused attention would be widened to f32.
            stack.callback(torch._C._set_mkldnn_enabled, torch._C._get_mkldnn_enabled())
            torch._C._set_mkldnn_enabled(False)
            keep_narrow = getattr(torch.backends.cuda, "allow_fp16_bf16_reduction_math_sdp", None)
            if keep_narrow:
                stack.callback(
                    keep_narrow, torch.backends.cuda.fp16_bf16_reduction_math_sdp_allowed()
                )
                keep_narrow(True)
            stack.enter_context(self._places.watch())
            stack.enter_context(_Functions(self._places))
            stack.enter_context(_Operators(self))
            self._entered = stack.pop_all()
        return self

    def __exit__(self, *exception: Any) -> None:
        entered, self._entered = self._entered, None
        if entered:
            entered.close()

    def _run(self, operator: Any, args: Any, kwargs: dict[str, Any]) -> Any:
        name = operator._schema.name.removeprefix("aten::")
        function = OPERATORS.get(name.removesuffix("_"))
        if not function and not HIDES_PRODUCTS.search(name.replace("::", "_")):
            return operator(*args, **kwargs)
        self._kernel.place = self._places.now()
        try:
            return self._emulate(function, name.endswith("_"), args, dict(kwargs))
        except LeftAlone as refusal:
            reason = str(refusal)
        result = operator(*args, **kwargs)
        if not any(seen[1:] == (name, reason) for seen in self.left_alone):
            warnings.warn(f"{name} is left to PyTorch: {reason}", RuntimeWarning)
        self.left_alone[self._kernel.place[0], name, reason] += 1
        return result

    def _emulate(self, function: Any, in_place: bool, args: Any, kwargs: dict[str, Any]) -> Any:
        if not function:
            raise LeftAlone("mfmasim cannot take it apart")
        for x in args:
            if isinstance(x, torch.Tensor) and not _is_plain(x):
                raise LeftAlone("its tensors are not plain, dense ones on the CPU")
        out = args[0] if in_place else kwargs.pop("out", None)
        with torch.autocast("cpu", enabled=False):
            result = function(self._kernel, *args, **kwargs)
        if out is None:
            return result
        matrices.require(out.dtype == result.dtype and (not in_place or out.shape == result.shape))
        return (out if out.shape == result.shape else out.resize_(result.shape)).copy_(result)

    def __str__(self) -> str:
        table = [("layer", "pass", "unit", "products", "multiply-adds", "error", "overflowed")]
        for layer in self.layers:
            way = "backward" if layer.backward else "forward"
            counts = str(layer.products), str(layer.multiply_adds)
            table.append(
                (layer.name, way, layer.unit, *counts, f"{layer.error:.1e}", str(layer.overflowed))
            )
        widths = [max(map(len, column)) for column in zip(*table)]
        lines = [
            "  ".join(f"{cell:{side}{width}}" for cell, side, width in zip(row, "<<<>>>>", widths))
            for row in table
        ]
        if not self.layers:
            lines = ["No product was emulated."]
        if self.left_alone:
            lines.append("Left to PyTorch:")
        for (place, name, reason), count in self.left_alone.items():
            lines.append(f"  {count} x {name} in {place}: {reason}")
        return "\n".join(lines)


def _is_plain(x: Any) -> bool:
    dense = x.device.type == "cpu" and x.layout == torch.strided and not x.is_nested
    return dense and not torch._C._dispatch_keys(x).has(torch._C.DispatchKey.Python)
