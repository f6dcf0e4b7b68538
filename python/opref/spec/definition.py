"""Evaluating ops and models by their pages alone: slowly, exactly, and without any kernel."""

import inspect
import re
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, TypeVar

import numpy as np

from opref import _core
from opref.arrays import REAL_TYPES, Array, element_type_of
from opref.cases.suite import Expected
from opref.spec.api import keyword
from opref.spec.element_types import ElementType, from_exact, from_stored, to_exact
from opref.spec.page import Page, page_of, pages
from opref.spec.prelude import functions, numbers, tensors, windows
from opref.spec.reals import Real, Undecided, real, working_precision

PRECISIONS = [128 * 2**step for step in range(8)]
PRELUDE = {
    name: item
    for module in (functions, numbers, tensors, windows)
    for name, item in vars(module).items()
    if not name.startswith("_") and (isinstance(item, Real) or inspect.getmodule(item) is module)
} | {"real": real}

T = TypeVar("T")


def source_of(page: Page) -> str:
    """All the Python that the page defines."""
    return "\n\n".join(filter(None, map(page.python, ["Mathematical formulation", "Accuracy"])))


def pages_called_by(page: Page) -> list[Page]:
    """The other pages whose definitions this one calls."""
    words = set(re.findall(r"\w+", source_of(page)))
    return [
        other
        for other in pages().values()
        if other is not page and {other.definition_name, f"{other.definition_name}_error"} & words
    ]


@cache
def _namespace(op: str) -> dict[str, Any]:
    page = page_of(op)
    names = dict(PRELUDE)
    for other in pages_called_by(page):
        names[other.definition_name] = _function(other.title, other.definition_name)
        if "error" in _namespace(other.title):
            names[f"{other.definition_name}_error"] = _function(other.title, "error")
    exec(compile(source_of(page), str(page.path), "exec"), names)
    return names


@cache
def _function(op: str, name: str) -> Callable[..., Any]:
    return tensors.with_keywords_it_names(_namespace(op)[name])


def _runner(body: _core.Body) -> Callable[..., list[Array]]:
    """A body as a function from all of its op's inputs to the op's outputs."""
    graph = body.graph
    types = [ElementType(graph.operand(value).element_type) for value in graph.inputs]

    def run(*inputs: Array) -> list[Array]:
        given = [from_exact(inputs[i], kind) for i, kind in zip(body.inputs, types, strict=True)]
        results = evaluate_graph(graph, given)
        return [to_exact(results[i]) for i in body.outputs]

    return run


def _exact_attribute(value: Any, kind: str) -> Any:
    converters: dict[str, Callable[[Any], Any]] = {
        "float": real,
        "float[]": lambda items: [real(item) for item in items],
        "element type": ElementType,
        "tensor": to_exact,
        "graph": _runner,
    }
    return converters[kind](value) if kind in converters else value


class _Application:
    """One op on given inputs."""

    def __init__(self, op: _core.Op, inputs: Sequence[Array]) -> None:
        schema = _core.find_op(op.name)
        self.page = page_of(op.name)
        self.inputs = [to_exact(array) for array in inputs]
        values = op.attributes
        self.keywords = {
            keyword(attribute.name): _exact_attribute(values[attribute.name], attribute.kind)
            for attribute in schema.attributes
        }
        for port, array in zip(schema.inputs, inputs, strict=False):
            if port.variable and not port.alternatives:
                self.keywords[port.variable] = ElementType(element_type_of(array))
        operands = [_core.Operand(array) for array in (inputs if schema.inputs else [])]
        self.types = [ElementType(output.element_type) for output in op.propagate(operands)]

    def call(self, function: str, *leading: Array) -> list[Array]:
        result = _function(self.page.title, function)(*leading, *self.inputs, **self.keywords)
        return [
            np.asarray(x, dtype=object) for x in (result if isinstance(result, list) else [result])
        ]

    def rounded(self) -> list[Array]:
        exact = self.call(self.page.definition_name)
        return [from_exact(x, kind) for x, kind in zip(exact, self.types, strict=True)]

    def has_error_bound(self, kind: ElementType) -> bool:
        """Composites have one in every float type, correctly rounded ops only in f64."""
        is_composite = self.page.sections["Accuracy"].paragraphs[0].startswith("**Composite")
        inexact = kind.name in REAL_TYPES if is_composite else kind.name == "f64"
        return inexact and "error" in _namespace(self.page.title)

    def expected(self) -> list[Expected]:
        exact = self.call(self.page.definition_name)
        result = []
        for y, kind in zip(exact, self.types, strict=True):
            if not self.has_error_bound(kind):
                result.append(Expected(from_exact(y, kind)))
                continue
            [error] = self.call("error", y)
            ends = [_ends(real(x), real(e), kind) for x, e in np.broadcast(y, error)]
            result.append(
                Expected(*(from_stored([end[i] for end in ends], y.shape, kind) for i in (0, 1)))
            )
        return result


def _ends(value: Real, error: Real, kind: ElementType) -> tuple[float, float]:
    """The least and greatest results that lie within the error of the value."""
    if (value.is_special and value != 0) or (error.is_special and error != 0):
        error = real(0)
    lower, upper = kind.round_ends(value - error), kind.round_ends(value + error)
    is_sharp = repr(lower[0]) == repr(lower[1]) and repr(upper[0]) == repr(upper[1])
    if not (is_sharp or lower[0] == lower[1] == upper[1]):
        raise Undecided
    return lower[0], upper[1]


def _decided(compute: Callable[[], T]) -> T:
    for bits in PRECISIONS:
        try:
            with working_precision(bits), np.errstate(all="ignore"):
                return compute()
        except Undecided:
            continue
    raise Undecided(f"the definition is undecided at {PRECISIONS[-1]} bits")


def evaluate_op(op: _core.Op, inputs: Sequence[Array]) -> list[Array]:
    """The op's exact result, rounded once."""
    return _decided(_Application(op, inputs).rounded)


def expect(op: _core.Op, inputs: Sequence[Array]) -> list[Expected]:
    """What the page promises of the kernel."""
    return _decided(_Application(op, inputs).expected)


def evaluate_graph(graph: _core.Graph, inputs: Sequence[Array]) -> list[Array]:
    """A model's outputs, op by op."""
    values = dict(zip(graph.inputs, inputs, strict=True))
    for node in graph.nodes:
        sources = node.outputs if node.op.name == "Parameter-1" else node.inputs
        results = evaluate_op(node.op, [values[value] for value in sources])
        values.update(zip(node.outputs, results, strict=True))
    return [values[value] for value in graph.outputs]
