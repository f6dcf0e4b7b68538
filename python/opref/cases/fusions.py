"""Random graphs of 2 to 6 ops, in the patterns that plugins fuse.

Ops join a pattern by their category or accuracy class, and each is fitted to the tensor before it
from one of its own layouts.
"""

import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from opref import _core, values
from opref._core import Error
from opref.arrays import Array, element_type_of
from opref.cases.case import Case, Step
from opref.cases.data import Drawer
from opref.cases.families.pads import BEFORE_WINDOWS
from opref.cases.layouts import Data, layouts_of
from opref.cases.planner import Draw, Planner

MOST_OPS = 6
MOST_PAIRS = 60
"""A pattern with more pairs of leading ops than this is sampled."""
MOST_ELEMENTS = 1 << 20
GRAPH_TYPES = ["f32", "f32", "bf16", "f32", "f16"]
CHAIN_TYPES = ["f32", "f16", "bf16", "i32", "i8", "u8", "boolean"]
CHAIN_FLAVOURS = ["normal", "limits"]


@dataclass(frozen=True)
class Recipe:
    """The ops of a graph, in order. One that fits nowhere is left out."""

    name: str
    element_type: str
    ops: tuple[str, ...]
    destinations: tuple[str, ...] = ()
    """For a chain of Converts, the type that each gives."""
    first_layout: str = ""
    """The layout of the first op, if it is not left to chance."""

    def cases(self, draw: Draw) -> Iterator[Case]:
        """The graph on each flavour of data that suits it."""
        if self.destinations:
            yield from (self._chain(flavour, draw) for flavour in CHAIN_FLAVOURS)
        elif case := self._graph(draw):
            yield case

    def _chain(self, flavour: str, draw: Draw) -> Case:
        op = "+".join(self.ops)
        name = f"{op}/{'_'.join([self.element_type, *self.destinations])}/{self.name}/{flavour}"
        drawer = Drawer(draw.random(name), flavour, False, storage=draw.storage)
        steps = tuple(
            Step(values.make_op("Convert-1", {"destination_type": to}, []), (i,), (i + 1,))
            for i, to in enumerate(self.destinations)
        )
        data = drawer.draw(self.element_type, (35,), 0)
        return Case(name, op, steps, (len(steps),), {}, ({0: data},))

    def _graph(self, draw: Draw) -> Case | None:
        random = draw.random(self.name)
        case = Case("", "", (), (), {}, ({},), is_random=True)
        for op in self.ops:
            planners = _planners(op)
            if self.first_layout and not case.steps:
                planners = [x for x in planners if x.layout.name == self.first_layout]
            case = _extended(case, planners, self.element_type, random, draw.storage) or case
        if len(case.steps) < 2:
            return None
        op = "+".join(step.op.name for step in case.steps)
        return replace(case, name=f"{op}/{self.element_type}/{self.name}/normal", op=op)


def recipes(draw: Draw) -> Iterator[Recipe]:
    """All graphs for one seed."""
    elementwise = _ops(lambda x: x.category in {"activation", "arithmetic"} and _is_local(x))
    activations = _ops(lambda x: x.category == "activation")
    affine = _named("Add", "Subtract", "Multiply", "Divide")
    products = _ops(lambda x: x.category in {"convolution", "matrix"})
    reductions = _ops(lambda x: x.category == "reduction")
    pools = _ops(lambda x: x.category == "pooling")
    windows = pools + _ops(lambda x: x.category == "convolution")
    norms = _ops(lambda x: x.category == "normalization")
    reshaping = _named("Reshape", "Transpose", "Squeeze", "Unsqueeze")
    patterns = {
        "reduce": [reductions, reshaping, reshaping + elementwise],
        "activate": [products, activations, elementwise],
        "scale": [products + norms, affine, affine + activations],
        "prescale": [affine, products + reductions + norms, elementwise],
        "pad": [_named("Pad"), windows, elementwise],
        "pool": [products + activations, pools, reshaping],
        "reorder": [reshaping, reshaping + products + reductions + norms, reshaping],
        "elementwise": [elementwise, elementwise, elementwise],
    }
    for pattern, (first, second, rest) in patterns.items():
        random = draw.random(pattern)
        pairs = list(itertools.product(first, second))
        chosen = [pairs[i] for i in random.permutation(len(pairs))[:MOST_PAIRS]]
        for i, pair in enumerate(chosen):
            more = map(str, random.choice(rest, random.randint(1, MOST_OPS - 1)))
            yield Recipe(f"{pattern}{2 * i}", "f32", pair)
            yield Recipe(f"{pattern}{2 * i + 1}", GRAPH_TYPES[i % len(GRAPH_TYPES)], (*pair, *more))
    # The commonest fusion of all is not left to chance.
    for product in _named("Convolution", "GroupConvolution", "MatMul"):
        yield Recipe("rectify", "f32", (product, "ReLU-1"))
    # Zeros from a Pad are data, where a pool's own padding is not: each window meets each border.
    for pad, window, layout in itertools.product(_named("Pad"), windows, BEFORE_WINDOWS):
        yield Recipe(f"pad_{layout}", "f32", (pad, window), first_layout=layout)
    random = draw.random("convert")
    for source, middle in itertools.permutations(CHAIN_TYPES, 2):
        more = map(str, random.choice(CHAIN_TYPES, random.randint(1, 3)))
        for name, chain in {"round_trip": (middle, source), "chain": (middle, *more)}.items():
            yield Recipe(name, source, ("Convert-1",) * len(chain), chain)


