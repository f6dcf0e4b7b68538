"""The units of work that an executor runs, here or on another host."""

import threading
import uuid
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from opref.cases.case import Case
from opref.plugins.isolated import IsolatedPlugin
from opref.plugins.loading import PluginSpec
from opref.plugins.protocol import Plugin
from opref.profile import Profile
from opref.validate import causes
from opref.validate.causes import Cause, Evidence
from opref.validate.result import Result
from opref.validate.tester import Tester
from opref.validate.trial import Trial

_worker = threading.local()


@dataclass
class Harvest:
    """Results with their causes, and the plainest evidence for each cause."""

    results: list[tuple[Result, Cause | None]] = field(default_factory=list)
    evidence: dict[Cause, Evidence] = field(default_factory=dict)
    settings: str = ""

    def add(self, trial: Trial, tester: Tester | None, is_private: bool = False) -> None:
        """Records a trial, and diagnoses it if it is faulty. `is_private` marks a user's model."""
        evidence = causes.diagnose(trial, tester) if trial.symptom else None
        self.results.append((trial.result, evidence.cause if evidence else None))
        self.settings = self.settings or trial.settings
        if evidence:
            self._keep(replace(evidence, has_user_data=is_private))

    def merge(self, other: "Harvest") -> None:
        """Adds all that another holds."""
        self.results += other.results
        self.settings = self.settings or other.settings
        for evidence in other.evidence.values():
            self._keep(evidence)

    def _keep(self, evidence: Evidence) -> None:
        known = self.evidence.setdefault(evidence.cause, evidence)
        self.evidence[evidence.cause] = min(known, evidence, key=_plainness)


def _plainness(evidence: Evidence) -> tuple[int, bool, bool, int, str]:
    """Few ops, inputs that can be edited without compiling, a type that everyone knows."""
    case = evidence.trial.case
    is_unusual = evidence.trial.result.element_type not in {"f32", "i32", "i64", "i8"}
    return len(case.steps), is_unusual, not case.inputs, case.size, case.name


@dataclass(frozen=True)
class Target:
    """The plugin under test, as a task finds it wherever it runs."""

    plugin: PluginSpec | Plugin
    profile: Profile
    timeout: float
    run_id: str = field(default_factory=lambda: uuid.uuid4().hex)

    def tester(self) -> Tester:
        """A tester for this thread, which imports a named plugin once in each run."""
        if not isinstance(self.plugin, PluginSpec):
            return Tester(self.plugin, self.profile)
        if getattr(_worker, "run_id", None) != self.run_id:
            _worker.plugin = IsolatedPlugin(self.plugin, self.timeout)
            _worker.run_id = self.run_id
        return Tester(_worker.plugin, self.profile)


def version_of(target: Target) -> str:
    """The plugin's version. Raises `Error` if the plugin cannot be loaded."""
    return str(getattr(target.tester().plugin, "version", ""))


def run_cases(target: Target, cases: Iterable[Case]) -> Harvest:
    """Tests the cases, and then diagnoses those that failed."""
    tester, harvest = target.tester(), Harvest()
    try:
        for trial in tester.test_all(cases):
            harvest.add(trial, tester)
    finally:
        tester.forget()
    return harvest


def shrink_evidence(target: Target, evidence: Evidence, seed: int) -> Evidence:
    """See `causes.shrink`."""
    tester = target.tester()
    try:
        return causes.shrink(evidence, tester, seed)
    finally:
        tester.forget()
