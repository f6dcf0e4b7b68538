"""Reports of a validation: for the terminal, as JSON, JUnit XML and HTML, and reproducers."""

from opref.report.folder import ReportFolder

__all__ = ["ReportFolder"]
