"""Ops that trade spatial blocks for channels or batches."""

from collections.abc import Iterator

from opref._core import Schema
from opref.cases.layouts import Layout, layouts_for


@layouts_for("SpaceToDepth-1", "DepthToSpace-1")
def depth_blocks(op: Schema) -> Iterator[Layout]:
    def layout(name: str, channels: int, counts: tuple[int, ...], size: int, mode: str) -> Layout:
        """`counts` has the batch, and the blocks along each spatial axis."""
        batch, *blocks = counts
        if op.name == "SpaceToDepth-1":
            shape = (batch, channels, *(n * size for n in blocks))
        else:
            shape = (batch, channels * size ** len(blocks), *blocks)
        return Layout(name, shape, mode=mode, block_size=size)

    for mode in ("blocks_first", "depth_first"):
        yield layout(f"{mode}_2d", 3, (1, 2, 3), 2, mode)
        yield layout(f"{mode}_1d", 2, (2, 5), 3, mode)
        yield layout(f"{mode}_3d", 2, (2, 1, 2, 3), 2, mode)
    yield layout("many_channels", 16, (1, 1, 2), 2, "blocks_first")
    yield layout("long_rows", 1, (1, 1, 19), 2, "depth_first")
    yield layout("unit_block", 3, (2, 2, 3), 1, "depth_first")
    yield layout("empty", 2, (1, 0, 3), 2, "depth_first")


@layouts_for("SpaceToBatch-2")
def space_to_batch(_: Schema) -> Iterator[Layout]:
    yield Layout("image", (2, 2, 3, 4), [1, 1, 2, 3], [0, 0, 1, 0], [0, 0, 0, 2])
    yield Layout("channels_last", (2, 4, 6, 3), [1, 2, 2, 1], [0] * 4, [0] * 4)
    yield Layout("channel_blocks", (1, 5, 2, 3), [1, 3, 1, 2], [0, 1, 0, 0], [0, 0, 0, 1])
    yield Layout("rank2", (3, 7), [1, 5], [0, 2], [0, 1])
    yield Layout("rank5", (1, 2, 3, 2, 4), [1, 1, 3, 2, 2], [0, 0, 4, 0, 1], [0, 1, 2, 0, 1])
    yield Layout("long_rows", (1, 1, 37), [1, 1, 2], [0, 0, 1], [0] * 3)
    yield Layout("only_padding", (2, 0, 3), [1, 2, 1], [0, 1, 0], [0, 3, 0])
    yield Layout("empty", (0, 4, 3), [1, 2, 1], [0] * 3, [0] * 3)


@layouts_for("BatchToSpace-2")
def batch_to_space(_: Schema) -> Iterator[Layout]:
    yield Layout("image", (12, 2, 2, 2), [1, 1, 2, 3], [0, 0, 1, 0], [0, 0, 0, 2])
    yield Layout("channels_last", (8, 2, 3, 3), [1, 2, 2, 1], [0] * 4, [0] * 4)
    yield Layout("channel_blocks", (6, 2, 2, 2), [1, 3, 1, 2], [0, 1, 0, 0], [0, 0, 0, 1])
    yield Layout("rank2", (15, 2), [1, 5], [0, 2], [0, 1])
    yield Layout("rank5", (12, 3, 3, 1, 3), [1, 1, 3, 2, 2], [0, 0, 4, 0, 1], [0, 1, 2, 0, 1])
    yield Layout("long_rows", (2, 1, 19), [1, 1, 2], [0, 0, 1], [0] * 3)
    yield Layout("crop_all", (4, 2, 3), [1, 2, 1], [0, 1, 0], [0, 3, 0])
    yield Layout("empty", (0, 2, 3), [1, 2, 1], [0] * 3, [0] * 3)
