"""Crosses each op's layouts with types and flavours of data."""

import hashlib
import itertools
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from opref import _core, arrays, values
from opref._core import Error
from opref.arrays import Array
from opref.cases.data import Drawer, flavours
from opref.cases.layouts import Data, Input, Layout, layouts_of
from opref.model import Model

USUAL_TYPES = ["f32", "i64", "boolean"]
SECOND_TYPES = ["f16", "i32"]
"""What every layout is tested in, beside its usual type."""


@dataclass(frozen=True)
class Case:
    """One op on given operands."""

    name: str
    """Op, types, layout and flavour, such as "Clamp-1/f32/row/normal", whatever the seed."""
    op: str
    operands: list[Array]
    is_constant: list[bool]
    attributes: dict[str, Any]

    @property
    def inputs(self) -> list[Array]:
        """The operands that the model takes at run time."""
        return [x for x, fixed in zip(self.operands, self.is_constant, strict=True) if not fixed]

    def model(self) -> Model:
        """The op alone, with static shapes."""
        operands = [
            values.constant(x) if fixed else values.parameter(x.dtype, x.shape)
            for x, fixed in zip(self.operands, self.is_constant, strict=True)
        ]
        # Parameter and Constant take no inputs: their operand is already the op.
        has_inputs = bool(_core.find_op(self.op).inputs)
        result = values.apply(self.op, operands, self.attributes) if has_inputs else operands
        parameters = [x for x, fixed in zip(operands, self.is_constant, strict=True) if not fixed]
        return Model(result if isinstance(result, list) else [result], parameters, self.name)


def select_ops(names: Collection[str] = ()) -> list[_core.Schema]:
    """The ops that the names mean: "Gather-8" one version, "gather" all. No names mean all ops."""

    def spellings(schema: _core.Schema) -> set[str]:
        return {_plain(schema.name), _plain(schema.name).rpartition("-")[0], _plain(schema.ir_type)}

    catalog = _core.catalog()
    for name in names:
        if not any(_plain(name) in spellings(schema) for schema in catalog):
            raise Error(f'there is no op "{name}"; `opref ops` lists them')
    wanted = set(map(_plain, names))
    return [schema for schema in catalog if not wanted or wanted & spellings(schema)]


def generate_cases(
    ops: Collection[str] = (), types: Collection[str] = (), seed: int = 0
) -> Iterator[Case]:
    """The cases of the ops whose first operand has one of the types; by default, all.

    A case's data depends on its name and the seed alone.
    """
    wanted = set(_core.type_set("|".join(types) or "any"))
    for schema in select_ops(ops):
        for layout in layouts_of(schema):
            planner = _Planner(schema, layout)
            for chosen, flavour in planner.variants():
                if chosen[0] in wanted:
                    yield from planner.case(chosen, flavour, seed)


class _Planner:
    """One layout's cases. A slot is a type to choose: a variable, or a port's own type."""

    def __init__(self, schema: _core.Schema, layout: Layout) -> None:
        self.schema = schema
        self.layout = layout
        declared = schema.inputs or schema.outputs
        self.ports = [declared[min(i, len(declared) - 1)] for i in range(len(layout.operands))]
        attributes = {attribute.name for attribute in schema.attributes} - layout.attributes.keys()
        self.typed_attributes = [x.variable for x in schema.outputs if x.variable in attributes]
        ports = [*self.ports, *(x for x in schema.outputs if x.variable in attributes)]
        sets = {_slot(port): _core.type_set(port.type_set) for port in ports}
        # The first slot is the one that the data is about: not a condition, which has no choice.
        self.slots = sorted(sets, key=lambda slot: len(sets[slot]) == 1)
        self.choices = [sets[slot] for slot in self.slots]
        self.choices[0] = [x for x in self.choices[0] if x in _core.type_set(layout.type_set)]

    def variants(self) -> Iterator[tuple[Sequence[str], str]]:
        """The types of all slots, with a flavour."""
        usual = tuple(
            next((x for x in USUAL_TYPES if x in types), types[0]) for types in self.choices
        )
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
        for chosen in thorough:
            for flavour in flavours(chosen[0], self.schema.accuracy) if has_data else ["normal"]:
                yield chosen, flavour
        yield from ((chosen, "normal") for chosen in plain if chosen not in thorough)

    def case(self, chosen: Sequence[str], flavour: str, seed: int) -> Iterator[Case]:
        """The case, unless a chosen type cannot hold one of the layout's fixed values."""
        shown = [x for x, types in zip(chosen, self.choices, strict=True) if len(types) > 1]
        name = f"{self.schema.name}/{'_'.join(shown or chosen[:1])}/{self.layout.name}/{flavour}"
        digest = hashlib.sha256(f"{seed} {name}".encode()).digest()
        mixes_elements = self.schema.accuracy in {"sum", "mean", "composite"}
        type_of = dict(zip(self.slots, chosen, strict=True))
        destination = next((type_of[x] for x in self.typed_attributes), None)
        random = np.random.RandomState(np.frombuffer(digest, "<u4"))
        drawer = Drawer(random, flavour, mixes_elements, destination)
        operands = []
        for i, (operand, port) in enumerate(zip(self.layout.operands, self.ports, strict=True)):
            element_type = type_of[_slot(port)]
            if isinstance(operand, Data):
                operands.append(_drawn(drawer, operand, operand.element_type or element_type, i))
                continue
            literal = operand.value if isinstance(operand, Input) else operand
            try:
                operands.append(arrays.from_literal(literal, element_type))
            except Error:
                return
        is_constant = [_is_constant(x) for x in self.layout.operands]
        attributes = self.layout.attributes | {x: type_of[x] for x in self.typed_attributes}
        yield Case(name, self.schema.name, operands, is_constant, attributes)


def _plain(name: str) -> str:
    return name.lower().replace("_", "").replace("ifop", "if")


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
