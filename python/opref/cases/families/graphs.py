"""The ops that make up a graph's frame, and those that hold graphs."""

from collections.abc import Iterator

from opref import opset8
from opref._core import Schema
from opref.cases.layouts import Data, Layout, layouts_for
from opref.values import Value

SHAPES = {"matrix": (3, 7), "scalar": (), "empty": (0, 2)}


@layouts_for("Parameter-1", "Constant-1", "Result-1")
def frame(op: Schema) -> Iterator[Layout]:
    for name, shape in SHAPES.items():
        yield Layout(name, Data(shape, is_constant=op.name == "Constant-1"))


@layouts_for("If-8")
def if_op(_: Schema) -> Iterator[Layout]:
    def joined(a: Value, b: Value) -> list[Value]:
        return [opset8.concat([a, b], axis=0), b]

    def swapped(a: Value, b: Value) -> list[Value]:
        return [b, opset8.reshape(a, [-1], special_zero=False)]

    def nested(a: Value, b: Value) -> list[Value]:
        return opset8.if_op(False, [b, a], then_body=joined, else_body=swapped)

    def condition(value: bool, shape: tuple[int, ...] = ()) -> Data:
        return Data(shape, adjust=lambda drawn: (drawn & False) | value)

    operands = (2, 3), (1, 3)
    yield Layout("then", condition(True), *operands, then_body=joined, else_body=swapped)
    yield Layout("else", condition(False, (1,)), *operands, then_body=joined, else_body=swapped)
    yield Layout("constant", False, *operands, then_body=joined, else_body=swapped)
    yield Layout("nested", condition(True), *operands, then_body=nested, else_body=joined)
