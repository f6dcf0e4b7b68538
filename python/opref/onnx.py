"""ONNX files, through OpenVINO's converter. The conversion is OpenVINO's, and is not checked."""

from pathlib import Path
from tempfile import TemporaryDirectory

from opref import _core
from opref._core import Error
from opref.extras import import_extra, openvino_cause


def read_onnx(path: Path) -> _core.Graph:
    """Converts the file to IR and reads that."""
    openvino = import_extra("openvino", "openvino", f"{path}: reading ONNX")
    with TemporaryDirectory() as folder:
        converted = Path(folder) / "model.xml"
        try:
            model = openvino.Core().read_model(path)
            openvino.save_model(model, converted, compress_to_fp16=False)
        except RuntimeError as error:
            raise Error(f"{path}: OpenVINO cannot convert it: {openvino_cause(error)}") from None
        try:
            # The mapped weights outlive their deleted file.
            return _core.read_model(converted)
        except Error as error:
            raise Error(str(error).replace(str(converted), str(path))) from None
