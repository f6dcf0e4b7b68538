"""The sentences and listings that all forms of a report share."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import numpy as np

from opref import _core
from opref.arrays import Array, element_type_of
from opref.cases.case import Case, Step
from opref.validate.causes import Evidence
from opref.validate.findings import Finding
from opref.validate.report import Report
from opref.validate.symptoms import gist

SHOWN_ELEMENTS = 16
SHOWN_STEPS = 12
SHOWN_REFUSALS = 3


def printable(text: str) -> str:
    """The text with control characters escaped, but for line feeds. Names may hold any."""
    if text.replace("\n", "").isprintable():
        return text
    return "".join(x if x.isprintable() or x == "\n" else ascii(x)[1:-1] for x in text)


def counted(count: int, noun: str) -> str:
    """Such as "1 case" or "1,200 cases"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def unit(report: Report) -> str:
    """What the report's results are of."""
    return "node" if report.whole else "case"


def verdict(report: Report) -> str:
    """The last word."""
    if report.failures == [report.whole]:
        return "FAILED as a whole, though no node is to blame alone"
    if report.failures:
        return f"FAILED, first at {report.failures[0].subject}" if report.whole else "FAILED"
    if report.surprises:
        return "FAILED: expected failures passed; take them off the list"
    if not report.is_complete:
        return "INCOMPLETE: nothing has failed so far"
    if report.whole and report.whole.outcome == "unsupported":
        return "INCONCLUSIVE: the plugin cannot run the whole model"
    return "PASSED" if report.passed else f"INCONCLUSIVE: too few {unit(report)}s could be judged"


def precision(report: Report) -> Iterator[str]:
    """The profile that was judged by, and what the plugin said that its kernels ran in."""
    used = Counter(x.profile for x in report.all_results if x.profile)
    main = (report.whole and report.whole.profile) or max(used, key=used.__getitem__, default="")
    instead = f", not the {report.profile} asked for" if main not in {"", report.profile} else ""
    yield (main or report.profile) + instead
    yield from (f"{x} for {counted(used[x], unit(report))}" for x in used if x != main)
    if report.settings:
        yield report.settings
    if report.whole and report.whole.kernels:
        kernels = Counter(report.whole.kernels).most_common()
        yield "kernels: " + ", ".join(f"{count} in {name}" for name, count in kernels)
    for narrow in ("f16", "bf16") if not report.whole else ():
        ran = [x.kernels for x in report.results if x.element_type == narrow and x.kernels]
        if ran:
            reached = sum(set(kernels) == {narrow} for kernels in ran)
            yield f"{reached:,} of {len(ran):,} {narrow} cases ran wholly in {narrow} kernels"


def refusals(report: Report) -> list[tuple[int, str]]:
    """The commonest reasons for "unsupported", each with its count."""
    messages = [x.explanation for x in report.results if x.outcome == "unsupported"]
    first = {gist(message): message for message in reversed(messages)}
    return [(n, first[x]) for x, n in Counter(map(gist, messages)).most_common(SHOWN_REFUSALS)]


def folder_of(finding: Finding, example: Evidence) -> str:
    """Where an example is saved, relative to the report."""
    ops = "+".join(example.cause.ops[:3]).replace(" ", "_") or "case"
    twins = [x for x in finding.examples if x.cause.ops[:3] == example.cause.ops[:3]]
    rank = next(i for i, x in enumerate(twins) if x is example)
    return f"findings/{finding.number:03}-{ops}{f'-{rank + 1}' if rank else ''}"


def listing(example: Evidence) -> list[str]:
    """The case as lines of a little program, then what it must give and what the plugin gave."""
    trial, case = example.trial, example.trial.case
    names = {x: f"x{i}" for i, x in enumerate(sorted(case.tensors()))}
    names |= {x: f"y{i}" for i, x in enumerate(x for step in case.steps for x in step.outputs)}
    lines = []
    for number, array in sorted(case.tensors(trial.run).items())[: 2 * SHOWN_STEPS]:
        lines.append(f"{names[number]} = {tensor(array)}{_role(case, number, trial.run)}")
    lines += [
        _call(step, names, is_named=not case.label.layout) for step in case.steps[:SHOWN_STEPS]
    ]
    if len(case.steps) > SHOWN_STEPS:
        lines.append(f"... and {counted(len(case.steps) - SHOWN_STEPS, 'more op')}")
    if trial.outputs is not None and not case.violates:
        expected = case.model().evaluate(list(case.runs[trial.run].values()))
        for right, given in zip(expected, trial.outputs, strict=True):
            if _core.to_bytes(right) != _core.to_bytes(given) or right.shape != given.shape:
                lines += [f"expected {tensor(right)}", f"actual   {tensor(given)}"]
    return [printable(line).replace("\n", "\\n") for line in lines]


def tensor(array: Array) -> str:
    """Type, shape and the first elements."""
    first = np.ravel(array)[:SHOWN_ELEMENTS]
    if first.dtype == np.float16:
        first = first.astype(np.float32)  # NumPy would show 65504 as 6.55e+04.
    shown = [repr(x) for x in first.tolist()] if array.dtype.kind == "T" else map(str, first)
    more = ", ..." if array.size > SHOWN_ELEMENTS else ""
    return (
        f"{element_type_of(array)}[{','.join(map(str, array.shape))}] {{{', '.join(shown)}{more}}}"
    )


def _role(case: Case, number: int, run: int) -> str:
    if number in case.constants:
        return ", constant"
    if number not in case.dynamic_axes:
        return ""
    earlier = [str(list(arrays[number].shape)) for arrays in case.runs[:run]]
    return ", dynamic" + (f", after runs on {', '.join(earlier)}" if earlier else "")


def _call(step: Step, names: dict[int, str], is_named: bool) -> str:
    given: dict[str, Any] = step.op.attributes
    arguments = [names[x] for x in step.inputs] + [
        f"{x.name}={'...' if x.kind == 'graph' else given[x.name]}"
        for x in _core.find_op(step.op.name).attributes
        if x.required or given[x.name] != x.default
    ]
    label = f'  "{step.name}"' if is_named else ""
    outputs = ", ".join(names[x] for x in step.outputs)
    return f"{outputs} = {step.op.name}({', '.join(arguments)}){label}"


def privacy(example: Evidence) -> str:
    """A warning if the example holds a user's data."""
    if not example.has_user_data:
        return ""
    return "The saved case holds weights of the model, or data that ran through it."
