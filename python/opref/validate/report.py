"""What a validation found."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from opref.plugins.loading import PluginSpec
from opref.validate.findings import Finding
from opref.validate.result import CONCLUSIVE, FAILED, OUTCOMES, Result

LEAST_CONCLUSIVE_SHARE = 0.9


@dataclass(frozen=True)
class Report:
    """The results of a suite or a model. `str` gives the summary that the command prints."""

    subject: str
    """What was run: the generated suite, a stored one, or a model."""
    plugin: str
    profile: str
    """The profile that was asked for. Each result names the one that it was judged by."""
    results: Sequence[Result]
    """For each case; or for each node that reads a model input, however indirectly."""
    findings: Sequence[Finding]
    whole: Result | None = None
    """For the whole model, if there is one."""
    version: str = ""
    settings: str = ""
    """These two are as the plugin gave them."""
    spec: PluginSpec | None = None
    """How the plugin was made, if it was named."""
    seed: int = 0
    strict: bool = False
    """Whether "differs" counts as a failure."""
    surprises: Sequence[str] = ()
    """The expected failures that passed."""
    is_complete: bool = True
    """False if the run was stopped, or cases were not answered. The notes say which."""
    notes: Sequence[str] = field(default_factory=list)
    seconds: float = 0

    @property
    def all_results(self) -> list[Result]:
        """The results, and then that of the whole model."""
        return [*self.results, *([self.whole] if self.whole else [])]

    @property
    def tally(self) -> dict[str, int]:
        """How many of the cases or nodes had each outcome."""
        counts = Counter(result.outcome for result in self.results)
        return {outcome: counts[outcome] for outcome in OUTCOMES if counts[outcome]}

    def with_gap(self, note: str) -> "Report":
        """The report as incomplete, for that reason."""
        return replace(self, is_complete=False, notes=[*self.notes, note])

    def is_failure(self, result: Result) -> bool:
        """Whether the result makes the validation fail."""
        is_faulty = result.outcome in FAILED or (self.strict and result.outcome == "differs")
        return is_faulty and not result.is_expected

    @property
    def failures(self) -> list[Result]:
        """The results that make the validation fail, nodes first."""
        return [result for result in self.all_results if self.is_failure(result)]

    @property
    def is_conclusive(self) -> bool:
        """Whether the run ended, and 90% of supported cases or arithmetic nodes got a verdict."""
        counted = [x for x in self.results if x.counts]
        if self.whole is None:
            counted = [x for x in counted if x.outcome != "unsupported"]
        elif self.whole.outcome == "unsupported":
            return False
        else:
            counted = counted or list(self.results) or [self.whole]
        conclusive = sum(result.outcome in CONCLUSIVE for result in counted)
        return self.is_complete and conclusive >= max(LEAST_CONCLUSIVE_SHARE * len(counted), 1)

    @property
    def failed(self) -> bool:
        """Whether something failed, or passed, against what was expected."""
        return bool(self.failures or self.surprises)

    @property
    def passed(self) -> bool:
        """Whether nothing failed, and enough was judged for that to mean something."""
        return not self.failed and self.is_conclusive

    def __str__(self) -> str:
        from opref.report.terminal import summary  # noqa: PLC0415  That package builds on this.

        return summary(self)
