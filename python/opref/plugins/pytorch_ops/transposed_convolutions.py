"""Transposed convolutions."""

from typing import Any

from opref.plugins.pytorch_ops.common import F, Function, Tensor, refuse_if


def transposed(
    x: Tensor, filters: Tensor, shape: Tensor | None = None, groups: int = 1, **attributes: Any
) -> Tensor:
    refuse_if(shape is not None, "an output shape")
    refuse_if(0 in x.shape[1:] or 0 in filters.shape, "a convolution with an empty axis")
    ones, zeros = [1] * (x.ndim - 2), [0] * (x.ndim - 2)
    strides, dilations = (attributes[name] or ones for name in ("strides", "dilations"))
    is_explicit = attributes["auto_pad"] == "explicit"
    before, after = (
        (attributes[name] or zeros) if is_explicit else zeros for name in ("pads_begin", "pads_end")
    )
    added = attributes["output_padding"] or zeros
    refuse_if(before != after or min(before) < 0, "uneven or negative padding")
    steps = zip(added, strides, dilations, strict=True)
    refuse_if(any(n >= max(s, d) for n, s, d in steps), "output padding of a whole step")
    convolve = getattr(F, f"conv_transpose{x.ndim - 2}d")
    return convolve(x, filters, None, strides, before, added, groups, dilations)


def group_transposed(
    x: Tensor, filters: Tensor, shape: Tensor | None = None, **attributes: Any
) -> Tensor:
    return transposed(x, filters.flatten(0, 1), shape, filters.shape[0], **attributes)


OPS: dict[str, Function] = {
    "ConvolutionBackpropData-1": transposed,
    "GroupConvolutionBackpropData-1": group_transposed,
}
