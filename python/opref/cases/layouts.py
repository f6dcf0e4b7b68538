"""Layouts: the shapes and attributes on which an op is tested, whatever the type and the data."""

import importlib
import pkgutil
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, Self, TypeAlias

from opref import _core
from opref.arrays import Array
from opref.cases import families


@dataclass(frozen=True)
class Data:
    """An operand whose values are drawn. In a layout, a bare tuple is `Data` of that shape."""

    shape: tuple[int, ...]
    within: tuple[int, int] | None = None
    """For indices: the least and greatest value. Unsigned types skip the negative ones."""
    adjust: Callable[[Array], Array] | None = None
    """Mends the drawn array, whatever its shape, keeping its type: it might replace zeros, say."""
    is_constant: bool = False
    element_type: str | None = None
    """For a port that also takes another type than its variable's."""


@dataclass(frozen=True)
class Input:
    """A fixed number or list that the model takes at run time, so that nothing can fold it."""

    value: object


class Layout:
    """Operands and attributes. An operand that is a number or a list is a fixed constant."""

    def __init__(self, name: str, /, *operands: object, **attributes: Any) -> None:
        self.name = name
        self.operands = [Data(x) if isinstance(x, tuple) else x for x in operands]
        self.attributes = attributes
        self.type_set = "any"
        self.port_sets: dict[str, str] = {}
        self.is_swept = False
        self.is_large = False

    def only(self, type_set: str) -> Self:
        """Restricts the type of the first operand to a set such as "float"."""
        self.type_set = type_set
        return self

    def typed(self, **port_sets: str) -> Self:
        """Restricts the types of other ports, by their names."""
        self.port_sets = port_sets
        return self

    def swept(self) -> Self:
        """Tests the layout in every type, as an op's first layout always is."""
        self.is_swept = True
        return self

    def large(self) -> Self:
        """Marks a layout of realistic size: for plugins, but too slow for the page's definition."""
        self.is_large = True
        return self


LayoutSource: TypeAlias = Callable[[_core.Schema], Iterable[Layout]]

_sources: dict[str, LayoutSource] = {}


def layouts_for(*ops: str) -> Callable[[LayoutSource], LayoutSource]:
    """Registers a function that yields the layouts of these ops."""

    def register(source: LayoutSource) -> LayoutSource:
        _sources.update(dict.fromkeys(ops, source))
        return source

    return register


def layouts_of(schema: _core.Schema) -> list[Layout]:
    """The op's layouts."""
    _import_families()
    layouts = list(_sources.get(schema.name, elementwise_layouts)(schema))
    layouts[0].swept()
    return layouts


@cache
def _import_families() -> None:
    for module in pkgutil.iter_modules(families.__path__):
        importlib.import_module(f"{families.__name__}.{module.name}")


def elementwise_layouts(schema: _core.Schema, **attributes: Any) -> Iterator[Layout]:
    """The layouts that the signature suggests for an element-wise op."""
    count = sum(port.count == "one" for port in schema.inputs)
    leading = count - 2

    def layout(name: str, *shapes: tuple[int, ...], **more: Any) -> Layout:
        return Layout(name, *[shapes[0]] * max(leading, 0), *shapes[:count], **attributes, **more)

    # A column against a row pairs each edge value with each other one. 67 leaves a vector tail.
    main = [(67,)] if count == 1 else [(25, 1), (25,)]
    yield layout("row" if count == 1 else "pairs", *main)
    for name, shape in {
        "scalar": (),
        "empty": (2, 0),
        "one": (1, 1),
        "rank4": (2, 3, 5, 7),
    }.items():
        yield layout(name, shape, shape)
    for attribute in schema.attributes:
        values = [False, True] if attribute.kind == "boolean" else attribute.choices
        for value in values if attribute.name != "auto_broadcast" else []:
            if value != attribute.default and attribute.name not in attributes:
                yield layout(
                    f"{attribute.name}_{value}".lower(), *main, **{attribute.name: value}
                ).swept()
    yield layout("feature_map", (1, 40, 28, 30), (1, 40, 1, 1)).large()
    if count == 1:
        return
    yield layout("channels", (2, 3, 4, 5), (3, 1, 1))
    yield layout("scalar_first", (), (35,))
    yield layout("scalar_second", (35,), ())
    yield layout("both_ways", (2, 1, 4, 1), (3, 1, 5))
    yield layout("short_rows", (5, 3, 2), (5, 1, 2))
    yield layout("against_empty", (1, 3), (0, 1))
    yield layout("no_broadcast", (3, 11), (3, 11), auto_broadcast="none")
    for axis, shape in {-1: (4, 5), 1: (3, 1), 0: (5,)}.items():
        # The operand that sets the shape is the last but one. At axis 0, NumPy's rule fits too.
        operands = [*[shape] * leading, (5, 3, 4, 5), shape]
        pdpd = {"auto_broadcast": "pdpd", "auto_broadcast_axis": axis}
        yield Layout(f"pdpd_{axis}", *operands, **attributes, **pdpd)
