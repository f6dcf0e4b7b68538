"""Models: building, reading, evaluating and saving."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any, Self, TypeAlias, TypeVar

from numpy.typing import ArrayLike

from opref import _core, arrays
from opref._core import Error, Shape
from opref.arrays import Array, ShapeLike
from opref.values import Value, build_graph

Tensors: TypeAlias = Mapping[str, ArrayLike] | Sequence[ArrayLike]
"""Arrays by any of their names, or in the model's order."""

T = TypeVar("T")


@dataclass(frozen=True)
class TensorInfo:
    """An input or output of a model."""

    name: str
    element_type: str
    shape: Shape

    def __str__(self) -> str:
        return f"{self.name}: {self.element_type}{self.shape}"


class Model:
    """A graph of ops. It never changes, and any number of threads can evaluate it at once."""

    graph: _core.Graph

    def __init__(
        self, outputs: Sequence[Value], inputs: Sequence[Value], name: str = "model"
    ) -> None:
        """The model that computes `outputs` from the parameters `inputs`."""
        if not isinstance(outputs, Sequence) or not isinstance(inputs, Sequence) or not outputs:
            raise Error("a model takes a list of one or more outputs, and a list of inputs")
        self.graph = build_graph(outputs, inputs)
        self.graph.name = name

    @classmethod
    def from_graph(cls, graph: _core.Graph) -> Self:
        """Wraps a C++ model."""
        model = cls.__new__(cls)
        model.graph = graph
        return model

    @property
    def name(self) -> str:
        """The name that its IR carries."""
        return self.graph.name

    @property
    def inputs(self) -> list[TensorInfo]:
        """Its Parameters, in order."""
        return [self.info(value) for value in self.graph.inputs]

    @property
    def outputs(self) -> list[TensorInfo]:
        """Its Results, in order."""
        return [self.info(value) for value in self.graph.outputs]

    def info(self, value: int) -> TensorInfo:
        """What inference knows of one of the graph's values."""
        operand = self.graph.operand(value)
        return TensorInfo(self.graph.names_of(value)[0], operand.element_type, operand.shape)

    def evaluate(self, inputs: Tensors = (), outputs: Sequence[str] | None = None) -> list[Array]:
        """Computes the model's outputs, or else the tensors or layers that `outputs` names."""
        graph = self.graph
        if isinstance(outputs, str):
            raise Error("outputs must be a list of names")
        wanted = graph.outputs if outputs is None else [graph.find_value(str(x)) for x in outputs]
        return graph.evaluate(self.input_arrays(inputs), wanted)

    def with_shapes(self, shapes: Mapping[str, ShapeLike]) -> Self:
        """The same model with other shapes for the named inputs, inferred anew."""
        given = by_position(shapes, self.graph.find_input, "input")
        chosen = [arrays.as_shape(given.get(i, info.shape)) for i, info in enumerate(self.inputs)]
        return self.from_graph(self.graph.with_input_shapes(chosen))

    def as_body(self, inputs: Sequence[int] | None = None) -> _core.Body:
        """The model as an op's body. `inputs` lists the op's input that feeds each of the model's.

        By default these are the op's inputs after the first.
        """
        feeds = range(1, len(self.graph.inputs) + 1) if inputs is None else inputs
        return _core.Body(self.graph, list(feeds), list(range(len(self.graph.outputs))))

    def save(self, path: str | PathLike[str]) -> None:
        """Writes IR version 11: `path`, which ends in .xml, and a .bin beside it."""
        self.graph.save(Path(path))

    def input_arrays(self, inputs: Tensors) -> list[Array]:
        """The inputs as arrays in the model's order."""
        return _in_order(inputs, self.inputs, self.graph.find_input, "input")

    def output_arrays(self, outputs: Tensors) -> list[Array]:
        """The outputs as arrays in the model's order."""
        return _in_order(outputs, self.outputs, self.graph.find_output, "output")

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled, self.graph.serialize()

    def __repr__(self) -> str:
        inputs, outputs = (", ".join(map(str, side)) for side in (self.inputs, self.outputs))
        return f"<Model {self.name!r} ({inputs}) -> ({outputs})>"


def _unpickled(xml: bytes, weights: bytes) -> Model:
    return Model.from_graph(_core.parse_model(xml, weights))


def read_model(path: str | PathLike[str]) -> Model:
    """Reads IR of version 10 or 11, or an .onnx file if the `openvino` extra is installed."""
    file = Path(path)
    if file.suffix.lower() == ".onnx":
        from opref.onnx import read_onnx  # noqa: PLC0415

        return Model.from_graph(read_onnx(file))
    return Model.from_graph(_core.read_model(file))


def by_position(named: Mapping[str, T], find: Callable[[str], int], role: str) -> dict[int, T]:
    """The items under the positions that their names answer to."""
    found: dict[int, T] = {}
    for name, item in named.items():
        position = find(str(name))
        if position in found:
            raise Error(f'{role} "{name}" is given twice, under two of its names')
        found[position] = item
    return found


def _in_order(
    given: Tensors, infos: list[TensorInfo], find: Callable[[str], int], role: str
) -> list[Array]:
    if isinstance(given, Mapping):
        found = by_position(given, find, role)
    elif not isinstance(given, list | tuple):
        raise Error(f"{role}s must be a list or a dict of arrays, not a {type(given).__name__}")
    elif len(given) != len(infos):
        raise Error(f"the model has {len(infos)} {role}s, but {len(given)} are given")
    else:
        found = dict(enumerate(given))
    result = []
    for position, info in enumerate(infos):
        # A tensor that a model returns twice has one name for both.
        source = position if position in found else find(info.name)
        if source not in found:
            raise Error(f'{role} "{info.name}" is missing')
        try:
            result.append(arrays.as_array(found[source], info.element_type))
            arrays.element_type_of(result[-1])
        except Error as error:
            raise Error(f'{role} "{info.name}": {error}') from None
    return result
