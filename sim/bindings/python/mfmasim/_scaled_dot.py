"""One dot product with block scales."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _library
from ._format import Format

ONE, NAN = 0x7F, 0xFF


def scale_bytes(name: str, given: "ArrayLike | None", count: int, bits: bool) -> NDArray[np.uint8]:
    if given is None:
        return np.full(count, ONE, np.uint8)
    scales = np.atleast_1d(given)
    if scales.shape != (count,):
        raise ValueError(f"{name} must have shape {(count,)}, not {scales.shape}")
    if bits:
        if scales.dtype.kind not in "iu" or scales.min() < 0 or scales.max() > NAN:
            raise ValueError(f"with bits, {name} must be integers from 0 to 255")
        return scales.astype(np.uint8)
    values = scales.astype(np.float64, casting="same_kind")
    fraction, exponent = np.frexp(values)
    if not np.all(np.isnan(values) | ((fraction == 0.5) & (abs(exponent - 1) <= ONE))):
        raise ValueError(f"{name} must be powers of two from 2**-127 to 2**127, or NaN")
    return np.where(np.isnan(values), NAN, exponent - 1 + ONE).astype(np.uint8)


def scaled_dot(
    unit: str,
    a: NDArray[Any],
    b: NDArray[Any],
    c: NDArray[Any],
    scales: "tuple[ArrayLike | None, ArrayLike | None]",
    bits: bool,
) -> "np.number[Any]":
    handle = _library.Handle("unit", unit)
    span, k = _library.scale_block(handle), len(a)
    if not span:
        raise ValueError(f"{unit} takes no scales; the units that end in .mx do")
    if k == 0:
        raise ValueError("a and b must have an inner size of at least 1")
    formats = [
        Format(_library.unit_format(handle, x)) for x in (_library.A, _library.B, _library.C)
    ]
    convert = Format.patterns if bits else Format.encode
    a, b, c = (np.array(convert(*x), np.uint64) for x in zip(formats, "abc", (a, b, c)))
    sides = [scale_bytes(f"{x}_scales", s, -(-k // span), bits) for x, s in zip("ab", scales)]
    d = np.empty(1, np.uint64)
    pointers = [a.ctypes.data, b.ctypes.data, *(side.ctypes.data for side in sides)]
    _library.check(_library.dot_scaled(handle, *pointers, k, int(c), d.ctypes.data), "invalid row")
    pattern = d.astype(formats[-1].storage)
    result: "np.number[Any]" = (pattern if bits else formats[-1].decode(pattern))[0]
    return result
