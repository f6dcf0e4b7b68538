"""Reductions."""

from opref.plugins.pytorch_ops.common import (
    Function,
    Tensor,
    distinct_axes,
    integers,
    on_floats,
    refuse_if,
    torch,
)


def reduction(function: Function) -> Function:
    """To PyTorch, no axes would mean all of them."""

    def apply(x: Tensor, axes: Tensor, *, keep_dims: bool) -> Tensor:
        if x.ndim == 0 and integers(axes):
            return function(x[None], [0], False)
        dims = distinct_axes(x, integers(axes))
        return function(x, dims, keep_dims) if dims else x

    return apply


def extreme(function: Function) -> Function:
    def apply(x: Tensor, dims: list[int], keepdim: bool) -> Tensor:
        refuse_if(any(x.shape[dim] == 0 for dim in dims), "the extreme of nothing")
        return function(x, dims, keepdim)

    return apply


def product(x: Tensor, dims: list[int], keepdim: bool) -> Tensor:
    """`prod` takes one axis, so the others are merged into the first."""
    merged = range(dims[0], dims[0] + len(dims))
    y = x.movedim(dims, tuple(merged)).flatten(merged[0], merged[-1]).prod(dims[0], dtype=x.dtype)
    return y.reshape([1 if i in dims else n for i, n in enumerate(x.shape)]) if keepdim else y


def norm(order: int) -> Function:
    reduce = reduction(lambda x, dims, keepdim: torch.linalg.vector_norm(x, order, dims, keepdim))
    return on_floats(lambda x, axes, keep_dims: reduce(x.abs(), axes, keep_dims=keep_dims))


OPS: dict[str, Function] = {
    "ReduceL1-4": norm(1),
    "ReduceL2-4": norm(2),
    "ReduceLogicalAnd-1": reduction(torch.all),
    "ReduceLogicalOr-1": reduction(torch.any),
    "ReduceMax-1": reduction(extreme(torch.amax)),
    "ReduceMean-1": reduction(on_floats(torch.mean)),
    "ReduceMin-1": reduction(extreme(torch.amin)),
    "ReduceProd-1": reduction(product),
    "ReduceSum-1": reduction(lambda x, dims, keepdim: x.sum(dims, keepdim, dtype=x.dtype)),
}
