"""Two more ways to ask the `openvino` wheel about a model, as plugins."""

from pathlib import Path
from tempfile import TemporaryDirectory

import opref
from opref.arrays import as_shape
from opref.extras import openvino_cause
from opref.plugins.openvino import OpenVINOPlugin, from_tensor, openvino, to_tensor


class Reader(OpenVINOPlugin):
    """OpenVINO reads the model and saves it, and opref runs what was saved.

    It refuses a model of whose outputs OpenVINO infers more than opref, or something else.
    """

    def compile(self, model):
        theirs = self.read(model)
        for own, port in zip(model.outputs, theirs.outputs, strict=True):
            element_type, shape = port.element_type.get_type_name(), str(port.partial_shape)
            if element_type != own.element_type or not as_shape(shape).contains(own.shape):
                raise opref.Error(f"OpenVINO infers {element_type}{shape} for {own}")
        with TemporaryDirectory() as folder:
            path = Path(folder) / "saved.xml"
            openvino.save_model(theirs, path, compress_to_fp16=False)
            return opref.read_model(path).evaluate


class Reference(OpenVINOPlugin):
    """`Model.evaluate`, which runs OpenVINO's reference kernels where it has any."""

    def compile(self, model):
        theirs = self.read(model)

        def run(inputs):
            outputs = [openvino.Tensor(port.element_type, [0]) for port in theirs.outputs]
            try:
                has_run = theirs.evaluate(outputs, list(map(to_tensor, inputs)))
            except RuntimeError as error:
                raise NotImplementedError(openvino_cause(error)) from None
            if not has_run:
                raise NotImplementedError("it has no kernel")
            return list(map(from_tensor, outputs))

        return run
