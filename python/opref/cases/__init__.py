"""Seeded test cases for every op, and the suites that store them."""

from opref.cases.generator import Case, generate_cases
from opref.cases.suite import StoredCase, read_suite, write_suite

__all__ = ["Case", "StoredCase", "generate_cases", "read_suite", "write_suite"]
