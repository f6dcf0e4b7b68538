"""Validating a plugin, on a suite of cases or on a model."""

from opref.validate.campaign import Aborted, Interrupted, Observer, Options
from opref.validate.expected import ExpectedFailures
from opref.validate.findings import Finding
from opref.validate.models import validate_model
from opref.validate.report import Report
from opref.validate.result import Result
from opref.validate.suites import check_suite, validate_suite

__all__ = [
    "Aborted",
    "ExpectedFailures",
    "Finding",
    "Interrupted",
    "Observer",
    "Options",
    "Report",
    "Result",
    "check_suite",
    "validate_model",
    "validate_suite",
]
