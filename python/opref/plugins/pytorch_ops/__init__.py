"""The ops that PyTorch has a direct equivalent of.

Each function takes the op's inputs as tensors and its attributes as keywords. It raises
`NotImplementedError` where PyTorch has nothing that means the same, as PyTorch's own kernels do for
a type that they lack. None of them makes up for a fault of PyTorch's: those are to be found.
"""

import importlib
import pkgutil

from opref.plugins.pytorch_ops.common import Function

OPS: dict[str, Function] = {}
"""The tables of all families, by versioned name."""
for _module in pkgutil.iter_modules(__path__):
    OPS |= getattr(importlib.import_module(f"{__name__}.{_module.name}"), "OPS", {})
