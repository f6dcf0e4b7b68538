"""A test case: a small graph with its data, in a form that is easy to edit."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple, Self, TypeAlias

from opref import _core
from opref._core import Error
from opref.arrays import Array, as_shape, element_type_of
from opref.model import Model

Arrays: TypeAlias = dict[int, Array]
"""Tensors by their numbers within a case."""

PARAMETER, CONSTANT, RESULT = map(_core.find_op, ["Parameter-1", "Constant-1", "Result-1"])


@dataclass(frozen=True)
class Step:
    """An op, with the numbers of the tensors that it reads and writes."""

    op: _core.Op
    inputs: tuple[int, ...]
    outputs: tuple[int, ...]
    name: str = ""
    rt_info: str = ""


class Label(NamedTuple):
    """The parts of a generated case's name. Any other case has only a type: its first input's."""

    element_type: str
    layout: str = ""
    mode: str = ""


@dataclass(frozen=True, eq=False)
class Case:
    """A model, and the inputs of one or more runs on the same compiled model."""

    name: str
    """Op, types, layout and flavour, such as "Clamp-1/f32/row/normal"."""
    op: str
    """The op under test, or several joined by "+"."""
    steps: tuple[Step, ...]
    outputs: tuple[int, ...]
    constants: Arrays
    runs: tuple[Arrays, ...]
    dynamic_axes: Mapping[int, frozenset[int]] = field(default_factory=dict)
    is_random: bool = False
    """Whether the data is so irregular that honest rounding errors do not add up."""
    violates: str = ""
    """If the plugin must reject the case: the number of the op's constraint, such as "C1"."""

    @classmethod
    def from_model(
        cls,
        model: Model,
        runs: Sequence[Sequence[Array]],
        name: str,
        op: str = "",
        is_random: bool = False,
        violates: str = "",
    ) -> Self:
        """The case whose `model()` is this very model."""
        graph = model.graph
        steps, outputs, constants = [], [], {}
        for node in graph.nodes:
            if node.op.name == CONSTANT.name:
                constants[node.outputs[0]] = node.op.attributes["value"]
            elif node.op.name == RESULT.name:
                outputs.append(node.inputs[0])
            elif node.op.name != PARAMETER.name:
                inputs = tuple(node.inputs)
                steps.append(Step(node.op, inputs, tuple(node.outputs), node.name, node.rt_info))
        arrays = tuple(dict(zip(graph.inputs, run, strict=True)) for run in runs)
        dynamic = {x: open_axes(graph.operand(x).shape, array) for x, array in arrays[0].items()}
        case = cls(
            name,
            op or "+".join(step.op.name for step in steps),
            tuple(steps),
            tuple(outputs),
            constants,
            arrays,
            {number: axes for number, axes in dynamic.items() if axes},
            is_random,
            violates,
        )
        case.__dict__["_model"] = model
        return case

    def __reduce__(self) -> tuple[Any, ...]:
        runs = [list(run.values()) for run in self.runs]
        arguments = self.model(), runs, self.name, self.op, self.is_random, self.violates
        return self.from_model, arguments

    @property
    def label(self) -> Label:
        """What the case is about."""
        parts = self.name.split("/")
        if len(parts) == 4 and parts[0] == self.op:
            return Label(parts[1].partition("_")[0], *parts[2].partition(".")[::2])
        return Label(next(map(element_type_of, [*self.inputs, *self.constants.values()]), ""))

    @property
    def family(self) -> str:
        """What its name shares with its other modes and flavours."""
        return self.name.rpartition("/")[0].partition(".")[0]

    @property
    def element_types(self) -> set[str]:
        """The types of the model's inputs and outputs, and the one that the case is about."""
        model = self.model()
        types = {x.element_type for x in [*model.inputs, *model.outputs]}
        return (types | {self.label.element_type}) - {"dynamic", ""}

    @property
    def inputs(self) -> list[Array]:
        """What the model takes in the first run."""
        return list(self.runs[0].values())

    @property
    def operands(self) -> list[Array]:
        """The first run's inputs and the constants, in order."""
        return [array for _, array in sorted(self.tensors(0).items())]

    @property
    def size(self) -> int:
        """The elements of all constants and inputs."""
        return sum(x.size for arrays in [self.constants, *self.runs] for x in arrays.values())

    def tensors(self, run: int = -1) -> Arrays:
        """The constants, and one run's inputs."""
        return self.runs[run] | self.constants

    def with_tensors(self, changed: Arrays, run: int = -1) -> Self:
        """The case with other arrays for some constants, or some inputs of one run."""
        runs = list(self.runs)
        runs[run] = {x: changed.get(x, array) for x, array in runs[run].items()}
        constants = {x: changed.get(x, array) for x, array in self.constants.items()}
        return replace(self, constants=constants, runs=tuple(runs))

    def with_constants(self, numbers: Iterable[int]) -> Self:
        """The last run alone, in which just these operands are constants."""
        tensors, fixed = dict(sorted(self.tensors().items())), set(numbers)
        return replace(
            self,
            constants={x: array for x, array in tensors.items() if x in fixed},
            runs=({x: array for x, array in tensors.items() if x not in fixed},),
        )

    def evaluate(self, run: int = -1, most_elements: int | None = None) -> Arrays:
        """Every tensor of one run. Raises `Error` rather than make one that is too large."""
        arrays = self.tensors(run)
        for step in self.steps:
            operands = [arrays[x] for x in step.inputs]
            if most_elements is not None:
                _check_size(step.op, operands, most_elements)
            results = step.op.evaluate(operands)
            if len(results) != len(step.outputs):
                raise Error(f"{step.op.name} has {len(results)} outputs here")
            arrays.update(zip(step.outputs, results, strict=True))
        return arrays

    def model(self) -> Model:
        """The graph as a model. If the case `violates` a constraint, it cannot be evaluated."""
        return self._model

    @cached_property
    def _model(self) -> Model:
        return Model.from_graph(self.build()[0])

    def build(self) -> tuple[_core.Graph, dict[int, int]]:
        """The graph, and the value in it of each tensor."""
        graph = _core.Graph()
        graph.name = "case"
        values: dict[int, int] = {}
        for position, (number, array) in enumerate(self.runs[0].items()):
            axes = self.dynamic_axes.get(number, ())
            shape = as_shape([None if i in axes else x for i, x in enumerate(array.shape)])
            op = _core.Op(PARAMETER, {"element_type": element_type_of(array), "shape": shape})
            [values[number]] = graph.add(op, [], f"input{position}")
            graph.set_names(values[number], [f"input{position}"])
        for number, array in self.constants.items():
            [values[number]] = graph.add(_core.Op(CONSTANT, {"value": array}), [])
        for step in self.steps:
            inputs = [values[x] for x in step.inputs]
            outputs = graph.add(step.op, inputs, step.name, step.rt_info, bool(self.violates))
            values.update(zip(step.outputs, outputs, strict=False))
        for position, number in enumerate(self.outputs):
            [result] = graph.add(_core.Op(RESULT, {}), [values[number]])
            graph.set_names(result, [f"output{position}"])
        return graph, values


def single_op_case(
    name: str, op: _core.Op, operands: Sequence[Array], constants: Iterable[int], outputs: int
) -> Case:
    """One op on the operands, of which those at the positions `constants` are constants."""
    count = len(operands)
    step = Step(op, tuple(range(count)), tuple(range(count, count + outputs)))
    case = Case(name, op.name, (step,), step.outputs, {}, (dict(enumerate(operands)),))
    return case.with_constants(constants)


def open_axes(shape: _core.Shape, array: Array) -> frozenset[int]:
    """The axes of an array that its declared shape leaves open."""
    if shape.rank is None:
        return frozenset(range(array.ndim))
    return frozenset(i for i, extent in enumerate(shape.dimensions) if not extent.is_static)


def _check_size(op: _core.Op, operands: list[Array], most_elements: int) -> None:
    for output in op.propagate([_core.Operand(x) for x in operands]):
        count = 1
        for dimension in output.shape.dimensions if output.shape.rank else []:
            count *= dimension.min
        if count > most_elements:
            raise Error(f"{op.name} would give {count} elements")
