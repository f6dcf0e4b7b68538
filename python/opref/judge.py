"""Judging what a plugin computed. docs/rules/tolerances.md gives the rules."""

from opref import _core
from opref._core import Verdict
from opref.model import Model, Tensors
from opref.profile import ProfileLike, load_profile


def check(model: Model, inputs: Tensors, outputs: Tensors, profile: ProfileLike = "f32") -> Verdict:
    """Says whether a correct plugin could have given `outputs` for `inputs`, and why.

    `profile` is the plugin's precision: "f32", "f16", "bf16", a `Profile` or a TOML file's path.
    """
    given, computed = model.input_arrays(inputs), model.output_arrays(outputs)
    return _core.check(
        model.graph, given, computed, load_profile(profile).to_core(), is_random=False
    )
