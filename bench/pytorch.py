"""A model as the bare PyTorch calls that the plugin makes for it."""

from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import fx
from torch.overrides import TorchFunctionMode

import opref
from opref.plugins.pytorch import PyTorchPlugin


class _Recorder(TorchFunctionMode):
    """Notes each call that computes a tensor from the inputs. All else becomes a constant."""

    def __init__(self, inputs: Sequence[torch.Tensor]) -> None:
        super().__init__()
        self.graph = fx.Graph()
        self.root = torch.nn.Module()
        # Tensors hash by identity.
        self.nodes = {x: self.graph.placeholder(f"x{i}") for i, x in enumerate(inputs)}

    def __torch_function__(self, function: Any, _: Any, args: Any = (), kwargs: Any = None) -> Any:
        result = function(*args, **(kwargs or {}))
        parts = result if isinstance(result, tuple) else (result,)
        flat = [x for arg in args for x in (arg if isinstance(arg, tuple) else [arg])]
        known = [x for x in flat if torch.is_tensor(x) and x in self.nodes]
        if not known or not parts or not torch.is_tensor(parts[0]):
            return result
        if torch.is_tensor(result) and result.is_set_to(known[0]):  # It changed nothing.
            self.nodes[result] = self.nodes[known[0]]
            return result
        arguments = fx.node.map_aggregate((args, kwargs or {}), self._argument)
        if torch.overrides.is_tensor_method_or_property(function):
            node = self.graph.call_method(function.__name__, *arguments)
        else:
            node = self.graph.call_function(function, *arguments)
        for i, part in enumerate(parts):
            self.nodes[part] = node if part is result else fx.Proxy(node)[i].node
        return result

    def _argument(self, value: Any) -> Any:
        if not torch.is_tensor(value):
            return value
        if value not in self.nodes:
            name = f"constant{len(self.nodes)}"
            setattr(self.root, name, value)
            self.nodes[value] = self.graph.get_attr(name)
        return self.nodes[value]


def bare_calls(model: opref.Model, inputs: Sequence[torch.Tensor]) -> Callable[..., Any]:
    """A function for tensors like these, without the plugin's walk of the graph or its checks.

    Its outputs are contiguous, as ours are: a view would have moved no data.
    """
    plugin = PyTorchPlugin()
    plugin.compile(model)  # It refuses an op that PyTorch lacks.
    with _Recorder(inputs) as recorder:
        outputs = [x.contiguous() for x in plugin.run_graph(model.graph, inputs)]
    nodes = [recorder.nodes[x] for x in outputs]
    recorder.graph.output(nodes if len(nodes) > 1 else nodes[0])
    return fx.GraphModule(recorder.root, recorder.graph).forward
