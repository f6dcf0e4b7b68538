"""Writes `opref.ops` and `opref.opsetN` into the package. The build runs this.

Signatures come from the C++ schemas and docstrings from the pages, so neither can drift.
"""

import textwrap
from pathlib import Path

from opref import _core
from opref.spec.page import Page, code_spans, page_of

PACKAGE = Path(__file__).parent.parent
NOTICE = "# Written by opref.spec.api from the op classes and their pages.\n"
IMPORTS = """
from collections.abc import Sequence
from typing import Literal, overload

from numpy.typing import ArrayLike, DTypeLike

from opref.arrays import Array, ShapeLike
from opref.values import BodyLike, Operand, Value, apply
"""
ANNOTATIONS = {
    "boolean": "bool",
    "int": "int",
    "float": "float",
    "string": "str",
    "int[]": "Sequence[int]",
    "float[]": "Sequence[float]",
    "element type": "DTypeLike",
    "shape": "ShapeLike",
    "tensor": "ArrayLike",
    "graph": "BodyLike",
}


def keyword(attribute: str) -> str:
    """An attribute's name in Python."""
    return attribute.replace("-", "_")


def _input_parameter(port: _core.Port, operand: str, is_first: bool) -> str:
    if port.count == "many":
        return f"{port.name}: Sequence[{operand}]" + ("" if is_first else " = ()")
    return f"{port.name}: {operand}" + (" | None = None" if port.count == "optional" else "")


def _attribute_parameter(attribute: _core.Attribute) -> str:
    annotation = f"Literal{attribute.choices}" if attribute.choices else ANNOTATIONS[attribute.kind]
    default = tuple(attribute.default) if isinstance(attribute.default, list) else attribute.default
    return f"{keyword(attribute.name)}: {annotation}" + (
        "" if attribute.required else f" = {default!r}"
    )


def _head(schema: _core.Schema, operand: str, result: str) -> str:
    """The `def` line. Attributes may be positional where their place cannot be mistaken."""
    inputs = [_input_parameter(port, operand, i == 0) for i, port in enumerate(schema.inputs)]
    attributes = [_attribute_parameter(attribute) for attribute in schema.attributes]
    required = [attribute.required for attribute in schema.attributes]
    if any("=" in text for text in inputs) or required != sorted(required, reverse=True):
        parameters = [*inputs, "*", *attributes]
    else:
        parameters = [*inputs, *attributes, "*"]
    if [port.count for port in schema.outputs] != ["one"]:
        result = f"list[{result}]"
    name = page_of(schema.name).definition_name
    return f"def {name}({', '.join(parameters)}, name: str = '') -> {result}:"


def _docstring(page: Page) -> str:
    def entries(*headings: str) -> str:
        rows = [row for heading in headings for row in page.rows(heading)]
        lines = [f"{keyword(code_spans(row['Name'])[0])}: {row['Description']}" for row in rows]
        wrapper = textwrap.TextWrapper(96, initial_indent=" " * 4, subsequent_indent=" " * 8)
        return "\n".join(map(wrapper.fill, lines))

    return "\n\n".join(
        [
            f"{page.title}: {page.summary}",
            *page.sections["Detailed description"].paragraphs,
            f"Args:\n{entries('Inputs', 'Attributes')}\n    name: The node's name.",
            f"Returns:\n{entries('Outputs')}",
        ]
    )


def _function(schema: _core.Schema) -> str:
    inputs = ", ".join(f"*{x.name}" if x.count == "many" else x.name for x in schema.inputs)
    attributes = ", ".join(f"{x.name!r}: {keyword(x.name)}" for x in schema.attributes)
    return (
        f"{_head(schema, 'Operand', 'Array | Value')}\n"
        f"    {_docstring(page_of(schema.name))!r}\n"
        f"    return apply({schema.name!r}, [{inputs}], {{{attributes}}}, name)\n"
    )


def _stub(schema: _core.Schema) -> str:
    docstring = f"\n    {_docstring(page_of(schema.name))!r}\n"
    on_values = _head(schema, "Operand", "Value") + docstring
    if not schema.inputs:
        return on_values
    return f"@overload\n{_head(schema, 'ArrayLike', 'Array')}{docstring}@overload\n{on_values}"


def _namespace(summary: str, schemas: list[_core.Schema]) -> str:
    pages = sorted((page_of(schema.name) for schema in schemas), key=lambda page: page.version)
    newest = {page.function: page.definition_name for page in pages}
    imports = "".join(f"from opref._functions import {newest[x]} as {x}\n" for x in sorted(newest))
    return f'"""{summary}"""\n\n{imports}\n__all__ = {sorted(newest)}\n'


def write_api() -> None:
    """Writes the modules and their stubs."""
    schemas = _core.catalog()
    modules = {"ops": _namespace("The newest version of each op.", schemas)}
    for opset in sorted({opset for schema in schemas for opset in schema.opsets}):
        members = [schema for schema in schemas if opset in schema.opsets]
        modules[f"opset{opset}"] = _namespace(f"The ops of opset{opset}.", members)
    files = {f"{name}.py": text for name, text in modules.items()}
    files["_namespaces.pyi"] = "".join(f"from opref import {x} as {x}\n" for x in modules)
    files["_functions.pyi"] = "\n\n".join([IMPORTS, *map(_stub, schemas)])
    files["_functions.py"] = "\n\n".join([IMPORTS, *map(_function, schemas)])
    for name, text in files.items():
        (PACKAGE / name).write_text(NOTICE + text, encoding="utf-8")


if __name__ == "__main__":
    write_api()
