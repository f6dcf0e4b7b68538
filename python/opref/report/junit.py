"""The report as JUnit XML, which CI servers read."""

from collections import defaultdict
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from opref.report.wording import printable, verdict
from opref.validate.report import Report
from opref.validate.result import Result

COUNTS = {"failures": "failure", "errors": "error", "skipped": "skipped"}


def junit_xml(report: Report) -> bytes:
    """A test suite for each op. One more is for surprise passes, and an inconclusive run."""
    root = Element("testsuites", name="opref", time=f"{report.seconds:.1f}")
    by_op: dict[str, list[Result]] = defaultdict(list)
    for result in report.all_results:
        by_op["graphs" if "+" in result.op else result.op].append(result)
    for op, results in by_op.items():
        suite = SubElement(root, "testsuite", name=printable(op))
        for result in results:
            _add_case(
                suite,
                result.subject,
                _tag(result, report),
                f"{result.outcome}: {result.explanation}",
            )
    run = SubElement(root, "testsuite", name="run")
    _add_case(run, "is conclusive", None if report.is_conclusive else "error", verdict(report))
    for pattern in report.surprises:
        _add_case(run, pattern, "failure", "it is listed as an expected failure, but passed")
    for group in [*root, root]:
        group.set("tests", str(sum(1 for _ in group.iter("testcase"))))
        for attribute, tag in COUNTS.items():
            group.set(attribute, str(sum(1 for _ in group.iter(tag))))
    indent(root)
    xml: bytes = tostring(root, encoding="utf-8", xml_declaration=True)
    return xml


def _tag(result: Result, report: Report) -> str | None:
    if report.is_failure(result):
        return "error" if result.outcome in {"crash", "timeout"} else "failure"
    if result.is_expected or result.outcome in {"unsupported", "inconclusive"}:
        return "skipped"
    return "system-out" if result.outcome == "differs" else None


def _add_case(suite: Element, name: str, tag: str | None, text: str) -> None:
    case = SubElement(suite, "testcase", classname=suite.attrib["name"], name=printable(name))
    if tag is not None:
        message = {} if tag == "system-out" else {"message": printable(text.partition("\n")[0])}
        SubElement(case, tag, message).text = printable(text) if tag != "skipped" else None
