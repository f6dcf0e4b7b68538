"""Ops that order, group, bin or accumulate the elements of a line."""

from typing import Any

from opref.plugins.pytorch_ops.common import (
    DTYPES,
    Function,
    Tensor,
    integers,
    on_floats,
    refuse_if,
    torch,
)


def top_k(
    x: Tensor, k: Tensor, *, axis: int, mode: str, sort: str, **more: Any
) -> tuple[Tensor, ...]:
    if more.get("stable"):
        ranked = x.sort(dim=axis, descending=mode == "max", stable=True)
        values, indices = (y.narrow(axis, 0, int(k)) for y in ranked)
    else:
        values, indices = x.topk(int(k), axis, largest=mode == "max", sorted=sort == "value")
    if sort == "index":
        indices, order = indices.sort(axis)
        values = values.gather(axis, order)
    return values, indices.to(DTYPES[more["index_element_type"]])


def unique(x: Tensor, axis: Tensor | None = None, **attributes: Any) -> tuple[Tensor, ...]:
    """PyTorch does not give each group's first item, so that is found from the inverse."""
    refuse_if(not attributes["sorted"], "groups in the order of the data")
    refuse_if(axis is not None and x.isnan().any(), "an order of slices with NaN")
    dim = next(iter(integers(axis)), None)
    values, inverse, counts = x.unique(return_inverse=True, return_counts=True, dim=dim)
    inverse = inverse.flatten()
    items = torch.arange(len(inverse), device=x.device)
    firsts = torch.zeros_like(counts).scatter_reduce(0, inverse, items, "amin", include_self=False)
    index, count = (DTYPES[attributes[f"{name}_element_type"]] for name in ("index", "count"))
    return values, firsts.to(index), inverse.to(index), counts.to(count)


def search_sorted(
    sequence: Tensor, values: Tensor, *, right_mode: bool, output_type: str
) -> Tensor:
    return torch.searchsorted(sequence, values, right=right_mode, out_int32=output_type == "i32")


def bucketize(x: Tensor, buckets: Tensor, *, output_type: str, with_right_bound: bool) -> Tensor:
    refuse_if(x.dtype != buckets.dtype, "an exact comparison of two types")
    return torch.bucketize(x, buckets, right=not with_right_bound, out_int32=output_type == "i32")


def histc(x: Tensor, *, preserve_input_type: bool, **bins_and_range: Any) -> Tensor:
    wide = x if x.dtype == torch.float64 else x.float()
    return torch.histc(wide, **bins_and_range).to(x.dtype if preserve_input_type else torch.int32)


def cum_sum(x: Tensor, axis: Tensor | None = None, *, exclusive: bool, reverse: bool) -> Tensor:
    dim = next(iter(integers(axis)), 0)
    y = (x.flip(dim) if reverse else x).cumsum(dim, dtype=x.dtype)
    if exclusive and y.numel():
        y = y.roll(1, dim)
        y.select(dim, 0).zero_()
    return y.flip(dim) if reverse else y


OPS: dict[str, Function] = {
    "Bucketize-3": bucketize,
    "CumSum-3": cum_sum,
    "Histc-17": on_floats(histc),
    "SearchSorted-15": search_sorted,
    "TopK-1": top_k,
    "TopK-3": top_k,
    "TopK-11": top_k,
    "Unique-10": unique,
}
