"""Plugins with planted faults."""

import numpy as np
import openvino.opset13 as ov_ops

from opref.plugins.openvino import OpenVINOPlugin


class ScaledWeights(OpenVINOPlugin):
    """OpenVINO's CPU plugin, with one node's weights multiplied before it compiles."""

    def __init__(self, node, factor):
        super().__init__("CPU")
        self.node = node
        self.factor = factor

    def read(self, model):
        converted = super().read(model)
        for op in converted.get_ops():
            if op.get_friendly_name() == self.node and self.is_affected(op):
                scaled = op.input_value(1).get_node().data * np.float32(self.factor)
                op.input(1).replace_source_output(ov_ops.constant(scaled).output(0))
        return converted

    def is_affected(self, _op):
        return True


class ScaledWhenFused(ScaledWeights):
    """The same, but only where one other node reads that one, so that they can be fused."""

    def is_affected(self, op):
        readers = [x.get_node().get_type_name() for x in op.output(0).get_target_inputs()]
        return len(readers) == 1 and readers != ["Result"]
