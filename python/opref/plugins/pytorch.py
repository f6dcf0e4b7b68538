"""PyTorch as a plugin, and an example to copy: it runs a graph node by node."""

from collections.abc import Mapping, Sequence

import numpy as np

from opref import _core
from opref._core import Error
from opref.arrays import Array, element_type_of
from opref.model import Model
from opref.plugins.protocol import Compiled
from opref.plugins.pytorch_ops import OPS
from opref.plugins.pytorch_ops.common import DTYPES, Tensor, torch

FLOATS = ["f64", "f32", "f16", "bf16"]


class PyTorchPlugin:
    """Runs on one device. It keeps f32 tensors in the profile's type.

    With the property `dtype=f64`, it computes all floats in float64 instead.
    """

    def __init__(
        self, device: str = "cpu", profile: str = "f32", properties: Mapping[str, str] | None = None
    ) -> None:
        if properties and properties != {"dtype": "f64"}:
            raise Error("its only property is dtype=f64")
        self.version = str(torch.__version__)
        self.device = torch.empty(0, device=device).device  # This raises if there is no such one.
        self.storage = "f32" if properties else profile
        kept_as = dict.fromkeys(FLOATS, "f64") if properties else {"f32": profile}
        self.kept_as = {DTYPES[name]: DTYPES[kept] for name, kept in kept_as.items()}

    def compile(self, model: Model) -> Compiled:
        """Infers the model anew, which refuses an invalid one."""
        graph = model.with_shapes({}).graph
        _require_support(graph)
        output_types = [output.element_type for output in model.outputs]

        def run(inputs: list[Array]) -> list[Array]:
            outputs = self.run_graph(graph, list(map(to_tensor, inputs)))
            return list(map(to_array, outputs, output_types))

        return Compiled(run, self.storage)

    def run_graph(self, graph: _core.Graph, inputs: Sequence[Tensor]) -> list[Tensor]:
        """The graph's outputs, in the types that the plugin keeps them in."""
        values = dict(zip(graph.inputs, map(self._kept, inputs), strict=True))
        for node in graph.nodes:
            if node.op.name != "Parameter-1":
                outputs = self._run_op(node.op, [values[x] for x in node.inputs])
                values.update(zip(node.outputs, map(self._kept, outputs), strict=True))
        return [values[x] for x in graph.outputs]

    def _run_op(self, op: _core.Op, inputs: list[Tensor]) -> Sequence[Tensor]:
        attributes = {name.replace("-", "_"): value for name, value in op.attributes.items()}
        if op.name == "Constant-1":
            return [to_tensor(attributes["value"])]
        if op.name == "If-8":
            body = attributes["then_body" if inputs[0].item() else "else_body"]
            outputs = self.run_graph(body.graph, [inputs[i] for i in body.inputs])
            return [outputs[i] for i in body.outputs]
        result = OPS[op.name](*inputs, **attributes)
        return result if isinstance(result, tuple) else [result]

    def _kept(self, tensor: Tensor) -> Tensor:
        return tensor.to(self.device, self.kept_as.get(tensor.dtype, tensor.dtype))


def _require_support(graph: _core.Graph) -> None:
    for node in graph.nodes:
        if node.op.name not in OPS and node.op.name not in {"Parameter-1", "Constant-1", "If-8"}:
            raise NotImplementedError(f"PyTorch has no equivalent of {node.op.name}")
        for value in node.outputs:
            if (element_type := graph.operand(value).element_type) not in DTYPES:
                raise NotImplementedError(f"PyTorch has no equivalent of {element_type}")
        for attribute in node.op.attributes.values():
            if isinstance(attribute, _core.Body):
                _require_support(attribute.graph)


def to_tensor(array: Array) -> Tensor:
    """A copy of the array. It crosses as integers, since NumPy itself has no bf16 or f8."""
    bits = np.array(array, order="C").view(f"i{array.itemsize}")
    return torch.from_numpy(bits).view(DTYPES[element_type_of(array)])


def to_array(tensor: Tensor, element_type: str) -> Array:
    """The tensor as an array of that type."""
    dtype = _core.dtype(element_type)
    bits = tensor.to("cpu", DTYPES[element_type]).view(DTYPES[f"i{8 * dtype.itemsize}"])
    return np.asarray(bits.numpy()).view(dtype)
