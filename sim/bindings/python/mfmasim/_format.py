"""Between numbers and a format's bit patterns, a whole array at a time, by the library."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _library

Array = NDArray[Any]

# The formats that numpy has too.
DTYPES = {"f16": "f2", "f32": "f4", "f64": "f8", "i8": "i1", "i32": "i4"}
DTYPES |= {"ieee-e5m10": "f2", "ieee-e8m23": "f4"}


class Format:
    def __init__(self, handle: Any) -> None:
        self.handle = handle
        self.name: str = _library.format_name(handle).decode()
        self.width: int = _library.format_field(handle, _library.BITS)
        self.storage = np.min_scalar_type((1 << self.width) - 1)

    def patterns(self, operand: str, given: ArrayLike) -> Array:
        """Checks patterns that the caller made."""
        bits = np.asarray(given)
        if bits.dtype.kind not in "iu":
            raise TypeError(f"with bits=True, {operand} must hold integers, not {bits.dtype}")
        if bits.size and (int(bits.min()) < 0 or int(bits.max()) >> self.width):
            raise ValueError(f"{operand} holds a pattern that is not {self.width} unsigned bits")
        return bits.astype(self.storage, copy=False)

    def encode(self, operand: str, given: ArrayLike) -> Array:
        values = np.asarray(given)
        if not np.can_cast(values.dtype, np.float64, "same_kind"):
            raise TypeError(f"{operand} must hold real numbers, not {values.dtype}")
        code = values.dtype.str[1:]
        name = next((name for name, dtype in DTYPES.items() if dtype == code), "f64")
        return self._convert(_named(name), values.astype(DTYPES[name], copy=False))

    def decode(self, bits: Array) -> Array:
        """As float64 if numpy lacks the format."""
        if self.name in DTYPES:
            return bits.view(DTYPES[self.name])
        return _named("f64")._convert(self, bits).view("f8")

    def _convert(self, source: "Format", array: Array) -> Array:
        if source.name == self.name:
            return array.view(self.storage)
        array = np.require(array, None, ["A"] if array.flags.f_contiguous else ["A", "C"])
        bits = np.empty_like(array, self.storage)
        places = source.handle, array.ctypes.data, self.handle, bits.ctypes.data
        _library.convert(*places, array.size, _library.RNE, None)
        return bits


def _named(name: str) -> Format:
    return Format(_library.Handle("format", name))
