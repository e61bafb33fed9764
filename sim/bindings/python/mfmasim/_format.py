"""Arrays of numpy, ml_dtypes and PyTorch as bit patterns, and conversions by the library."""

import ctypes
import functools
import sys
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _library

Array = NDArray[Any]

# The three libraries give a type the same name. numpy has only the first group.
NUMPY_TYPES = {"f16": "float16", "f32": "float32", "f64": "float64", "i8": "int8", "i32": "int32"}
TYPES = NUMPY_TYPES | {
    "bf16": "bfloat16",
    "e4m3": "float8_e4m3fn",
    "e5m2": "float8_e5m2",
    "fp8": "float8_e4m3fnuz",
    "bf8": "float8_e5m2fnuz",
    "e2m3": "float6_e2m3fn",
    "e3m2": "float6_e3m2fn",
    "e2m1": "float4_e2m1fn",
}
FORMATS = {kind: name for name, kind in TYPES.items()}
SAME_BITS = {"ieee-e5m10": "f16", "ieee-e8m23": "f32", "xf32": "f32", "tf32": "f32"}


class Format:
    def __init__(self, handle: Any) -> None:
        self.handle = handle
        self.name: str = _library.format_name(handle).decode()
        self.stored_as = SAME_BITS.get(self.name, self.name)
        self.width = self.field(_library.BITS)
        self.storage = np.min_scalar_type((1 << self.width) - 1)

    def field(self, field: int) -> int:
        return int(_library.format_field(self.handle, field))


@functools.cache
def named(name: str) -> Format:
    return Format(_library.Handle("format", name))


def is_tensor(given: Any) -> bool:
    return isinstance(given, getattr(sys.modules.get("torch"), "Tensor", ()))


def type_name(dtype: Any) -> str:
    return str(dtype.name) if isinstance(dtype, np.dtype) else str(dtype).removeprefix("torch.")


def as_array(given: Any) -> tuple[Array, str]:
    """The caller's memory, and the name of its type. A type that numpy lacks comes as integers."""
    if not is_tensor(given):
        array = np.asarray(given)
        return array.astype(array.dtype.newbyteorder("="), copy=False), array.dtype.name
    kind, tensor = type_name(given.dtype), given.detach().cpu().resolve_neg()
    if kind == "bfloat16" or kind.startswith("float8"):
        tensor = tensor.view(getattr(sys.modules["torch"], f"int{8 * tensor.element_size()}"))
    return tensor.numpy(), kind


@dataclass
class Patterns:
    bits: Array
    format: Format

    @staticmethod
    def of_numbers(operand: str, given: Any) -> "Patterns":
        array, kind = as_array(given)
        if kind not in FORMATS:
            if is_tensor(given) and kind.startswith("float"):
                array = given.detach().cpu().double().numpy()
            if not np.can_cast(array.dtype, np.float64, "same_kind"):
                raise TypeError(f"{operand} must hold real numbers, not {kind}")
            array, kind = array.astype(np.float64), "float64"
        stored = named(FORMATS[kind])
        return Patterns(array.view(stored.storage), stored)

    @staticmethod
    def of_integers(operand: str, given: Any, stored: Format) -> "Patterns":
        bits, kind = as_array(given)
        if not kind.startswith(("int", "uint")):
            raise TypeError(f"as bit patterns, {operand} must hold integers, not {kind}")
        if bits.dtype.kind == "i" and 8 * bits.itemsize == stored.width:
            bits = bits.view(stored.storage)
        if bits.size and (int(bits.min()) < 0 or int(bits.max()) >> stored.width):
            raise ValueError(f"{operand} holds a pattern that is not {stored.width} unsigned bits")
        return Patterns(bits.astype(stored.storage, copy=False), stored)

    def to(
        self, target: Format, rounding: int = 0, changes: _library.Changes | None = None
    ) -> "Patterns":
        """Converts by value. Patterns that are stored as the target's are not even copied."""
        if self.format.stored_as == target.stored_as:
            return Patterns(self.bits, target)
        source = np.require(self.bits, None, ["A"] if self.bits.flags.f_contiguous else ["A", "C"])
        bits = np.empty_like(source, target.storage)
        places = self.format.handle, source.ctypes.data, target.handle, bits.ctypes.data
        _library.convert(*places, source.size, rounding, changes and ctypes.byref(changes))
        return Patterns(bits, target)

    def transposed(self) -> "Patterns":
        return Patterns(self.bits.swapaxes(-1, -2), self.format) if self.bits.ndim > 1 else self

    def doubles(self) -> Array:
        return self.to(named("f64")).bits.view(np.float64)

    def array(self, library: Any = np) -> Array:
        """With the type of numpy or of `library`, or else as float64."""
        kind = TYPES.get(self.format.stored_as, "")
        dtype = getattr(np if self.format.stored_as in NUMPY_TYPES else library, kind, None)
        return self.bits.view(dtype) if dtype else self.doubles()

    def like(self, *operands: Any) -> Any:
        """With a type of PyTorch or ml_dtypes, if an operand has one."""
        if any(map(is_tensor, operands)):
            return self.tensor()
        homes = [x.dtype.type.__module__ for x in operands if isinstance(x, np.ndarray)]
        return self.array(sys.modules["ml_dtypes"] if "ml_dtypes" in homes else np)

    def tensor(self) -> Any:
        """As float64 if PyTorch lacks the format."""
        torch = sys.modules["torch"]
        dtype = getattr(torch, TYPES.get(self.format.stored_as, ""), None)
        if dtype is None:
            return torch.from_numpy(self.doubles())
        return torch.from_numpy(self.bits.view(f"i{self.bits.itemsize}")).view(dtype)
