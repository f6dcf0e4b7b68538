"""Interpolate, GridSample and DeformableConvolution: verdicts, inference, and larger operands."""

import numpy as np
import pytest

import opref
from opref import ops, values
from opref.spec import definition
from opref.spec.calls import ARRAY_NAMES
from support import assert_same, f32


def resize(x, target, mode, axes=None, **attributes):
    by = "scales" if isinstance(target[0], float) else "sizes"
    return ops.interpolate(x, target, axes, mode=mode, shape_calculation_mode=by, **attributes)


def outcome(function, inputs, output, **options):
    parameters = [opref.parameter(x.dtype, x.shape) for x in inputs]
    model = opref.Model([function(*parameters)], parameters)
    return opref.check(model, inputs, [output], **options).outcome


def normal(*shape):
    return np.random.default_rng(shape).standard_normal(shape, np.float32)


@pytest.mark.parametrize("element_type", ["f32", "i64"])
@pytest.mark.parametrize(
    ("picked", "expected"),
    [
        ([1, 5, 8, 11, 15, 18], "pass"),
        ([1, 4, 8, 11, 14, 18], "pass"),  # The coordinates are 4.5 and 14.5.
        ([1, 5, 8, 11, 16, 18], "fail"),
        ([1, 5, 7, 11, 15, 18], "fail"),
        ([1, 5, 8, 11, 14.5, 18], "fail"),
    ],
)
def test_nearest_may_give_only_a_neighbour_in_reach(element_type, picked, expected):
    array = ARRAY_NAMES[element_type]
    x, y = array(list(range(0, 2000, 100))), array([int(100 * i) for i in picked])
    call = lambda x: resize(x, [6], "nearest", nearest_mode="round_prefer_ceil")  # noqa: E731
    assert outcome(call, [x], y) == expected


@pytest.mark.parametrize(
    ("size", "mode", "wrong"),
    [
        (4, "nearest", {"nearest_mode": "round_prefer_ceil"}),
        (11, "nearest", {"nearest_mode": "floor"}),
        (11, "nearest", {"coordinate_transformation_mode": "asymmetric"}),
        (11, "linear_onnx", {"coordinate_transformation_mode": "align_corners"}),
        (3, "linear", {"antialias": True}),
        (11, "cubic", {"cube_coeff": -0.749}),
        (3, "bicubic_pillow", {"cube_coeff": -0.5}),
    ],
)
def test_a_wrong_attribute_fails(size, mode, wrong):
    x = normal(3, 8)
    y = resize(x, [size], mode, [1], **wrong)
    assert outcome(lambda x: resize(x, [size], mode, [1]), [x], y) == "fail"


def test_a_rounded_coordinate_passes_and_a_shifted_one_fails():
    x = normal(3000)
    c = (np.arange(7001, dtype=np.float32) + 0.5) * np.float32(3000 / 7001) - 0.5
    for shift, expected in [(0, "pass"), (2e-3, "fail")]:
        y = np.interp(c + shift, np.arange(3000), x).astype(np.float32)
        assert outcome(lambda x: resize(x, [7001], "linear_onnx"), [x], y) == expected


@pytest.mark.parametrize(
    ("x", "y", "expected"),
    [
        (np.uint8([0, 10]), np.uint8([0, 3, 7, 10]), "pass"),
        (np.uint8([0, 10]), np.uint8([0, 1, 8, 10]), "fail"),
        (np.uint8([0, 3]), np.uint8([0, 0, 2, 3]), "differs"),
        (f32([1, np.inf]), f32([np.nan, np.inf, np.inf, np.inf]), "differs"),
        (f32([1, np.nan]), f32([np.nan] * 4), "differs"),
        (f32([1, np.nan]), f32([1, 1, np.nan, np.nan]), "fail"),
    ],
)
def test_levels_of_edges(x, y, expected):
    assert outcome(lambda x: resize(x, [4], "linear_onnx"), [x], y) == expected


@pytest.mark.parametrize(
    ("place", "y", "expected"),
    [
        (0, 2, "differs"),
        (1e-9, 1, "pass"),
        (1e-9, 1.5, "fail"),
        (0.01, 1, "fail"),
        (np.nan, 7, "pass"),
    ],
)
def test_grid_sample_near_a_tie(place, y, expected):
    inputs = [f32([[[[1, 2]]]]), f32([[[[place, 0]]]])]
    assert (
        outcome(lambda *x: ops.grid_sample(*x, mode="nearest"), inputs, f32([[[[y]]]])) == expected
    )


@pytest.mark.parametrize("op", ["grid", "offsets"])
def test_doubt_in_the_places_is_carried(op):
    def graph(x, places, factor=1):
        moved = (
            ops.multiply(ops.tanh(places), np.float32(factor)) if factor != 1 else ops.tanh(places)
        )
        if op == "grid":
            return ops.grid_sample(x, moved)
        return ops.deformable_convolution(x, moved, normal(3, 2, 1, 1))

    inputs = [normal(1, 2, 6, 6), normal(1, 6, 6, 2) if op == "grid" else normal(1, 2, 6, 6) / 3]
    assert outcome(graph, inputs, graph(*inputs, 1 + 2**-21)) == "pass"
    assert outcome(graph, inputs, graph(*inputs, 1.001)) == "fail"


