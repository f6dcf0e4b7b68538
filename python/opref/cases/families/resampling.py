"""Interpolate, GridSample and DeformableConvolution."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from opref import _core
from opref._core import Schema
from opref.arrays import INTEGER_TYPES, Array, element_type_of
from opref.cases.layouts import Data, Input, Layout, layouts_for

IMAGE = (1, 2, 4, 5)


def _resize(
    schema: Schema,
    name: str,
    shape: tuple[int, ...],
    target: Sequence[float] | Input,
    mode: str,
    coordinates: str = "half_pixel",
    axes: Sequence[int] | None = (2, 3),
    **attributes: Any,
) -> Layout:
    """A layout of version 4 or 11. Floats are scales, and ints are sizes."""
    numbers = np.asarray(target.value if isinstance(target, Input) else target)
    by_scales = numbers.dtype.kind == "f"
    targets: list[object] = [target]
    if schema.name == "Interpolate-4":
        # The input that is not read disagrees with the other.
        targets.insert(0 if by_scales else 1, [1] * numbers.size)
    layout = Layout(
        name,
        shape,
        *targets,
        *([] if axes is None else [list(axes)]),
        mode=mode,
        shape_calculation_mode="scales" if by_scales else "sizes",
        coordinate_transformation_mode=coordinates,
        **attributes,
    )
    if schema.name == "Interpolate-4":
        return layout
    return layout.typed(scales_or_sizes="float" if by_scales else "index")


@layouts_for("Interpolate-4", "Interpolate-11")
def interpolate(schema: Schema) -> Iterator[Layout]:
    def resize(*arguments: Any, **attributes: Any) -> Layout:
        return _resize(schema, *arguments, **attributes)

    # Odd denominators keep the results off the ties of their types, which no bound decides.
    yield resize("bilinear", (1, 2, 3, 5), [7, 3], "linear_onnx")
    # Steps that are powers of two leave a plugin no doubt about the ties.
    yield resize("ties_down", (1, 2, 4, 6), [0.5, 0.5], "nearest")
    yield resize(
        "ties_up", IMAGE, [7, 9], "nearest", "align_corners", nearest_mode="round_prefer_ceil"
    )
    yield resize("floor", IMAGE, [2.0, 1.5], "nearest", "asymmetric", nearest_mode="floor")
    yield resize("ceil", IMAGE, [9, 3], "nearest", "tf_half_pixel_for_nn", nearest_mode="ceil")
    yield resize("simple", IMAGE, [3, 8], "nearest", nearest_mode="simple")
    yield resize("cubic", IMAGE, [1, 8], "cubic", "pytorch_half_pixel", cube_coeff=-0.5)
    yield resize("antialias", (1, 1, 7, 9), [3, 4], "linear", antialias=True)
    yield resize("moved", IMAGE, [2.0, 2.0], "nearest", "asymmetric", nearest_mode="floor").swept()
    pads = {"pads_begin": [0, 1, 1, 0], "pads_end": [0, 0, 0, 2]}
    yield resize("padded", (1, 1, 3, 4), [7, 4], "linear_onnx", **pads)
    yield resize("swapped_axes", (1, 1, 3, 5), [1, 1, 19, 3], "linear", axes=[0, 1, 3, 2])
    if schema.name == "Interpolate-4":
        return
    yield resize("given_scale", IMAGE, [1.75, 0.75], "linear_onnx", "asymmetric")
    yield resize("corners", IMAGE, [6, 7], "cubic", "align_corners")
    yield resize("volume", (1, 1, 3, 4, 3), [4, 3, 5], "linear", axes=[2, 3, 4])
    yield resize("channels_last", (1, 3, 4, 3), [7, 4], "linear", axes=[2, 1])
    yield resize(
        "all_axes", (1, 2, 3, 4), [1, 2, 3, 7], "linear", "tf_half_pixel_for_nn", axes=None
    )
    yield resize("padded_nearest", (1, 1, 3, 4), [7, 4], "nearest", **pads)
    yield resize("bilinear_pillow", (1, 1, 9, 4), [2, 7], "bilinear_pillow")
    yield resize("bicubic_pillow", (1, 2, 4, 9), [1.5, 0.5], "bicubic_pillow", cube_coeff=-0.5)
    yield resize("sizes_input", IMAGE, Input([6, 7]), "linear_onnx", "align_corners")
    yield resize("no_batch", (0, 2, 4, 5), [7, 3], "linear_onnx")
    yield resize("feature_map", (1, 19, 20, 23), [40, 46], "linear_onnx").large()
    yield resize("pyramid", (1, 19, 20, 23), [6, 57], "nearest").large()
    yield resize("photo", (1, 3, 97, 130), [40, 44], "bicubic_pillow").large()


@layouts_for("Interpolate-1")
def interpolate_1(_: Schema) -> Iterator[Layout]:
    image = {"axes": [2, 3], "align_corners": False}
    yield Layout("corners", IMAGE, [8, 4], axes=[2, 3], mode="linear")
    for mode in ("nearest", "linear", "cubic", "area"):
        yield Layout(mode, IMAGE, [3, 7], mode=mode, **image)
    yield Layout("centred", IMAGE, [7], axes=[3], mode="linear", align_corners=False)
    yield Layout("antialias", (1, 1, 7, 9), [3, 4], mode="linear", antialias=True, **image)
    pads = {"pads_begin": [0, 0, 1, 0], "pads_end": [0, 0, 0, 2]}
    yield Layout("padded", IMAGE, [7, 3], mode="linear", **image, **pads)
    yield Layout("feature_map", (1, 19, 20, 23), [40, 46], mode="linear", **image).large()


def _spread(reach: float, step: float = 0) -> Callable[[Array], Array]:
    """Scatters drawn values of any flavour from -reach to reach, onto multiples of any `step`."""

    def adjust(array: Array) -> Array:
        element_type = element_type_of(array)
        seeds = np.fmod(np.nan_to_num(_core.convert(array, "f64")), 64)
        turns = 97.3 * seeds + 0.618 * np.arange(array.size).reshape(array.shape)
        values = reach * (2 * (turns % 1) - 1)
        if element_type in INTEGER_TYPES:
            return _core.convert(np.round(values), element_type)
        return _core.convert(np.round(values / step) * step if step else values, element_type)

    return adjust


@layouts_for("GridSample-9")
def grid_sample(_: Schema) -> Iterator[Layout]:
    def grid(reach: float, step: float = 0, shape: tuple[int, ...] = (1, 3, 7)) -> Data:
        return Data((*shape, 2), adjust=_spread(reach, step))

    yield Layout(
        "batch", (2, 2, 5, 9), grid(1.2, shape=(2, 3, 3)), align_corners=True, mode="bicubic"
    ).only("numeric")
    yield Layout("mask", IMAGE, grid(1.4), mode="nearest").only("boolean")
    modes, paddings = ["bilinear", "bicubic", "nearest"], ["zeros", "border", "reflection"]
    for i, (mode, padding) in enumerate(itertools.product(modes, paddings)):
        places = grid(5.5 if padding == "reflection" else 1.4)
        attributes = {"mode": mode, "padding_mode": padding, "align_corners": i % 2 == 0}
        yield Layout(f"{mode}_{padding}", IMAGE, places, **attributes)
    yield Layout("moved", IMAGE, grid(0.9), mode="nearest").only("i64")
    yield Layout("ties", IMAGE, grid(1.25, 0.25), mode="nearest")
    yield Layout("on_pixels", (1, 2, 3, 5), grid(1.5, 0.5), align_corners=True)
    yield Layout("one_pixel", (1, 2, 1, 1), grid(3), padding_mode="reflection", align_corners=True)
    yield Layout("wild", IMAGE, (1, 3, 7, 2), padding_mode="border")
    yield Layout("no_places", IMAGE, (1, 0, 3, 2))
    yield Layout("warp", (2, 19, 20, 23), grid(1.1, shape=(2, 25, 27))).large()


@layouts_for("DeformableConvolution-1", "DeformableConvolution-8")
def deformable_convolution(schema: Schema) -> Iterator[Layout]:
    def layout(
        name: str,
        data: tuple[int, ...],
        filters: tuple[int, ...],
        positions: tuple[int, int],
        *,
        step: float = 0,
        has_mask: bool = False,
        **attributes: Any,
    ) -> Layout:
        fields = attributes.get("deformable_group", 1) * filters[2] * filters[3]
        offsets = Data((data[0], 2 * fields, *positions), adjust=_spread(1.75, step))
        mask = [(data[0], fields, *positions)] if has_mask else []
        return Layout(name, data, offsets, filters, *mask, **attributes)

    is_newest = schema.name.endswith("8")
    image, filters = (1, 3, 3, 4), (2, 3, 2, 2)
    yield layout(
        "padded", image, filters, (3, 4), has_mask=is_newest, pads_begin=[1, 0], pads_end=[0, 1]
    )
    yield layout("groups", (2, 6, 3, 3), (4, 3, 1, 2), (3, 2), group=2, deformable_group=3)
    yield layout(
        "valid", (1, 3, 5, 6), filters, (2, 3), auto_pad="valid", strides=[2, 1], dilations=[1, 3]
    )
    for mode in ("same_upper", "same_lower"):
        yield layout(mode, image, filters, (3, 2), auto_pad=mode, strides=[1, 2])
    yield layout("long_rows", (1, 3, 2, 20), filters, (1, 19))
    # In these two, the output would have its shape without the dilation, padding or `auto_pad`.
    slack: dict[str, Any] = {"strides": [3, 3], "dilations": [2, 1], "pads_begin": [1, 0]}
    yield layout("slack", (7, 1, 6, 5), (2, 1, 2, 2), (2, 2), **slack)
    yield layout("unread_pads", image, filters, (3, 4), auto_pad="same_upper", pads_begin=[1, 1])
    padded: dict[str, Any] = {"pads_begin": [1, 1], "pads_end": [1, 1]}
    yield layout(
        "block", (1, 16, 14, 15), (24, 16, 3, 3), (14, 15), has_mask=is_newest, **padded
    ).large()
    if not is_newest:
        return
    fading = {"bilinear_interpolation_pad": True}
    yield layout(
        "fading", (2, 4, 3, 4), (2, 4, 2, 2), (2, 3), has_mask=True, deformable_group=2, **fading
    )
    yield layout("on_edges", image, filters, (2, 3), step=0.5)
    yield layout("fading_on_edges", image, filters, (2, 3), step=0.5, **fading)
    yield layout("no_batch", (0, 3, 3, 4), filters, (2, 3))
