"""Finds an op's page by a loose name, and lays it out for a terminal."""

import difflib
import re
import sys

from pylatexenc import latex2text
from rich.console import Console
from rich.markdown import Markdown

from opref._core import Error
from opref.spec.page import Page, pages

WIDTH = 108
"""Holds the longest line of code, and keeps prose readable."""

ROWS = {
    "Attributes": "{Name} ({Type}; {default}): {Description}",
    "Inputs": "{Name} ({Type}): {Description}",
    "Outputs": "{Name} ({Type}): {Description}",
    "Types": "{Variable}: {Allowed types}",
    "Constraints": "**{number}** {Rule}\\\n  Violated by {Violated by}",
    "Edge cases": "{Case} *({Level})*\\\n  {Call} gives {Result}",
}
"""These tables are too wide for a terminal, so each row becomes an item of a list."""


def _folded(name: str) -> str:
    return re.sub(r"[-_ ]", "", name).lower()


def _family(page: Page) -> str:
    return page.title.rpartition("-")[0]


def find_page(name: str) -> Page:
    """The page of a versioned name, or the newest of an op's name, IR type or Python function."""
    known: dict[str, Page] = {}
    for page in sorted(pages().values(), key=lambda x: x.version):
        names = (page.front_matter["ir_type"], page.function, _family(page), page.title)
        known |= {_folded(x): page for x in (*names, page.definition_name)}
    if found := known.get(_folded(name)):
        return found
    near = dict.fromkeys(known[x].title for x in difflib.get_close_matches(_folded(name), known, 6))
    hint = f"did you mean {' or '.join(list(near)[:3])}?" if near else "`opref ops` lists them"
    raise Error(f'there is no op "{name}"; {hint}')


def _item(heading: str, row: dict[str, str]) -> str:
    default = row.get("Default")
    default = default if default == "required" else f"default {default}"
    return f"- {ROWS[heading].format(**row, number=row.get('No.'), default=default)}\n"


def _plain_math(text: str) -> str:
    symbols = latex2text.get_default_latex_context_db()
    own = {"frac": "(%s) / (%s)", "lvert": "|", "rvert": "|", "max": "max", "min": "min"}
    symbols.add_context_category(
        "opref", [latex2text.MacroTextSpec(*x) for x in own.items()], prepend=True
    )
    converter = latex2text.LatexNodes2Text(symbols, strict_latex_spaces=True)
    return re.sub(
        r"\$\$?([^$]+)\$\$?", lambda x: f"`{converter.latex_to_text(x[1]).strip()}`", text
    )


def _section(page: Page, heading: str) -> str:
    section = page.sections[heading]
    if heading == "Mathematical formulation":
        # A terminal cannot typeset the formula, and the definition says the same.
        return f"```python\n{page.python(heading)}```"
    if heading not in ROWS:
        return section.text
    items = "".join(_item(heading, row) for row in section.rows)
    return re.sub(r"(^\|.*\n?)+", lambda _: items, section.text, flags=re.MULTILINE)


def as_markdown(page: Page) -> str:
    """The page without what only a browser can show: wide tables, typesetting and links."""
    siblings = [x for x in pages().values() if _family(x) == _family(page) and x is not page]
    others = ", ".join(x.title for x in sorted(siblings, key=lambda x: x.version))
    front = page.front_matter
    parts = [
        f"# {page.title}",
        page.summary,
        f"{page.lead('Category')}; opsets {front['opsets']}; IR type `{front['ir_type']}`; "
        f"Python `{page.function}`; C++ `{front['class']}`."
        + (f" Other versions: {others}." if others else ""),
        *(
            f"## {heading}\n\n{_plain_math(_section(page, heading))}"
            for heading in page.sections
            if heading
        ),
    ]
    return re.sub(r"\[([^][]+)\]\([^()\s]+\.md[^()\s]*\)", r"\1", "\n\n".join(parts))


def show(page: Page) -> None:
    """Prints the page: styled on a terminal, and as plain text into a pipe."""
    console = Console()
    console.width = min(console.width, WIDTH) if console.is_terminal else WIDTH
    with console.capture() as capture:
        console.print(Markdown(as_markdown(page), code_theme="ansi_dark"))
    sys.stdout.writelines(f"{line.rstrip()}\n" for line in capture.get().splitlines())
