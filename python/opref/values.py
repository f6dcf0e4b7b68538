"""Calling an op: on arrays at once, or on graph values to build a model."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from opref import _core, arrays
from opref._core import Error, Shape
from opref.arrays import Array, ShapeLike


@dataclass(frozen=True, eq=False, slots=True)
class Call:
    """An op applied to graph values."""

    op: _core.Op
    inputs: Sequence["Value"]
    name: str
    outputs: Sequence[_core.Operand]


@dataclass(frozen=True, slots=True, repr=False)
class Value:
    """A tensor of a graph that is being built. `opref.parameter` makes the first ones."""

    call: Call
    index: int

    @property
    def element_type(self) -> str:
        """Such as "f32"; "dynamic" if it is not known."""
        return self.call.outputs[self.index].element_type

    @property
    def shape(self) -> Shape:
        """The shapes that the tensor can have."""
        return self.call.outputs[self.index].shape

    def __repr__(self) -> str:
        return f"<{self.call.op.name} {self.call.name!r}: {self.element_type}{self.shape}>"


_TYPED = (np.ndarray, Value)

Operand: TypeAlias = Value | ArrayLike

BodyLike: TypeAlias = _core.Body | Callable[..., Value | Sequence[Value]]
"""A body: a function that builds it from the op's inputs after the first, or a `Body`."""


def parameter(element_type: DTypeLike, shape: ShapeLike, name: str = "") -> Value:
    """An input of a model, such as ``parameter("f32", "1..8,3,?", name="x")``."""
    result: Value = apply("Parameter-1", [], {"element_type": element_type, "shape": shape}, name)
    return result


def constant(value: ArrayLike, element_type: DTypeLike | None = None, name: str = "") -> Value:
    """A tensor that a model holds: a copy of an array, or of numbers as `element_type`."""
    wanted = "dynamic" if element_type is None else arrays.as_element_type(element_type)
    array = arrays.as_array(value, wanted)
    if wanted not in {"dynamic", arrays.element_type_of(array)}:
        raise Error(f"the constant is {arrays.element_type_of(array)}, but must be {wanted}")
    result: Value = apply("Constant-1", [], {"value": array}, name)
    return result


def apply(
    op_name: str, inputs: Sequence[object], attributes: dict[str, Any], name: str = ""
) -> Any:
    """Calls an op by its versioned name. Gives a list if the op can have several outputs."""
    caller = _caller(op_name)
    try:
        operands = caller.operands(inputs)
        converted = caller.attributes(attributes, operands)
    except Error as error:
        raise Error(f'{op_name} "{name}": {error}' if name else f"{op_name}: {error}") from None
    op = _core.Op(caller.schema, converted, name)
    if operands and not any(isinstance(operand, Value) for operand in operands):
        outputs: Sequence[object] = evaluate_op(op, operands, name)
    else:
        values = [x if isinstance(x, Value) else constant(x) for x in operands]
        inferred = op.propagate([x.call.outputs[x.index] for x in values], name)
        call = Call(op, values, name, inferred)
        outputs = [Value(call, index) for index in range(len(inferred))]
    return outputs[0] if caller.has_one_output else outputs


evaluate_op = _core.Op.evaluate


def ports_for(declared: Sequence[_core.Port], count: int) -> list[_core.Port]:
    """The port of each of that many operands. The last one declared takes any further ones."""
    return [declared[min(i, len(declared) - 1)] for i in range(count)]


def make_op(op_name: str, attributes: dict[str, Any], operands: Sequence[Array]) -> _core.Op:
    """The op that `apply` would call on these operands."""
    caller = _caller(op_name)
    return _core.Op(caller.schema, caller.attributes(attributes, operands))


def build_graph(outputs: Sequence[Value], parameters: Sequence[Value]) -> _core.Graph:
    """The graph of all that the outputs need. A named call gives its name to its tensors."""
    for item in [*outputs, *parameters]:
        if not isinstance(item, Value):
            raise Error(f"a model is made of graph values, not of a {type(item).__name__}")
    graph = _core.Graph()
    added: dict[Call, list[int]] = {}

    def add(call: Call, name: str) -> None:
        added[call] = graph.add(call.op, [added[x.call][x.index] for x in call.inputs], name)
        for index, output in enumerate(added[call] if name else []):
            graph.set_names(output, [name if len(call.outputs) == 1 else f"{name}.{index}"])

    sources = [x.call.inputs[0] if x.call.op.name == "Result-1" else x for x in outputs]
    calls = _calls_in_order(sources, [x.call for x in parameters])
    named = dict.fromkeys([*calls, *(x.call for x in [*parameters, *outputs])])
    names = Counter(call.name for call in named if call.name)
    if repeated := [name for name, count in names.items() if count > 1]:
        raise Error(f'several nodes are named "{repeated[0]}"')

    def unused(name: str) -> str:
        return unused(f"{name}_") if name in names else name

    for position, value in enumerate(parameters):
        if value.call.op.name != "Parameter-1" or value.call in added:
            raise Error(f"input {position}, {value}, is no parameter or is listed twice")
        add(value.call, value.call.name or unused(f"input{position}"))
    for call in calls:
        if call.op.name == "Parameter-1":
            raise Error(f"the outputs need {Value(call, 0)}, which is not among the inputs")
        add(call, call.name)
    for position, (output, source) in enumerate(zip(outputs, sources, strict=True)):
        result = _core.Op(_core.find_op("Result-1"), {})
        [returned] = graph.add(result, [added[source.call][source.index]], "")
        if output is not source and output.call.name:
            graph.set_names(returned, [output.call.name])
        elif not source.call.name:
            graph.set_names(returned, [unused(f"output{position}")])
    return graph


