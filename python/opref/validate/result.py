"""What became of one case."""

from collections.abc import Sequence
from dataclasses import dataclass

OUTCOMES = ["pass", "differs", "fail", "inconclusive", "unsupported", "crash", "timeout"]
FAILED = {"fail", "crash", "timeout"}
FAULTY = {"differs", *FAILED}
CONCLUSIVE = {"pass", *FAULTY}
BEST_FIRST = ["pass", "unsupported", "inconclusive", "differs", "fail", "timeout", "crash"]


@dataclass(frozen=True)
class Result:
    """The outcome of a generated case, a model's node or a whole model."""

    subject: str
    op: str
    element_type: str
    outcome: str
    """A verdict's outcome, or "unsupported", "crash" or "timeout"."""
    explanation: str
    profile: str = ""
    """The profile that it was judged by."""
    kernels: Sequence[str] = ()
    """The types that the plugin said its kernels ran in."""
    budget: float | None = None
    aggregate: float | None = None
    screen: float | None = None
    histogram: Sequence[int] = ()
    """These four are the `Verdict`'s."""
    counts: bool = True
    """Whether it shows that the plugin computes: a rejection or a model's Reshape does not."""
    finding: int | None = None
    """The number of the finding that it belongs to."""
    is_expected: bool = False
    """Whether it is faulty, and listed as an expected failure."""

    def __str__(self) -> str:
        return f"{self.outcome.upper()} {self.subject}: {self.explanation}"
