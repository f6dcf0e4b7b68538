"""opref as its own plugin."""

from importlib.metadata import version

from opref.model import Model
from opref.plugins.protocol import Runner


class ReferencePlugin:
    """The reference evaluator. It passes every case, which makes it a base for planted faults."""

    version = version("opref")

    def compile(self, model: Model) -> Runner:
        """Infers the model anew, which refuses an invalid one."""
        return model.with_shapes({}).evaluate
