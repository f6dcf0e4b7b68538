"""Adapters to the backends under test."""

import importlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol, TypeAlias

from opref._core import Error
from opref.arrays import Array
from opref.model import Model

Runner: TypeAlias = Callable[[list[Array]], Sequence[Array]]


class Plugin(Protocol):
    """A backend. Any object with this method is one."""

    def compile(self, model: Model) -> Runner:
        """A function from the model's inputs to its outputs. Raises if it cannot run the model."""
        ...


@dataclass(frozen=True)
class Compiled:
    """What `compile` may return to say how the backend will really compute."""

    run: Runner
    profile: str | None = None
    """The profile that applies, whichever was asked for."""
    settings: str = ""

    def __call__(self, inputs: list[Array]) -> Sequence[Array]:
        return self.run(inputs)


def load_plugin(name: str, profile: str = "f32") -> Plugin:
    """The plugin "openvino:DEVICE", or the object or class that "module:attribute" names."""
    source, _, target = name.partition(":")
    if not source or not target:
        raise Error(f'the plugin "{name}" is neither openvino:DEVICE nor module:attribute')
    if source == "openvino":
        from opref.plugins.openvino import OpenVINOPlugin  # noqa: PLC0415

        return OpenVINOPlugin(target, profile)
    try:
        found = getattr(importlib.import_module(source), target)
    except (ImportError, AttributeError, TypeError) as error:
        raise Error(f'cannot load the plugin "{name}": {error}') from None
    plugin: Plugin = found() if isinstance(found, type) else found
    if not callable(getattr(plugin, "compile", None)):
        raise Error(f'the plugin "{name}" has no method compile(model)')
    return plugin
