"""Ops that pad, repeat, reorder or mark positions."""

import numpy as np

from bench.benchmark import Benchmark, Shapes, exact, tokens
from opref import ops


def even_images(n: int) -> Shapes:
    return [(n, 48, 46, 42)]


def benchmarks(random: np.random.Generator) -> list[Benchmark]:
    border, block = [0, 0, 1, 1], [1, 1, 2, 2]
    lengths = random.integers(1, 761, size=125)
    return [
        exact("Pad", lambda x: ops.pad(x, border, border, pad_mode="constant")),
        exact("Pad, reflect", lambda x: ops.pad(x, border, border, pad_mode="reflect")),
        exact("Tile", lambda x: ops.tile(x, [2, 2])),
        exact("Roll", lambda x: ops.roll(x, [3, -3], [2, 3])),
        exact("Reverse", lambda x: ops.reverse(x, [1, 3], "index")),
        exact("ReverseSequence", lambda x: ops.reverse_sequence(x, lengths, 1, 2), tokens),
        exact(
            "SliceScatter",
            lambda x, updates: ops.slice_scatter(x, updates, [5], [105], [2], [1]),
            lambda n: [*tokens(n), (n, 50, 760)],
        ),
        exact("SpaceToBatch", lambda x: ops.space_to_batch(x, block, border, border), even_images),
        exact(
            "BatchToSpace",
            lambda x: ops.batch_to_space(x, block, border, border),
            lambda n: [(4 * n, 48, 23, 21)],
        ),
        exact("SpaceToDepth", lambda x: ops.space_to_depth(x, "depth_first", 2), even_images),
        exact("DepthToSpace", lambda x: ops.depth_to_space(x, "depth_first", 2)),
        exact("ShuffleChannels", lambda x: ops.shuffle_channels(x, group=3)),
        exact(
            "ExtractImagePatches",
            lambda x: ops.extract_image_patches(x, [3, 3], [2, 2], [1, 1], "same_upper"),
        ),
        exact("Identity", ops.identity),
        exact(
            "OneHot",
            lambda x: ops.one_hot(x, 90, 1.0, 0.0, -1),
            lambda n: [(n, 1000)],
            prepare=lambda x: random.integers(90, size=x.shape),
        ),
        exact(
            "Eye",
            lambda x: ops.eye(300, 310, 1, ops.shape_of(x), output_type="f32"),
            lambda n: [(n,)],
        ),
    ]
