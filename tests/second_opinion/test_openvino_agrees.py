"""A page and its kernel can share a misreading, so OpenVINO is asked about each op too.

On ordinary data it must accept the same IR, infer the same shapes and compute the same values.
`differences/*.toml` lists where it does not. Each entry names `engines`, `cases` as patterns, and
the words by which the difference is `recorded`: under "Differences from OpenVINO" on the page of
each op that it concerns or, if it concerns ops at large, in docs/findings.md. The engine "none"
says that OpenVINO confirms no value of an op.
"""

import tomllib
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path

import pytest

from conformance.vectors import OPS
from opref.cases import Selection
from opref.cases.generator import batches
from opref.cases.planner import Draw
from opref.plugins import IsolatedPlugin, PluginSpec
from opref.profile import Profile
from opref.spec.page import page_of
from opref.validate.tester import Tester
from support import ROOT

ENGINES = {
    "reader": "second_opinion.engines:Reader",
    "reference": "second_opinion.engines:Reference",
    "cpu": "openvino:CPU",
}
PLAIN_TYPES = {"f32", "i32", "boolean", "string"}
"""Values are compared in these. `opref validate` tries the others, and all other data."""


@dataclass(frozen=True)
class Difference:
    engines: list[str]
    cases: list[str]
    recorded: str

    def covers(self, engine, name):
        return engine in self.engines and any(fnmatchcase(name, x) for x in self.cases)

    def is_recorded(self, op):
        section = page_of(op).sections.get("Differences from OpenVINO")
        text = (section.text if section else "") + (ROOT / "docs/findings.md").read_text()
        return self.recorded in " ".join(text.split())


DIFFERENCES = [
    Difference(**entry)
    for path in sorted(Path(__file__).parent.glob("differences/*.toml"))
    for entry in tomllib.loads(path.read_text())["difference"]
]


@cache
def plugin_of(engine):
    return IsolatedPlugin(PluginSpec(ENGINES[engine]), timeout=60)


def is_asked(engine, case):
    if case.violates:
        return engine == "cpu"  # Some constraints are checked only when the model runs.
    if not case.name.endswith("/normal") or case.label.mode in {"constant", "weights"}:
        return False
    if engine == "reader":
        return True
    return case.label.element_type in PLAIN_TYPES and not case.label.mode


def disagrees(engine, result):
    """The reader must take every valid case. The others need not have a kernel that survives it."""
    return result.outcome != "pass" if engine == "reader" else result.outcome in {"differs", "fail"}


def answers(engine, cases):
    tester = Tester(plugin_of(engine), Profile())
    for case in (x for x in cases if is_asked(engine, x)):
        result = tester.test(case).result
        if disagrees(engine, result):  # An earlier case may have damaged the process.
            tester.forget()
            result = tester.test(case).result
        yield result
    tester.forget()


@pytest.mark.parametrize("op", OPS)
def test_openvino_agrees_or_the_difference_is_recorded(op):
    cases = [case for batch in batches(Selection([op]), Draw()) for case in batch]
    results = [(engine, x) for engine in ENGINES for x in answers(engine, cases)]
    disagreements = [(engine, x) for engine, x in results if disagrees(engine, x)]

    known = [x for x in DIFFERENCES if x.is_recorded(op)]
    unexplained = [
        f"{engine}: {result}".splitlines()[0][:300]
        for engine, result in disagreements
        if not any(x.covers(engine, result.subject) for x in known)
    ]
    assert not unexplained, "\n".join(unexplained)

    confirming = [x for engine, x in results if engine != "reader" and x.outcome == "pass"]
    assert any(x.counts for x in confirming) or any(x.covers("none", f"{op}/") for x in known)

    # What the CPU plugin does depends on the processor, so only the other entries can go stale.
    for entry in DIFFERENCES:
        is_named = any(x.startswith(f"{op}/") for x in entry.cases)
        if is_named and {"cpu", "none"}.isdisjoint(entry.engines):
            assert any(entry.covers(engine, x.subject) for engine, x in disagreements), entry
