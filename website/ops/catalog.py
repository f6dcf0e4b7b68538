"""The op versions as the site needs them: each page with its schema and its siblings."""

import re
from dataclasses import dataclass
from functools import cache

from opref import _core
from opref.spec.page import Page, page_of


@dataclass(frozen=True, eq=False)
class Op:
    """One op version."""

    page: Page
    schema: _core.Schema

    @property
    def name(self) -> str:
        """Such as "Clamp-1"."""
        return self.page.title

    @property
    def family(self) -> str:
        """Its name without the version."""
        return self.name.rpartition("-")[0]

    @property
    def docname(self) -> str:
        """Its page's name in Sphinx."""
        return f"ops/{self.schema.category}/{self.page.path.stem}"

    @property
    def link(self) -> str:
        """A Markdown link to its page, from any other."""
        return f"[{self.name}](/{self.docname}.md)"

    @property
    def struct(self) -> str:
        """The qualified name of its C++ class."""
        return f"opref::{self.page.front_matter['class']}"

    @property
    def module(self) -> str:
        """The first Python module that has it, such as "opset8"."""
        return f"opset{self.schema.opsets[0]}"

    @property
    def opsets(self) -> str:
        """The opsets that have it, as ranges."""
        return self.page.front_matter["opsets"].replace("-", "\N{EN DASH}")

    @property
    def promise(self) -> str:
        """The first words of its section on accuracy, such as "Correctly rounded"."""
        return re.split(r"[*.]+", self.page.sections["Accuracy"].paragraphs[0])[1]

    @property
    def versions(self) -> list["Op"]:
        """All versions of the op, oldest first."""
        return [x for x in catalog().values() if x.family == self.family]

    @property
    def previous(self) -> "Op | None":
        """The version before it."""
        older = [x for x in self.versions if x.page.version < self.page.version]
        return older[-1] if older else None


@cache
def catalog() -> dict[str, Op]:
    """Every op version by name, in alphabetical order and then oldest first."""
    ops = [Op(page_of(schema.name), schema) for schema in _core.catalog()]
    return {x.name: x for x in sorted(ops, key=lambda x: (x.family.lower(), x.page.version))}
