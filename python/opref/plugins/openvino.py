"""A device of OpenVINO's runtime as a plugin."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

import numpy as np

from opref import _core
from opref._core import Error
from opref.arrays import Array, element_type_of
from opref.extras import import_openvino, openvino_cause
from opref.model import Model
from opref.plugins import Compiled

PRECISION = "INFERENCE_PRECISION_HINT"
MODE = "EXECUTION_MODE_HINT"
REPORTED = [
    PRECISION,
    MODE,
    "DYNAMIC_QUANTIZATION_GROUP_SIZE",
    "KV_CACHE_PRECISION",
    "CPU_DENORMALS_OPTIMIZATION",
]


class OpenVINOPlugin:
    """Compiles for one device, in the profile's precision unless `properties` say otherwise."""

    def __init__(
        self, device: str = "CPU", profile: str = "f32", properties: Mapping[str, Any] | None = None
    ) -> None:
        self.openvino = import_openvino(f"the plugin openvino:{device}")
        self.core = self.openvino.Core()
        self.device = device
        # Left alone, the CPU plugin picks bf16 where it can, and quantizes activations.
        self.properties = {PRECISION: profile, MODE: "ACCURACY", **(properties or {})}
        try:
            self.supported = self.core.get_property(device, "SUPPORTED_PROPERTIES")
        except RuntimeError:
            known = ", ".join(self.core.available_devices)
            raise Error(f'OpenVINO has no device "{device}"; it has {known}') from None

    def read(self, model: Model) -> Any:
        """The model as an `openvino.Model`."""
        return self.core.read_model(*model.graph.serialize())

    def compile(self, model: Model) -> Compiled:
        """Compiles the model, and reads back how it will run."""
        try:
            compiled = self.core.compile_model(self.read(model), self.device, self.properties)
        except RuntimeError as error:
            raise Error(openvino_cause(error)) from None
        request = compiled.create_infer_request()

        def run(inputs: list[Array]) -> list[Array]:
            for index, array in enumerate(inputs):
                request.set_input_tensor(index, self._to_tensor(array))
            try:
                request.infer()
            except RuntimeError as error:
                raise Error(openvino_cause(error)) from None
            return [_to_array(tensor) for tensor in request.output_tensors]

        settings = {x: _text(compiled.get_property(x)) for x in REPORTED if x in self.supported}
        lines = [f"{name}={value}" for name, value in settings.items()]
        precision = settings.get(PRECISION)
        return Compiled(
            run,
            precision if precision in _core.profiles() else None,
            f"{' '.join(lines)}; kernels: {_kernel_precisions(compiled)}",
        )

    def _to_tensor(self, array: Array) -> Any:
        element_type = element_type_of(array)
        if element_type == "string":
            return self.openvino.Tensor(np.array(array.tolist(), dtype=str).reshape(array.shape))
        kind = getattr(self.openvino.Type, element_type)
        tensor = self.openvino.Tensor(kind, self.openvino.Shape(list(array.shape)))
        if array.size:
            _bytes_of(tensor)[:] = np.frombuffer(_core.to_bytes(array), np.uint8)
        return tensor


def _bytes_of(tensor: Any) -> Any:
    return tensor.data.reshape(-1).view(np.uint8)


def _to_array(tensor: Any) -> Array:
    element_type, shape = tensor.element_type.get_type_name(), list(tensor.shape)
    if element_type == "string":
        return np.asarray(tensor.str_data, dtype=_core.dtype("string")).reshape(shape)
    return _core.from_bytes(
        element_type, shape, _bytes_of(tensor).tobytes() if tensor.size else b""
    )


def _text(value: Any) -> str:
    return str(
        value.get_type_name() if hasattr(value, "get_type_name") else getattr(value, "name", value)
    )


def _kernel_precisions(compiled: Any) -> str:
    """How many of the compiled graph's kernels run in each precision."""
    layers = [node.get_rt_info() for node in compiled.get_runtime_model().get_ops()]
    frame = {"Input", "Output", "Const", "Reorder"}
    counts = Counter(
        layer["runtimePrecision"].astype(str).lower()
        for layer in layers
        if "runtimePrecision" in layer and layer["layerType"].astype(str) not in frame
    )
    return (
        ", ".join(f"{count} in {precision}" for precision, count in counts.most_common()) or "none"
    )
