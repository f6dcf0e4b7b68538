"""A page's examples: as values, as a Python program and as an IR layer."""

import ast
from dataclasses import dataclass
from functools import cache
from typing import Any
from xml.etree import ElementTree

import opref
from opref.arrays import element_type_of
from opref.spec.calls import namespace
from opref.values import Value, apply
from website.figures import tensors
from website.figures.runs import Run, evaluate
from website.ops.catalog import Op


@dataclass(frozen=True)
class Example:
    """A statement that shows a result."""

    setup: list[str]
    """The earlier statements that it needs."""
    source: str
    expected: str
    value: Any
    run: Run | None
    """None if it builds a model in place of calling the op on arrays."""
    model: opref.Model

    @property
    def session(self) -> str:
        """Its statements, as the page writes them."""
        return "".join([*self.setup, self.source]).rstrip()

    @property
    def variables(self) -> set[str]:
        """The names that it defines, which hide any op of the same name."""
        return variables_in(self.session)

    @property
    def values(self) -> str:
        """HTML of its tensors."""
        if self.run:
            return tensors.flow(self.run)
        names = [x.name for x in self.model.outputs]
        return tensors.values({}, dict(zip(names, self.value, strict=True)))


def names_in(source: str) -> set[str]:
    """The names that the code mentions."""
    return {x.id for x in ast.walk(ast.parse(source)) if isinstance(x, ast.Name)}


def variables_in(source: str) -> set[str]:
    """The names that the code assigns to, and its functions' parameters."""
    nodes = list(ast.walk(ast.parse(source)))
    assigned = {x.id for x in nodes if isinstance(x, ast.Name) and isinstance(x.ctx, ast.Store)}
    return assigned | {x.arg for x in nodes if isinstance(x, ast.arg)}


def _needed(statements: list[str], source: str, known: set[str]) -> list[str]:
    """Those of the statements that touch a variable of `source`, directly or through another."""
    wanted, needed = names_in(source) - known, []
    for statement in reversed(statements):
        if wanted & names_in(statement):
            needed.append(statement)
            wanted |= names_in(statement) - known
    return needed[::-1]


def _model(run: Run) -> opref.Model:
    """The run as a model: data comes in by Parameters, and axes and sizes are constants."""
    inputs = [
        opref.constant(x) if run.is_index(i) else opref.parameter(element_type_of(x), x.shape)
        for i, x in enumerate(run.inputs)
    ]
    result = apply(run.op.name, inputs, run.op.attributes)
    outputs: list[Value] = result if isinstance(result, list) else [result]
    return opref.Model(outputs, [x for i, x in enumerate(inputs) if not run.is_index(i)])


@cache
def examples_of(op: Op) -> list[Example]:
    """Runs the page's examples."""
    models: list[opref.Model] = []

    def make_model(*arguments: Any) -> opref.Model:
        models.append(opref.Model(*arguments))
        return models[-1]

    names = namespace(op.name) | {"Model": make_model}
    known = set(names)
    statements: list[str] = []
    examples = []
    for statement in op.page.examples:
        if statement.want:
            value, run = evaluate(op.name, statement.source, names)
            setup = _needed(statements, statement.source, known - variables_in("".join(statements)))
            model = _model(run) if run else models[-1]
            examples.append(Example(setup, statement.source, statement.want, value, run, model))
        else:
            exec(statement.source, names)
            statements.append(statement.source)
    return examples


def layer(op: Op, example: Example) -> str:
    """The op's `<layer>`, as opref writes it for the example."""
    xml, _ = example.model.graph.serialize()
    layers = ElementTree.fromstring(xml).findall("layers/layer")
    found = [x for x in layers if x.get("type") == op.schema.ir_type][-1]
    for port in found.iterfind("output/port[@names]"):
        del port.attrib["names"]
    ElementTree.indent(found)
    # A shape reads better on one line.
    for port in found.iter("port"):
        port.text = None
        for dimension in port:
            dimension.tail = None
    return ElementTree.tostring(found, "unicode").rstrip()
