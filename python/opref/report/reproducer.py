"""Saves an example as a suite of one case, with a script that runs it on the plugin alone."""

import shlex
from dataclasses import replace
from pathlib import Path

from opref import _core
from opref.arrays import element_type_of
from opref.cases.case import Case
from opref.cases.suite import StoredCase, read_suite, write_suite
from opref.plugins.loading import PluginSpec
from opref.plugins.openvino_defaults import default_properties, registry
from opref.report import wording
from opref.report.templating import environment
from opref.validate.causes import Evidence
from opref.validate.findings import Finding
from opref.validate.report import Report

SCRIPT = "reproduce.py"


def save_example(report: Report, finding: Finding, example: Evidence, folder: Path) -> str:
    """Returns the script, or nothing for a plugin that has no name to be made by."""
    trial, original = example.trial, example.trial.case
    runs = [list(run.values()) for run in original.runs[: trial.run + 1]]
    case = Case.from_model(
        original.model(), runs, "case", original.op, original.is_random, original.violates
    )
    write_suite([case], folder, report.seed)
    [stored] = read_suite(folder)
    for run, outputs in enumerate([*trial.earlier_outputs, trial.outputs or []]):
        for file, array in zip(stored.actual_files(run), outputs, strict=False):
            (folder / file).write_bytes(_core.to_bytes(array))
            (folder / file).with_suffix(".shape").write_text(str(list(array.shape)))
    if trial.result.outcome in {"crash", "timeout"}:
        (folder / stored.status_file).write_text(f"{trial.result.outcome}\n")
    if report.spec is None:
        return ""
    script = _script(report, report.spec, finding, example, stored)
    (folder / SCRIPT).write_text(script, encoding="utf-8")
    return script


def _script(
    report: Report, spec: PluginSpec, finding: Finding, example: Evidence, stored: StoredCase
) -> str:
    trial = example.trial
    source, _, target = spec.name.partition(":")
    library = spec.library and str(Path(spec.library).resolve())
    comment = [
        finding.title,
        f"Found on {report.plugin} {report.version}",
        "",
        *wording.listing(example),
        "",
        trial.result.explanation,
    ]

    def described(tensors: list[dict[str, object]]) -> list[tuple[object, ...]]:
        return [(x["type"], x["shape"], x["file"]) for x in tensors if "file" in x]

    recorded = zip(trial.outputs or [], stored.actual_files(trial.run), strict=False)
    template = source if source in {"openvino", "command"} else "adapter"
    return (
        environment()
        .get_template(f"{template}.py.jinja")
        .render(
            comment=wording.printable("\n".join(comment)).split("\n"),
            spec=replace(spec, library=library),
            registry=library and registry(target or "CPU", library),
            device=target or "CPU",
            defaults=default_properties(spec.profile),
            command=shlex.split(target) if source == "command" else [],
            must_reject=bool(stored.violates),
            is_exact=trial.is_exact,
            runs=[described(run["inputs"]) for run in stored.runs],
            expected=described(stored.runs[-1]["outputs"]),
            recorded=[(element_type_of(x), list(x.shape), str(file)) for x, file in recorded],
            actual_files=list(map(str, stored.actual_files(trial.run))),
        )
    )