def _calls_in_order(outputs: Sequence[Value], known: Iterable[Call]) -> list[Call]:
    """The calls that the outputs need beyond the known ones, each after its inputs."""
    seen = set(known)
    order = []
    pending = [(value.call, False) for value in reversed(outputs)]
    while pending:
        call, is_ready = pending.pop()
        if is_ready:
            order.append(call)
        elif call not in seen:
            seen.add(call)
            pending += [(call, True), *((x.call, False) for x in reversed(call.inputs))]
    return order


def _type_of(operand: Value | Array) -> str:
    return operand.element_type if isinstance(operand, Value) else arrays.element_type_of(operand)


def _is_plain_indices(value: object) -> bool:
    """The commonest literal, which is worth a short cut: small ints, alone or in a list."""
    items = value if isinstance(value, list) else [value]
    return all(type(x) is int and abs(x) < 2**63 for x in items)


def _own_type(operand: Any) -> str:
    if arrays.is_literal(operand):
        return arrays.literal_type([operand], [])
    return _type_of(operand if isinstance(operand, Value) else arrays.from_typed(operand))


def _trace(function: Callable[..., Value | Sequence[Value]], operands: Sequence[Any]) -> _core.Body:
    parameters = [parameter(_type_of(x), x.shape) for x in operands[1:]]
    result = function(*parameters)
    results: Sequence[Any] = result if isinstance(result, list | tuple) else [result]
    outputs = [x if isinstance(x, Value) else constant(x) for x in results]
    graph = build_graph(outputs, parameters)
    return _core.Body(graph, list(range(1, len(operands))), list(range(len(outputs))))


class _Caller:
    """Brings the arguments of one op into the form that C++ takes."""

    def __init__(self, op_name: str) -> None:
        self.schema = _core.find_op(op_name)
        self.ports = self.schema.inputs
        self.index_ports = [
            i for i, port in enumerate(self.ports) if port.type_set == "index" and not port.variable
        ]
        self.has_one_output = [port.count for port in self.schema.outputs] == ["one"]
        self.loose_kinds = {
            attribute.name: attribute.kind
            for attribute in self.schema.attributes
            if attribute.kind in {"element type", "shape", "tensor", "graph"}
        }

    def operands(self, inputs: Sequence[object]) -> list[Any]:
        """Arrays and values. A literal takes the type that its port's variable has elsewhere."""
        given: list[Any] = list(inputs)
        while given and given[-1] is None:
            given.pop()
        for i in self.index_ports:
            if i < len(given) and _is_plain_indices(given[i]):
                given[i] = np.array(given[i], np.int64)
        if all(isinstance(x, _TYPED) for x in given):
            return given
        ports = ports_for(self.ports, len(given))
        groups: dict[str | int, list[int]] = {}
        for i, port in enumerate(ports):
            if given[i] is None:
                raise Error(f"input {port.name} is missing")
            if isinstance(given[i], list | tuple) and any(isinstance(x, Value) for x in given[i]):
                raise Error(f"input {port.name} is a list of graph values; join them with concat")
            is_alternative = port.alternatives and _own_type(given[i]) in _core.type_set(
                port.alternatives
            )
            groups.setdefault(i if is_alternative else port.variable or i, []).append(i)
        for members in groups.values():
            self._give_types(given, members, ports[members[0]])
        return given

    def _give_types(self, given: list[Any], members: list[int], port: _core.Port) -> None:
        literals = [i for i in members if arrays.is_literal(given[i])]
        types = []
        for i in members:
            if i not in literals:
                given[i] = given[i] if isinstance(given[i], Value) else arrays.from_typed(given[i])
                types.append(_type_of(given[i]))
        # Where the type does not reach the result, as in Convert, a float keeps all its digits.
        is_hidden = port.variable not in {x.variable or None for x in self.schema.outputs}
        is_hidden &= not port.type_set.startswith("f32|")  # Unless the port names f32 first.
        allowed, real = _core.type_set(port.type_set), "f64" if is_hidden else "f32"
        types.append(arrays.literal_type([given[i] for i in literals], allowed, real))
        element_type = next(name for name in types if name != "dynamic")
        for i in literals:
            given[i] = arrays.from_literal(given[i], element_type)

    def attributes(self, given: dict[str, Any], operands: Sequence[Any]) -> dict[str, Any]:
        """The attributes, with the kinds that Python may spell in several ways made exact."""
        converted = dict(given)
        for name in self.loose_kinds.keys() & given.keys():
            match self.loose_kinds[name]:
                case "element type":
                    converted[name] = arrays.as_element_type(given[name])
                case "shape":
                    converted[name] = arrays.as_shape(given[name])
                case "tensor":
                    converted[name] = arrays.as_array(given[name], "dynamic")
                case "graph" if callable(given[name]):
                    converted[name] = _trace(given[name], operands)
        return converted


_caller = cache(_Caller)
