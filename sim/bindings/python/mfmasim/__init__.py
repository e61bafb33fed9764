"""Dot products and matrix products, bit for bit as a GPU's matrix unit computes them."""

import itertools
import operator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _library
from ._format import Format as _Format
from ._scaled_dot import scale_bytes as _scale_bytes
from ._scaled_dot import scaled_dot as _scaled_dot

__all__ = ["dot", "gemm", "units"]
__version__: str = _library.version().decode()


def units() -> list[str]:
    """The presets' names."""
    names = map(_library.preset_name, itertools.count())
    return [name.decode() for name in itertools.takewhile(bool, names)]


def dot(
    unit: str,
    a: ArrayLike,
    b: ArrayLike,
    c: ArrayLike = 0,
    *,
    bits: bool = False,
    a_scales: "ArrayLike | None" = None,
    b_scales: "ArrayLike | None" = None,
) -> "np.number[Any]":
    """c + a[0]*b[0] + a[1]*b[1] + ..., as a numpy scalar. The arguments are as gemm's.

    A unit with block scales takes one a side for each scale block: powers of two or, with `bits`,
    E8M0 bytes. They default to 1.
    """
    a, b = np.asarray(a), np.asarray(b)
    if a.ndim != 1 or a.shape != b.shape or np.ndim(c):
        raise ValueError(
            "dot takes two vectors of one length and a scalar, "
            f"not shapes {a.shape}, {b.shape} and {np.shape(c)}"
        )
    if a_scales is not None or b_scales is not None:
        return _scaled_dot(unit, a, b, np.asarray(c), (a_scales, b_scales), bits)
    result: "np.number[Any]" = gemm(unit, a[None, :], b[:, None], c, bits=bits, threads=1)[0, 0]
    return result


def gemm(
    unit: str,
    a: ArrayLike,
    b: ArrayLike,
    c: ArrayLike = 0,
    *,
    bits: bool = False,
    threads: int = 0,
    a_scales: "ArrayLike | None" = None,
    b_scales: "ArrayLike | None" = None,
) -> NDArray[Any]:
    """a @ b + c, as a new array. `unit` is a preset or a variation, and `c` is broadcast.

    Values are rounded to the unit's formats, to nearest with ties to even. With `bits`, the
    operands and the result are bit patterns instead. `threads` of 0 means one a core.

    A unit with block scales takes m x k/32 `a_scales` and k/32 x n `b_scales`, as `dot` does. Any
    other takes f32 scales: one for the whole matrix, or for each of its lines or blocks.
    """
    a, b, c = np.asarray(a), np.asarray(b), np.asarray(c)
    if a.ndim != 2 or b.ndim != 2 or a.shape[1] != b.shape[0]:
        raise ValueError(f"gemm takes matrices of m x k and k x n, not {a.shape} and {b.shape}")
    (m, k), n = a.shape, b.shape[1]
    if k == 0:
        raise ValueError("a and b must have an inner size of at least 1")
    if c.ndim > 2 or any(have not in (1, want) for have, want in zip(c.shape[::-1], (n, m))):
        raise ValueError(f"c has shape {c.shape}, which does not broadcast to {(m, n)}")
    if not 0 <= operator.index(threads) <= 1024:
        raise ValueError(f"threads must be from 0 to 1024, not {threads}")

    handle = _library.Handle("unit", unit)
    plan = _library.Plan(handle)
    plan.call(_library.plan_set, _library.THREADS, threads)
    kind = _library.E8M0 if _library.scale_block(handle) else _library.F32
    scales = {
        operand: _scales(f"{'ab'[operand]}_scales", np.asarray(given), kind, bits)
        for operand, given in enumerate((a_scales, b_scales))
        if given is not None
    }
    for operand, values in scales.items():
        plan.call(_library.plan_scale, operand, kind, _matrix(values), *values.shape)
    formats = [_Format(_library.unit_format(handle, x)) for x in (_library.A, _library.B)]
    formats.append(_Format(_library.plan_sum_format(plan)))
    convert = _Format.patterns if bits else _Format.encode
    a, b, c = (np.require(convert(*x), None, ["A"]) for x in zip(formats, "abc", (a, b, c)))
    d = np.empty((m, n), formats[-1].storage)
    matrices = map(_matrix, (a, b, np.broadcast_to(c, d.shape), d))
    plan.call(_library.plan_run, m, n, k, *matrices, None)
    return d if bits else formats[-1].decode(d)


def _scales(name: str, values: NDArray[Any], kind: int, bits: bool) -> NDArray[Any]:
    if values.size == 1:
        values = values.reshape(1, 1)
    if values.ndim != 2 or not values.size:
        raise ValueError(f"{name} must be a number or a matrix, not of shape {values.shape}")
    if kind == _library.E8M0:
        return _scale_bytes(name, values.ravel(), values.size, bits).reshape(values.shape)
    return values.astype(np.float32, casting="same_kind")


def _matrix(array: NDArray[Any]) -> _library.Matrix:
    return _library.Matrix(array.ctypes.data, *(step // array.itemsize for step in array.strides))
