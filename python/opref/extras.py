"""Packages that only some features need."""

import importlib
from types import ModuleType

from opref._core import Error


def import_openvino(purpose: str) -> ModuleType:
    """OpenVINO's package, or an error that says how to get it."""
    try:
        return importlib.import_module("openvino")
    except ImportError:
        raise Error(f"{purpose} needs OpenVINO: pip install 'opref[openvino]'") from None


def openvino_cause(error: Exception) -> str:
    """OpenVINO's message on one line, without its trail of source locations."""
    lines = [line.strip() for line in str(error).splitlines()]
    told = [line for line in lines if line and not line.startswith(("Exception from", "Check '"))]
    return " ".join(told or lines)[:400]
