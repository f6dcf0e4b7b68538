"""Validating a plugin on a suite: the generated one, a stored one, or the outputs saved in one."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from os import PathLike
from pathlib import Path
from typing import Any

from opref._core import Error
from opref.arrays import Array
from opref.cases.case import Case
from opref.cases.generator import batches
from opref.cases.planner import Draw
from opref.cases.selection import Selection
from opref.cases.suite import StoredCase, read_suite
from opref.plugins.answers import read_outputs, read_status
from opref.plugins.loading import PluginSpec
from opref.plugins.protocol import Plugin
from opref.plugins.reference import ReferencePlugin
from opref.profile import Profile
from opref.validate import tasks
from opref.validate.campaign import Campaign, Options
from opref.validate.report import Report
from opref.validate.tasks import Harvest, Target
from opref.validate.trial import Trial, judge_runs, raised, trial_of, unlisted, worst

CASE_TIMEOUT = 20.0
UNANSWERED = "neither outputs nor a status were saved"
STORED_BATCH_SIZE = 200
EVERYTHING = Selection()


def validate_suite(
    plugin: Plugin | PluginSpec | str,
    selection: Selection = EVERYTHING,
    folder: str | PathLike[str] | None = None,
    **options: Any,
) -> Report:
    """Runs the generated cases, or those stored in `folder`, and shrinks and groups the failures.

    A named plugin runs in processes of its own, and an object in this one. See `Options`.
    """
    campaign = Campaign(
        str(folder or "the generated suite"), plugin, Options(**options), CASE_TIMEOUT
    )
    campaign.selection = selection
    work: Iterable[Iterable[Case]]
    if folder is None:
        work = list(
            batches(selection, Draw(campaign.options.seed, campaign.target.profile.storage))
        )
        count = len(work)
    else:
        stored = _stored_batches(Path(folder), selection)
        work, count = ([case.load() for case in batch] for batch in stored), len(stored)
    with campaign.running():
        campaign.collect("Running cases", tasks.run_cases, work, count)
        campaign.shrink()
    return _checked(campaign.report(), selection)


def check_suite(
    folder: str | PathLike[str], selection: Selection = EVERYTHING, **options: Any
) -> Report:
    """Judges the outputs that a plugin has saved in a suite, and groups the failures."""
    campaign = Campaign(str(folder), ReferencePlugin(), Options(**options), CASE_TIMEOUT)
    campaign.selection = selection
    stored = _stored_batches(Path(folder), selection)
    with campaign.running():
        campaign.version = ""
        campaign.collect("Judging saved outputs", _judge_saved, stored, len(stored))
    report = _checked(replace(campaign.report(), plugin="saved outputs"), selection)
    unanswered = [x.subject for x in report.results if x.explanation == UNANSWERED]
    if unanswered:
        return report.with_gap(
            f"{UNANSWERED} for {len(unanswered)} of the cases, such as {unanswered[0]}"
        )
    return report


def _checked(report: Report, selection: Selection) -> Report:
    if not report.results:
        raise Error("no case matches that choice")
    names = {result.subject for result in report.results}
    for name in selection.names if selection.shard[1] == 1 else ():
        if name not in names and not any(fnmatchcase(x, name) for x in names):
            report = report.with_gap(f"no chosen case is named {name}")
    return report


def _stored_batches(folder: Path, selection: Selection) -> list[Sequence[StoredCase]]:
    cases = [case for case in read_suite(folder) if selection.holds(case.name)]
    return [cases[i : i + STORED_BATCH_SIZE] for i in range(0, len(cases), STORED_BATCH_SIZE)]


def _judge_saved(target: Target, cases: Sequence[StoredCase]) -> Harvest:
    harvest = Harvest()
    for stored in cases:
        harvest.add(_saved_trial(stored, target.profile), None)
    return harvest


def _saved_trial(stored: StoredCase, profile: Profile) -> Trial:
    case = stored.load()
    status = read_status(stored)
    if refusal := unlisted(case, profile):
        return refusal
    if not any((stored.root / file).exists() for file in stored.answer_files()):
        return trial_of(case, "inconclusive", UNANSWERED)

    def answer(run: int) -> list[Array]:
        if status and not all((stored.root / x).exists() for x in stored.actual_files(run)):
            raise status
        expected = None if case.violates else case.model().evaluate(list(case.runs[run].values()))
        return read_outputs(stored, run, expected)

    trial = judge_runs(case, profile, answer)
    return worst([trial, raised(case, status, 0)]) if status else trial
