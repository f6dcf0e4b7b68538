"""Finds other sizes at which a layout is valid, by asking the op's own inference."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import TypeAlias

from opref import _core
from opref._core import Error
from opref.arrays import Array, as_shape, element_type_of
from opref.cases.case import Case
from opref.cases.layouts import Data, Input, Layout
from opref.cases.planner import Draw, Planner, Types

Axes: TypeAlias = frozenset[tuple[int, int]]
"""Pairs of an operand's position and one of its axes."""

RUN_FACTORS = [1, 3, 2, 2]
"""Sizes grow, shrink and repeat: each can meet what the run before left behind."""
MOST_DYNAMIC_AXES = 3
LARGE_ELEMENTS = 50_000


def dynamic_cases(planner: Planner, types: Types, base: Case, draw: Draw) -> Iterator[Case]:
    """The case at several sizes: one operand's alone and, if that is another case, all at once."""
    alone, together = (_growing_axes(planner, base, jointly) for jointly in (False, True))
    variants = {alone: "dynamic"} if alone else {}
    if together:
        variants.setdefault(together, "dynamic_all" if alone else "dynamic")
    for axes, mode in variants.items():
        name = f"{planner.name(types)}.{mode}/normal"
        random = draw.random(name)
        drawn = [
            planner.operands(types, "normal", random, draw.storage, _grown(base, axes, factor))
            for factor in RUN_FACTORS
        ]
        yield replace(
            base,
            name=name,
            runs=tuple({i: operands[i] for i in base.runs[0]} for operands in drawn),
            dynamic_axes={i: frozenset(a for j, a in axes if j == i) for i, _ in axes},
        )


def resizing_cases(planner: Planner, types: Types, base: Case, draw: Draw) -> Iterator[Case]:
    """The case with one input's fixed values scaled from run to run, if that resizes the output."""
    name = f"{planner.name(types)}.values/normal"
    for i in (i for i in base.runs[0] if isinstance(planner.layout.operands[i], Input)):
        random = draw.random(name)
        runs = []
        for factor in RUN_FACTORS:
            operands = planner.operands(types, "normal", random, draw.storage)
            operands[i] = _scaled(operands[i], factor)
            runs.append({x: operands[x] for x in base.runs[0]})
        case = replace(base, name=name, runs=tuple(runs))
        with suppress(Error):
            results = (case.evaluate(run, LARGE_ELEMENTS) for run in range(len(runs)))
            if len({tensors[case.outputs[0]].shape for tensors in results}) > 2:
                yield case
                return


def _scaled(array: Array, factor: int) -> Array:
    """All but the last element of a list: that one may have to match the data."""
    wide = _core.convert(array, "f64").copy()
    wide[slice(max(wide.size - 1, 1)) if wide.ndim else ...] *= factor
    return _core.convert(wide, element_type_of(array))


def enlarged(schema: _core.Schema, layouts: list[Layout]) -> Layout | None:
    """For an op with no large layout of its own: the one that has most axes to grow, grown."""
    options = []
    for layout in layouts:
        planner = Planner(schema, layout)
        if base := planner.case(planner.usual, "normal", Draw()):
            options.append((layout, base, _growing_axes(planner, base, jointly=True)))
    layout, base, axes = max(options, key=lambda option: len(option[2]))
    if not axes:
        return None
    factor = 2
    while max(map(math.prod, _grown(base, axes, factor).values())) < LARGE_ELEMENTS:
        factor += 1 + factor // 4
    shapes = _grown(base, axes, factor)
    operands = [
        replace(x, shape=shapes[i]) if isinstance(x, Data) and i in shapes else x
        for i, x in enumerate(layout.operands)
    ]
    if not _is_valid(base, shapes):
        return None
    return Layout("large", *operands, **layout.attributes).only(layout.type_set).large()


def _growing_axes(planner: Planner, base: Case, jointly: bool) -> Axes:
    """Axes of the first drawn operand that can grow; `jointly` with others of the same extent."""
    drawn = {
        i: x.shape for i, x in base.runs[0].items() if isinstance(planner.layout.operands[i], Data)
    }
    first = next((i for i, shape in drawn.items() if math.prod(shape) > 1), None)
    if first is None or any(0 in shape for shape in drawn.values()):
        return frozenset()
    found: Axes = frozenset()
    for axis, extent in enumerate(drawn[first]):
        alone = {(first, axis)}
        alike = {(i, a) for i in drawn if i != first for a, x in enumerate(drawn[i]) if x == extent}
        for group in [alone | alike, alone] if jointly and extent > 1 else [alone]:
            if all(_is_valid(base, _grown(base, found | group, x)) for x in set(RUN_FACTORS)):
                found |= group
                break
        if sum(i == first for i, _ in found) == MOST_DYNAMIC_AXES:
            break
    return found


def _grown(base: Case, axes: Axes, factor: int) -> dict[int, tuple[int, ...]]:
    return {
        i: tuple(x * factor if (i, axis) in axes else x for axis, x in enumerate(array.shape))
        for i, array in base.runs[0].items()
        if any(j == i for j, _ in axes)
    }


def _is_valid(base: Case, shapes: dict[int, tuple[int, ...]]) -> bool:
    """Whether the op takes operands of these shapes, and gives outputs of the same ranks."""
    try:
        return _output_ranks(base, shapes) == _output_ranks(base, {})
    except Error:
        return False


def _output_ranks(base: Case, shapes: dict[int, tuple[int, ...]]) -> list[int | None]:
    operands = [
        _core.Operand(element_type_of(x), as_shape(shapes[i])) if i in shapes else _core.Operand(x)
        for i, x in enumerate(base.operands)
    ]
    return [x.shape.rank for step in base.steps for x in step.op.propagate(operands)]
