"""The generated cases as pytest's parametrised tests. docs/adapters.md shows how to use them.

pytest loads this module wherever opref is installed, so it imports the rest only on use.
"""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from opref.cases import Case
    from opref.plugins import IsolatedPlugin, Plugin
    from opref.validate import Result

CHOICES = {"ops", "types", "names", "shard"}


def pytest_addoption(parser: pytest.Parser) -> None:
    """Adds --opref-seed."""
    parser.getgroup("opref").addoption(
        "--opref-seed", type=int, default=0, help="the seed of opref's cases (default: 0)"
    )


def pytest_configure(config: pytest.Config) -> None:
    """Declares the marker."""
    config.addinivalue_line(
        "markers", "opref(ops, types, names, shard, profile): chooses the cases for opref_case"
    )


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    """Makes a test that takes `opref_case` into one for each case that its marker chooses."""
    if "opref_case" not in metafunc.fixturenames:
        return
    from opref.cases.generator import batches  # noqa: PLC0415
    from opref.cases.planner import Draw  # noqa: PLC0415
    from opref.cases.selection import Selection  # noqa: PLC0415
    from opref.profile import load_profile  # noqa: PLC0415

    choices = _marked(metafunc.definition)
    storage = load_profile(choices.pop("profile", "f32")).storage
    draw = Draw(metafunc.config.getoption("--opref-seed"), storage)
    cases = [case for batch in batches(Selection(**choices), draw) for case in batch]
    if not cases:
        raise pytest.UsageError(f"{metafunc.definition.nodeid}: no case matches that choice")
    metafunc.parametrize("opref_case", cases, ids=lambda case: case.name)


def _marked(node: pytest.Item) -> dict[str, Any]:
    marker = node.get_closest_marker("opref")
    if marker and (marker.args or marker.kwargs.keys() - CHOICES - {"profile"}):
        keywords = ", ".join(sorted(CHOICES))
        raise pytest.UsageError(f"{node.nodeid}: the marker opref takes {keywords} and profile")
    return dict(marker.kwargs) if marker else {}


@pytest.fixture(scope="session")
def _opref_plugins() -> Iterator[dict[str, "IsolatedPlugin"]]:
    plugins: dict[str, IsolatedPlugin] = {}
    yield plugins
    for plugin in plugins.values():
        plugin.close()


@pytest.fixture
def opref_check(
    request: pytest.FixtureRequest, _opref_plugins: dict[str, "IsolatedPlugin"]
) -> Callable[..., "Result"]:
    """`opref_check(case, plugin, strict=False, timeout=20)` judges by the marker's profile.

    It fails the test, or skips it if the case is unsupported or inconclusive. A named plugin runs
    in a process of its own.
    """
    from opref.plugins import IsolatedPlugin, PluginSpec  # noqa: PLC0415
    from opref.profile import load_profile  # noqa: PLC0415
    from opref.validate.result import FAILED  # noqa: PLC0415
    from opref.validate.suites import CASE_TIMEOUT  # noqa: PLC0415
    from opref.validate.tester import Tester  # noqa: PLC0415

    profile = load_profile(_marked(request.node).get("profile", "f32"))

    def check(
        case: "Case",
        plugin: "Plugin | PluginSpec | str",
        strict: bool = False,
        timeout: float = CASE_TIMEOUT,
    ) -> "Result":
        named = PluginSpec(plugin, profile.storage) if isinstance(plugin, str) else plugin
        if isinstance(named, PluginSpec):
            key = repr((named, timeout))
            named = _opref_plugins[key] = _opref_plugins.get(key) or IsolatedPlugin(named, timeout)
        result = Tester(named, profile).test(case).result
        if result.outcome in FAILED or (strict and result.outcome == "differs"):
            pytest.fail(str(result), pytrace=False)
        if result.outcome in {"unsupported", "inconclusive"}:
            pytest.skip(f"{result.outcome}: {result.explanation}")
        return result

    return check
