"""The summary that the command prints."""

import textwrap
from collections.abc import Iterator

from opref.report import wording
from opref.report.wording import counted
from opref.validate.findings import Finding
from opref.validate.report import Report

WIDTH = 100
MOST_DETAILED = 3
MOST_LISTED = 30


def summary(report: Report) -> str:
    """The plugin, the worst findings, a line for the others, the tally and the verdict."""
    sections = [_heading(report), _nodes(report), *_findings(report), _tally(report)]
    return wording.printable("\n\n".join(filter(None, map("\n".join, sections))))


def _labelled(label: str, text: str) -> str:
    return textwrap.fill(text, WIDTH, initial_indent=label.ljust(11), subsequent_indent=" " * 11)


def _heading(report: Report) -> Iterator[str]:
    yield _labelled("plugin", f"{report.plugin} {report.version}")
    for i, line in enumerate(wording.precision(report)):
        yield _labelled("" if i else "precision", line)
    yield from (_labelled("note", note) for note in report.notes)


def _nodes(report: Report) -> Iterator[str]:
    """A model has few enough nodes to name each one that did not pass."""
    if report.whole:
        others = (str(x).partition("\n")[0] for x in report.results if x.outcome != "pass")
        yield from others
        yield str(report.whole)


def _findings(report: Report) -> Iterator[Iterator[str]]:
    findings = [x for x in report.findings if not x.is_expected]
    yield from (_details(finding, report) for finding in findings[:MOST_DETAILED])
    rest = [_title(finding, report) for finding in findings[MOST_DETAILED:MOST_LISTED]]
    if len(findings) > MOST_LISTED:
        rest.append(f"    and {counted(len(findings) - MOST_LISTED, 'more finding')}")
    yield iter(rest)


def _title(finding: Finding, report: Report) -> str:
    is_whole = report.whole is not None and report.whole.finding == finding.number
    extent = "together" if is_whole else counted(len(finding.results), wording.unit(report))
    return f"{finding.number:>3} {finding.outcome.upper():<7} {finding.title} ({extent})"


def _details(finding: Finding, report: Report) -> Iterator[str]:
    example = finding.examples[0]
    yield _title(finding, report)
    lines = [*wording.listing(example), example.trial.result.explanation.partition("\n")[0]]
    yield from (
        " " * 6 + textwrap.shorten(x, 2 * WIDTH) if len(x) > 2 * WIDTH else " " * 6 + x
        for x in lines
    )
    declaration = finding.declaration and f"A profile can declare it: {finding.declaration}"
    yield from (
        " " * 6 + x for x in (finding.certainty, wording.privacy(example), declaration) if x
    )


def _tally(report: Report) -> Iterator[str]:
    tally = ", ".join(f"{count:,} {outcome}" for outcome, count in report.tally.items())
    how = ", each judged alone" if report.whole else f" in {report.seconds:.0f} s"
    yield f"{counted(len(report.results), wording.unit(report))}{how}: {tally or 'none'}"
    for count, message in wording.refusals(report) if not report.whole else []:
        yield textwrap.shorten(f"unsupported: {count:,} like {message}", WIDTH, placeholder="...")
    shares = [(x.budget, x.subject) for x in report.results if x.outcome == "pass" and x.budget]
    if shares:
        yield "closest pass: {1} used {0:.0%} of its bound".format(*max(shares))
    if expected := sum(x.is_expected for x in report.all_results):
        yield counted(expected, "expected failure")
    yield from (f"SURPRISE PASS {pattern}" for pattern in report.surprises[:MOST_LISTED])
    yield wording.verdict(report)
