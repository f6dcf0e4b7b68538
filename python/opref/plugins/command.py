"""Any executable as a plugin: a simulator, say, or a script that drives a board."""

import os
import shlex
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from opref._core import Error
from opref.arrays import Array
from opref.cases.case import Case
from opref.cases.suite import read_suite, write_suite
from opref.model import Model
from opref.plugins.answers import read_outputs, read_status
from opref.plugins.host import SCRATCH
from opref.plugins.isolated import describe_exit
from opref.plugins.protocol import Crash, Runner

LEAST_SIGNAL_STATUS = 129
"""A shell reports a signal as 128 plus its number."""


class CommandPlugin:
    """Runs `COMMAND DIR`, where DIR is a suite of one case without its expected outputs."""

    def __init__(self, command: str = "") -> None:
        self.arguments = shlex.split(command)
        if not self.arguments or shutil.which(self.arguments[0]) is None:
            raise Error(f'"{next(iter(self.arguments), "")}" is no program that can be run')

    def compile(self, model: Model) -> Runner:
        """The program sees the model only when it is run."""
        is_dynamic = not all(info.shape.is_static for info in [*model.inputs, *model.outputs])
        runs: list[list[Array]] = []

        def run(inputs: list[Array]) -> list[Array]:
            # Each call is a new process, so it replays the earlier sizes to reach the same state.
            runs[:] = [*runs, inputs] if is_dynamic else [inputs]
            with TemporaryDirectory(prefix="opref-", dir=os.environ.get(SCRATCH)) as scratch:
                return self._run(Case.from_model(model, runs, "case"), Path(scratch) / "suite")

        return run

    def _run(self, case: Case, folder: Path) -> list[Array]:
        write_suite([case], folder, expect=None)
        [stored] = read_suite(folder)
        done = subprocess.run(
            [*self.arguments, folder], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False
        )
        last_words = done.stdout.decode(errors="replace").strip().splitlines()[-1:]
        ending = ": ".join([f"the command {describe_exit(done.returncode)}", *last_words])
        if not 0 <= done.returncode < LEAST_SIGNAL_STATUS:
            raise Crash(ending)
        if status := read_status(stored):
            raise status
        if done.returncode != 0:
            raise Error(ending)
        try:
            expected = case.model().with_shapes({}).evaluate(list(case.runs[-1].values()))
        except Error:
            expected = None
        return read_outputs(stored, len(case.runs) - 1, expected)
