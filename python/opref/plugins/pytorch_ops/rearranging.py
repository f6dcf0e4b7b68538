"""Ops that pad, repeat, reorder or mark positions."""

from opref.plugins.pytorch_ops.common import (
    DTYPES,
    F,
    Function,
    Tensor,
    distinct_axes,
    integers,
    refuse_if,
    torch,
)


def pad(
    x: Tensor, begin: Tensor, end: Tensor, value: Tensor | None = None, *, pad_mode: str
) -> Tensor:
    pairs = list(zip(integers(begin), integers(end), strict=True))
    pads = [n for pair in reversed(pairs) for n in pair]
    crops_padding = any(-min(pair) > n for pair, n in zip(pairs, x.shape, strict=True))
    refuse_if(crops_padding or pad_mode == "symmetric", "this padding")
    if pad_mode == "constant":
        fill = 0 if value is None else value.item()
        refuse_if(isinstance(fill, int) and abs(fill) > 2**53, "a pad value that is no double")
        return F.pad(x, pads, value=fill)
    spatial = 2 * (x.ndim - 2)
    refuse_if(x.ndim not in {3, 4, 5} or any(pads[spatial:]), "this mode on these axes")
    return F.pad(x, pads[:spatial], "replicate" if pad_mode == "edge" else "reflect")


def roll(x: Tensor, shift: Tensor, axes: Tensor) -> Tensor:
    return x.roll(integers(shift.expand(axes.shape)), integers(axes))


def reverse(x: Tensor, axes: Tensor, mode: str) -> Tensor:
    return x.flip(distinct_axes(x, integers(axes.nonzero() if mode == "mask" else axes)))


def slice_scatter(x: Tensor, updates: Tensor, *lists: Tensor) -> Tensor:
    start, stop, step, *axes = map(integers, lists)
    refuse_if(len(start) != 1 or step[0] < 0, "several axes, or a backward slice")
    return x.slice_scatter(updates, axes[0][0] if axes else 0, start[0], stop[0], step[0])


def pixel_shuffling(function: Function) -> Function:
    def apply(x: Tensor, mode: str, block_size: int) -> Tensor:
        refuse_if(x.ndim != 4 or mode != "depth_first", "this mode or rank")
        return function(x, block_size)

    return apply


def shuffle_channels(x: Tensor, axis: int, group: int) -> Tensor:
    refuse_if(x.ndim < 3 or axis % x.ndim != 1, "channels on this axis")
    return F.channel_shuffle(x, group)


def eye(
    rows: Tensor, columns: Tensor, diagonal: Tensor, *batch: Tensor, output_type: str
) -> Tensor:
    refuse_if(diagonal.item() or batch, "another diagonal, or a batch")
    return torch.eye(rows.item(), columns.item(), dtype=DTYPES[output_type], device=rows.device)


OPS: dict[str, Function] = {
    "DepthToSpace-1": pixel_shuffling(F.pixel_shuffle),
    "Eye-9": eye,
    "Identity-16": torch.clone,
    "Pad-1": pad,
    "Pad-12": pad,
    "Reverse-1": reverse,
    "Roll-7": roll,
    "ShuffleChannels-1": shuffle_channels,
    "SliceScatter-15": slice_scatter,
    "SpaceToDepth-1": pixel_shuffling(F.pixel_unshuffle),
    "Tile-1": lambda x, repeats: x.tile(integers(repeats)),
}
