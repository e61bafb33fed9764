"""Convolutions of any rank as one matrix product for each group."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import torch

from .kernel import Kernel
from .matrices import require


@dataclass
class Axis:
    taps: int
    stride: int
    dilation: int
    before: int  # zeros at each end; a negative number cuts
    after: int

    @property
    def span(self) -> int:
        return self.dilation * (self.taps - 1) + 1


def _axes(weight: Any, *settings: Sequence[int]) -> list[Axis]:
    rank = weight.dim() - 2
    require(rank > 0 and all(len(setting) in (1, rank) for setting in settings))
    stride, padding, dilation = (list(setting) * (rank // len(setting)) for setting in settings)
    require(min(stride + dilation) > 0 and min(padding) >= 0)
    return list(map(Axis, weight.shape[2:], stride, dilation, padding, padding))


def _windows(x: Any, axes: list[Axis]) -> Any:
    """images x channels x places... x taps..."""
    x = torch.constant_pad_nd(x, [end for axis in axes[::-1] for end in (axis.before, axis.after)])
    for dim, axis in enumerate(axes, 2):
        require(x.shape[dim] >= axis.span)
        x = x.unfold(dim, axis.span, axis.stride)[..., :: axis.dilation]
    return x


def _rows(x: Any, groups: int, rank: int) -> Any:
    """groups x (image, place) x (channel, tap), from windows or from plain images."""
    x = x.unflatten(1, (groups, x.shape[1] // groups))
    x = x.permute(1, 0, *range(3, 3 + rank), 2, *range(3 + rank, x.dim()))
    return x.flatten(2 + rank).flatten(1, 1 + rank)


def _forward(kernel: Kernel, x: Any, weight: Any, bias: Any, axes: list[Axis], groups: int) -> Any:
    require(x.shape[1] == groups * weight.shape[1])
    windows, width = _windows(x, axes), len(weight) // groups
    filters = weight.flatten(1).unflatten(0, (groups, width)).transpose(1, 2)
    c = None if bias is None else bias.reshape(groups, 1, width)
    d = kernel.multiply(_rows(windows, groups, len(axes)), filters, c)
    places = windows.shape[2 : x.dim()]
    d = d.reshape(groups, len(x), *places, width).permute(1, 0, -1, *range(2, x.dim()))
    return d.flatten(1, 2).contiguous()


def _transposed(
    kernel: Kernel,
    y: Any,
    weight: Any,
    bias: Any,
    axes: list[Axis],
    groups: int,
    sizes: Sequence[int],
) -> Any:
    """A convolution with the mirrored filters, after zeros are put between strided places."""
    lengths = [(size - 1) * axis.stride + 1 for size, axis in zip(y.shape[2:], axes)]
    spaced = y.new_zeros((*y.shape[:2], *lengths))
    spaced[(..., *(slice(None, None, axis.stride) for axis in axes))] = y
    mirrored = weight.flip(list(range(2, weight.dim()))).unflatten(0, (groups, -1))
    back = [
        Axis(axis.taps, 1, axis.dilation, axis.span - 1 - axis.before, size + axis.before - length)
        for axis, size, length in zip(axes, sizes, lengths)
    ]
    return _forward(kernel, spaced, mirrored.transpose(1, 2).flatten(0, 1), bias, back, groups)


def convolution(
    kernel: Kernel,
    x: Any,
    weight: Any,
    bias: Any,
    stride: list[int],
    padding: list[int],
    dilation: list[int],
    transposed: bool,
    output_padding: list[int],
    groups: int,
    *tuning: bool,
) -> Any:
    kernel.unit(x, weight)
    require(
        x.dim() == weight.dim()
        and x.dtype == weight.dtype
        and groups > 0
        and len(weight) % groups == 0
    )
    width = groups * weight.shape[1] if transposed else len(weight)
    require(bias is None or (bias.dtype == x.dtype and bias.shape == (width,)))
    axes = _axes(weight, stride, padding, dilation)
    if not transposed:
        d = _forward(kernel, x, weight, bias, axes, groups)
    else:
        sizes = [
            (size - 1) * axis.stride + axis.span - 2 * axis.before + more
            for size, axis, more in zip(x.shape[2:], axes, list(output_padding) * len(axes))
        ]
        d = _transposed(kernel, x, weight, bias, axes, groups, sizes)
    channels_last = any(
        t.dim() == 4
        and not t.is_contiguous()
        and t.is_contiguous(memory_format=torch.channels_last)
        for t in (x, weight)
    )
    return d.contiguous(memory_format=torch.channels_last) if channels_last else d


def convolution_backward(
    kernel: Kernel,
    grad: Any,
    x: Any,
    weight: Any,
    bias_sizes: Any,
    stride: list[int],
    padding: list[int],
    dilation: list[int],
    transposed: bool,
    output_padding: list[int],
    groups: int,
    wanted: list[bool],
) -> tuple[Any, Any, Any]:
    kernel.unit(x, weight)
    axes = _axes(weight, stride, padding, dilation)
    of_x = of_weight = of_bias = None
    if wanted[0] and transposed:
        of_x = _corner(_forward(kernel, grad, weight, None, axes, groups), x.shape[2:])
    elif wanted[0]:
        of_x = _transposed(kernel, grad, weight, None, axes, groups, x.shape[2:])
    if wanted[1]:
        outer, inner = (x, grad) if transposed else (grad, x)
        windows = _corner(_windows(inner, axes), outer.shape[2:])
        a, b = (_rows(side, groups, len(axes)) for side in (outer, windows))
        of_weight = kernel.multiply(a.transpose(1, 2), b).reshape(weight.shape)
    if wanted[2]:
        of_bias = grad.sum([0, *range(2, grad.dim())])
    return of_x, of_weight, of_bias


def _corner(x: Any, places: Sequence[int]) -> Any:
    """Without the places that only a transposed convolution's output_padding adds."""
    return x[(slice(None), slice(None), *map(slice, places))]


OPERATORS: dict[str, Any] = {
    "convolution": convolution,
    "_convolution": convolution,
    "convolution_backward": convolution_backward,
}
