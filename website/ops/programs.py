"""Turns an example from the pages' shorthand into a Python program that stands alone."""

import ast
import subprocess
from collections.abc import Sequence

from ruff import find_ruff_bin

import opref
from opref.spec.calls import ARRAY_NAMES
from website.ops.catalog import Op
from website.ops.examples import Example

SEPARATOR = "# Next program.\n"


def _expression(source: str) -> ast.expr:
    return ast.parse(source, mode="eval").body


def _array(element_type: str, items: str) -> str:
    dtype = opref.dtype(element_type)
    if dtype.type.__module__ == "numpy" and not dtype.metadata and element_type != "string":
        return f"np.{dtype.name}({items})"
    return f"np.array({items}, opref.dtype({element_type!r}))"


class _SpellOut(ast.NodeTransformer):
    def __init__(self, op: Op, variables: set[str]) -> None:
        names = {name: f"opref.ops.{name}" for name in opref.ops.__all__} | {
            op.page.function: f"opref.{op.module}.{op.page.function}",
            "Model": "opref.Model",
            "nan": "np.nan",
            "inf": "np.inf",
        }
        self.names = {name: full for name, full in names.items() if name not in variables}

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return _expression(self.names[node.id]) if node.id in self.names else node

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        name, items = ast.unparse(node.func), ", ".join(map(ast.unparse, node.args))
        if name == "zeros":
            return _expression(f"np.zeros([{items}], np.float32)")
        return _expression(_array(name, items)) if name in ARRAY_NAMES else node


def _program(op: Op, example: Example) -> str:
    def spelled(source: str) -> str:
        return ast.unparse(_SpellOut(op, example.variables).visit(ast.parse(source)))

    lines = ["import numpy as np", "import opref", "", *map(spelled, example.setup)]
    call = _expression(spelled(example.source))
    if (
        example.run
        and isinstance(call, ast.Call)
        and example.source.startswith(f"{op.page.function}(")
    ):
        # Each array that is written in place gets the name of its port.
        for i, (argument, port) in enumerate(zip(call.args, op.schema.inputs, strict=False)):
            if isinstance(argument, ast.Call) and port.name not in example.variables:
                lines.append(f"{port.name} = {ast.unparse(argument)}")
                call.args[i] = ast.Name(port.name)
    lines += [
        f"actual = {ast.unparse(call)}",
        f"expected = {spelled(example.expected)}",
        "np.testing.assert_equal(actual, expected)\n",
    ]
    return "\n".join(lines)


def programs(op: Op, examples: Sequence[Example]) -> list[str]:
    """A formatted program for each example, which checks its own result."""
    done = subprocess.run(
        [find_ruff_bin(), "format", "--isolated", "--line-length", "80", "-"],
        input=SEPARATOR.join(_program(op, x) for x in examples),
        capture_output=True,
        text=True,
        check=True,
    )
    return [text.strip() for text in done.stdout.split(SEPARATOR)]
