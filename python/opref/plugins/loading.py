"""From a plugin's name to the plugin."""

import importlib
import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from importlib.metadata import entry_points
from typing import Any

from opref._core import Error
from opref.plugins.protocol import Plugin, one_line
from opref.text_files import suggestion

ENTRY_POINTS = "opref.plugins"
BUILT_IN = {
    "openvino": "opref.plugins.openvino:OpenVINOPlugin",
    "pytorch": "opref.plugins.pytorch:PyTorchPlugin",
    "command": "opref.plugins.command:CommandPlugin",
    "opref": "opref.plugins.reference:ReferencePlugin",
}


@dataclass(frozen=True)
class PluginSpec:
    """All that is needed to make a plugin, in this process or another."""

    name: str
    """A name as `--plugin` takes it, such as "openvino:CPU" or "module:attribute"."""
    profile: str = "f32"
    """The storage type to ask the plugin for."""
    properties: Mapping[str, str] = field(default_factory=dict)
    library: str | None = None
    """The path of a device's plugin library."""

    def resolve(self) -> Callable[[], Plugin]:
        """Imports the plugin's module, and gives a function that makes the plugin."""
        source, _, target = self.name.partition(":")
        registered = {x.name: x.value for x in entry_points(group=ENTRY_POINTS)} | BUILT_IN
        if source in registered:
            found, arguments = self._import(registered[source]), [target] if target else []
        elif source and target:
            found, arguments = self._import(self.name, suggestion(source, registered)), []
        else:
            known = ", ".join(sorted(registered))
            raise Error(f'the plugin "{self.name}" is neither module:attribute nor one of {known}')
        return lambda: self._make(found, arguments)

    def _import(self, path: str, hint: str = "") -> Any:
        module, _, attribute = path.partition(":")
        try:
            found = importlib.import_module(module)
            for part in filter(None, attribute.split(".")):
                found = getattr(found, part)
        except Exception as error:
            raise Error(f'cannot load the plugin "{self.name}": {one_line(error)}{hint}') from None
        return found

    def _make(self, found: Any, arguments: list[str]) -> Plugin:
        options: dict[str, Any] = {"properties": dict(self.properties), "library": self.library}
        options = {name: value for name, value in options.items() if value}
        plugin: Plugin = found
        if isinstance(found, type) or inspect.isfunction(found):
            if "profile" in inspect.signature(found).parameters:
                options["profile"] = self.profile
            try:
                plugin = found(*arguments, **options)
            except Exception as error:
                raise Error(f'cannot load the plugin "{self.name}": {one_line(error)}') from None
        elif options or arguments:
            raise Error(f'the plugin "{self.name}" is a finished object, and takes no options')
        if not callable(getattr(plugin, "compile", None)):
            raise Error(f'the plugin "{self.name}" has no method compile(model)')
        return plugin


def load_plugin(
    name: str,
    profile: str = "f32",
    properties: Mapping[str, str] | None = None,
    library: str | None = None,
) -> Plugin:
    """Makes the named plugin in this process. See `PluginSpec` for the arguments."""
    return PluginSpec(name, profile, properties or {}, library).resolve()()
