"""A device of OpenVINO's runtime as a plugin."""

from collections.abc import Mapping
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

import numpy as np

from opref import _core
from opref._core import Error
from opref.arrays import Array, element_type_of
from opref.extras import import_extra, openvino_cause
from opref.model import Model
from opref.plugins.openvino_defaults import MODE, PRECISION, default_properties, registry
from opref.plugins.protocol import Compiled
from opref.profile import BUILT_IN
from opref.text_files import suggestion
from opref.values import parameter

# Imported with this module, so that each restart of an isolated plugin finds it done.
openvino = import_extra("openvino", "openvino", "the plugin openvino")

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
        self,
        device: str = "CPU",
        profile: str = "f32",
        properties: Mapping[str, Any] | None = None,
        library: str | None = None,
    ) -> None:
        """`library` is the path of a plugin library, that serves `device`."""
        self.core = openvino.Core() if library is None else _core_with(library, device)
        self.device = device
        self.version = openvino.get_version()
        try:
            self.supported = self.core.get_property(device, "SUPPORTED_PROPERTIES")
        except RuntimeError as error:
            if library is not None:
                raise Error(f"{library}: {openvino_cause(error)}") from None
            known = ", ".join(self.core.available_devices)
            raise Error(f'OpenVINO has no device "{device}"; it has {known}') from None
        defaults = default_properties(profile)
        self.properties: dict[str, Any] = {x: defaults[x] for x in defaults if x in self.supported}
        self.properties |= properties or {}
        if properties:
            self._try_properties()

    def _try_properties(self) -> None:
        """A misspelt property would otherwise make every case unsupported."""
        x = parameter("f32", "1")
        try:
            self.compile(Model([x], [x]))
        except Error as error:
            hints = (
                suggestion(x, self.supported) for x in self.properties if x not in self.supported
            )
            raise Error(f"{self.device} refuses the properties: {error}{next(hints, '')}") from None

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
                request.set_input_tensor(index, to_tensor(array))
            try:
                request.infer()
            except RuntimeError as error:
                raise Error(openvino_cause(error)) from None
            return [from_tensor(tensor) for tensor in request.output_tensors]

        settings = {x: _text(compiled.get_property(x)) for x in REPORTED if x in self.supported}
        lines = [f"{name}={value}" for name, value in settings.items()]
        precision = settings.get(PRECISION)
        profile = precision if precision in BUILT_IN else None
        return Compiled(run, profile, " ".join(lines), _kernel_types(compiled))


def _core_with(library: str, device: str) -> Any:
    """`register_plugin` would not replace a device that OpenVINO brings along; a registry does."""
    with NamedTemporaryFile("w", encoding="utf-8", suffix=".xml") as file:
        file.write(registry(device, str(Path(library).resolve(strict=True))))
        file.flush()
        return openvino.Core(file.name)


def _bytes_of(tensor: Any) -> Any:
    return tensor.data.reshape(-1).view(np.uint8)


def to_tensor(array: Array) -> Any:
    """A copy of the array as an `openvino.Tensor`."""
    element_type = element_type_of(array)
    if element_type == "string":
        return openvino.Tensor(np.array(array.tolist(), dtype=str).reshape(array.shape))
    kind = getattr(openvino.Type, element_type)
    tensor = openvino.Tensor(kind, openvino.Shape(list(array.shape)))
    if array.size:
        _bytes_of(tensor)[:] = np.frombuffer(_core.to_bytes(array), np.uint8)
    return tensor


def from_tensor(tensor: Any) -> Array:
    """An `openvino.Tensor` as an array."""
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


def _kernel_types(compiled: Any) -> list[str]:
    layers = [node.get_rt_info() for node in compiled.get_runtime_model().get_ops()]
    frame = {"Input", "Output", "Const", "Reorder"}
    return [
        layer["runtimePrecision"].astype(str).lower()
        for layer in layers
        if "runtimePrecision" in layer and layer["layerType"].astype(str) not in frame
    ]
