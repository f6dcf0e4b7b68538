"""Plots of element-wise functions, as SVG that takes its colours from the page."""

import io
import re
from collections.abc import Sequence

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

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
STYLE = {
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


def _jumps(run: Run, x: Array) -> Array:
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
    jumps: Array = (left > whole / 2) & (left > 0.02)
    return jumps


def _draw(axes: Axes, run: Run, x: Array, number: int) -> None:
    """A curve that breaks at each jump. A dot marks the value at the jump itself."""
    y, jumps = _values(run, x), np.flatnonzero(_jumps(run, x))
    colour = list(CURVES)[number % len(CURVES)]
    broken = (np.insert(values, jumps + 1, np.nan) for values in (x, y))
    axes.plot(*broken, color=colour, linewidth=2.2, linestyle=DASHES[number % len(DASHES)])
    ends = np.union1d(jumps, jumps + 1)
    exact = ends[x[ends] % 0.125 == 0]
    axes.plot(x[exact], y[exact], "o", color=colour, markersize=max(6.5 - 2 * number, 3))


def _svg(runs: Sequence[Run]) -> str:
    shown = np.concatenate([run.inputs[0].ravel() for run in runs])
    shown = shown[np.abs(shown) <= 10]
    low, high = np.floor(shown.min(initial=-4)), np.ceil(shown.max(initial=4))
    x = np.arange(low, high + STEP, STEP)
    figure = Figure(figsize=(5.6, 3.1))
    axes = figure.add_axes((0.1, 0.14, 0.88, 0.83))
    axes.spines[:].set_visible(False)
    axes.axhline(0, color=AXIS, linewidth=1)
    axes.axvline(0, color=AXIS, linewidth=1)
    for number, run in enumerate(runs):
        _draw(axes, run, x, number)
    # Beyond this height, a pole or an exponential would flatten all else.
    bottom, top = np.clip(axes.get_ylim(), -1.25 * (high - low), 1.25 * (high - low))
    axes.set(xlim=(low - 0.1, high + 0.1), ylim=(bottom, top), xlabel="x")
    axes.set_ylabel("y", rotation=0)
    text = io.StringIO()
    figure.savefig(text, format="svg", transparent=True)
    return text.getvalue()


def plot(runs: Sequence[Run]) -> str:
    """HTML with a curve for each run: its op, on all x in place of its first input."""
    with mpl.rc_context(STYLE):
        svg = _svg(runs)
    # A style sheet or a font of the SVG's own would apply to the whole page, or clash with it.
    svg = re.sub(r"<(metadata|style)\b.*?</\1>", "", svg[svg.index("<svg") :], flags=re.DOTALL)
    svg = re.sub(r"font-family: [^;\"]*;?", "", svg)
    svg = re.sub(r"#[0-9a-f]{6}\b(?=[;\"])", lambda found: VARIABLES.get(found[0], found[0]), svg)
    return render("plot.html", svg=svg, labels=list(map(label, runs)), op=runs[0].op.name, has_dots="<use " in svg)
