"""The one parser of op pages. docs/adding-an-op.md describes their form."""

import doctest
import re
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from markdown_it import MarkdownIt

from opref._core import Error

PAGES = Path(__file__).parent.parent / "pages"


@dataclass
class Section:
    """What stands under one heading."""

    text: str = ""
    """Its Markdown."""
    paragraphs: list[str] = field(default_factory=list)
    rows: list[dict[str, str]] = field(default_factory=list)
    """The rows of its table, by column heading."""
    code: dict[str, str] = field(default_factory=dict)
    """Its fenced blocks, joined by language."""


@dataclass(frozen=True)
class Page:
    """One op version's page."""

    path: Path
    front_matter: dict[str, str]
    title: str
    sections: dict[str, Section]
    """By heading; what precedes the first heading is under ""."""

    @property
    def function(self) -> str:
        """The op's name in Python, such as "reduce_sum"."""
        return self.front_matter["function"]

    @property
    def version(self) -> int:
        """The number in its versioned name."""
        return int(self.title.rpartition("-")[2])

    @property
    def definition_name(self) -> str:
        """The name of the function that defines the op, such as "reduce_sum_1"."""
        return f"{self.function}_{self.version}"

    @property
    def summary(self) -> str:
        """Its short description, on one line."""
        return " ".join(self.lead("Short description").split())

    def lead(self, label: str) -> str:
        """The text of an opening line such as "Short description"."""
        prefix = f"**{label}**: "
        [text] = [text for text in self.sections[""].paragraphs if text.startswith(prefix)]
        return text.removeprefix(prefix)

    def rows(self, heading: str) -> list[dict[str, str]]:
        """The rows of a section's table."""
        return self.sections[heading].rows

    def python(self, heading: str) -> str:
        """A section's Python code."""
        return self.sections[heading].code.get("python", "")

    @property
    def examples(self) -> list[doctest.Example]:
        """The statements under "Examples", each with the result that it shows."""
        return doctest.DocTestParser().get_examples(self.sections["Examples"].code["pycon"])


def code_spans(cell: str) -> list[str]:
    """The `code` in a table cell."""
    return re.findall(r"`([^`]*)`", cell)


def read_page(path: Path) -> Page:
    """Parses one page."""
    _, front, body = path.read_text(encoding="utf-8").split("---\n", maxsplit=2)
    sections = {"": Section()}
    section, title = sections[""], ""
    columns: list[str] = []
    cells: list[str] = []
    tokens = MarkdownIt("commonmark").enable("table").parse(body)
    for token, following in zip(tokens, [*tokens[1:], tokens[-1]], strict=True):
        match token.type, token.tag:
            case "heading_open", "h1":
                title = following.content
            case "heading_open", "h2":
                section = sections[following.content] = Section()
            case "paragraph_open", _:
                section.paragraphs.append(following.content)
            case "fence", _:
                section.code[token.info] = section.code.get(token.info, "") + token.content
            case "tr_open", _:
                cells = []
            case "th_open" | "td_open", _:
                cells.append(following.content)
            case "thead_close", _:
                columns = cells
            case "tr_close", _ if following.type != "thead_close":
                section.rows.append(dict(zip(columns, cells, strict=True)))
    lines = body.split("\n")
    spans = [x.map for x in tokens if x.type == "heading_open" and x.tag <= "h2" and x.map]
    ends = [first for first, _ in spans[1:]] + [len(lines)]
    for section, (_, start), end in zip(sections.values(), spans, ends, strict=True):
        section.text = "\n".join(lines[start:end]).strip()
    return Page(path, dict(re.findall(r"(\w+): (.*)", front)), title, sections)


@cache
def pages() -> dict[str, Page]:
    """Every page, by its op's versioned name."""
    return {op: page_of(op) for op in _paths()}


@cache
def page_of(op: str) -> Page:
    """The page of a versioned name such as "Clamp-1"."""
    if op not in _paths():
        raise Error(f'there is no op "{op}"')
    return read_page(_paths()[op])


@cache
def _paths() -> dict[str, Path]:
    return {"-".join(path.stem.rsplit("_", 1)): path for path in sorted(PAGES.glob("*/*.md"))}
