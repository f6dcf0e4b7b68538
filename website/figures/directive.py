"""The directive `figure-of`, which draws calls, and the choice of calls for an op's page."""

from collections.abc import Sequence

from docutils import nodes
from sphinx.util.docutils import SphinxDirective

import opref
from opref import _core
from opref.spec.calls import namespace
from website.figures import plots, tensors, windows
from website.figures.runs import Run, evaluate
from website.files import render
from website.ops.catalog import Op, catalog
from website.ops.examples import examples_of


def draw(runs: Sequence[Run]) -> str:
    """HTML of the kind of picture that suits the runs."""
    if all(map(windows.is_window, runs)):
        return render("figure.html", kind="window", panels=[windows.window(run) for run in runs])
    if all(map(tensors.is_movement, runs)):
        panels = [tensors.flow(run, coloured=True) for run in runs]
        return render("figure.html", kind="movement", panels=panels)
    if all(map(plots.is_function, runs)):
        return plots.plot(runs)
    raise opref.Error("the calls are not all 1D windows, small movements or functions of f32")


def _curves(runs: Sequence[Run]) -> list[Run]:
    """The distinct functions among the runs, and those that an enum's other values give."""
    functions = list(filter(plots.is_function, runs))
    for first in functions[:1]:
        for attribute in first.schema.attributes:
            variants = [first.op.attributes | {attribute.name: x} for x in attribute.choices]
            functions += [Run(_core.Op(first.schema, x), first.inputs) for x in variants]
    return list({plots.label(run): run for run in reversed(functions)}.values())[::-1]


def _runs(op: str, calls: Sequence[str]) -> list[Run]:
    return [run for call in calls if (run := evaluate(op, call, namespace(op))[1])]


def runs_for(op: Op) -> list[Run]:
    """What the op's page draws: its `figure` line, or else those of its examples that suit."""
    if calls := op.page.front_matter.get("figure"):
        return _runs(op.name, calls.split(";"))
    runs = [x.run for x in examples_of(op) if x.run]
    is_unary = [x.count for x in op.schema.inputs].count("one") == 1
    if is_unary and "@elementwise" in op.page.python("Mathematical formulation"):
        return _curves(runs)
    return list(filter(windows.is_window, runs)) or list(filter(tensors.is_movement, runs))[:1]


class FigureOf(SphinxDirective):
    """Draws the calls on its lines, in the op's notation; without any, its page's figure."""

    required_arguments = 1
    has_content = True

    def run(self) -> list[nodes.Node]:
        [name] = self.arguments
        try:
            calls = _runs(name, list(self.content))
            runs = calls or runs_for(catalog()[name])
            return [nodes.raw("", draw(runs), format="html", classes=["no-search"])] if runs else []
        except opref.Error as error:
            raise self.error(f"cannot draw {name}: {error}") from None
