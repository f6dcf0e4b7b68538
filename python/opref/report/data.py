"""The report as JSON. docs/reports.md is the contract."""

import math
from importlib.metadata import version
from typing import Any

from opref.report import wording
from opref.validate.findings import Finding
from opref.validate.report import Report
from opref.validate.result import Result

FORMAT = "opref-report"
VERSION = 1


def result_data(result: Result) -> dict[str, Any]:
    """One result, without the fields that it lacks."""
    figures = {"budget": result.budget, "aggregate": result.aggregate, "screen": result.screen}
    optional = {
        "profile": result.profile,
        "kernels": list(result.kernels),
        "histogram": list(result.histogram),
        "finding": result.finding,
        "expected": result.is_expected,
    }
    return {
        "name": result.subject,
        "op": result.op,
        "type": result.element_type,
        "outcome": result.outcome,
        "explanation": result.explanation,
        **{key: x for key, x in figures.items() if x is not None and math.isfinite(x)},
        **{key: x for key, x in optional.items() if x},
    }


def _finding_data(finding: Finding) -> dict[str, Any]:
    examples = [
        {
            "ops": [step.op.name for step in example.trial.case.steps],
            "elements": example.trial.case.size,
            "from": example.trial.result.subject,
            "listing": wording.listing(example),
            "explanation": example.trial.result.explanation,
            "shrunk": example.is_shrunk,
            "recurs": example.recurs,
            "user_data": example.has_user_data,
            "folder": wording.folder_of(finding, example),
        }
        for example in finding.examples
    ]
    return {
        "number": finding.number,
        "outcome": finding.outcome,
        "title": finding.title,
        "certainty": finding.certainty,
        "declaration": finding.declaration,
        "expected": finding.is_expected,
        "count": len(finding.results),
        "examples": examples,
    }


def report_data(report: Report) -> dict[str, Any]:
    """All of the report."""
    return {
        "format": FORMAT,
        "version": VERSION,
        "opref": version("opref"),
        "subject": report.subject,
        "plugin": report.plugin,
        "plugin_version": report.version,
        "settings": report.settings,
        "profile": report.profile,
        "seed": report.seed,
        "strict": report.strict,
        "notes": list(report.notes),
        "seconds": round(report.seconds, 1),
        "complete": report.is_complete,
        "passed": report.passed,
        "tally": report.tally,
        "surprise_passes": list(report.surprises),
        "findings": list(map(_finding_data, report.findings)),
        "whole": report.whole and result_data(report.whole),
        "results": list(map(result_data, report.results)),
    }