def test_deformable_convolution_with_the_other_edges_fails():
    inputs = [normal(1, 2, 5, 5), normal(1, 8, 4, 4), normal(3, 2, 2, 2)]
    y = ops.deformable_convolution(*inputs, bilinear_interpolation_pad=True)
    assert outcome(ops.deformable_convolution, inputs, y) == "fail"


@pytest.mark.parametrize("through", [ops.multiply, ops.divide])
def test_static_extents_pass_through_floats(through):
    x = opref.parameter("f32", "?,3,10,?")
    factors = f32([1, 1, 2.5, 2] if through is ops.multiply else [1, 1, 0.4, 0.5])
    scaled = through(ops.convert(ops.shape_of(x), "f32"), factors)
    spatial = ops.convert(ops.abs(ops.slice(scaled, [2], [4], [1])), "i64")
    sizes = ops.concat([ops.slice(ops.shape_of(x), [0], [2], [1]), spatial], axis=0)
    y = ops.interpolate(x, sizes, mode="nearest", shape_calculation_mode="sizes")
    assert str(y.shape) == "[?,3,25,?]"
    assert opref.Model([y], [x]).evaluate([normal(2, 3, 10, 4)])[0].shape == (2, 3, 25, 8)


def test_an_op_that_mixes_elements_keeps_none_known():
    x = opref.parameter("f32", "?,3")
    sizes = ops.convert(ops.softmax(ops.convert(ops.shape_of(x), "f32"), axis=0), "i64")
    assert str(ops.broadcast(f32(0), sizes).shape) == "[?,?]"


def test_known_scales_count_beside_unknown_ones():
    x = opref.parameter("f32", "4,5")
    scales = ops.concat([opref.parameter("f32", [1]), f32([2])], axis=0)
    y = ops.interpolate(x, scales, mode="linear", shape_calculation_mode="scales")
    assert str(y.shape) == "[?,10]"


def test_a_scale_gives_the_extent_that_was_meant():
    assert resize(normal(100), [0.53], "nearest").shape == (53,)


@pytest.mark.parametrize("mode", ["nearest", "linear_onnx", "cubic", "bicubic_pillow"])
@pytest.mark.parametrize(
    ("shape", "sizes", "axes"),
    [
        ((2, 90, 130), [201, 77], [1, 2]),
        ((150, 70, 3), [40, 111], [0, 1]),
        ((700, 5, 9), [11], [1]),
    ],
)
def test_bands_agree_with_a_matrix_for_each_axis(mode, shape, sizes, axes):
    x = normal(*shape).astype(np.float64)
    expected = x
    for axis, size in zip(axes, sizes, strict=True):
        matrix = resize(np.eye(shape[axis]), [size], mode, [0])
        expected = np.moveaxis(np.tensordot(matrix, expected, (1, axis)), 0, axis)
    np.testing.assert_allclose(resize(x, sizes, mode, axes), expected, rtol=0, atol=1e-13)


def test_memory_is_not_the_product_of_a_shrinking_and_a_growing_axis():
    x = np.arange(2**19, dtype=np.float32)[:, None]
    y = resize(x, [2, 2**19], "linear_onnx", coordinate_transformation_mode="align_corners")
    assert_same(y, x[[0, -1]].repeat(2**19, axis=1))


@pytest.mark.parametrize("mode", ["linear_onnx", "cubic", "bilinear_pillow"])
@pytest.mark.parametrize("offset", [0, 2**30, 2**62])
def test_integer_ties_are_exact(mode, offset):
    inputs = [np.random.default_rng(0).integers(0, 7, (6, 5)) + offset, np.int64([4, 15])]
    op = values.make_op("Interpolate-11", {"mode": mode, "shape_calculation_mode": "sizes"}, inputs)
    assert_same(op.evaluate(inputs, ""), definition.evaluate_op(op, inputs))


def test_a_grid_of_pixel_centres_copies_the_image():
    x = normal(2, 3, 32, 64)
    across, down = np.meshgrid(*((2 * np.arange(n) + 1) / n - 1 for n in (64, 32)))
    grid = np.stack([across, down], -1)[None].repeat(2, 0)
    for mode in ("nearest", "bilinear", "bicubic"):
        assert_same(ops.grid_sample(x, grid + 16, mode=mode, padding_mode="reflection"), x)


@pytest.mark.parametrize("dtype", [np.float32, np.int32])
def test_tiles_with_whole_offsets_agree_with_a_convolution(dtype):
    x, w = (np.round(4 * normal(*shape)).astype(dtype) for shape in [(2, 6, 25, 27), (8, 3, 3, 3)])
    offsets = np.ones((2, 54, 23, 25), dtype)
    y = ops.deformable_convolution(x, offsets, w, group=2, deformable_group=3)
    shifted = ops.group_convolution(
        x, w.reshape(2, 4, 3, 3, 3), pads_begin=[-1, -1], pads_end=[1, 1]
    )
    np.testing.assert_array_equal(y, shifted)
