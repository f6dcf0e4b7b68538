"""Packages that only some features need."""

import importlib
from types import ModuleType

from opref._core import Error


def import_extra(module: str, extra: str, purpose: str) -> ModuleType:
    """An optional package, or an error that says how to get it."""
    try:
        return importlib.import_module(module)
    except ImportError:
        raise Error(f"{purpose} needs {module}: pip install 'opref[{extra}]'") from None


def openvino_cause(error: Exception) -> str:
    """OpenVINO's message on one line, without its trail of source locations."""
    lines = [line.strip() for line in str(error).splitlines()]
    told = [line for line in lines if line and not line.startswith(("Exception from", "Check '"))]
    return " ".join(told or lines)[:400]
