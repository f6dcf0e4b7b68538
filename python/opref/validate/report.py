"""What a validation found."""

import textwrap
from collections import Counter
from dataclasses import dataclass

from opref._core import Verdict

FAILED = {"fail", "crash"}
CONCLUSIVE = {"pass", "differs", *FAILED}
LEAST_CONCLUSIVE_SHARE = 0.9


@dataclass(frozen=True)
class Result:
    """What became of the whole model, or of one node."""

    subject: str
    outcome: str
    """A verdict's outcome; "unsupported" if the plugin refused it, or "crash" if it then raised."""
    explanation: str
    verdict: Verdict | None = None
    profile: str | None = None
    """The profile that the verdict was reached by."""
    is_arithmetic: bool = False
    """Whether the node computes, rather than moves, its elements."""

    def __str__(self) -> str:
        first, _, more = self.explanation.partition("\n")
        return f"{self.outcome.upper()} {self.subject}: {first}" + (f"\n{more}" if more else "")


@dataclass(frozen=True)
class Report:
    """The results for a model. `str` lists all that did not pass."""

    profile: str
    """The profile that was judged by: the one that the plugin said it used, if it said so."""
    asked_profile: str
    settings: str
    whole: Result
    nodes: list[Result]
    """Each node that reads a model input, however indirectly. Constants go with their readers."""

    @property
    def failures(self) -> list[Result]:
        """The results that failed or crashed, nodes first."""
        return [result for result in [*self.nodes, self.whole] if result.outcome in FAILED]

    @property
    def is_conclusive(self) -> bool:
        """Whether at least 90% of the arithmetic nodes, and at least something, got a verdict."""
        counted = [x for x in self.nodes if x.is_arithmetic] or self.nodes or [self.whole]
        conclusive = sum(result.outcome in CONCLUSIVE for result in counted)
        return conclusive >= LEAST_CONCLUSIVE_SHARE * len(counted)

    @property
    def passed(self) -> bool:
        """Whether nothing failed, and enough was judged for that to mean something."""
        return not self.failures and self.is_conclusive

    def __str__(self) -> str:
        instead = (
            ""
            if self.profile == self.asked_profile
            else f", not the {self.asked_profile} asked for"
        )
        lines = [f"precision  {self.profile}{instead}"]
        others = Counter(x.profile for x in self.nodes if x.profile not in {None, self.profile})
        lines += [
            f"           {name} for {count} nodes run alone" for name, count in others.items()
        ]
        if self.settings:
            lines.append(
                textwrap.fill(
                    self.settings, 100, initial_indent=" " * 11, subsequent_indent=" " * 11
                )
            )
        lines += [
            "",
            *(str(result) for result in self.nodes if result.outcome != "pass"),
            str(self.whole),
        ]
        counts = Counter(result.outcome for result in self.nodes)
        tally = ", ".join(f"{count} {outcome}" for outcome, count in counts.most_common())
        lines += ["", f"{len(self.nodes)} nodes, each judged alone: {tally or 'none'}"]
        shares = [
            (x.verdict.budget or 0, x.subject)
            for x in self.nodes
            if x.verdict and x.outcome == "pass"
        ]
        if shares and max(shares)[0] > 0:
            lines.append("closest pass: {1} used {0:.0%} of its bound".format(*max(shares)))
        if self.failures:
            lines.append(f"FAILED, first at {self.failures[0].subject}")
        else:
            lines.append("PASSED" if self.passed else "INCONCLUSIVE: too few nodes could be judged")
        return "\n".join(lines)
