"""Adapters to the backends under test."""

from opref.plugins.isolated import IsolatedPlugin
from opref.plugins.loading import PluginSpec, load_plugin
from opref.plugins.protocol import Compiled, Crash, Plugin, Runner, Timeout

__all__ = [
    "Compiled",
    "Crash",
    "IsolatedPlugin",
    "Plugin",
    "PluginSpec",
    "Runner",
    "Timeout",
    "load_plugin",
]
