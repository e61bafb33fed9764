"""A or B with its scales, as a unit and its kernel take them (docs/tensors.md).

B is held transposed, so that K is the last axis on both sides.
"""

import ctypes
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from . import _library
from ._format import Array, Format, Patterns, as_array, named

ONE, NAN = 0x7F, 0xFF
FNUZ_LARGEST = {"fp8": 240, "bf8": 57344}


def e8m0_bytes(name: str, given: Any, bits: bool) -> Array | None:
    """None unless the scales are given as bytes."""
    scales, kind = as_array(given)
    if kind in ("uint8", "float8_e8m0fnu"):
        return scales.view(np.uint8)
    if not bits or scales.dtype.kind not in "iu":
        return None
    if scales.min() < 0 or scales.max() > NAN:
        raise ValueError(f"with bits, {name} must be integers from 0 to 255")
    return scales.astype(np.uint8)


def e8m0_of_values(name: str, given: Any) -> Array:
    values = Patterns.of_numbers(name, given).doubles()
    fraction, exponent = np.frexp(values)
    if not np.all(np.isnan(values) | ((fraction == 0.5) & (abs(exponent - 1) <= ONE))):
        raise ValueError(f"{name} must be powers of two from 2**-127 to 2**127, or NaN")
    return np.where(np.isnan(values), NAN, exponent - 1 + ONE).astype(np.uint8)


def row_scales(name: str, given: Any, count: int, bits: bool) -> Array:
    """The E8M0 bytes of one side of a dot product."""
    if given is None:
        return np.full(count, ONE, np.uint8)
    as_bytes = e8m0_bytes(name, given, bits)
    scales: Array = np.atleast_1d(e8m0_of_values(name, given) if as_bytes is None else as_bytes)
    if scales.shape != (count,):
        raise ValueError(f"{name} must have shape {(count,)}, not {scales.shape}")
    return scales


@dataclass
class Operand:
    elements: Patterns
    scales: dict[int, Array] = field(default_factory=dict)  # by the library's type of scale
    changes: _library.Changes = field(default_factory=_library.Changes)

    def read_scales(self, name: str, given: Any, by_column: bool, bits: bool, span: int) -> None:
        """`span` is the unit's scale block, or 0."""
        k = self.elements.bits.shape[-1]
        scales = e8m0_bytes(name, given, bits)
        are_bytes = scales is not None
        if scales is None:
            scales = Patterns.of_numbers(name, given).doubles()
        if scales.size == 1:
            scales = scales.reshape(1, 1)
        if scales.ndim < 2 or not scales.size:
            raise ValueError(f"{name} must be a number or a matrix, not of shape {scales.shape}")
        scales = scales.swapaxes(-1, -2) if by_column else scales
        if span and (are_bytes or 1 < scales.shape[-1] == -(-k // span)):
            self.scales[_library.E8M0] = scales if are_bytes else e8m0_of_values(name, scales)
            return
        if are_bytes:
            scales = np.where(scales == NAN, np.nan, np.ldexp(1.0, scales.astype(int) - ONE))
        changes = _library.Changes()
        rounded = Patterns.of_numbers(name, scales).to(named("f32"), 0, changes)
        if changes.overflowed or changes.vanished:
            raise ValueError(f"{name} is beyond the range of f32")
        self.scales[_library.F32] = rounded.array()

    def convert(self, target: Format, span: int, input_round: str | None) -> None:
        rounding = _library.rounding("input_round", input_round)
        if span and _library.E8M0 not in self.scales and self.elements.format.name != target.name:
            self._quantise(target, span, rounding)
        elif input_round and target.field(_library.IGNORED_BITS):
            self._round_to_read_bits(target, rounding)
        else:
            self._halve_for_fnuz(target)
            self.elements = self.elements.to(target, rounding, self.changes)

    def _quantise(self, target: Format, span: int, rounding: int) -> None:
        source = np.require(self.elements.bits, None, ["A", "C"])
        *lines, k = source.shape
        bits = np.empty(source.shape, target.storage)
        scales = np.empty((*lines, -(-k // span)), np.uint8)
        places = self.elements.format.handle, source.ctypes.data, target.handle, bits.ctypes.data
        rule = source.size // k, k, span, rounding
        status = _library.quantise(*places, scales.ctypes.data, *rule, ctypes.byref(self.changes))
        _library.check(status, f"{target.name} cannot be quantised")
        self.elements, self.scales[_library.E8M0] = Patterns(bits, target), scales

    def _round_to_read_bits(self, target: Format, rounding: int) -> None:
        exponent, fraction = map(target.field, (_library.EXPONENT_BITS, _library.FRACTION_BITS))
        read = self.elements.to(named(f"ieee-e{exponent}m{fraction}"), rounding, self.changes)
        self.elements = Patterns(
            read.bits << np.uint32(target.field(_library.IGNORED_BITS)), target
        )

    def _halve_for_fnuz(self, target: Format) -> None:
        limit = FNUZ_LARGEST.get(target.name)
        if not limit or _library.F32 not in self.scales or self.elements.format.name == target.name:
            return
        values = self.elements.doubles()
        largest = abs(values).max(-1)
        if limit < largest[np.isfinite(largest)].max(initial=0) <= 2 * limit:
            self.elements = Patterns.of_numbers("", values / 2)
            self.scales[_library.F32] = self.scales[_library.F32] * np.float32(2)
