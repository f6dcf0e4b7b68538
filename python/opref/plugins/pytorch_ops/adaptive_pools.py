"""Pools whose windows follow from the size of the output."""

from opref.plugins.pytorch_ops.common import DTYPES, F, Function, Tensor, integers


def average(x: Tensor, output_shape: Tensor) -> Tensor:
    return getattr(F, f"adaptive_avg_pool{x.ndim - 2}d")(x, integers(output_shape))


def greatest(x: Tensor, output_shape: Tensor, *, index_element_type: str) -> tuple[Tensor, Tensor]:
    pool = getattr(F, f"adaptive_max_pool{x.ndim - 2}d")
    values, indices = pool(x, integers(output_shape), return_indices=True)
    return values, indices.to(DTYPES[index_element_type])


OPS: dict[str, Function] = {"AdaptiveAvgPool-8": average, "AdaptiveMaxPool-8": greatest}
