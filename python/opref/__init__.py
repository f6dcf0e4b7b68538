"""The OpenVINO operation set as a specification that runs.

``opref.ops`` holds the newest version of each op, and ``opref.opsetN`` the ops of one opset. Given
arrays, an op is evaluated at once; given a graph value, it returns one.
"""

import importlib.util
import re
from typing import TYPE_CHECKING

from opref._core import Dimension, Error, Shape, Verdict, dtype, num_threads, set_num_threads
from opref.codegen import write_code
from opref.judge import check
from opref.model import Model, TensorInfo, read_model
from opref.profile import Profile
from opref.values import Value, constant, parameter

__all__ = [
    "Dimension",
    "Error",
    "Model",
    "Profile",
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
    "validate_suite",
    "write_code",
]

if TYPE_CHECKING:
    from opref._namespaces import *  # noqa: F403
    from opref.validate import validate_model, validate_suite
else:

    def __getattr__(name: str) -> object:
        """Imports the larger parts on first use. The build writes `ops` and the opsets."""
        if name in {"validate_model", "validate_suite"}:
            return getattr(importlib.import_module("opref.validate"), name)
        if re.fullmatch(r"ops|opset\d+", name) and importlib.util.find_spec(f"opref.{name}"):
            return importlib.import_module(f"opref.{name}")
        raise AttributeError(f"module 'opref' has no attribute {name!r}")
