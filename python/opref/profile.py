"""What a plugin declares of its arithmetic. docs/profiles.md describes the file."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path
from typing import Any, Self, TypeAlias

from opref import _core
from opref._core import Error
from opref.text_files import read_text, suggestion

VERSION = 1
BUILT_IN = {profile.name: profile for profile in _core.profiles()}
KEYS: dict[str, tuple[type, str]] = {
    "version": (int, "a number"),
    "storage": (str, "a type in quotes"),
    "compute": (str, "a type in quotes"),
    "accumulator": (str, "a type in quotes"),
    "flush_to_zero": (bool, "true or false"),
    "types": (list, "a list of types"),
    "deviations": (dict, "a table"),
}


@dataclass(frozen=True)
class Profile:
    """The precision that a plugin works in, the types that it takes, and its known deviations."""

    name: str = "f32"
    storage: str = "f32"
    """Float tensors may be rounded to this type: "f32", "f16" or "bf16"."""
    compute: str = "f32"
    """The type of the arithmetic on tensors that it can hold."""
    accumulator: str = "f32"
    """The same for the partial results of sums."""
    flush_to_zero: bool = False
    types: tuple[str, ...] = ("any",)
    """The types or classes of types that inputs and outputs may have. Other cases are not run."""
    computed_as: Mapping[str, str] = field(default_factory=dict)
    """Types that the plugin handles as narrower ones, such as {"i64": "i32"}."""
    saturates: bool = False
    """Whether integers may saturate rather than wrap."""

    def __post_init__(self) -> None:
        self.to_core()
        if not self.supported_types():
            raise Error("types is empty")

    def to_core(self) -> _core.Profile:
        """The part that the judge reads."""
        return _core.Profile(
            self.storage,
            self.flush_to_zero,
            self.compute,
            self.accumulator,
            dict(self.computed_as),
            self.saturates,
        )

    def supported_types(self) -> set[str]:
        """The element types that `types` stands for."""
        return {name for text in self.types for name in _core.type_set(text)}

    def lacks(self, element_types: set[str]) -> set[str]:
        """Those of the element types that `types` leaves out."""
        return set() if "any" in self.types else element_types - self.supported_types()

    def with_storage(self, storage: str | None) -> Self:
        """The profile for a plugin which says that it really keeps tensors in `storage`."""
        if storage in {None, self.storage}:
            return self
        if storage not in BUILT_IN:
            raise Error(f'the plugin says that it uses the profile "{storage}", but there is none')
        is_built_in = self.name in BUILT_IN
        return replace(
            self,
            name=storage if is_built_in else f"{self.name} in {storage}",
            storage=storage,
            flush_to_zero=BUILT_IN[storage].flush_to_zero
            or (self.flush_to_zero and not is_built_in),
        )


ProfileLike: TypeAlias = Profile | str | PathLike[str]
"""A profile, the name "f32", "f16" or "bf16", or the path of a TOML file."""


def load_profile(profile: ProfileLike) -> Profile:
    """The built-in profile of that name, or the one in that TOML file."""
    if isinstance(profile, Profile):
        return profile
    if isinstance(profile, str) and profile in BUILT_IN:
        return Profile(profile, profile, flush_to_zero=BUILT_IN[profile].flush_to_zero)
    path = Path(profile) if isinstance(profile, PathLike) else Path(str(profile))
    if not path.suffix and not path.exists():
        raise Error(f'there is no profile "{path}"; use {", ".join(BUILT_IN)} or a .toml file')
    text = read_text(path)
    try:
        return _from_table(path.name, tomllib.loads(text))
    except (tomllib.TOMLDecodeError, RecursionError, Error) as error:
        raise Error(f"{path}: {error}") from None


def _from_table(name: str, table: dict[str, Any]) -> Profile:
    version = table.get("version", VERSION)
    if isinstance(version, int) and version != VERSION:
        raise Error(f"it has version {version!r}, and this opref reads {VERSION}")
    for key, value in table.items():
        _check_key(key, value, KEYS)
    deviations = table.get("deviations", {})
    allowed = dict.fromkeys(_core.type_set("integer|f64"), KEYS["storage"])
    for key, value in deviations.items():
        _check_key(key, value, allowed | {"saturate": KEYS["flush_to_zero"]}, "deviations.")
    storage = table.get("storage", "f32")
    return Profile(
        name,
        storage,
        table.get("compute", "f32"),
        table.get("accumulator", "f32"),
        table.get("flush_to_zero", storage in BUILT_IN and BUILT_IN[storage].flush_to_zero),
        tuple(map(str, table.get("types", ["any"]))),
        {key: value for key, value in deviations.items() if key != "saturate"},
        deviations.get("saturate", False),
    )


def _check_key(
    key: str, value: object, known: dict[str, tuple[type, str]], prefix: str = ""
) -> None:
    if key not in known:
        hint = "; it belongs above [deviations]" if key in KEYS else suggestion(key, known)
        raise Error(f'there is no key "{prefix}{key}"{hint}')
    kind, description = known[key]
    if type(value) is not kind:
        raise Error(f"{prefix}{key} is {value!r}, but must be {description}")
