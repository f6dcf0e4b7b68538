"""Validating a plugin on a suite: the generated one, a stored one, or the outputs saved in one."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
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
from opref.validate.trial import Trial, judge_runs, raised, trial_of, unlisted_type

CASE_TIMEOUT = 20.0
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
    campaign.is_whole_suite = _holds_whole_ops(selection)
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
    return _nonempty(campaign.report())


def check_suite(
    folder: str | PathLike[str], selection: Selection = EVERYTHING, **options: Any
) -> Report:
    """Judges the outputs that a plugin has saved in a suite, and groups the failures."""
    campaign = Campaign(str(folder), ReferencePlugin(), Options(**options), CASE_TIMEOUT)
    campaign.is_whole_suite = _holds_whole_ops(selection)
    stored = _stored_batches(Path(folder), selection)
    with campaign.running():
        campaign.version = ""
        campaign.collect("Judging saved outputs", _judge_saved, stored, len(stored))
    return _nonempty(replace(campaign.report(), plugin="saved outputs"))


def _holds_whole_ops(selection: Selection) -> bool:
    return not selection.types and not selection.names and selection.shard[1] == 1


def _nonempty(report: Report) -> Report:
    if not report.results:
        raise Error("no case matches that choice")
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
    if status := unlisted_type(case, profile) or read_status(stored):
        return raised(case, status, 0, profile)
    if not any((stored.root / file).exists() for file in stored.answer_files()):
        return trial_of(case, "inconclusive", "neither outputs nor a status were saved")

    def answer(run: int) -> list[Array]:
        expected = None if case.violates else case.model().evaluate(list(case.runs[run].values()))
        return read_outputs(stored, run, expected)

    return judge_runs(case, profile, answer)
