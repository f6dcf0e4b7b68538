"""Lists of expected failures. docs/reports.md describes the file."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fnmatch import translate
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Self

from opref._core import Error
from opref.cases.selection import Selection
from opref.text_files import read_text
from opref.validate.result import FAULTY, Result

VERSION = 1
HEADER = f"# opref expected failures, version {VERSION}"


@dataclass(frozen=True)
class ExpectedFailures:
    """Names of cases or nodes, in which * stands for any text."""

    patterns: Sequence[str] = ()

    @classmethod
    def read(cls, path: str | PathLike[str]) -> Self:
        """Reads one name a line; # after white space starts a comment."""
        text = read_text(Path(path))
        stated = re.match(r"\s*#\s*opref expected failures, version (\S+)", text)
        if stated and stated[1] != str(VERSION):
            raise Error(f"{path}: it has version {stated[1]}, and this opref reads {VERSION}")
        lines = (re.split(r"(?:^|\s)#", line)[0].strip() for line in text.splitlines())
        return cls([line for line in lines if line])

    @cached_property
    def _names(self) -> set[str]:
        return set(self.patterns)

    @cached_property
    def _globs(self) -> dict[str, re.Pattern[str]]:
        return {
            x: re.compile(translate(re.sub(r"[\[?]", r"[\g<0>]", x)))
            for x in self._names
            if "*" in x
        }

    def matching(self, name: str) -> list[str]:
        """The patterns that cover a name."""
        exact = [name] if name in self._names else []
        return exact + [pattern for pattern, glob in self._globs.items() if glob.match(name)]

    def surprises(self, results: Iterable[Result], selection: Selection) -> list[str]:
        """The patterns that cover passes and nothing faulty.

        Those are left out whose * may stand for a failure beyond the selection.
        """
        passing, faulty = set(), set()
        for result in results:
            if result.outcome in FAULTY:
                faulty.update(self.matching(result.subject))
            elif result.outcome == "pass":
                passing.update(self.matching(result.subject))
        return sorted(x for x in passing - faulty if _lies_within(x, selection))


def _lies_within(pattern: str, selection: Selection) -> bool:
    if selection.types or selection.names or selection.shard[1] > 1:
        return "*" not in pattern
    return not selection.ops or "*" not in pattern.partition("/")[0]


def pattern_for(name: str) -> str:
    """A line that covers the name, whatever characters it holds."""
    return re.sub(r"(?<=\s)#|[^\S ]", "*", name)
