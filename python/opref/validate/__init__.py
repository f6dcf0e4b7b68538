"""Validating a plugin on a model: the whole by the screen, and every node alone by its bounds."""

from opref.validate.report import Report, Result
from opref.validate.runner import validate_model

__all__ = ["Report", "Result", "validate_model"]
