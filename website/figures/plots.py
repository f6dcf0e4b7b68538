"""Plots of element-wise functions, as SVG that takes its colours from the page."""

import io
import re
from collections.abc import Sequence
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from opref import _core
from opref.arrays import Array, element_type_of
from website.figures.notation import elements, keywords
from website.figures.runs import Run
from website.files import render

STEP = 2.0**-7
"""Between samples. Halves and quarters, where rounding has its ties, are among them."""

# Matplotlib takes no CSS variables, so these colours stand in for them.
CURVES = {f"#00000{i}": f"var(--curve-{i})" for i in range(1, 5)}
TEXT, AXIS, GRID = "#000010", "#000020", "#000030"
VARIABLES = CURVES | {TEXT: "var(--plot-text)", AXIS: "var(--plot-axis)", GRID: "var(--plot-grid)"}
STYLE: dict[Any, Any] = {
    "svg.fonttype": "none",
    "svg.hashsalt": "opref",
    "font.size": 11,
    "axes.grid": True,
    "grid.color": GRID,
    "xtick.color": TEXT,
    "ytick.color": TEXT,
    "xtick.major.size": 0,
    "ytick.major.size": 0,
    "axes.labelcolor": TEXT,
}
DASHES = ["solid", (0, (3, 2.5)), (0, (0.5, 2)), (0, (6, 2, 1, 2))]


def is_function(run: Run) -> bool:
    """Whether the run maps each f32 element by itself, with single values as its other inputs."""
    first, *others = run.inputs
    return (
        element_type_of(first) == "f32"
        and all(x.size == 1 for x in others)
        and [x.shape for x in run.outputs] == [first.shape]
    )


def label(run: Run) -> str:
    """What tells the run's curve from others of its op."""
    pairs = zip(run.input_names[1:], run.inputs[1:], strict=True)
    parts = [f"{name}={elements(x)[0]}" for name, x in pairs]
    choices = {x.name: run.op.attributes[x.name] for x in run.schema.attributes if x.choices}
    choices.pop("auto_broadcast", None)
    return ", ".join(filter(None, [*parts, keywords(choices | run.settings)]))


def _values(run: Run, x: Array) -> Array:
    [y] = run.op.evaluate([x.astype(np.float32), *run.inputs[1:]])
    return _core.convert(y, "f64")


def jumps(run: Run, x: Array) -> Array:
    """Whether the function jumps between each sample and the next: bisection keeps the gap."""
    low, high = x[:-1], x[1:]
    with np.errstate(invalid="ignore"):
        whole = np.abs(_values(run, high) - _values(run, low))
        for _ in range(12):
            middle = (low + high) / 2
            a, b, c = (_values(run, at) for at in (low, middle, high))
            is_left = np.abs(b - a) > np.abs(c - b)
            low, high = np.where(is_left, low, middle), np.where(is_left, middle, high)
        left = np.abs(_values(run, high) - _values(run, low))
    found: Array = (left > whole / 2) & (left > 0.02)
    return found


def _draw(axes: Axes, run: Run, x: Array, number: int) -> None:
    """A curve that breaks at each jump. A dot marks the value at the jump itself."""
    y, breaks = _values(run, x), np.flatnonzero(jumps(run, x))
    colour = list(CURVES)[number % len(CURVES)]
    broken = (np.insert(values, breaks + 1, np.nan) for values in (x, y))
    axes.plot(*broken, color=colour, linewidth=2.2, linestyle=DASHES[number % len(DASHES)])
    ends = np.union1d(breaks, breaks + 1)
    exact = ends[x[ends] % 0.125 == 0]
    axes.plot(x[exact], y[exact], "o", color=colour, markersize=5)


def _samples(runs: Sequence[Run]) -> Array:
    """From -4 to 4, or further to cover the moderate values in the runs' first inputs."""
    shown = np.concatenate([run.inputs[0].ravel() for run in runs])
    shown = shown[np.abs(shown) <= 10]
    return np.arange(np.floor(shown.min(initial=-4)), np.ceil(shown.max(initial=4)) + STEP, STEP)


def _figure(runs: Sequence[Run], x: Array, width: float) -> Figure:
    figure = Figure(figsize=(width, 3.1))
    margin = 0.7 / width
    axes = figure.add_axes((margin, 0.14, 0.98 - margin, 0.83))
    axes.spines[:].set_visible(False)
    axes.axhline(0, color=AXIS, linewidth=1)
    axes.axvline(0, color=AXIS, linewidth=1)
    for number, run in enumerate(runs):
        _draw(axes, run, x, number)
    # Beyond this height, a pole or an exponential would flatten all else.
    bottom, top = np.clip(axes.get_ylim(), x[0] - x[-1], x[-1] - x[0])
    axes.set(xlim=(x[0] - 0.2, x[-1] + 0.2), ylim=(bottom, top), xlabel="x")
    axes.locator_params(steps=[1, 2, 5, 10])
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5]))
    axes.set_ylabel("y", rotation=0, labelpad=8)
    return figure


def _svg(runs: Sequence[Run], x: Array, width: float) -> str:
    text = io.StringIO()
    with mpl.rc_context(STYLE):
        _figure(runs, x, width).savefig(text, format="svg", transparent=True)
    svg = "<svg" + text.getvalue().partition("<svg")[2]
    # A style sheet or a font of the SVG's own would apply to the whole page, or clash with it.
    svg = re.sub(r"<(metadata|style)\b.*?</\1>", "", svg, flags=re.DOTALL)
    svg = re.sub(r"font-family: [^;\"]*;?", "", svg)
    return re.sub(r"#[0-9a-f]{6}(?=[;\"])", lambda found: VARIABLES.get(found[0], found[0]), svg)


def plot(runs: Sequence[Run]) -> str:
    """HTML with a curve for each run: its op, on all x in place of its first input."""
    x = _samples(runs)
    has_steps = any(jumps(run, x).sum() > 2 for run in runs)
    # Staircases would hide each other.
    groups = [[run] for run in runs] if has_steps else [list(runs)]
    width = 5.0 if len(groups) == 1 else 3.6
    panels = [(_svg(group, x, width), list(map(label, group))) for group in groups]
    has_dots = any("<use " in svg for svg, _ in panels)
    return render("plot.html", panels=panels, op=runs[0].op.name, has_dots=has_dots)
