"""Smaller and plainer versions of a case. They need not be valid: the shrinker checks that."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from opref import _core
from opref._core import Error
from opref.arrays import INTEGER_TYPES, REAL_TYPES, Array, element_type_of
from opref.cases.case import Arrays, Case
from opref.validate.traits import data_operands

MOST_PIECES = 32
"""Values are simplified in pieces of a tensor, down to this share of it."""
LARGEST_SETTING = 16
"""A constant of integers up to this size is taken for axes or a shape, not for weights."""


def fewer_runs(case: Case) -> Iterator[Case]:
    """Without one of the earlier runs."""
    for run in range(len(case.runs) - 1):
        yield replace(case, runs=case.runs[:run] + case.runs[run + 1 :])


def smaller_shapes(case: Case, position: Sequence[int]) -> Iterator[Case]:
    """With parts of axes cut off, first all that is not at `position` as broadcasting aligns it."""
    tensors, data = case.tensors(), data_operands(case)
    yield case.with_tensors({x: _around(tensors[x], position) for x in data})
    for run in reversed(range(len(case.runs))):
        tensors = case.tensors(run)
        for number in sorted(tensors, key=lambda x: -tensors[x].size):
            for axis in range(tensors[number].ndim):
                for changed in _shorter(tensors, data, number, axis):
                    yield case.with_tensors(changed, run)
    if not case.dynamic_axes:
        yield from _lower_ranks(case, data)


def _around(array: Array, position: Sequence[int]) -> Array:
    places = [*[0] * array.ndim, *position][len(position) :]
    starts = [max(min(x, extent - 1), 0) for x, extent in zip(places, array.shape, strict=True)]
    return np.array(array[tuple(slice(x, x + 1) for x in starts)], array.dtype)


def _shorter(tensors: Arrays, data: set[int], number: int, axis: int) -> Iterator[Arrays]:
    """One axis cut: with the other tensors' axes of that extent, with one of them, or alone."""
    shape = tensors[number].shape
    extent = shape[axis]
    if extent < 2:
        return
    others = {x: array for x, array in tensors.items() if x != number}
    alike = [(x, a) for x in others for a, size in enumerate(others[x].shape) if size == extent]
    aligned = [(x, a) for x, a in alike if a - others[x].ndim == axis - len(shape)]
    groups = dict.fromkeys(map(tuple, [aligned, alike, *([x] for x in alike[:4]), []]))
    half = (extent + 1) // 2
    parts = [(0, 1), (extent - 1, extent), (0, half), (extent - half, extent)]
    parts += [(extent // 4, extent // 4 + half), (0, extent - 1), (1, extent)]
    for start, stop in dict.fromkeys(parts):
        for group in groups:
            changed: Arrays = {}
            for x, a in [(number, axis), *group]:
                changed[x] = changed.get(x, tensors[x]).take(range(start, stop), a)
            yield changed
            # A target shape may have to follow, and indices may have to stay inside.
            settings = {x: changed.get(x, others[x]) for x in others.keys() - data}
            for limited in (
                _renumbered(settings, extent, stop - start),
                _wrapped(settings, stop - start),
            ):
                if limited:
                    yield changed | limited


def _renumbered(settings: Arrays, old: int, new: int) -> Arrays:
    return _changed(settings, lambda x: np.where(x == old, new, x))


def _wrapped(settings: Arrays, extent: int) -> Arrays:
    return _changed({x: a for x, a in settings.items() if a.size > 1}, lambda x: np.fmod(x, extent))


def _changed(arrays: Arrays, function: Callable[[Array], Array]) -> Arrays:
    whole = {x: array for x, array in arrays.items() if array.dtype.kind == "i"}
    results = {
        x: np.asarray(function(a.astype(np.int64))).astype(a.dtype) for x, a in whole.items()
    }
    return {x: array for x, array in results.items() if (array != arrays[x]).any()}


def _lower_ranks(case: Case, data: set[int]) -> Iterator[Case]:
    tensors = case.tensors()
    leading = {x: tensors[x] for x in data if tensors[x].ndim > 1 and len(tensors[x]) == 1}
    if leading:
        yield case.with_tensors({x: array[0] for x, array in leading.items()})
    for number, array in leading.items() if len(leading) > 1 else []:
        yield case.with_tensors({number: array[0]})


def plainer_attributes(case: Case) -> Iterator[Case]:
    """With an attribute at its default, or with smaller integers in it."""
    for position, step in enumerate(case.steps):
        schema = _core.find_op(step.op.name)
        values = step.op.attributes
        for attribute in schema.attributes:
            for value in _plainer(values[attribute.name], attribute):
                try:
                    op = _core.Op(schema, values | {attribute.name: value})
                except Error:
                    continue
                steps = (*case.steps[:position], replace(step, op=op), *case.steps[position + 1 :])
                yield replace(case, steps=steps)


def _plainer(value: Any, attribute: _core.Attribute) -> Iterator[Any]:
    if attribute.kind in {"graph", "tensor"} or value == attribute.default:
        return
    if not attribute.required:
        yield attribute.default
    if attribute.kind == "int[]":
        for i, x in enumerate(value):
            for less in sorted({0, 1, x - 1}):
                if 0 <= less < x:
                    yield [*value[:i], less, *value[i + 1 :]]


def plainer_values(case: Case) -> Iterator[Case]:
    """With zeros, ones or rounder numbers in ever smaller pieces of each tensor."""
    data = data_operands(case)
    for run in reversed(range(len(case.runs))):
        for number, array in case.tensors(run).items():
            if element_type_of(array) not in REAL_TYPES | INTEGER_TYPES or array.size == 0:
                continue
            if number not in data and array.size <= LARGEST_SETTING and number in case.constants:
                continue
            for plainer in _plainer_arrays(array):
                yield case.with_tensors({number: plainer}, run)


def _plainer_arrays(array: Array) -> Iterator[Array]:
    element_type = element_type_of(array)
    wide = _core.convert(array, "f64").ravel()
    is_plain = (wide == 0) & ~np.signbit(wide)
    options = [(np.zeros_like(wide), is_plain), (np.ones_like(wide), is_plain | (wide == 1))]
    if element_type in REAL_TYPES and array.size <= MOST_PIECES:
        for digits in (1, 3):
            rounder = np.array([float(f"{x:.{digits}g}") for x in wide.tolist()])
            is_plain = is_plain | (
                _core.convert(_core.convert(rounder, element_type), "f64") == wide
            )
            options.append((rounder, is_plain | ~np.isfinite(wide)))
    pieces = 1
    while pieces < 2 * min(array.size, MOST_PIECES):
        for places in np.array_split(np.arange(array.size), min(pieces, array.size)):
            for values, stays in options:
                if (changing := places[~stays[places]]).size:
                    result = array.flatten()
                    result[changing] = _core.convert(values[changing], element_type)
                    yield result.reshape(array.shape)
        pieces *= 2
