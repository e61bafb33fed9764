"""A batch of matrix products, by one of the library's plans."""

import operator
from typing import Any

import numpy as np

from . import _library, _program
from ._format import Array, Format, Patterns, named
from ._operand import Operand


def _matrix(array: Array) -> _library.Matrix:
    return _library.Matrix(array.ctypes.data, *(step // array.itemsize for step in array.strides))


def _spread(name: str, array: Array, shape: tuple[int, ...]) -> Array:
    try:
        return np.broadcast_to(np.require(array, None, ["A"]), shape)
    except ValueError:
        raise ValueError(
            f"{name} has shape {array.shape}, which does not broadcast to {shape}"
        ) from None


def _result_shape(a: tuple[int, ...], b: tuple[int, ...]) -> tuple[int, ...]:
    if min(len(a), len(b)) < 2 or a[-1] != b[-2]:
        raise ValueError(f"gemm takes matrices of m x k and k x n, not {a} and {b}")
    if a[-1] == 0:
        raise ValueError("a and b must have an inner size of at least 1")
    try:
        return *np.broadcast_shapes(a[:-2], b[:-2]), a[-2], b[-1]
    except ValueError:
        raise ValueError(f"the batches of {a} and {b} do not broadcast together") from None


class Product:
    """Use one only once. Afterwards, `overflows` has the command's warnings and their counts."""

    def __init__(
        self,
        unit: str,
        *,
        threads: int = 0,
        split_k: int = 1,
        promote: int = 0,
        c_last: bool = False,
        input_round: str | None = None,
    ) -> None:
        self.unit = _library.Handle("unit", unit)
        self.name: str = _library.unit_name(self.unit).decode()
        self.span: int = _library.scale_block(self.unit)
        self.formats = [
            Format(_library.unit_format(self.unit, x)) for x in (_library.A, _library.B)
        ]
        self.input_round, self.rounding = input_round, _library.rounding("input_round", input_round)
        self.plan = _library.Plan(self.unit)
        self.overflows: list[tuple[str, int]] = []
        for option, name, value, least, most in (
            (_library.THREADS, "threads", threads, 0, 1024),
            (_library.SPLIT_K, "split_k", split_k, 1, 2**31 - 1),
            (_library.PROMOTE, "promote", promote, 0, 2**31 - 1),
            (_library.C_LAST, "c_last", bool(c_last), 0, 1),
        ):
            if not least <= operator.index(value) <= most:
                raise ValueError(f"{name} must be from {least} to {most}, not {value}")
            self.plan.call(_library.plan_set, option, value)

    def read(
        self,
        a: Patterns,
        b: Patterns,
        scales: tuple[Any, Any] = (None, None),
        bits: bool = False,
        transposed: tuple[bool, bool] = (False, False),
    ) -> None:
        """Takes A, B and their scales, which settle `sum`, the format of C and of the result."""
        a, b = (x.transposed() if turn else x for x, turn in zip((a, b), transposed))
        self.shape = _result_shape(a.bits.shape, b.bits.shape)
        self.sides = Operand(a), Operand(b.transposed())
        for side, (operand, given) in enumerate(zip(self.sides, scales)):
            if given is not None:
                by_column = bool(side) != bool(transposed[side])
                operand.read_scales(f"scale_{'ab'[side]}", given, by_column, bits, self.span)
            for kind, values in operand.scales.items():
                self._lend(side, kind, values[(0,) * (values.ndim - 2)])
        self.sum = named(Format(_library.plan_sum_format(self.plan)).name)

    def run(self, c: Patterns | None) -> Patterns:
        """The finished sums, after `read`."""
        batch, (m, n) = self.shape[:-2], self.shape[-2:]

        def each(name: str, array: Array) -> Array:
            return _spread(name, array, batch + array.shape[-2:])

        for name, operand, target in zip("AB", self.sides, self.formats):
            operand.convert(target, self.span, self.input_round)
            self._note(name, operand.elements, operand.changes)
        a, b = (each(name, side.elements.bits) for name, side in zip("ab", self.sides))
        scales = [
            (side, kind, each(f"scale_{'ab'[side]}", values))
            for side, operand in enumerate(self.sides)
            for kind, values in operand.scales.items()
        ]
        start = None
        if c:
            start = _spread("c", self.convert("C", c, self.sum, self.rounding).bits, self.shape)
        d = np.empty(self.shape, self.sum.storage)
        for count, at in enumerate(np.ndindex(*batch)):
            for side, kind, values in scales:
                self._lend(side, kind, values[at])
            self.plan.call(_library.plan_set, _library.FIRST_ROW, count * m % 2**32)
            addend = None if start is None else _matrix(start[at])
            matrices = _matrix(a[at]), _matrix(b[at].T), addend, _matrix(d[at])
            self.plan.call(_library.plan_run, m, n, a.shape[-1], *matrices, None)
        return Patterns(d, self.sum)

    def run_in_program(self, c: Patterns | None, **options: Any) -> Patterns:
        """As `run`, for the engines that only the program has."""
        if len(self.shape) > 2:
            raise ValueError("only the fast engine takes batches")
        a, b = self.sides
        scales = [next(iter(side.scales.values()), None) for side in self.sides]
        options |= {"scale_a": scales[0], "scale_b": scales[1], "transpose_b": True}
        start = c and Patterns(_spread("c", c.bits, self.shape), c.format)
        bits = _program.gemm(self.name, a.elements, b.elements, c=start, **options)
        return Patterns(np.array(bits, self.sum.storage).reshape(self.shape), self.sum)

    def convert(self, name: str, given: Patterns, target: Format, rounding: int) -> Patterns:
        changes = _library.Changes()
        converted = given.to(target, rounding, changes)
        self._note(name, converted, changes)
        return converted

    def _lend(self, side: int, kind: int, values: Array) -> None:
        values = values.T if side else values
        self.plan.call(_library.plan_scale, side, kind, _matrix(values), *values.shape)

    def _note(self, name: str, converted: Patterns, changes: _library.Changes) -> None:
        if changes.overflowed:
            text = (
                f"{name} as {converted.format.name}: of {converted.bits.size} elements, "
                f"{changes.rounded} rounded, {changes.overflowed} overflowed and "
                f"{changes.vanished} vanished"
            )
            self.overflows.append((text, changes.overflowed))
