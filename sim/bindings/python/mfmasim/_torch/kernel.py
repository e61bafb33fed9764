"""Products of tensors on a device or a unit, and the tally of what they did."""

import collections
import itertools
import math
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import torch

from .. import _library
from .._format import FORMATS, Patterns, named, type_name
from .._product import Product

SAMPLE = 4, 32, 32  # matrices of a batch, rows and columns on which an error is measured

# They outlive a context, since a training loop may make a new one for every step.
_repeats: dict[str, Iterator[int]] = collections.defaultdict(itertools.count)


class LeftAlone(Exception):
    """Says why an operation stays PyTorch's."""


@dataclass
class Layer:
    """What one module's products did, in one direction and on one unit."""

    name: str
    backward: bool
    unit: str
    products: int = 0
    multiply_adds: int = 0
    overflowed: int = 0
    _squared_error: float = field(default=0, repr=False)
    _squared_exact: float = field(default=0, repr=False)

    @property
    def error(self) -> float:
        """The root mean square of the sampled errors, relative to that of the exact results."""
        if not self._squared_exact:
            return self._squared_error and math.inf
        return math.sqrt(self._squared_error / self._squared_exact)

    def measure(self, a: Any, b: Any, c: Any, d: Any, scales: tuple[Any, Any]) -> None:
        sizes = math.prod(d.shape[:-2]), *d.shape[-2:]
        picks, rows, cols = (_spaced(size, most) for size, most in zip(sizes, SAMPLE))
        weight = math.prod(sizes) / (len(picks) * len(rows) * len(cols))

        def sample(tensor: Any, at: Any) -> Any:
            matrix = Patterns.of_numbers("", tensor.expand(d.shape)[at])
            return Patterns(matrix.bits[np.ix_(rows, cols)], matrix.format).doubles()

        for pick in picks:
            at = tuple(map(int, np.unravel_index(pick, d.shape[:-2])))
            x, y = Patterns.of_numbers("a", a[at]), Patterns.of_numbers("b", b[at])
            x.bits, y.bits = x.bits[rows], y.bits.T[cols]
            with np.errstate(all="ignore"):
                exact = np.einsum("ik,jk", x.doubles(), y.doubles())
                for scale in scales:
                    exact *= 1 if scale is None else sample(scale, at)
                exact += 0 if c is None else sample(c, at)
                finite = np.isfinite(exact)  # a mask of -inf is no error
                self._squared_error += weight * float(
                    np.square(sample(d, at) - exact)[finite].sum()
                )
                self._squared_exact += weight * float(np.square(exact[finite]).sum())


def _spaced(size: int, most: int) -> Any:
    return np.linspace(0, size - 1, min(size, most)).round().astype(int)


def _presets(device: str, endings: list[str]) -> Iterator[str]:
    for ending in endings:
        try:
            yield Product(f"{device}.{ending}").name
        except ValueError:
            pass


class Kernel:
    def __init__(self, target: str, cast_round: str | None = None, **options: Any) -> None:
        if not isinstance(target, str):
            raise TypeError(f"a device or a unit is a name, not {type(target).__name__}")
        self.target, self.options = target, options
        self.cast_round = _library.rounding("cast_round", cast_round)
        self.layers: dict[tuple[str, bool, str], Layer] = {}
        self.place = "", False  # the layer that is running, and whether backward
        self._units: dict[tuple[str, str, bool], str | None] = {}
        self._is_unit = "." in target
        if "," in target and not self._is_unit:
            raise ValueError(
                f"'{target}' varies a device, but only a unit such as cdna3.bf16 has keys"
            )
        self._example = Product(target if self._is_unit else f"{target}.f16", **options)

    def unit(self, a: Any, b: Any) -> str:
        x, y = (FORMATS.get(type_name(side.dtype), "") for side in (a, b))
        key = x, y, x == "f32" and torch.backends.cuda.matmul.allow_tf32
        if key not in self._units:
            self._units[key] = self._choose(*key) if x and y else None
        unit = self._units[key]
        if not unit:
            kinds = " by ".join(dict.fromkeys(type_name(side.dtype) for side in (a, b)))
            raise LeftAlone(f"{self.target} has no unit for {kinds}")
        return unit

    def _choose(self, a: str, b: str, tf32: bool) -> str | None:
        if self._is_unit:
            takes_integers = not self._example.formats[0].field(_library.EXPONENT_BITS)
            return self._example.name if takes_integers == a.startswith("i") else None
        endings = ["xf32", "tf32"] if tf32 else []
        endings += [f"{a}_{b}", *([f"{a}_1k", a] if a == b else [])]
        return next(_presets(self.target, endings), None)

    def multiply(
        self,
        a: Any,
        b: Any,
        c: Any = None,
        dtype: Any = None,
        scales: tuple[Any, Any] = (None, None),
    ) -> Any:
        """a @ b + c, of `dtype` or else of a's. A batch has the same shape on both sides."""
        unit = self.unit(a, b)
        dtype = dtype or a.dtype
        if not a.numel() or not b.numel():
            zeros = torch.zeros((*a.shape[:-1], b.shape[-1]), dtype=dtype)
            return zeros if c is None else zeros + c.to(dtype)
        product = Product(_reseeded(unit), **self.options)
        product.read(Patterns.of_numbers("a", a), Patterns.of_numbers("b", b), scales)
        sums = product.run(None if c is None else Patterns.of_numbers("c", c))
        d = product.convert("D", sums, named(FORMATS[type_name(dtype)]), self.cast_round)

        key = *self.place, unit
        layer = self.layers.setdefault(key, Layer(*key))
        layer.products += 1
        layer.multiply_adds += a.numel() * b.shape[-1]
        layer.measure(a, b, c, sums.tensor(), scales)
        for text, count in product.overflows:
            if not layer.overflowed and not product.span:  # quantising clamps as a matter of course
                warnings.warn(f"{layer.name}: {text}", RuntimeWarning)
            layer.overflowed += count
        return d.tensor()


def _reseeded(unit: str) -> str:
    """A stochastic unit's seed goes up by one with each product."""
    if "round=sr" not in unit:
        return unit
    given = re.search(r",seed=(\d+)", unit)
    seed = (int(given[1]) if given else 0) + next(_repeats[unit])
    return f"{unit.replace(given[0], '') if given else unit},seed={seed % 2**32}"
