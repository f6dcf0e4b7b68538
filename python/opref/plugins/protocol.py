"""What a plugin is, and how it can go wrong."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol, TypeAlias

from opref._core import Error
from opref.arrays import Array
from opref.model import Model

Runner: TypeAlias = Callable[[list[Array]], Sequence[Array]]


class Plugin(Protocol):
    """A backend. Any object with this method is one; its `version`, if any, goes into reports."""

    def compile(self, model: Model) -> Runner:
        """A function from the model's inputs to its outputs. Raises if it cannot run the model.

        The function raises `NotImplementedError` to say the same; any other exception is a crash.
        """
        ...


@dataclass(frozen=True)
class Compiled:
    """What `compile` may return to say how the backend will really compute."""

    run: Runner
    profile: str | None = None
    """The storage type that applies, whichever was asked for: "f32", "f16" or "bf16"."""
    settings: str = ""
    kernels: Sequence[str] = ()
    """The element type that each of the backend's kernels runs in."""

    def __call__(self, inputs: list[Array]) -> Sequence[Array]:
        return self.run(inputs)


class Crash(Error):
    """The plugin's process died."""


class Timeout(Error):
    """The plugin did not answer in time."""


class WrongOutputs(Error):
    """The plugin's answer is not a tensor for each output."""


class PluginLost(Exception):
    """The plugin cannot be started again. This is no answer to a case, and ends the run."""


def described(runner: Runner) -> Compiled:
    """What a runner says of itself, as plain text, and without the runner."""
    if not isinstance(runner, Compiled):
        return Compiled(list)
    profile = None if runner.profile is None else str(runner.profile)
    return Compiled(list, profile, str(runner.settings), tuple(map(str, runner.kernels)))


def one_line(error: BaseException) -> str:
    """What a plugin's exception says, for a report."""
    text = " ".join(str(error).split())[:600]
    return text if isinstance(error, Error) else f"{type(error).__name__}: {text}"


def checked_outputs(model: Model, outputs: Sequence[Array]) -> list[Array]:
    """Copies of a runner's outputs, which may lie in buffers that its next call reuses."""
    try:
        return [array.copy() for array in model.output_arrays(outputs)]
    except Error as error:
        raise WrongOutputs(str(error)) from None
