"""One validation from start to end: its options, its executor and its report."""

import os
import signal
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, TypeVar

from opref._core import Error
from opref.cases.selection import Selection
from opref.plugins.loading import PluginSpec
from opref.plugins.protocol import Plugin, PluginLost, one_line
from opref.profile import ProfileLike, load_profile
from opref.validate import tasks
from opref.validate.causes import Cause
from opref.validate.expected import ExpectedFailures
from opref.validate.findings import gather
from opref.validate.report import Report
from opref.validate.result import FAILED, FAULTY, Result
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


class Aborted(Error):
    """A validation could not go on, as when the plugin no longer loads. It has a `report` too."""

    def __init__(self, message: str, report: Report) -> None:
        super().__init__(message)
        self.report = report.with_gap(message)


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
        self.selection = Selection()
        self._started = time.monotonic()
        self._executor: Executor

    @contextmanager
    def running(self) -> Iterator[None]:
        """Loads the plugin for the tasks within, and keeps their results whatever stops them."""
        try:
            with ExitStack() as stack:
                self._executor = self.options.executor or self._own_executor(stack)
                self.version = self._executor.submit(tasks.version_of, self.target).result()
                yield
        except KeyboardInterrupt:
            raise Interrupted(self.report().with_gap("the run was interrupted")) from None
        except Exception as error:
            if not self.harvest.results:
                if isinstance(error, PluginLost):
                    raise Error(str(error)) from None
                raise
            message = str(error) if isinstance(error, PluginLost) else one_line(error)
            raise Aborted(message, self.report()) from error

    def _own_executor(self, stack: ExitStack) -> Executor:
        if not isinstance(self.target.plugin, PluginSpec):
            self.jobs = 1
            return _InlineExecutor()
        from loky import ProcessPoolExecutor  # noqa: PLC0415  It would slow `import opref`.

        # Unlike the standard pool, this needs neither a fork nor a guard in the user's script.
        pool = ProcessPoolExecutor(self.jobs, initializer=_obey, initargs=[os.getpid()])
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

    def shrink(self) -> None:
        """Shrinks the evidence for each cause."""
        known = self.harvest.evidence
        if not self.options.shrink or not known:
            return
        task = partial(tasks.shrink_evidence, seed=self.options.seed)
        for _, evidence in self.map("Shrinking", task, list(known.values()), len(known)):
            known[evidence.cause] = evidence
            self.options.observer.advance([])

    def report(self) -> Report:
        """What has been found so far."""
        expected, plugin = self.options.expected_failures, self.target.plugin
        ordered = sorted(self.harvest.results, key=lambda pair: self.order[pair[0].subject])
        marked = self._with_expectations(ordered)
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
            expected.surprises(results, self.selection),
            seconds=time.monotonic() - self._started,
        )

    def _with_expectations(
        self, results: list[tuple[Result, Cause | None]]
    ) -> list[tuple[Result, Cause | None]]:
        """A whole model that fails only through its nodes is expected to if they are."""
        matching = self.options.expected_failures.matching
        failing = [x.subject for x, cause in results if cause and x.outcome in FAILED]

        def is_expected(result: Result, cause: Cause | None) -> bool:
            is_inherited = not cause and bool(failing) and all(map(matching, failing))
            return result.outcome in FAULTY and (bool(matching(result.subject)) or is_inherited)

        return [(replace(x, is_expected=True) if is_expected(x, y) else x, y) for x, y in results]


class _InlineExecutor(Executor):
    """Runs each task at once, so that a debugger and Ctrl-C reach a plugin object."""

    def submit(self, function: Callable[..., T], /, *arguments: Any, **keywords: Any) -> Future[T]:
        future: Future[T] = Future()
        future.set_result(function(*arguments, **keywords))
        return future


def _obey(parent: int) -> None:
    """Leaves Ctrl-C to a worker's parent, and ends the worker if that is killed."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(1)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
