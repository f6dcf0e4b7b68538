"""The reference as a plugin, with one fault each. They load quickly, also by name."""

import ctypes
import os
import time
from pathlib import Path

import numpy as np

from opref import _core
from opref.arrays import element_type_of
from opref.plugins.reference import ReferencePlugin


class Faulty(ReferencePlugin):
    """Runs node by node, so that a subclass can alter what a node gives."""

    def compile(self, model):
        super().compile(model)
        graph, nodes = model.graph, model.graph.nodes

        def run(inputs):
            values = dict(zip(graph.inputs, inputs, strict=True))
            for node in (x for x in nodes if x.op.name != "Parameter-1"):
                results = self.run_node(node, [values[x] for x in node.inputs], graph)
                values.update(zip(node.outputs, results, strict=True))
            return [values[x] for x in graph.outputs]

        return run

    def run_node(self, node, operands, _graph):
        return node.op.evaluate(operands)


class I64AsI32(Faulty):
    def run_node(self, node, operands, _graph):
        results = node.op.evaluate(operands)
        return [x.astype(np.int32).astype(x.dtype) if x.dtype == np.int64 else x for x in results]


class WrongTail(Faulty):
    """Abs copies the elements after the last whole vector of 8, if there is a whole vector."""

    def run_node(self, node, operands, _graph):
        [y] = node.op.evaluate(operands)
        if node.op.name == "Abs-1" and y.size > 8 and y.size % 8:
            y = y.copy()
            y.reshape(-1)[-(y.size % 8) :] = operands[0].reshape(-1)[-(y.size % 8) :]
        return [y]


class BadFusion(Faulty):
    """ReLU halves its result where it alone reads the node `after`, and so is fused with it."""

    def __init__(self, after="Convolution-1"):
        self.after = after

    def run_node(self, node, operands, graph):
        results = node.op.evaluate(operands)
        if node.op.name != "ReLU-1":
            return results
        [source] = [x for x in graph.nodes if node.inputs[0] in x.outputs]
        is_fused = sum(node.inputs[0] in x.inputs for x in graph.nodes) == 1
        if is_fused and self.after in {source.op.name, source.name}:
            return [(results[0] / 2).astype(results[0].dtype)]
        return results


class StaleShape(ReferencePlugin):
    def compile(self, model):
        run, shapes = super().compile(model), []

        def stale(inputs):
            outputs = run(inputs)
            shapes.append([y.shape for y in outputs])
            return list(map(np.resize, outputs, shapes[0]))

        return stale


class NoNaN(Faulty):
    """Its ReLU turns NaN into 0, which breaks only a convention."""

    def run_node(self, node, operands, _graph):
        [y] = node.op.evaluate(operands)
        return [np.where(np.isnan(y), 0, y) if node.op.name == "ReLU-1" else y]


def has_nan(inputs):
    return any(element_type_of(x) == "f32" and np.isnan(x).any() for x in inputs)


class OnNaN(ReferencePlugin):
    """Does what the property `fault` says when an f32 input holds NaN."""

    def __init__(self, properties):
        self.fault = properties["fault"]
        self.is_damaged = False

    def compile(self, model):
        if self.is_damaged:
            os.abort()
        run = super().compile(model)

        def faulty(inputs):
            if has_nan(inputs):
                getattr(self, self.fault)()
            return run(inputs)

        return faulty

    def segfault(self):
        os.write(2, b"my last words\n")
        ctypes.string_at(0)

    def hang(self):
        time.sleep(600)

    def exit(self):
        raise SystemExit(0)

    def throw(self):
        raise ValueError("NaN at 0x7f12")

    def damage(self):
        self.is_damaged = True


class Lenient(ReferencePlugin):
    """Runs invalid models too."""

    def compile(self, model):
        try:
            return super().compile(model)
        except _core.Error:
            return lambda inputs: [inputs[0]]


class Refusing:
    def compile(self, _model):
        raise NotImplementedError("no kernels")


class LoadsOnce(ReferencePlugin):
    def __init__(self, properties):
        if Path(properties["lock"]).exists():
            raise RuntimeError("the device is busy")
        Path(properties["lock"]).touch()
