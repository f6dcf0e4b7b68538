"""Interpolate and GridSample."""

import math
from typing import Any

from opref.plugins.pytorch_ops.common import F, Function, Tensor, integers, on_floats, refuse_if

LINEAR_MODES = {3: "linear", 4: "bilinear", 5: "trilinear"}


def _filter(op: dict[str, Any], rank: int, sizes: list[int]) -> dict[str, Any]:
    """The keywords that select the op's filter and coordinates."""
    mode, coordinates = op["mode"], op["coordinate_transformation_mode"]
    if mode == "nearest":
        modes = {
            ("asymmetric", "floor"): "nearest",
            ("half_pixel", "round_prefer_ceil"): "nearest-exact",
        }
        refuse_if((coordinates, op["nearest_mode"]) not in modes, "this rounding of coordinates")
        return {"mode": modes[coordinates, op["nearest_mode"]]}
    is_pillow, is_cubic = mode.endswith("pillow"), "cubic" in mode
    refuse_if((is_pillow or is_cubic) and rank != 4, f"{mode} at this rank")
    refuse_if(is_cubic and op["cube_coeff"] != (-0.5 if is_pillow else -0.75), "this cube_coeff")
    name = "bicubic" if is_cubic else LINEAR_MODES[rank]
    if is_pillow:
        return {"mode": name, "antialias": True}
    refuse_if(mode == "linear" and op["antialias"], "this antialiasing")
    known = {"half_pixel", "align_corners", *([] if 1 in sizes else ["pytorch_half_pixel"])}
    refuse_if(coordinates not in known, "these coordinates")
    return {"mode": name, "align_corners": coordinates == "align_corners"}


def interpolate(x: Tensor, target: Tensor, axes: Tensor | None = None, **op: Any) -> Tensor:
    is_spatial = x.ndim in LINEAR_MODES and integers(axes) == list(range(2, x.ndim))
    refuse_if(not is_spatial, "a resize of other axes than the spatial ones")
    refuse_if(any(op["pads_begin"] + op["pads_end"]), "padding")
    sizes = target.tolist()
    if op["shape_calculation_mode"] == "sizes":
        return F.interpolate(x, sizes, **_filter(op, x.ndim, sizes))
    scales, sizes = sizes, [math.floor(n * s) for n, s in zip(x.shape[2:], sizes, strict=True)]
    extent = {"size": sizes} if op["mode"].endswith("pillow") else {"scale_factor": scales}
    return F.interpolate(x, **extent, **_filter(op, x.ndim, sizes))


def interpolate_4(x: Tensor, sizes: Tensor, scales: Tensor, *axes: Tensor, **op: Any) -> Tensor:
    return interpolate(x, sizes if op["shape_calculation_mode"] == "sizes" else scales, *axes, **op)


def grid_sample(data: Tensor, grid: Tensor, **op: Any) -> Tensor:
    refuse_if(data.dtype != grid.dtype, "a grid of another type than the data's")
    return F.grid_sample(data, grid, **op)


OPS: dict[str, Function] = {
    "Interpolate-4": on_floats(interpolate_4),
    "Interpolate-11": on_floats(interpolate),
    "GridSample-9": grid_sample,
}
