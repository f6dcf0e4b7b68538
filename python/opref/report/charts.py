"""The figures of the HTML page, as plain numbers for its template."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from opref import _core
from opref.validate.result import OUTCOMES, Result

CELL_ORDER = ["crash", "timeout", "fail", "differs", "pass", "inconclusive", "unsupported"]
"""A cell shows the first of these that any of its cases had."""
BIN_LABELS = ["0", "1", "2", "4", "8", "16", "32", "64", "128", "256", "512", "1k", "more"]
LEAST_DECADE, GREATEST_DECADE = -4, 3


@dataclass(frozen=True)
class Cell:
    """The cases of one op in one type."""

    outcome: str
    count: int
    """Of that outcome."""
    tally: str
    finding: int | None


def _row_of(result: Result) -> str:
    return "graphs" if "+" in result.op else result.op


def matrix(results: Sequence[Result]) -> tuple[list[str], dict[str, dict[str, Cell]]]:
    """The types, and each op's cells by type."""
    groups: dict[str, dict[str, list[Result]]] = defaultdict(lambda: defaultdict(list))
    for result in results:
        groups[_row_of(result)][result.element_type].append(result)
    used = {result.element_type for result in results}
    rows = {op: {x: _cell(found) for x, found in groups[op].items()} for op in sorted(groups)}
    return [x for x in _core.type_set("any") if x in used], rows


def _cell(results: list[Result]) -> Cell:
    counts = Counter(result.outcome for result in results)
    # A rejected case alone does not show that the plugin runs the op.
    shown = {x.outcome for x in results if x.counts or x.outcome != "pass"} or {"pass"}
    outcome = next(x for x in CELL_ORDER if x in shown)
    tally = ", ".join(f"{counts[x]} {x}" for x in OUTCOMES if counts[x])
    finding = min((x.finding for x in results if x.finding), default=None)
    return Cell(outcome, counts[outcome], tally, finding)


@dataclass(frozen=True)
class Bar:
    """One bin of a histogram."""

    label: str
    count: int
    height: float
    """From 0 to 1, on a logarithmic scale."""


def histograms(results: Sequence[Result]) -> dict[str, list[Bar]]:
    """For each op that was ever inexact, its elements by their error in ULPs."""
    sums: dict[str, list[int]] = defaultdict(lambda: [0] * len(BIN_LABELS))
    for result in results:
        # f64 would swamp the rest wherever it is computed as f32.
        for i, count in enumerate(result.histogram if result.element_type != "f64" else ()):
            sums[_row_of(result)][i] += count
    return {
        op: [
            Bar(label, count, math.log1p(count) / math.log1p(max(counts)))
            for label, count in zip(BIN_LABELS, counts, strict=True)
        ]
        for op, counts in sorted(sums.items())
        if any(counts[1:])
    }


@dataclass(frozen=True)
class Point:
    """One node in the plot along a model. Both coordinates run from 0 to 1."""

    x: float
    y: float
    outcome: str
    label: str


def height_of(share: float) -> float:
    """Where a share of the limit lies on the plot's logarithmic axis."""
    decade = min(math.log10(max(share, 10**LEAST_DECADE)), GREATEST_DECADE)
    return (decade - LEAST_DECADE) / (GREATEST_DECADE - LEAST_DECADE)


def layer_points(nodes: Sequence[Result]) -> list[Point]:
    """Each judged node that computes, with the largest share that it used of any limit."""
    judged = [x for x in nodes if (x.counts or x.outcome != "pass") and x.profile]
    points = []
    for i, node in enumerate(judged):
        shares = {
            "its bound": node.budget,
            "the aggregate limit": node.aggregate,
            "the screen's limit": node.screen and node.screen / 3,
        }
        share, limit = max((x or 0, limit) for limit, x in shares.items())
        if node.outcome == "fail" and share <= 1:
            share = math.inf  # A wrong shape has no figure.
        label = f"{node.subject}: {node.outcome}" + (f", {share:.3g} of {limit}" if share else "")
        points.append(Point((i + 0.5) / len(judged), height_of(share), node.outcome, label))
    return points
