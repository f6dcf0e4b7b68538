"""The OpenVINO operation set as a specification that runs.

``opref.ops`` holds the newest version of each op, and ``opref.opsetN`` the ops of one opset. Given
arrays, an op is evaluated at once; given a graph value, it returns one.
"""

import importlib.util
import re
from types import ModuleType
from typing import TYPE_CHECKING

from opref._core import Dimension, Error, Shape, Verdict, dtype, num_threads, set_num_threads
from opref.judge import check
from opref.model import Model, TensorInfo, read_model
from opref.validate import validate_model
from opref.values import Value, constant, parameter

__all__ = [
    "Dimension",
    "Error",
    "Model",
    "Shape",
    "TensorInfo",
    "Value",
    "Verdict",
    "check",
    "constant",
    "dtype",
    "num_threads",
    "parameter",
    "read_model",
    "set_num_threads",
    "validate_model",
]

if TYPE_CHECKING:
    from opref._namespaces import *  # noqa: F403
else:

    def __getattr__(name: str) -> ModuleType:
        """Imports `ops` and the opsets on first use; the build writes them with this package."""
        if re.fullmatch(r"ops|opset\d+", name) and importlib.util.find_spec(f"opref.{name}"):
            return importlib.import_module(f"opref.{name}")
        raise AttributeError(f"module 'opref' has no attribute {name!r}")
