"""One validation from start to end: its options, its executor and its report."""

import os
import signal
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, TypeVar

from opref.plugins.loading import PluginSpec
from opref.plugins.protocol import Plugin
from opref.profile import ProfileLike, load_profile
from opref.validate import tasks
from opref.validate.expected import ExpectedFailures
from opref.validate.findings import gather
from opref.validate.report import Report
from opref.validate.result import FAULTY, Result
from opref.validate.tasks import Harvest, Target

T = TypeVar("T")

MOST_DEFAULT_JOBS = 8
"""More could crowd a device, so they must be asked for."""


class Observer:
    """Hears of a validation as it goes. Override what you need."""

    def stage(self, name: str, tasks: int) -> None:
        """A stage of that many tasks begins."""

    def advance(self, results: Sequence[Result]) -> None:
        """A task has ended, perhaps with results."""


@dataclass(frozen=True, kw_only=True)
class Options:
    """How to validate. `validate_suite` and `validate_model` take these as keywords."""

    profile: ProfileLike = "f32"
    seed: int = 0
    strict: bool = False
    """Whether "differs" counts as a failure."""
    expected_failures: ExpectedFailures = ExpectedFailures()  # noqa: RUF009  It is frozen.
    shrink: bool = True
    timeout: float | None = None
    """Seconds for one compilation or run of a named plugin: by default 20, or 600 on a model."""
    jobs: int | None = None
    """How many tasks run at once: by default one for each core, up to 8."""
    executor: Executor | None = None
    """Runs the tasks in the place of local processes. It is not shut down."""
    observer: Observer = Observer()  # noqa: RUF009  It has no state.


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped a validation. `report` holds what it had found."""

    def __init__(self, report: Report) -> None:
        super().__init__()
        self.report = report


class Campaign:
    """Hands tasks to the executor, and keeps what comes back."""

    def __init__(
        self, subject: str, plugin: Plugin | PluginSpec | str, options: Options, timeout: float
    ) -> None:
        profile = load_profile(options.profile)
        self.subject = subject
        self.options = options
        self.target = Target(
            PluginSpec(plugin, profile.storage) if isinstance(plugin, str) else plugin,
            profile,
            options.timeout or timeout,
        )
        self.jobs = options.jobs or min(len(os.sched_getaffinity(0)), MOST_DEFAULT_JOBS)
        self.harvest = Harvest()
        self.order: dict[str, int] = {}
        """Where each subject belongs among the results, whenever its task ends."""
        self.version = ""
        self.whole: str | None = None
        """The subject of the result that is for a whole model."""
        self.is_whole_suite = True
        self._started = time.monotonic()
        self._executor: Executor

    @contextmanager
    def running(self) -> Iterator[None]:
        """Loads the plugin for the tasks within, and turns Ctrl-C into `Interrupted`."""
        try:
            with ExitStack() as stack:
                self._executor = self.options.executor or self._own_executor(stack)
                self.version = self._executor.submit(tasks.version_of, self.target).result()
                yield
        except KeyboardInterrupt:
            raise Interrupted(replace(self.report(), is_complete=False)) from None

    def _own_executor(self, stack: ExitStack) -> Executor:
        if not isinstance(self.target.plugin, PluginSpec):
            self.jobs = 1
            return _InlineExecutor()
        from loky import ProcessPoolExecutor  # noqa: PLC0415  It would slow `import opref`.

        # Unlike the standard pool, this needs neither a fork nor a guard in the user's script.
        pool = ProcessPoolExecutor(self.jobs, initializer=_ignore_interrupts, timeout=60)
        stack.callback(pool.shutdown, kill_workers=True)
        executor: Executor = pool
        return executor

    def map(
        self, stage: str, task: Callable[..., T], items: Iterable[Any], count: int
    ) -> Iterator[tuple[int, T]]:
        """Each item's position and the task's answer, as they come. Few items wait at once."""
        self.options.observer.stage(stage, count)
        pending: dict[Future[T], int] = {}

        def drain(most: int) -> Iterator[tuple[int, T]]:
            while len(pending) > most:
                for future in wait(pending, return_when=FIRST_COMPLETED).done:
                    yield pending.pop(future), future.result()

        try:
            for position, item in enumerate(items):
                pending[self._executor.submit(task, self.target, item)] = position
                yield from drain(2 * self.jobs - 2)
            yield from drain(0)
        finally:
            for future in pending:
                future.cancel()

    def collect(
        self, stage: str, task: Callable[..., Harvest], items: Iterable[Any], count: int
    ) -> None:
        """Runs tasks that give results."""
        for position, harvest in self.map(stage, task, items, count):
            self.record(harvest, position)

    def record(self, harvest: Harvest, position: int) -> None:
        """Keeps one task's results."""
        self.order |= {result.subject: position for result, _ in harvest.results}
        self.harvest.merge(harvest)
        self.options.observer.advance([result for result, _ in harvest.results])

    def shrink(self, is_private: bool = False) -> None:
        """Shrinks the evidence for each cause."""
        known = self.harvest.evidence
        if not self.options.shrink or not known:
            return
        task = partial(
            tasks.shrink_evidence, private_seed=self.options.seed if is_private else None
        )
        for _, evidence in self.map("Shrinking", task, list(known.values()), len(known)):
            known[evidence.cause] = evidence
            self.options.observer.advance([])

    def report(self) -> Report:
        """What has been found so far."""
        expected, plugin = self.options.expected_failures, self.target.plugin
        ordered = sorted(self.harvest.results, key=lambda pair: self.order[pair[0].subject])
        marked = [
            (
                replace(x, is_expected=True)
                if x.outcome in FAULTY and expected.matching(x.subject)
                else x,
                cause,
            )
            for x, cause in ordered
        ]
        findings = gather([(x, cause) for x, cause in marked if cause], self.harvest.evidence)
        numbered = {x.subject: x for finding in findings for x in finding.results}
        results = [numbered.get(x.subject, x) if cause else x for x, cause in marked]
        spec = plugin if isinstance(plugin, PluginSpec) else None
        return Report(
            self.subject,
            spec.name if spec else type(plugin).__name__,
            self.target.profile.name,
            [x for x in results if x.subject != self.whole],
            findings,
            next((x for x in results if x.subject == self.whole), None),
            self.version,
            self.harvest.settings,
            spec,
            self.options.seed,
            self.options.strict,
            expected.surprises(results, self.is_whole_suite),
            seconds=time.monotonic() - self._started,
        )


class _InlineExecutor(Executor):
    """Runs each task at once, so that a debugger and Ctrl-C reach a plugin object."""

    def submit(self, function: Callable[..., T], /, *arguments: Any, **keywords: Any) -> Future[T]:
        future: Future[T] = Future()
        future.set_result(function(*arguments, **keywords))
        return future


def _ignore_interrupts() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
