"""A window sliding along one axis: a row for each output, with the positions that its taps read."""

import numpy as np

from opref.spec.prelude.windows import WindowAxis, sliding, sources
from website.figures.notation import elements, keywords
from website.figures.runs import Run
from website.files import render


def _taps(axis: WindowAxis, position: int) -> list[int]:
    return [sources([axis], [position], [tap])[0] for tap in range(axis.taps)]


def _axis(run: Run) -> WindowAxis:
    attributes = run.op.attributes
    taps = attributes.get("kernel") or run.inputs[-1].shape[-1:]
    [axis] = sliding(run.inputs[0].shape[2:], taps, **attributes)
    return axis


def is_window(run: Run) -> bool:
    """Whether the run is along one axis, and its kernel reads just where the window's taps lie."""
    has_window = {"strides", "pads_begin", "pads_end"} <= run.op.attributes.keys()
    if not has_window or run.inputs[0].ndim != 3 or run.outputs[0].ndim != 3:
        return False
    axis = _axis(run)
    return axis.extent > 1 and all(
        {at for tensor, at in run.sources.get((0, o), ()) if tensor == 0}
        == {at for at in _taps(axis, o) if 0 <= at < axis.extent}
        for o in range(run.outputs[0].shape[2])
    )


def window(run: Run) -> str:
    """HTML of the first channel of such a run."""
    axis = _axis(run)
    data, results = (elements(np.array(x[0, 0])) for x in (run.inputs[0], run.outputs[0]))
    taps = [_taps(axis, o) for o in range(len(results))]
    end = axis.extent + axis.pad_end
    positions = range(-max(axis.pad_begin, 0), max(end, axis.extent, taps[-1][-1] + 1))
    kinds = {
        x: "data" if 0 <= x < axis.extent else "pad" if x < end else "beyond" for x in positions
    }
    weights = elements(run.inputs[1])[: axis.taps] if len(run.inputs) > 1 else None
    marks = (
        [f"\N{MULTIPLICATION SIGN}{x}" for x in weights] if weights else ["\N{BULLET}"] * axis.taps
    )
    return render(
        "window.html",
        kinds=kinds,
        data=dict(enumerate(data)),
        rows=[
            (dict(zip(row, marks, strict=True)), y) for row, y in zip(taps, results, strict=True)
        ],
        caption=keywords(run.settings),
    )
