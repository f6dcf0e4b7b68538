"""Made-up inputs that suit real models."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from opref import _core, arrays
from opref._core import Error
from opref.arrays import Array
from opref.index_ranges import IndexRange, index_ranges
from opref.model import Model, TensorInfo, Tensors, by_position

SHARED_SIZES = [16, 224, 64, 8, 1]
"""The sizes tried for dynamic axes after the first; images try the largest of them first."""


@dataclass(frozen=True)
class MadeInput:
    """An input's value, and how it was chosen; `how` is empty if it was given."""

    info: TensorInfo
    array: Array
    how: str = ""

    def __str__(self) -> str:
        shape = ",".join(map(str, self.array.shape))
        element_type = arrays.element_type_of(self.array)
        return f"{self.info.name}: {element_type}[{shape}], {self.how or 'given'}"


def make_inputs(model: Model, given: Tensors | None = None, seed: int = 0) -> list[MadeInput]:
    """A value for each of the model's inputs, made from the seed unless it is given.

    A dynamic first axis is 1, and other dynamic axes share one size. Both follow the given inputs.
    """
    infos = model.inputs
    if isinstance(given, Mapping):
        named = by_position(given, model.graph.find_input, "input")
        known = {i: arrays.as_array(x, infos[i].element_type) for i, x in named.items()}
    else:
        known = {} if given is None else dict(enumerate(model.input_arrays(given)))
    if len(known) == len(infos):
        return [MadeInput(info, known[i]) for i, info in enumerate(infos)]
    sized = _with_static_shapes(model, known)
    ranges = index_ranges(sized.graph)
    made = []
    for i, (info, value) in enumerate(zip(sized.inputs, sized.graph.inputs, strict=True)):
        if i in known:
            made.append(MadeInput(info, known[i]))
        else:
            random = np.random.default_rng([seed, i])
            made.append(MadeInput(info, *_draw(info, ranges.get(value), random)))
    return made


def _with_static_shapes(model: Model, known: dict[int, Array]) -> Model:
    infos = model.inputs
    # The first given extent of a dynamic first axis, and of a later one.
    seen: dict[bool, int] = {}
    for i, info in enumerate(infos):
        if i in known and not info.shape.contains(arrays.as_shape(known[i].shape)):
            actual = arrays.as_shape(known[i].shape)
            raise Error(f'input "{info.name}" has shape {actual}, but must have {info.shape}')
        if i not in known and (info.shape.rank is None or info.element_type == "dynamic"):
            raise Error(f"input {info} is too open to make up; give it, or its shape with --shape")
        if i in known and info.shape.rank is not None:
            for axis, dimension in enumerate(info.shape.dimensions):
                if not dimension.is_static:
                    seen.setdefault(axis > 0, known[i].shape[axis])

    def shape(i: int, shared: int) -> _core.Shape:
        if i in known:
            return arrays.as_shape(known[i].shape)
        wishes = [seen.get(False, 1), *[shared] * len(infos[i].shape.dimensions)]
        pairs = zip(infos[i].shape.dimensions, wishes, strict=False)
        return arrays.as_shape(
            [max(x.min, wish if x.max is None else min(wish, x.max)) for x, wish in pairs]
        )

    is_image = any(x.shape.rank == 4 and x.element_type not in arrays.INTEGER_TYPES for x in infos)
    sizes = (
        [seen[True]]
        if True in seen
        else sorted(SHARED_SIZES, reverse=True)
        if is_image
        else SHARED_SIZES
    )
    failures = []
    for shared in sizes:
        try:
            shapes = [shape(i, shared) for i in range(len(infos))]
            return Model.from_graph(model.graph.with_input_shapes(shapes))
        except Error as error:
            failures.append(error)
    raise Error(f"no made-up input shape suits the model; choose one with --shape: {failures[0]}")


def _draw(
    info: TensorInfo, allowed: IndexRange | None, random: np.random.Generator
) -> tuple[Array, str]:
    shape, kind, name = info.shape.to_list(), info.element_type, info.name.lower()
    if kind == "string":
        return random.integers(100, size=shape).astype(_core.dtype(kind)), "numerals"
    if "mask" in name:
        return _core.convert(np.ones(shape), kind), "ones"
    if "beam_idx" in name:
        return _core.convert(np.zeros(shape), kind), "zeros"
    if "position_ids" in name and shape:
        return _core.convert(np.zeros(shape) + np.arange(shape[-1]), kind), "counting from 0"
    if kind in arrays.REAL_TYPES and allowed is None:
        return _core.convert(random.standard_normal(shape), kind), "standard normal"
    allowed = allowed or IndexRange(0, 255 if kind == "u8" else 9)
    if kind not in arrays.REAL_TYPES:
        allowed &= IndexRange(0, _core.integer_range(kind)[1])
    values = np.asarray(random.integers(allowed.low, allowed.high, shape, endpoint=True))
    if allowed.ascends:
        values = np.sort(values, axis=None).reshape(shape)
    order = "ascending" if allowed.ascends else "uniform"
    return _core.convert(values, kind), f"{order} from {allowed.low} to {allowed.high}"
