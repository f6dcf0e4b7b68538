"""ONNX's node tests, as OpenVINO converts them to IR."""

import warnings
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import onnx
from onnx.backend.test.loader import load_model_tests

import opref
from opref import _core
from opref.arrays import element_type_of
from opref.plugins.openvino import openvino


@dataclass(frozen=True)
class NodeCase:
    name: str
    source: onnx.ModelProto
    path: Path
    """Of the IR."""
    inputs: dict
    expected: list
    rtol: float
    atol: float

    def arguments(self, model):
        """The converter drops the inputs that nothing reads, and renames those that it returns."""
        if len(model.inputs) == len(self.inputs):
            return list(self.inputs.values())
        first = next(iter(self.inputs.values()), None)
        return [self.inputs.get(x.name, first) for x in model.inputs]

    def expecting(self, outputs):
        return replace(self, expected=list(map(_as_array, outputs)))

    def mismatch(self, outputs):
        """How outputs miss ONNX's, at its own tolerances; None if they do not."""
        if len(outputs) != len(self.expected):
            return f"{len(outputs)} outputs, not {len(self.expected)}"
        for actual, expected in zip(outputs, self.expected, strict=True):
            if not isinstance(expected, np.ndarray):
                return "a tensor in the place of a sequence or of nothing"
            if _type_of(actual) != _type_of(expected):
                return f"{_type_of(actual)}, not {_type_of(expected)}"
            if wrong := np.count_nonzero(~self._is_close(actual, expected)):
                return f"{wrong} of {actual.size} elements differ"
        return None

    def _is_close(self, actual, expected):
        element_type = element_type_of(actual)
        if element_type not in _core.type_set("float|f8e8m0"):
            return np.asarray(actual == expected)
        # ONNX's own runner allows two ULPs of bf16.
        rtol = max(self.rtol, 2**-6) if element_type == "bf16" else self.rtol
        wide = (_core.convert(x, "f64") for x in (actual, expected))
        return np.asarray(np.isclose(*wide, rtol, self.atol, equal_nan=True))


def _type_of(array):
    return f"{array.dtype}{list(array.shape)}"


def _as_array(value):
    if isinstance(value, onnx.TensorProto):
        value = onnx.numpy_helper.to_array(value)
    if not isinstance(value, np.ndarray | np.generic):
        return value
    return np.asarray(value, _core.dtype("string") if value.dtype == object else None)


def converted_cases(folder):
    """The cases that OpenVINO can convert, save and read back."""
    core = openvino.Core()
    with warnings.catch_warnings(action="ignore"):  # Some expectations divide by zero on purpose.
        tests = load_model_tests(kind="node")
    for test in tests:
        path = folder / f"{test.name}.xml"
        try:
            model = core.read_model(test.model.SerializeToString())
            openvino.save_model(model, path, compress_to_fp16=False)
            core.read_model(path)
        except RuntimeError:
            continue
        [(inputs, outputs)] = test.data_sets
        names = (x.name for x in test.model.graph.input)
        named = dict(zip(names, map(_as_array, inputs), strict=True))
        expected = list(map(_as_array, outputs))
        yield NodeCase(test.name, test.model, path, named, expected, test.rtol, test.atol)


def outcome(case):
    """How opref misses ONNX's expectation; None if it does not."""
    try:
        model = opref.read_model(case.path)
        return case.mismatch(model.evaluate(case.arguments(model)))
    except opref.Error as error:
        return str(error)
