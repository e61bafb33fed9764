"""Between numbers and an operand's bit patterns, a whole array at a time."""

import math
from ctypes import c_void_p
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _library

Array = NDArray[Any]

# By width and stored fraction bits.
NUMPY_FLOATS = {(16, 10): "f2", (32, 23): "f4", (64, 52): "f8"}


class Format:
    """An operand's format, learnt from how the library encodes a few values."""

    def __init__(self, unit: c_void_p, operand: int) -> None:
        def pattern(value: float) -> int:
            return int(_library.encode(unit, operand, value))

        self.name = "abc"[operand]
        self.width: int = _library.unit_bits(unit, operand)
        size = next(size for size in (1, 2, 4, 8) if 8 * size >= self.width)
        self.storage = np.dtype(f"u{size}")
        self.sign = 1 << self.width - 1
        self.fraction = (pattern(2) - pattern(1)).bit_length() - 1
        self.min_exp = 1 - (pattern(1) >> self.fraction)
        self.overflow = pattern(math.inf)  # in every float format, one above the largest number
        self.minus_overflow = pattern(-math.inf)
        self.nan = pattern(math.nan)
        self.minus_zero = pattern(-0.0)
        self.is_integer = pattern(1) == 1
        self.native = (
            f"i{size}" if self.is_integer else NUMPY_FLOATS.get((self.width, self.fraction))
        )

    def patterns(self, given: ArrayLike) -> Array:
        """Checks patterns that the caller made."""
        bits = np.asarray(given)
        if bits.dtype.kind not in "iu":
            raise TypeError(f"with bits=True, {self.name} must hold integers, not {bits.dtype}")
        if bits.size and (int(bits.min()) < 0 or int(bits.max()) >> self.width):
            raise ValueError(f"{self.name} holds a pattern that is not {self.width} unsigned bits")
        return bits.astype(self.storage, copy=False)

    def encode(self, given: ArrayLike) -> Array:
        """As mfmasim_encode does each element."""
        values = np.asarray(given)
        if not np.can_cast(values.dtype, np.float64, "same_kind"):
            raise TypeError(f"{self.name} must hold real numbers, not {values.dtype}")
        with np.errstate(all="ignore"):
            if self.native is None:
                return self._encode_fields(values.astype(np.float64))
            if self.is_integer and not np.can_cast(values.dtype, self.native):
                whole = np.rint(np.nan_to_num(values.astype(np.float64)))
                values = np.asarray(np.clip(whole, -self.sign, self.sign - 1))
            return values.astype(self.native, copy=False).view(self.storage)

    def _encode_fields(self, values: Array) -> Array:
        size = np.fmin(np.abs(values), 2.0**200)  # beyond any such format, and finite
        exp = np.frexp(np.maximum(size, 2.0**self.min_exp))[1] - 1
        significand = np.rint(np.ldexp(size, self.fraction - exp))
        bits = np.minimum((exp - self.min_exp) * 2.0**self.fraction + significand, self.overflow)
        bits = bits.astype(np.int64)
        negated = np.where(bits == self.overflow, self.minus_overflow, bits | self.sign)
        negated = np.where(bits == 0, self.minus_zero, negated)
        signed = np.where(np.signbit(values), negated, bits)
        return np.where(np.isnan(values), self.nan, signed).astype(self.storage)

    def decode(self, bits: Array) -> Array:
        """Results, which are integers or laid out as IEEE 754's are."""
        if self.native:
            return bits.view(self.native)
        size = bits.astype("i8") & self.sign - 1
        binade = np.maximum((size >> self.fraction) - 1, 0)
        significand = (size - (binade << self.fraction)).astype(np.float64)
        values = np.ldexp(significand, binade + self.min_exp - self.fraction)
        values[size >= self.overflow] = np.inf
        values[size > self.overflow] = np.nan
        return np.where(bits >= self.sign, -values, values)
