"""Crosses a layout with types and flavours of data."""

import hashlib
import itertools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

import numpy as np

from opref import _core, arrays, values
from opref._core import Error
from opref.arrays import Array
from opref.cases.case import Case, single_op_case
from opref.cases.data import RANDOM_FLAVOURS, Drawer, flavours
from opref.cases.layouts import Data, Input, Layout

USUAL_TYPES = ["f32", "i64", "boolean"]
SECOND_TYPES = ["f16", "i32"]
"""What every layout is tested in, beside its usual type."""
LARGE_TYPES = ["f32", "f16", "bf16"]
LARGE_FLAVOURS = ["normal", "positive", "integers"]

Types: TypeAlias = tuple[str, ...]
"""A type for each slot: each variable of the op, and each port with a type of its own."""


@dataclass(frozen=True)
class Draw:
    """What a case's data depends on, beside its name."""

    seed: int = 0
    storage: str = "f32"
    """f32 and f64 operands get values of this type, where the judge's bounds are tightest."""

    def random(self, name: str) -> np.random.RandomState:
        """The random numbers for one name."""
        digest = hashlib.sha256(f"{self.seed} {name}".encode()).digest()
        return np.random.RandomState(np.frombuffer(digest, "<u4"))


class Planner:
    """One layout's cases, with its drawn operands at run time and its fixed ones constant."""

    def __init__(self, schema: _core.Schema, layout: Layout) -> None:
        self.schema = schema
        self.layout = layout
        declared = schema.inputs or schema.outputs
        self.ports = values.ports_for(declared, len(layout.operands))
        attributes = {attribute.name for attribute in schema.attributes} - layout.attributes.keys()
        self.typed_attributes = [x.variable for x in schema.outputs if x.variable in attributes]
        ports = [*self.ports, *(x for x in schema.outputs if x.variable in attributes)]
        sets = {_slot(port): _core.type_set(port.type_set) for port in ports}
        sets |= {slot: _core.type_set(x) for slot, x in layout.port_sets.items()}
        # The first slot is the one that the data is about: not a condition, which has no choice,
        # nor indices, if the output has a type of its own.
        data = ports[0].variable
        self.slots = sorted(sets, key=lambda slot: len(sets[slot]) == 1 and slot != data)
        if set(sets[self.slots[0]]) <= set(_core.type_set("index")):
            self.slots.sort(key=lambda slot: slot != schema.outputs[0].variable)
        self.choices = [sets[slot] for slot in self.slots]
        self.choices[0] = [x for x in self.choices[0] if x in _core.type_set(layout.type_set)]
        self.usual: Types = tuple(
            next((x for x in USUAL_TYPES if x in types), types[0]) for types in self.choices
        )

    def plan(self) -> Iterator[tuple[Types, list[str]]]:
        """Each choice of types, with the flavours that it is tested on."""
        usual = self.usual
        if self.layout.is_large:
            for first in [x for x in LARGE_TYPES if x in self.choices[0]] or usual[:1]:
                suiting = flavours(first, self.schema.accuracy)
                yield (first, *usual[1:]), [x for x in suiting if x in LARGE_FLAVOURS]
            return
        if not self.layout.is_swept:
            thorough = [usual]
            plain = [(x, *usual[1:]) for x in SECOND_TYPES if x in self.choices[0]]
        elif len(self.slots) == 2 and self.slots[1] in self.typed_attributes:
            thorough, plain = list(itertools.product(*self.choices)), []
        else:
            thorough = [(x, *usual[1:]) for x in self.choices[0]]
            plain = [
                (*usual[:i], x, *usual[i + 1 :])
                for i in range(1, len(usual))
                for x in self.choices[i]
            ]
        has_data = any(isinstance(x, Data) and 0 not in x.shape for x in self.layout.operands)
        for types in thorough:
            yield types, flavours(types[0], self.schema.accuracy) if has_data else ["normal"]
        yield from ((types, ["normal"]) for types in plain if types not in thorough)

    def name(self, types: Types) -> str:
        """What the names of these cases start with."""
        shown = [x for x, choices in zip(types, self.choices, strict=True) if len(choices) > 1]
        if self.choices[0] == ["boolean"]:
            shown.insert(0, "boolean")
        return f"{self.schema.name}/{'_'.join(shown or types[:1])}/{self.layout.name}"

    def case(self, types: Types, flavour: str, draw: Draw) -> Case | None:
        """The case, unless one of the types cannot hold one of the layout's fixed values."""
        name = f"{self.name(types)}/{flavour}"
        try:
            operands = self.operands(types, flavour, draw.random(name), draw.storage)
        except Error:
            return None
        constants = [i for i, x in enumerate(self.layout.operands) if _is_constant(x)]
        if self.schema.inputs and self.schema.name != "Result-1":
            op = self.op(types, operands)
            outputs = len(op.propagate([_core.Operand(x) for x in operands]))
            case = single_op_case(name, op, operands, constants, outputs)
        else:
            # The ops of a graph's frame are there anyway.
            case = Case(name, self.schema.name, (), (0,), {}, ({0: operands[0]},))
        return replace(case.with_constants(constants), is_random=flavour in RANDOM_FLAVOURS)

    def op(self, types: Types, operands: Sequence[Array]) -> _core.Op:
        """The op with the layout's attributes."""
        type_of = dict(zip(self.slots, types, strict=True))
        attributes = self.layout.attributes | {x: type_of[x] for x in self.typed_attributes}
        return values.make_op(self.schema.name, attributes, operands)

    def operands(
        self,
        types: Types,
        flavour: str,
        random: np.random.RandomState,
        storage: str,
        shapes: Mapping[int, tuple[int, ...]] = {},
    ) -> list[Array]:
        """Draws the operands; `shapes` replaces the layout's, by position."""
        mixes_elements = self.schema.accuracy in {"sum", "mean", "composite"}
        type_of = dict(zip(self.slots, types, strict=True))
        destination = next((type_of[x] for x in self.typed_attributes), None)
        drawer = Drawer(random, flavour, mixes_elements, destination, storage)
        operands = []
        for i, (operand, port) in enumerate(zip(self.layout.operands, self.ports, strict=True)):
            element_type = type_of[_slot(port)]
            if isinstance(operand, Data):
                data = replace(operand, shape=shapes[i]) if i in shapes else operand
                operands.append(_drawn(drawer, data, data.element_type or element_type, i))
            else:
                literal = operand.value if isinstance(operand, Input) else operand
                is_narrowed = element_type in {"f32", "f64"} and storage != "f32"
                fixed = arrays.from_literal(literal, storage if is_narrowed else element_type)
                operands.append(_core.convert(fixed, element_type) if is_narrowed else fixed)
        return operands


def _slot(port: _core.Port) -> str:
    return port.variable or port.name


def _is_constant(operand: object) -> bool:
    return operand.is_constant if isinstance(operand, Data) else not isinstance(operand, Input)


def _drawn(drawer: Drawer, data: Data, element_type: str, operand: int) -> Array:
    if data.within is not None:
        array = drawer.indices(element_type, data.shape, *data.within)
    else:
        array = drawer.draw(element_type, data.shape, operand)
    return array if data.adjust is None else np.asarray(data.adjust(array))
