"""Runs a model, and each of its nodes, on a plugin and before the judge."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from opref import _core
from opref._core import Error
from opref.arrays import REAL_TYPES, Array, as_shape, element_type_of
from opref.inputs import make_inputs
from opref.model import Model, Tensors
from opref.plugins import Plugin, Runner, load_plugin
from opref.validate.report import Report, Result

FRAME_OPS = {"Parameter-1", "Result-1"}


def validate_model(
    model: Model,
    plugin: Plugin | str,
    inputs: Tensors | None = None,
    *,
    profile: str = "f32",
    seed: int = 0,
    progress: Callable[[Sequence[int]], Iterable[int]] = iter,
) -> Report:
    """Judges a plugin on the whole model, and on each node alone with the values that reach it.

    Inputs that are not given are made from the seed. `progress` wraps the loop over the nodes.
    """
    if profile not in _core.profiles():
        raise Error(f'there is no profile "{profile}"; use {", ".join(_core.profiles())}')
    backend = load_plugin(plugin, profile) if isinstance(plugin, str) else plugin
    arrays = [made.array for made in make_inputs(model, inputs, seed)]
    model.evaluate(arrays)  # Bad inputs are the caller's error, not the plugin's.

    whole = _Trial(backend, model, "the whole model", profile)
    judge = _NodeJudge(backend, model, whole.profile, seed)
    return Report(
        whole.profile,
        profile,
        whole.settings,
        whole.judge(arrays),
        list(judge.results(arrays, progress)),
    )


class _Trial:
    """One model, compiled by the plugin."""

    def __init__(self, plugin: Plugin, model: Model, subject: str, profile: str) -> None:
        self.model = model
        self.subject = subject
        self.run: Runner | None = None
        self.refusal = ""
        try:
            self.run = plugin.compile(model)
        except Exception as error:
            self.refusal = _one_line(error)
        self.profile: str = getattr(self.run, "profile", None) or profile
        self.settings: str = getattr(self.run, "settings", "")

    def judge(self, inputs: list[Array], is_random: bool = False) -> Result:
        if self.run is None:
            return Result(
                self.subject, "unsupported", f"the plugin cannot compile it: {self.refusal}"
            )
        try:
            # The plugin gets copies: one that wrote to its inputs would move the goalposts.
            outputs = self.model.output_arrays(self.run([array.copy() for array in inputs]))
        except Exception as error:
            return Result(self.subject, "crash", _one_line(error))
        verdict = _core.check(self.model.graph, inputs, outputs, self.profile, is_random)
        return Result(
            self.subject, verdict.outcome, str(verdict).partition(": ")[2], verdict, self.profile
        )


class _NodeJudge:
    """Walks a model, keeping only the reference's values that later nodes still read."""

    def __init__(self, plugin: Plugin, model: Model, profile: str, seed: int) -> None:
        self.plugin = plugin
        self.graph = model.graph
        self.profile = profile
        self.seed = seed
        self.isolator = _core.Isolator(model.graph)
        self.nodes = model.graph.nodes

    def results(
        self, inputs: list[Array], progress: Callable[[Sequence[int]], Iterable[int]]
    ) -> Iterator[Result]:
        reads = {
            position: self.isolator.variable_inputs(position)
            for position, node in enumerate(self.nodes)
            if node.op.name not in FRAME_OPS and not self.isolator.is_constant(node.outputs[0])
        }
        uses = Counter(value for values in reads.values() for value in values)
        live = dict(zip(self.graph.inputs, inputs, strict=True))
        for position in progress(list(reads)):
            node = self.nodes[position]
            uses.subtract(reads[position])
            operands = [live[x] if uses[x] else live.pop(x) for x in reads[position]]
            outputs = self._alone(position, operands, [False] * len(operands)).evaluate(operands)
            live.update(
                (x, array) for x, array in zip(node.outputs, outputs, strict=True) if uses[x]
            )
            result = self._judge(position, operands)
            yield replace(result, is_arithmetic=_core.find_op(node.op.name).accuracy != "movement")

    def _alone(self, position: int, arrays: list[Array], frozen: list[bool]) -> Model:
        operands = [
            _core.Operand(x) if fixed else _core.Operand(element_type_of(x), as_shape(x.shape))
            for x, fixed in zip(arrays, frozen, strict=True)
        ]
        return Model.from_graph(self.isolator.isolate(position, operands))

    def _judge(self, position: int, arrays: list[Array]) -> Result:
        """Judges the node on operands that the profile stores exactly: bounds are tight there."""
        arrays = [_core.fitted_array(self.profile, array) for array in arrays]
        # Plugins may refuse axes and shapes that come at run time, so those can become constants.
        is_index = [i > 0 and element_type_of(x) not in REAL_TYPES for i, x in enumerate(arrays)]
        for frozen in ([False] * len(arrays), is_index):
            graph = _core.fitted_graph(self.profile, self._alone(position, arrays, frozen).graph)
            trial = _Trial(
                self.plugin, Model.from_graph(graph), str(self.nodes[position]), self.profile
            )
            if trial.run is not None or not any(is_index):
                break
        inputs = [array for array, fixed in zip(arrays, frozen, strict=True) if not fixed]
        result = trial.judge(inputs)
        if (
            result.verdict is None
            or result.outcome != "inconclusive"
            or (result.verdict.aggregate or 0) <= 1
        ):
            return result
        # Honest rounding errors add up on regular data, so a sum gets a second try on random data.
        random = np.random.default_rng([self.seed, position])
        retry = trial.judge([self._randomised(array, random) for array in inputs], is_random=True)
        return replace(retry, explanation=f"on random inputs, {retry.explanation}")

    def _randomised(self, array: Array, random: np.random.Generator) -> Array:
        if element_type_of(array) not in REAL_TYPES:
            return array
        drawn = _core.convert(random.standard_normal(array.shape), element_type_of(array))
        return _core.fitted_array(self.profile, drawn)


def _one_line(error: Exception) -> str:
    text = " ".join(str(error).split())
    return text if isinstance(error, Error) else f"{type(error).__name__}: {text}"
