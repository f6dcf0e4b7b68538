"""Choosing among the cases."""

import re
import zlib
from collections.abc import Collection
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cached_property

from opref import _core
from opref._core import Error
from opref.text_files import suggestion


def select_ops(names: Collection[str] = ()) -> list[_core.Schema]:
    """The ops that the names mean: "Gather-8" one version, "gather" all. No names mean all ops."""

    def spellings(schema: _core.Schema) -> set[str]:
        return {_plain(schema.name), _plain(schema.name).rpartition("-")[0], _plain(schema.ir_type)}

    catalog = _core.catalog()
    for name in names:
        if not any(_plain(name) in spellings(schema) for schema in catalog):
            hint = suggestion(name, [schema.name for schema in catalog])
            raise Error(f'there is no op "{name}"{hint or "; `opref ops` lists them"}')
    wanted = set(map(_plain, names))
    return [schema for schema in catalog if not wanted or wanted & spellings(schema)]


def _plain(name: str) -> str:
    return name.lower().replace("_", "").replace("ifop", "if")


@dataclass(frozen=True)
class Selection:
    """A part of a suite, chosen by the cases' names. An empty choice means all."""

    ops: Collection[str] = ()
    """A graph is chosen if all of its ops are."""
    types: Collection[str] = ()
    """Types or classes of types, for the first type in a case's name."""
    names: Collection[str] = ()
    """Names of cases, in which * stands for any text."""
    shard: tuple[int, int] = (1, 1)
    """One of several disjoint parts, counted from 1, and their number."""

    def __post_init__(self) -> None:
        for field in (self.ops, self.types, self.names):
            if isinstance(field, str):
                raise Error(f'"{field}" must be in a list')
        if not 1 <= self.shard[0] <= self.shard[1]:
            raise Error("there is no shard {} of {}; they count from 1".format(*self.shard))
        _ = self.op_names, self.element_types

    @cached_property
    def op_names(self) -> list[str]:
        """The versioned names of the chosen ops."""
        return [schema.name for schema in select_ops(self.ops)]

    @cached_property
    def element_types(self) -> set[str]:
        """The chosen element types."""
        return set(_core.type_set("|".join(self.types) or "any"))

    def may_hold(self, prefix: str) -> bool:
        """Whether any chosen case could have a name that starts with op, types and layout."""
        op, types, layout = [*prefix.split("/"), "", ""][:3]
        family = f"{op}/{types}/{layout.partition('.')[0]}"
        starts = [re.split(r"[*?\[]", name)[0] for name in self.names]
        return (
            (not self.ops or all(x in self.op_names for x in op.split("+")))
            and (not self.types or types.partition("_")[0] in self.element_types)
            and zlib.crc32(family.encode()) % self.shard[1] == self.shard[0] - 1
            and (not starts or any(x.startswith(prefix) or prefix.startswith(x) for x in starts))
        )

    def holds(self, name: str) -> bool:
        """Whether the case of that name is chosen."""
        is_named = not self.names or any(fnmatchcase(name, x) for x in self.names)
        return is_named and self.may_hold(name)
