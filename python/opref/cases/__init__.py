"""Seeded test cases for every op, and the suites that store them."""

from opref.cases.case import Case
from opref.cases.generator import generate_cases
from opref.cases.selection import Selection
from opref.cases.suite import StoredCase, read_suite, write_suite

__all__ = ["Case", "Selection", "StoredCase", "generate_cases", "read_suite", "write_suite"]
