"""The report as one page that needs no other file and no network."""

import re
from collections.abc import Mapping
from importlib.metadata import version

from markdown_it import MarkdownIt
from markupsafe import Markup

from opref.report import charts, wording
from opref.report.templating import environment
from opref.spec.page import pages
from opref.validate.causes import Evidence
from opref.validate.report import Report

_MARKDOWN = MarkdownIt("commonmark", {"html": False})


def html_page(report: Report, scripts: Mapping[str, str]) -> str:
    """`scripts` holds each example's reproducer, by its folder."""
    types, rows = charts.matrix(report.results)
    cited = {op for finding in report.findings for x in finding.examples for op in _ops_of(x)}
    page = environment().get_template("report.html.jinja")
    return page.render(
        report=report,
        opref_version=version("opref"),
        wording=wording,
        charts=charts,
        scripts=scripts,
        types=types,
        rows=rows,
        ops_of=_ops_of,
        specs=[pages()[op] for op in sorted(cited)],
        prose=_prose,
    )


def _ops_of(example: Evidence) -> list[str]:
    case = example.trial.case
    names = [step.op.name for step in case.steps] or [case.op]
    return [name for name in dict.fromkeys(names) if name in pages()]


def _prose(markdown: str) -> Markup:
    """A paragraph of an op's page, without its links to other pages."""
    return Markup(_MARKDOWN.renderInline(re.sub(r"\[([^\]]+)\]\([^)]+\)", r"\1", markdown)))
