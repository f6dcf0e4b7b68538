"""The reference evaluator with one op's kernel replaced."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np

from opref import _core
from opref.arrays import Array, element_type_of
from opref.model import Model
from opref.plugins.protocol import Runner


@dataclass(frozen=True)
class Call:
    """One evaluation of a node."""

    op: _core.Op
    inputs: list[Array]
    right: list[Array]
    """The reference's outputs."""
    earlier: Sequence["Call"]
    """The node's calls since it was compiled."""

    @property
    def family(self) -> str:
        """The op's name without its version."""
        return self.op.name.rpartition("-")[0]

    @property
    def element_type(self) -> str:
        """Of the first input."""
        return element_type_of(self.inputs[0])

    def misread(self, inputs: Sequence[Array] | None = None, **attributes: Any) -> list[Array]:
        """The reference's outputs for other inputs or attributes.

        Where these are invalid the fault lies dormant, since a refusal is no wrong result.
        """
        try:
            op = _core.Op(_core.find_op(self.op.name), self.op.attributes | attributes)
            return op.evaluate([np.asarray(x) for x in (self.inputs if inputs is None else inputs)])
        except _core.Error:
            return self.right

    def with_input(self, position: int, array: Array) -> list[Array]:
        """The same for one other input."""
        return self.misread([array if i == position else x for i, x in enumerate(self.inputs)])


Kernel: TypeAlias = Callable[[Call], list[Array]]


@dataclass(frozen=True)
class Fault:
    """A wrong kernel, and the ops whose result it can change."""

    kind: str
    variant: str
    ops: Sequence[str]
    kernel: Kernel
    control: Kernel | None = None
    """If the kernel computes anything itself: the same code with the fault turned off."""


def only(condition: Callable[[Call], bool], kernel: Kernel) -> Kernel:
    """The kernel where the condition holds, and the reference elsewhere."""
    return lambda call: kernel(call) if condition(call) else call.right


def only_in(element_types: str, kernel: Kernel) -> Kernel:
    """The kernel for outputs of some types, such as "f16|bf16"."""
    chosen = _core.type_set(element_types)
    return only(lambda call: element_type_of(call.right[0]) in chosen, kernel)


@dataclass(frozen=True)
class FaultyPlugin:
    """Runs any graph node by node, with `kernel` for the nodes of one op."""

    op: str
    kernel: Kernel

    def compile(self, model: Model) -> Runner:
        """Infers the model anew, which refuses an invalid one."""
        graph = model.with_shapes({}).graph
        nodes: list[tuple[_core.Node, list[Call]]] = [
            (node, []) for node in graph.nodes if node.op.name != "Parameter-1"
        ]

        def run(inputs: list[Array]) -> list[Array]:
            values = dict(zip(graph.inputs, inputs, strict=True))
            for node, calls in nodes:
                operands = [values[x] for x in node.inputs]
                results = node.op.evaluate(operands)
                if node.op.name == self.op:
                    calls.append(Call(node.op, operands, results, tuple(calls)))
                    with np.errstate(all="ignore"):
                        results = self.kernel(calls[-1])
                values.update(zip(node.outputs, map(np.asarray, results), strict=True))
            return [values[x] for x in graph.outputs]

        return run
