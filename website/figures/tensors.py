"""Tensors as grids of cells, in which an output element leads to the inputs that it depends on."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from opref.arrays import Array, element_type_of
from website.figures.notation import elements, keywords
from website.figures.runs import MOST_CELLS, Cell, Run
from website.files import render

MOST_COLOURS = 24


@dataclass(frozen=True)
class Box:
    """One element."""

    text: str
    key: str
    """Names an input element."""
    sources: str
    """The keys of those that an output element depends on."""
    hue: int | None


@dataclass(frozen=True)
class Grid:
    """One tensor."""

    name: str
    descriptor: str
    planes: list[tuple[str, list[list[Box]]]]
    """The matrices in its last two axes, each under its position in the others."""
    note: str
    """Says why it has no planes."""


def _key(cell: Cell) -> str:
    return f"{cell[0]}.{cell[1]}"


def _grid(name: str, array: Array, boxes: Sequence[Box]) -> Grid:
    descriptor = f"{element_type_of(array)}[{','.join(map(str, array.shape))}]"
    texts = {box.text for box in boxes}
    if not boxes:
        return Grid(name, descriptor, [], "empty")
    if len(texts) == 1 and len(boxes) > MOST_COLOURS // 2:
        return Grid(name, descriptor, [], f"all {texts.pop()}")
    if len(boxes) > MOST_CELLS:
        return Grid(name, descriptor, [], f"{len(boxes)} elements")
    cells = np.atleast_2d(np.array(boxes, dtype=object).reshape(array.shape))
    outer = cells.shape[:-2]
    planes = [
        (str(list(at)) if math.prod(outer) > 1 else "", cells[at].tolist())
        for at in np.ndindex(*outer)
    ]
    return Grid(name, descriptor, planes, "")


def _hues(run: Run) -> dict[Cell, int]:
    """A hue for each input element that reaches an output, evenly round the circle."""
    used = sorted({cell for cells in run.sources.values() for cell in cells})
    return {cell: (215 + 360 * i // len(used)) % 360 for i, cell in enumerate(used)}


def values(inputs: Mapping[str, Array], outputs: Mapping[str, Array]) -> str:
    """HTML of named tensors, of which nothing more is known."""

    def grids(tensors: Mapping[str, Array]) -> list[Grid]:
        return [
            _grid(name, x, [Box(text, "", "", None) for text in elements(x)])
            for name, x in tensors.items()
        ]

    return render("tensors.html", inputs=grids(inputs), outputs=grids(outputs), caption="")


def flow(run: Run, *, coloured: bool = False) -> str:
    """HTML of a run's inputs and outputs. With `coloured`, a copy has the colour of its source."""
    hues = _hues(run) if coloured else {}

    def input_box(cell: Cell, text: str) -> Box:
        return Box(text, _key(cell), "", hues.get(cell))

    def output_box(cell: Cell, text: str) -> Box:
        sources = sorted(run.sources.get(cell, ()))
        hue = hues.get(sources[-1]) if sources else None
        return Box(text, "", " ".join(map(_key, sources)), hue)

    sides = [(run.input_names, run.inputs, input_box), (run.output_names, run.outputs, output_box)]
    inputs, outputs = (
        [
            _grid(names[i], x, [box((i, at), text) for at, text in enumerate(elements(x))])
            for i, x in enumerate(arrays)
        ]
        for names, arrays, box in sides
    )
    caption = keywords(run.settings) if coloured else ""
    return render("tensors.html", inputs=inputs, outputs=outputs, caption=caption)


def is_movement(run: Run) -> bool:
    """Whether the run copies few enough elements for each to have a colour."""
    few = all(x.size <= MOST_COLOURS for x in run.inputs)
    return run.op.accuracy == "movement" and few and bool(run.sources)
