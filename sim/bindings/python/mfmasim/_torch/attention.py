"""PyTorch's fused attention, taken apart. As on a GPU, the scores and the softmax stay in f32."""

import math
from typing import Any

import torch

from .kernel import Kernel, LeftAlone


def _for_each_head(x: Any, q: Any) -> Any:
    """Keys and values may be shared by a group of query heads."""
    return x if x.shape[1] == q.shape[1] else x.repeat_interleave(q.shape[1] // x.shape[1], 1)


def _scale(q: Any, scale: float | None) -> float:
    return 1 / math.sqrt(q.shape[-1]) if scale is None else scale


def _scores(
    kernel: Kernel, q: Any, k: Any, dropout: float, is_causal: bool, mask: Any, scale: float | None
) -> Any:
    if dropout:
        raise LeftAlone("it has dropout")
    wide = torch.promote_types(q.dtype, torch.float32)
    scores = kernel.multiply(q, _for_each_head(k, q).mT, None, wide) * _scale(q, scale)
    if is_causal:
        later = torch.ones(scores.shape[-2:], dtype=torch.bool).triu(1)
        scores = scores.masked_fill(later, -math.inf)
    return scores if mask is None else scores + mask


def forward(
    kernel: Kernel,
    q: Any,
    k: Any,
    v: Any,
    dropout: float = 0,
    is_causal: bool = False,
    *,
    attn_mask: Any = None,
    scale: float | None = None,
) -> tuple[Any, Any]:
    scores = _scores(kernel, q, k, dropout, is_causal, attn_mask, scale)
    log_sum = scores.logsumexp(-1).nan_to_num(math.nan, math.inf, 0)  # a row may be all masked
    weights = (scores - log_sum[..., None]).exp()
    return kernel.multiply(weights.to(q.dtype), _for_each_head(v, q)), log_sum


def backward(
    kernel: Kernel,
    grad: Any,
    q: Any,
    k: Any,
    v: Any,
    out: Any,
    log_sum: Any,
    dropout: float,
    is_causal: bool,
    *,
    attn_mask: Any = None,
    scale: float | None = None,
) -> tuple[Any, Any, Any]:
    weights = (
        _scores(kernel, q, k, dropout, is_causal, attn_mask, scale) - log_sum[..., None]
    ).exp()
    wide = weights.dtype

    def product(a: Any, b: Any) -> Any:
        return kernel.multiply(a.to(q.dtype), b, None, wide)

    def shared(x: Any) -> Any:
        return x.unflatten(1, (k.shape[1], -1)).sum(2).to(q.dtype)

    of_v = product(weights.mT, grad)
    of_weights = product(grad, _for_each_head(v, q).mT)
    of_scores = weights * (of_weights - (grad.to(wide) * out).sum(-1, keepdim=True))
    of_q = product(of_scores, _for_each_head(k, q)) * _scale(q, scale)
    of_k = product(of_scores.mT, q) * _scale(q, scale)
    return of_q.to(q.dtype), shared(of_k), shared(of_v)


OPERATORS: dict[str, Any] = {
    "_scaled_dot_product_flash_attention_for_cpu": forward,
    "_scaled_dot_product_flash_attention_for_cpu_backward": backward,
}