def _is_local(schema: _core.Schema) -> bool:
    return schema.accuracy not in {"sum", "mean", "composite"}


def _ops(wanted: Callable[[_core.Schema], bool]) -> list[str]:
    """The newest version of each wanted op on floats."""
    newest = {}
    for schema in sorted(_core.catalog(), key=lambda x: x.opsets[0]):
        if wanted(schema) and "f32" in _core.type_set(schema.inputs[0].type_set):
            newest[schema.ir_type] = schema.name
    return sorted(newest.values())


def _named(*ir_types: str) -> list[str]:
    return _ops(lambda schema: schema.ir_type in ir_types)


@cache
def _planners(op: str) -> list[Planner]:
    """The layouts that are near to what models do: data first, not empty, and NumPy's rules."""
    schema = _core.find_op(op)
    return [
        Planner(schema, layout)
        for layout in layouts_of(schema)
        if isinstance(layout.operands[0], Data)
        and all(0 not in x.shape for x in layout.operands if isinstance(x, Data))
        and "auto_broadcast" not in layout.attributes
    ]


def _extended(
    case: Case,
    planners: list[Planner],
    element_type: str,
    random: np.random.RandomState,
    storage: str,
) -> Case | None:
    """The graph with one more op, by the first of its layouts that gives a tame result."""
    before = case.evaluate()[case.outputs[0]] if case.steps else None
    if before is not None and element_type_of(before) != element_type:
        return None
    for planner in (planners[i] for i in random.permutation(len(planners))):
        types = (element_type, *planner.usual[1:])
        shapes = {} if before is None else _fitted_shapes(planner.layout.operands, before.shape)
        try:
            operands = planner.operands(types, "normal", random, storage, shapes)
            longer = _appended(case, planner.op(types, operands), operands)
            result = longer.evaluate(most_elements=MOST_ELEMENTS)[longer.outputs[0]]
        except Error:
            continue
        if result.size > 1 and (np.abs(_core.convert(result, "f64")) < 1e4).all():
            return longer
    return None


def _fitted_shapes(
    operands: Sequence[object], shape: tuple[int, ...]
) -> dict[int, tuple[int, ...]]:
    """The shapes of a layout's operands after a tensor of `shape` takes the place of the first."""
    drawn = {i: x.shape for i, x in enumerate(operands) if isinstance(x, Data)}
    extents = dict(zip(drawn[0][::-1], shape[::-1], strict=False)) | {1: 1}
    fitted = {i: tuple(extents.get(x, x) for x in own) for i, own in drawn.items()}
    fitted[0] = (1,) * len(drawn[0])  # It will not be used, but its `adjust` may need the rank.
    # One large extent can stand for several of the layout's.
    return {i: x if np.prod(x) <= MOST_ELEMENTS else drawn[i] for i, x in fitted.items()}


def _appended(case: Case, op: _core.Op, operands: list[Array]) -> Case:
    """The op reads the graph's output or, in an empty graph, its first operand as the input."""
    start = max(case.steps[-1].outputs) + 1 if case.steps else 1
    constants = dict(enumerate(operands[1:], start))
    end = start + len(constants)
    outputs = tuple(range(end, end + len(_core.find_op(op.name).outputs)))
    step = Step(op, (case.outputs[0] if case.steps else 0, *constants), outputs)
    return replace(
        case,
        steps=(*case.steps, step),
        outputs=outputs[:1],
        constants=case.constants | constants,
        runs=case.runs if case.steps else ({0: operands[0]},),
    )
