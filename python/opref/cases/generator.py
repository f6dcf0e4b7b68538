"""All generated cases, in batches that can be made apart from each other."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import cache

from opref import _core
from opref.cases.case import Case
from opref.cases.fusions import Recipe, recipes
from opref.cases.invalid import invalid_cases
from opref.cases.layouts import Data, layouts_of
from opref.cases.planner import Draw, Planner, Types
from opref.cases.resizing import dynamic_cases, enlarged, resizing_cases
from opref.cases.selection import Selection

BATCH_SIZE = 24
"""In layouts times types, or in graphs. That is a second or two for a plugin that compiles."""
DYNAMIC_TYPES = {"f16", "bf16", "i32"}
"""What an op's first layout has dynamic shapes in, beside its usual type."""


@dataclass(frozen=True)
class OpBatch:
    """Some layouts and types of one op, with the same data in each mode."""

    selection: Selection
    draw: Draw
    op: str
    plans: list[tuple[int, Types, list[str]]]
    """A layout's position, its types and its flavours."""

    def __iter__(self) -> Iterator[Case]:
        for position, types, flavours in self.plans:
            cases = self._cases(position, types, flavours)
            yield from (case for case in cases if self.selection.holds(case.name))

    def _cases(self, position: int, types: Types, flavours: list[str]) -> Iterator[Case]:
        planner = _planners(self.op)[position]
        bases = [x for flavour in flavours if (x := planner.case(types, flavour, self.draw))]
        yield from bases
        if not bases or not bases[0].steps:
            return
        for mode, constants in _modes(planner, types, bases[0]).items():
            for base in bases:
                name = f"{planner.name(types)}.{mode}/{base.name.rpartition('/')[2]}"
                yield replace(base.with_constants(constants), name=name)
        is_usual = types == planner.usual
        is_second = position == 0 and types[0] in DYNAMIC_TYPES and types[1:] == planner.usual[1:]
        if (is_usual or is_second) and not planner.layout.is_large:
            yield from dynamic_cases(planner, types, bases[0], self.draw)
            yield from resizing_cases(planner, types, bases[0], self.draw)


def _modes(planner: Planner, types: Types, base: Case) -> dict[str, frozenset[int]]:
    """The other ways to split the operands into inputs and constants."""
    every = frozenset(range(len(base.operands)))
    drawn = [i for i in base.runs[0] if isinstance(planner.layout.operands[i], Data)]
    modes = {"weights": frozenset(base.constants).union(drawn[1:])}
    if not planner.layout.is_large:
        modes["constant"] = every
    if types == planner.usual:
        modes["runtime"] = frozenset()
    return {mode: x for mode, x in modes.items() if x != base.constants.keys()}


@dataclass(frozen=True)
class InvalidBatch:
    """The cases that violate some ops' constraints."""

    selection: Selection
    ops: list[str]

    def __iter__(self) -> Iterator[Case]:
        cases = (case for op in self.ops for case in invalid_cases(_core.find_op(op)))
        return (case for case in cases if self.selection.holds(case.name))


@dataclass(frozen=True)
class GraphBatch:
    """Some graphs of several ops."""

    selection: Selection
    draw: Draw
    recipes: list[Recipe]

    def __iter__(self) -> Iterator[Case]:
        cases = (case for recipe in self.recipes for case in recipe.cases(self.draw))
        return (case for case in cases if self.selection.holds(case.name))


@cache
def _planners(op: str) -> list[Planner]:
    schema = _core.find_op(op)
    layouts = layouts_of(schema)
    if not any(x.is_large for x in layouts) and (large := enlarged(schema, layouts)):
        layouts.append(large)
    return [Planner(schema, layout) for layout in layouts]


def batches(selection: Selection, draw: Draw) -> Iterator[OpBatch | InvalidBatch | GraphBatch]:
    """The chosen cases. A batch is small to send, and makes its cases when it is iterated."""
    for op in selection.op_names:
        plans = [
            (position, types, flavours)
            for position, planner in enumerate(_planners(op))
            for types, flavours in planner.plan()
            if selection.may_hold(planner.name(types))
        ]
        for start in range(0, len(plans), BATCH_SIZE):
            yield OpBatch(selection, draw, op, plans[start : start + BATCH_SIZE])
    for start in range(0, len(selection.op_names), BATCH_SIZE):
        yield InvalidBatch(selection, selection.op_names[start : start + BATCH_SIZE])
    graphs = [x for x in recipes(draw) if sum(op in selection.op_names for op in x.ops) >= 2]
    for start in range(0, len(graphs), BATCH_SIZE):
        yield GraphBatch(selection, draw, graphs[start : start + BATCH_SIZE])


def generate_cases(
    ops: Collection[str] = (), types: Collection[str] = (), seed: int = 0, storage: str = "f32"
) -> Iterator[Case]:
    """The cases of the ops whose first operand has one of the types; by default, all.

    A case depends only on its name, the seed and `storage`: the type whose values f32 and f64
    operands get, for a plugin that keeps them in 16 bits.
    """
    for batch in batches(Selection(ops, types), Draw(seed, storage)):
        yield from batch


def basic_cases(op: str) -> Iterator[Case]:
    """An op's small, valid cases, each in one mode: all that a check of its kernel needs."""
    for planner in _planners(op):
        for types, flavours in planner.plan() if not planner.layout.is_large else []:
            yield from (x for flavour in flavours if (x := planner.case(types, flavour, Draw())))
