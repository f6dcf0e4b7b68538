"""Validating a plugin on a model: the whole by the screen, and every node alone by its bounds."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from opref import _core
from opref.arrays import REAL_TYPES, Array, as_shape, element_type_of
from opref.cases.case import Case
from opref.inputs import make_inputs
from opref.model import Model, Tensors
from opref.plugins.loading import PluginSpec
from opref.plugins.protocol import Plugin
from opref.profile import Profile
from opref.validate import causes
from opref.validate.campaign import Campaign, Options
from opref.validate.cuts import Cutter
from opref.validate.report import Report
from opref.validate.result import FAILED
from opref.validate.tasks import Harvest, Target
from opref.validate.tester import Tester
from opref.validate.trial import Trial

MODEL_TIMEOUT = 600.0
WHOLE = "the whole model"
FRAME_OPS = {"Parameter-1", "Result-1"}


def validate_model(
    model: Model, plugin: Plugin | PluginSpec | str, inputs: Tensors | None = None, **options: Any
) -> Report:
    """Judges a plugin on the whole model, and on each node alone with the values that reach it.

    If the whole still fails without the nodes that fail alone, it is cut down to the smallest part
    that does. Inputs that are not given are made from the seed. A named plugin runs in processes of
    its own, and an object in this one. See `Options`.
    """
    campaign = Campaign(model.name, plugin, Options(**options), MODEL_TIMEOUT)
    campaign.whole = WHOLE
    seed = campaign.options.seed
    arrays = [made.array for made in make_inputs(model, inputs, seed)]
    model.evaluate(arrays)  # Bad inputs are the caller's error, not the plugin's.
    case = Case.from_model(model, [arrays], WHOLE, "model")
    with campaign.running():
        [(_, whole)] = campaign.map("Running the model", _test_whole, [case], 1)
        campaign.record(Harvest([(whole.result, None)], settings=whole.settings), -1)
        walk = _NodeWalk(model, campaign.target.profile.with_storage(whole.storage), seed)
        campaign.collect("Judging nodes", _test_node, walk.nodes(arrays), len(walk.reads))
        if whole.result.outcome in FAILED:
            blamed = {
                walk.nodes_by_name[x.subject]
                for x, cause in campaign.harvest.results
                if cause and x.outcome in FAILED
            }
            [(_, evidence)] = campaign.map("Cutting the model", _locate, [(whole, blamed)], 1)
            if evidence:
                campaign.harvest.results[0] = whole.result, evidence.cause
                campaign.harvest.evidence.setdefault(evidence.cause, evidence)
        campaign.shrink()
    return campaign.report()


def _test_whole(target: Target, case: Case) -> Trial:
    return target.tester().test(case)


def _locate(target: Target, task: tuple[Trial, set[tuple[str, str]]]) -> causes.Evidence | None:
    """The smallest part that fails among the nodes that are not blamed already, if any does."""
    (trial, blamed), tester = task, target.tester()
    if blamed:
        cutter = Cutter(trial.case)
        rest = cutter.cut([x for x in cutter.steps if (x.op.name, x.name) not in blamed])
        if not rest.outputs:
            return None
        trial = tester.test(rest)
    if trial.result.outcome not in FAILED:
        return None
    return replace(causes.diagnose(trial, tester), has_user_data=True)


@dataclass(frozen=True)
class _Node:
    """One node alone, with operands that the profile stores exactly: bounds are tight there."""

    case: Case
    profile: Profile
    seed: list[int]


def _test_node(target: Target, node: _Node) -> Harvest:
    tester, case = target.tester(), node.case
    trial = tester.test(case)
    # Plugins may refuse axes and shapes that come at run time, so those can become constants.
    later = list(case.runs[0].items())[1:]
    indices = {x for x, array in later if element_type_of(array) not in REAL_TYPES}
    if trial.result.outcome == "unsupported" and indices:
        trial = tester.test(case.with_constants(indices.union(case.constants)))
    if trial.result.outcome == "inconclusive" and (trial.result.aggregate or 0) > 1:
        trial = _on_random_inputs(tester, trial.case, node)
    is_arithmetic = _core.find_op(case.op).accuracy != "movement"
    harvest = Harvest()
    harvest.add(
        replace(trial, result=replace(trial.result, counts=is_arithmetic)), tester, is_private=True
    )
    return harvest


def _on_random_inputs(tester: Tester, case: Case, node: _Node) -> Trial:
    """Honest rounding errors add up on regular data, so a sum gets a second try."""
    random, fitted = np.random.default_rng(node.seed), node.profile.to_core().fitted_array
    inputs = [
        fitted(_core.convert(random.standard_normal(x.shape), element_type_of(x)))
        if element_type_of(x) in REAL_TYPES
        else x
        for x in case.inputs
    ]
    trial = tester.test(Case.from_model(case.model(), [inputs], case.name, case.op, is_random=True))
    explanation = f"on random inputs, {trial.result.explanation}"
    return replace(trial, result=replace(trial.result, explanation=explanation))


class _NodeWalk:
    """Walks a model, keeping only the reference's values that later nodes still read."""

    def __init__(self, model: Model, profile: Profile, seed: int) -> None:
        self.graph = model.graph
        self.profile = profile
        self.seed = seed
        self.nodes_by_name: dict[str, tuple[str, str]] = {}
        """The op and the layer's name that each case's name stands for."""
        self.isolator = _core.Isolator(model.graph)
        self.reads = {
            position: self.isolator.variable_inputs(position)
            for position, node in enumerate(model.graph.nodes)
            if node.op.name not in FRAME_OPS and not self.isolator.is_constant(node.outputs[0])
        }

    def nodes(self, inputs: list[Array]) -> Iterator[_Node]:
        uses = Counter(value for values in self.reads.values() for value in values)
        live = dict(zip(self.graph.inputs, inputs, strict=True))
        nodes, fitting, seen = self.graph.nodes, self.profile.to_core(), Counter[str]()
        for position, reads in self.reads.items():
            node = nodes[position]
            uses.subtract(reads)
            operands = [live[x] if uses[x] else live.pop(x) for x in reads]
            types = [_core.Operand(element_type_of(x), as_shape(x.shape)) for x in operands]
            alone = self.isolator.isolate(position, types)
            outputs = Model.from_graph(alone).evaluate(operands)
            live.update((x, y) for x, y in zip(node.outputs, outputs, strict=True) if uses[x])
            # IR lets layers share a name.
            seen[str(node)] += 1
            name = str(node) if seen[str(node)] == 1 else f"{node} ({seen[str(node)]})"
            self.nodes_by_name[name] = node.op.name, node.name
            fitted = Model.from_graph(fitting.fitted_graph(alone))
            arrays = [fitting.fitted_array(x) for x in operands]
            case = Case.from_model(fitted, [arrays], name, node.op.name)
            yield _Node(case, self.profile, [self.seed, position])
