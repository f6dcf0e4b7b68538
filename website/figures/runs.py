"""A call of an op with its results, and which input elements each result depends on."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np

import opref
from opref import _core
from opref.arrays import INTEGER_TYPES, REAL_TYPES, Array, element_type_of
from opref.spec.api import keyword
from opref.spec.calls import recorded_calls

Cell: TypeAlias = tuple[int, int]
"""The position of a tensor among the inputs or outputs, and a flat index into it."""

MOST_CELLS = 64
"""A larger tensor is not drawn."""


def _port_names(ports: list[_core.Port], count: int) -> list[str]:
    last = len(ports) - 1
    return [
        f"{ports[last].name}[{i - last}]"
        if i >= last and ports[last].count == "many"
        else ports[i].name
        for i in range(count)
    ]


def _probes(element_type: str) -> Array:
    """Values of which at least one changes whatever reads an element of this type."""
    if element_type in REAL_TYPES:
        return _core.convert(np.array([math.nan, 1e4, -1e4]), element_type)
    if element_type in INTEGER_TYPES or element_type == "boolean":
        return _core.convert(np.array([1e4, -1e4, 0]), element_type)
    return np.array(["?", ""], opref.dtype(element_type))


@dataclass(frozen=True, eq=False)
class Run:
    """An op, and the arrays that it was called on."""

    op: _core.Op
    inputs: list[Array]

    @cached_property
    def schema(self) -> _core.Schema:
        """The op's ports and attributes."""
        return _core.find_op(self.op.name)

    @cached_property
    def outputs(self) -> list[Array]:
        """What the kernel gives."""
        return self.op.evaluate(self.inputs)

    @property
    def input_names(self) -> list[str]:
        """The port of each input."""
        return _port_names(self.schema.inputs, len(self.inputs))

    @property
    def output_names(self) -> list[str]:
        """The port of each output."""
        return _port_names(self.schema.outputs, len(self.outputs))

    @property
    def settings(self) -> dict[str, Any]:
        """The attributes that are not at their defaults, by their Python names."""
        given = self.op.attributes
        plain = [x for x in self.schema.attributes if x.kind not in {"graph", "tensor"}]
        chosen = [x.name for x in plain if x.required or given[x.name] != x.default]
        return {keyword(name): given[name] for name in chosen}

    def is_index(self, position: int) -> bool:
        """Whether that input holds axes, sizes or positions rather than data."""
        port = self.schema.inputs[min(position, len(self.schema.inputs) - 1)]
        return set(_core.type_set(port.type_set)) <= set(_core.type_set("index"))

    def _changed_by(self, position: int, index: int) -> Iterator[Cell]:
        probes = _probes(element_type_of(self.inputs[position]))
        for probe in probes:
            inputs = [np.array(x) for x in self.inputs]
            inputs[position].flat[index] = probe
            try:
                outputs = self.op.evaluate(inputs)
            except opref.Error:
                continue
            for i, (old, new) in enumerate(zip(self.outputs, outputs, strict=True)):
                if old.shape == new.shape:
                    pairs = enumerate(zip(old.flat, new.flat, strict=True))
                    yield from ((i, at) for at, (a, b) in pairs if str(a) != str(b))

    @cached_property
    def sources(self) -> dict[Cell, set[Cell]]:
        """For each output element, the data elements that can change it.

        The kernel tells, by running on other values; so this holds for any op. One with a body is
        left out, since a loop need not end on them.
        """
        found: dict[Cell, set[Cell]] = defaultdict(set)
        has_body = any(x.kind == "graph" for x in self.schema.attributes)
        if not has_body and all(x.size <= MOST_CELLS for x in [*self.inputs, *self.outputs]):
            for position, array in enumerate(self.inputs):
                for index in range(0 if self.is_index(position) else array.size):
                    for cell in self._changed_by(position, index):
                        found[cell].add((position, index))
        return dict(found)


def evaluate(op: str, source: str, names: dict[str, Any]) -> tuple[Any, Run | None]:
    """The value of an expression, and its last call of that op version on arrays."""
    with recorded_calls() as calls:
        value = eval(source, names)
    runs = [Run(x.op, x.operands) for x in calls if x.op.name == op]
    return value, runs[-1] if runs else None
