"""PyTorch's plain products. Each function takes the arguments of the operator of its name.

An operand that PyTorch would refuse is left to PyTorch, which then raises its own error.
"""

from typing import Any

import torch

from .kernel import Kernel, LeftAlone


def require(condition: bool) -> None:
    if not condition:
        raise LeftAlone("its operands do not fit together")


def _fit(rank: int, a: Any, b: Any) -> bool:
    return bool(a.dim() == b.dim() == rank and (*a.shape[:-2], a.shape[-1]) == b.shape[:-1])


def _affine(
    kernel: Kernel, rank: int, c: Any, a: Any, b: Any, dtype: Any, beta: Any, alpha: Any
) -> Any:
    require(_fit(rank, a, b) and a.dtype == b.dtype)
    dtype = dtype or a.dtype
    if c is not None:
        require(c.dtype in (a.dtype, dtype))
        c = c.expand(*a.shape[:-1], b.shape[-1])
    if beta == 0:
        c = None  # and so are its NaNs ignored
    if alpha == 1 and (beta == 1 or c is None):
        return kernel.multiply(a, b, c, dtype)
    wide = torch.promote_types(dtype, torch.float32) if dtype.is_floating_point else dtype
    d = alpha * kernel.multiply(a, b, None, wide)
    return (d if c is None else d + beta * c.to(wide)).to(dtype)


def addmm(
    kernel: Kernel, c: Any, a: Any, b: Any, dtype: Any = None, *, beta: Any = 1, alpha: Any = 1
) -> Any:
    return _affine(kernel, 2, c, a, b, dtype, beta, alpha)


def baddbmm(
    kernel: Kernel, c: Any, a: Any, b: Any, dtype: Any = None, *, beta: Any = 1, alpha: Any = 1
) -> Any:
    return _affine(kernel, 3, c, a, b, dtype, beta, alpha)


def addbmm(kernel: Kernel, c: Any, a: Any, b: Any, **factors: Any) -> Any:
    require(_fit(3, a, b))
    return addmm(kernel, c, a.transpose(0, 1).flatten(1), b.flatten(0, 1), **factors)


def addmv(kernel: Kernel, c: Any, a: Any, x: Any, **factors: Any) -> Any:
    return addmm(kernel, c if c is None else c[..., None], a, x[..., None], **factors)[:, 0]


def mm(kernel: Kernel, a: Any, b: Any, dtype: Any = None) -> Any:
    return addmm(kernel, None, a, b, dtype)


def bmm(kernel: Kernel, a: Any, b: Any, dtype: Any = None) -> Any:
    return baddbmm(kernel, None, a, b, dtype)


def mv(kernel: Kernel, a: Any, x: Any) -> Any:
    return addmv(kernel, None, a, x)


def dot(kernel: Kernel, x: Any, y: Any) -> Any:
    return mv(kernel, x[None], y)[0]


def _int_mm(kernel: Kernel, a: Any, b: Any) -> Any:
    require(a.dtype == torch.int8)
    return mm(kernel, a, b, torch.int32)


def _scaled_mm(
    kernel: Kernel,
    a: Any,
    b: Any,
    scale_a: Any,
    scale_b: Any,
    bias: Any = None,
    scale_result: Any = None,
    out_dtype: Any = None,
    use_fast_accum: bool = False,
) -> Any:
    require(_fit(2, a, b))
    for scale, line in (scale_a, (len(a), 1)), (scale_b, (1, b.shape[1])):
        if scale.dtype != torch.float32 or (scale.numel() > 1 and scale.shape != line):
            raise LeftAlone("its scales are not one float32 for each tensor, row or column")
    if scale_result is not None:
        raise LeftAlone("it scales its result")
    return kernel.multiply(a, b, bias, out_dtype, (scale_a, scale_b))


OPERATORS: dict[str, Any] = {
    function.__name__: function
    for function in (addmm, baddbmm, addbmm, addmv, mm, bmm, mv, dot, _int_mm, _scaled_mm)
} | {"vdot": dot}
