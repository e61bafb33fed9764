"""Dot products and matrix products, bit for bit as a GPU's matrix unit computes them."""

import itertools
import warnings
from typing import TYPE_CHECKING, Any

import numpy as np

from . import _format, _library, _operand, _product
from ._program import diff, explain

if TYPE_CHECKING:
    from ._torch.emulation import Emulation

__all__ = ["diff", "dot", "emulate", "explain", "gemm", "units"]
__version__: str = _library.version().decode()


def units() -> list[str]:
    """The presets' names."""
    names = map(_library.preset_name, itertools.count())
    return [name.decode() for name in itertools.takewhile(bool, names)]


def dot(
    unit: str,
    a: Any,
    b: Any,
    c: Any = 0,
    *,
    bits: bool = False,
    scale_a: Any = None,
    scale_b: Any = None,
) -> "np.number[Any]":
    """c + a[0]*b[0] + a[1]*b[1] + ..., as a numpy scalar. The arguments are as gemm's.

    A unit with block scales takes one a side for each scale block: powers of two or, with `bits`,
    E8M0 bytes. They default to 1.
    """
    product = _product.Product(unit, threads=1)
    x, y = (_read(*side, bits) for side in zip("ab", (a, b), product.formats))
    if x.bits.ndim != 1 or x.bits.shape != y.bits.shape or np.ndim(c):
        raise ValueError(
            "dot takes two vectors of one length and a scalar, "
            f"not shapes {x.bits.shape}, {y.bits.shape} and {np.shape(c)}"
        )
    x.bits, y.bits = x.bits[None, :], y.bits[:, None]
    if product.span:
        count = -(-x.bits.size // product.span)
        row = _operand.row_scales("scale_a", scale_a, count, bits)[None, :]
        column = _operand.row_scales("scale_b", scale_b, count, bits)[:, None]
        product.read(x, y, (row, column))
    elif scale_a is None and scale_b is None:
        product.read(x, y)
    else:
        raise ValueError(f"{unit} takes no scales; the units that end in .mx do")
    d = product.run(_read("c", c, product.sum, bits))
    result: "np.number[Any]" = (d.bits if bits else d.array())[0, 0]
    return result


def gemm(
    unit: str,
    a: Any,
    b: Any,
    c: Any = None,
    *,
    bits: bool = False,
    threads: int = 0,
    scale_a: Any = None,
    scale_b: Any = None,
    a_format: str | None = None,
    b_format: str | None = None,
    c_format: str | None = None,
    transpose_a: bool = False,
    transpose_b: bool = False,
    input_round: str | None = None,
    split_k: int = 1,
    promote: int = 0,
    c_last: bool = False,
    cast: str | None = None,
    cast_round: str | None = None,
    engine: str = "fast",
) -> Any:
    """a @ b + c, as a new array. `unit` is a preset or a variation.

    Leading dimensions are a batch, and broadcast as `c` does. Values are rounded to the unit's
    formats, and a RuntimeWarning tells of any that overflow. With `bits`, the operands and the
    result are bit patterns instead. The other keywords are the options of `mfmasim gemm`.
    """
    if cast_round and not cast:
        raise ValueError("cast_round needs cast")
    rounding = _library.rounding("cast_round", cast_round)
    target = _format.named(cast) if cast else None
    plan: dict[str, Any] = dict(
        threads=threads, split_k=split_k, promote=promote, input_round=input_round
    )
    product = _product.Product(unit, c_last=c_last, **plan)
    x = _read("a", a, product.formats[0], bits, a_format)
    y = _read("b", b, product.formats[1], bits, b_format)
    product.read(x, y, (scale_a, scale_b), bits, (transpose_a, transpose_b))
    start = None if c is None else _read("c", c, product.sum, bits, c_format)
    if engine == "fast":
        d = product.run(start)
    else:
        given = {name: value for name, value in plan.items() if value}
        d = product.run_in_program(start, engine=engine, c_last=bool(c_last and start), **given)
    if target:
        d = product.convert("D", d, target, rounding)
    for text, _ in product.overflows:
        warnings.warn(text, RuntimeWarning, 2)
    if bits:
        return d.bits
    return d.like(a, b) if cast else d.array()


def emulate(target: str, **options: Any) -> "Emulation":
    """A context in which PyTorch's matrix products get the bits of a device, or of one unit.

    The options are gemm's split_k, promote, c_last, input_round, cast_round and threads. Printing
    the context shows each layer's error, and the products that were left to PyTorch.
    """
    from ._torch.emulation import Emulation

    return Emulation(target, **options)


def _read(
    name: str, given: Any, wanted: _format.Format, bits: bool, stored: str | None = None
) -> _format.Patterns:
    if bits or stored:
        return _format.Patterns.of_integers(
            name, given, _format.named(stored) if stored else wanted
        )
    return _format.Patterns.of_numbers(name, given)
