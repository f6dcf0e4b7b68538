"""The values that a model's inputs may take, where they become indices, lengths or counts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from opref import _core, arrays


@dataclass(frozen=True)
class IndexRange:
    """Whole numbers from `low` to `high`."""

    low: int
    high: int
    ascends: bool = False

    def __and__(self, other: "IndexRange") -> "IndexRange":
        high = min(self.high, other.high)
        return IndexRange(min(max(self.low, other.low), high), high, self.ascends or other.ascends)


MERGING = {"Add", "Concat", "Select"}
"""Every input of these can reach the output. Of other ops, the first is taken to."""
LOCATING = {"Bucketize", "NonZero", "SearchSorted", "ShapeOf", "TopK"}
"""These make indices of their own, whatever they are given."""


def index_ranges(graph: _core.Graph) -> dict[int, IndexRange]:
    """For each value whose elements an op limits, there or further on, what suits all such ops."""
    direct: dict[int, IndexRange] = {}
    reaching: dict[int, IndexRange] = {}
    for node in reversed(graph.nodes):
        op, inputs = node.op.name.rpartition("-")[0], node.inputs
        for position, allowed in _limits(op, node, [graph.operand(x) for x in inputs]):
            _narrow(direct, inputs[position], allowed)
            _narrow(reaching, inputs[position], allowed)
        for output in (x for x in node.outputs if x in reaching and op not in LOCATING):
            for value in inputs if op in MERGING else inputs[:1]:
                _narrow(reaching, value, reaching[output])
    # Floats from which indices are only computed are ordinary data.
    floats = {x for x in reaching if graph.operand(x).element_type in arrays.REAL_TYPES}
    return direct | {x: allowed for x, allowed in reaching.items() if x not in floats}


def _narrow(ranges: dict[int, IndexRange], value: int, allowed: IndexRange) -> None:
    ranges[value] = ranges.get(value, allowed) & allowed


def _limits(
    op: str, node: _core.Node, operands: Sequence[_core.Operand]
) -> Iterator[tuple[int, IndexRange]]:
    """The positions of a node's limited inputs, each with its range."""
    if not operands or any(x.shape.rank is None for x in operands):
        return
    shapes = [[dimension.min for dimension in x.shape.dimensions] for x in operands]
    values = (x.value if x.shape.rank in {0, 1} else None for x in operands)
    numbers = {i: x.item() for i, x in enumerate(values) if x is not None and x.size == 1}
    data, attributes = shapes[0], node.op.attributes

    def extent(axis: int | None) -> int:
        return min(data, default=0) if axis is None else data[axis]

    ports = _core.find_op(node.op.name).inputs[: len(operands)]
    yield from ((i, _below(len(data))) for i, x in enumerate(ports) if x.name in {"axis", "axes"})
    match op:
        case "Gather":
            yield 1, _below(extent(numbers.get(2)))
        case "ScatterUpdate" | "ScatterElementsUpdate":
            yield 1, _below(extent(numbers.get(3)))
        case "GatherElements":
            yield 1, _below(extent(attributes["axis"]))
        case "GatherND" | "ScatterNDUpdate":
            indexed = data[attributes.get("batch_dims", 0) :][: shapes[1][-1] or None]
            yield 1, _below(min(indexed))
        case "OneHot" if 1 in numbers:
            yield 0, _below(numbers[1])
        case "TopK":
            yield 1, _up_to(extent(attributes["axis"]))
        case "ReverseSequence":
            yield 1, _up_to(extent(attributes["seq_axis"]))
        case "GatherTree":
            yield 1, _below(data[2])
            yield 2, _up_to(data[0])
        case "SegmentMax":
            yield 1, IndexRange(0, _below(numbers.get(2, data[0])).high, ascends=True)
        case "StringTensorPack":
            [symbols] = shapes[2]
            yield 0, IndexRange(0, symbols // 2)
            yield 1, IndexRange(symbols // 2, symbols)
        case "BitwiseLeftShift" | "BitwiseRightShift":
            low, high = _core.integer_range(operands[1].element_type)
            yield 1, _below((high - low).bit_length())


def _below(extent: int) -> IndexRange:
    return IndexRange(0, max(extent - 1, 0))


def _up_to(extent: int) -> IndexRange:
    return IndexRange(min(extent, 1), extent)
