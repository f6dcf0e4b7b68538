"""The Python reference: what each public module lists in `__all__`, the ops, and the prelude."""

import importlib
import inspect
from functools import cache

from sphinx.util import logging

import opref
from opref.spec.definition import PRELUDE
from website.files import render
from website.ops.catalog import Op, catalog

logger = logging.getLogger(__name__)

MODULES = ["opref", "opref.cases", "opref.plugins", "opref.validate"]


def call_form(op: Op) -> str:
    """How its function is called, such as "clamp(data, min, max)"."""
    signature = inspect.signature(getattr(getattr(opref, op.module), op.page.function))
    parameters = [
        x.replace(annotation=x.empty) for x in signature.parameters.values() if x.name != "name"
    ]
    return op.page.function + str(inspect.Signature(parameters)).replace("'", '"')


def _check_docstrings(module_name: str) -> None:
    module = importlib.import_module(module_name)
    for name in getattr(module, "__all__", []):
        item = getattr(module, name)
        if (inspect.isclass(item) or inspect.isroutine(item)) and not item.__doc__:
            logger.warning("the public Python name %s.%s has no docstring", module_name, name)


@cache
def prelude_paths() -> dict[str, str]:
    """Where each name that definitions may use is documented."""
    parts = [f"opref.spec.prelude.{x}" for x in ("numbers", "functions", "tensors", "windows")]
    return {
        name: item.__module__
        if callable(item)
        else next(x for x in parts if name in vars(importlib.import_module(x)))
        for name, item in PRELUDE.items()
    }


def pages() -> dict[str, str]:
    """The pages, by file name."""
    newest = {op.page.function: op for op in catalog().values()}
    texts = {
        "python/index.md": render(
            "python_index.md", modules={x: importlib.import_module(x).__doc__ for x in MODULES}
        ),
        "python/opref.ops.md": render(
            "python_ops.md", calls=[(call_form(op), op) for _, op in sorted(newest.items())]
        ),
        "python/prelude.rst": render("python_prelude.rst", paths=prelude_paths(), items=PRELUDE),
    }
    for module in MODULES:
        _check_docstrings(module)
        texts[f"python/{module}.rst"] = render("python_module.rst", module=module)
    return texts
