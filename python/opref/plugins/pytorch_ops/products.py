"""Matrix products and attention."""

from opref.plugins.pytorch_ops.common import F, Function, Tensor, refuse_if, torch


def matmul(a: Tensor, b: Tensor, *, transpose_a: bool, transpose_b: bool) -> Tensor:
    a = a.transpose(-1, -2) if transpose_a and a.ndim > 1 else a
    if transpose_b and b.ndim == 2:
        return F.linear(a, b)
    return torch.matmul(a, b.transpose(-1, -2) if transpose_b and b.ndim > 1 else b)


def attention(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    mask: Tensor | None = None,
    scale: Tensor | None = None,
    sink: Tensor | None = None,
    *,
    causal: bool,
) -> Tensor:
    refuse_if(sink is not None, "a sink")
    if causal or mask is None:
        mask = None
    else:
        batch = torch.broadcast_shapes(query.shape[:-2], key.shape[:-2])
        scores = (*batch, query.shape[-2], key.shape[-2])
        refuse_if(torch.broadcast_shapes(scores, mask.shape) != scores, "a mask beyond the scores")
        mask = torch.atleast_2d(mask)
    factor = None if scale is None else scale.item()
    return F.scaled_dot_product_attention(query, key, value, mask, is_causal=causal, scale=factor)


OPS: dict[str, Function] = {
    "MatMul-1": matmul,
    "ScaledDotProductAttention-13": attention,
}
