"""Judging what a plugin computed. docs/rules/tolerances.md gives the rules."""

from opref import _core
from opref._core import Verdict
from opref.model import Model, Tensors


def check(model: Model, inputs: Tensors, outputs: Tensors, profile: str = "f32") -> Verdict:
    """Says whether a correct plugin could have given `outputs` for `inputs`, and why.

    `profile` is the precision that the plugin may keep tensors in: "f32", "f16" or "bf16".
    """
    given, computed = model.input_arrays(inputs), model.output_arrays(outputs)
    return _core.check(model.graph, given, computed, str(profile), is_random=False)
