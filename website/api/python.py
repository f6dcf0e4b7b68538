"""The Python reference: what each public module lists in `__all__`, the ops, and the prelude."""

import ast
import importlib
import inspect
import re
import textwrap
from functools import cache
from typing import Any

from sphinx.application import Sphinx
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


def written_signature(
    _app: Sphinx, _kind: str, _name: str, item: Any, _options: Any, signature: str | None, _: Any
) -> tuple[str, str] | None:
    """A signature as the source has it, in which aliases such as `ArrayLike` are still short."""
    if signature and "<factory>" in signature:  # A dataclass's default, which Sphinx cannot parse.
        return signature.replace("<factory>", "..."), ""
    is_class = inspect.isclass(item)
    method = item.__init__ if is_class else item
    function = inspect.unwrap(getattr(method, "__func__", method))
    is_ours = inspect.isfunction(function) and function.__module__.startswith("opref")
    if not is_ours or not function.__code__.co_filename.endswith(".py"):  # A dataclass's has none.
        return None
    [node] = ast.parse(textwrap.dedent(inspect.getsource(function))).body
    if not isinstance(node, ast.FunctionDef):
        return None
    parameters = re.sub(r"^(self|cls)\b(, )?", "", ast.unparse(node.args))
    return f"({parameters})", ast.unparse(node.returns) if node.returns and not is_class else ""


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
