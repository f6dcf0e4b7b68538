"""What `validate` and `check` share when they work through many cases."""

import signal
import sys
import time
from argparse import Namespace
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from opref._core import Error
from opref.cli import status
from opref.report import ReportFolder
from opref.validate import Aborted, ExpectedFailures, Interrupted, Observer, Report, Result
from opref.validate.result import OUTCOMES

REPORTS = Path("opref-reports")
LOG_PERIOD = 60


class _Display(Observer):
    """Shows a progress bar with the tally so far, and passes the results on to the folder."""

    def __init__(self, progress: Progress, folder: ReportFolder) -> None:
        self.progress = progress
        self.folder = folder
        self.tally = Counter[str]()
        self.next_line = time.monotonic() + LOG_PERIOD
        self.task = progress.add_task("Loading the plugin", total=None, tally="")

    def stage(self, name: str, tasks: int) -> None:
        self.progress.reset(self.task, description=name, total=tasks)

    def advance(self, results: Sequence[Result]) -> None:
        self.folder.advance(results)
        self.tally.update(result.outcome for result in results)
        tally = ", ".join(f"{self.tally[x]} {x}" for x in OUTCOMES if self.tally[x])
        self.progress.update(self.task, advance=1, tally=tally)
        # A log gets no bar, but a CI server may take a silent job for a dead one.
        if self.progress.disable and time.monotonic() > self.next_line:
            self.next_line = time.monotonic() + LOG_PERIOD
            [task] = self.progress.tasks
            print(f"{task.description}, {task.percentage:.0f}%: {tally}", file=sys.stderr)


def conduct(options: Namespace, validate: Callable[..., Report], notes: Sequence[str] = ()) -> int:
    """Calls `validate` with the shared options, prints and saves the report; gives the status."""
    listed = options.expected_failures
    expected = ExpectedFailures.read(listed) if listed else ExpectedFailures()
    for path in filter(None, [options.report and options.model, options.report and listed]):
        if path.resolve().is_relative_to(options.report.resolve()):
            raise Error(f"the report would replace {path}; choose another folder")
    folder = ReportFolder(options.report or _new_folder())
    console = Console(stderr=True)
    columns = (
        "{task.description}",
        BarColumn(20),
        MofNCompleteColumn(),
        TimeRemainingColumn(),
        "{task.fields[tally]}",
    )
    # A CI server stops a job with SIGTERM, which must keep the results as Ctrl-C does.
    handler = signal.signal(signal.SIGTERM, signal.default_int_handler)
    stop: BaseException | None = None
    try:
        with Progress(
            *columns, console=console, transient=True, disable=not console.is_terminal
        ) as bar:
            report = validate(
                profile=options.profile,
                strict=options.strict,
                expected_failures=expected,
                observer=_Display(bar, folder),
            )
    except (Interrupted, Aborted) as error:
        report, stop = error.report, error
        if not report.all_results:
            raise
    finally:
        signal.signal(signal.SIGTERM, handler)
        if not options.report:
            _remove_if_empty(folder.path)
    report = replace(report, notes=[*report.notes, *notes])
    try:
        page = folder.write(report)
    finally:
        print(report)
    print(f"report     {page}")
    if stop:
        raise stop
    return status.of(failed=report.failed, passed=report.passed)


def _new_folder() -> Path:
    """One that no other run has, or will take."""
    stamp = time.strftime("%Y-%m-%d_%H%M%S")
    for serial in count(1):
        path = REPORTS / (stamp if serial == 1 else f"{stamp}_{serial}")
        with suppress(FileExistsError):
            path.mkdir(parents=True)
            return path
        if not REPORTS.is_dir():
            break
    raise Error(f"{REPORTS} is a file; name a folder for the report with --report")


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()
        REPORTS.rmdir()
