"""Prints how long generated programs take to build, and their speed beside opref's evaluator."""

import os
import subprocess
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import opref
from models.zoo import MODELS
from opref import ops
from opref.arrays import Array
from opref.cli.common import print_columns
from programs import build_folder, input_files, run_program
from support import assert_same, small_network

ROUNDS = 5
RUNS = 10

LAST_LINE = "  const std::filesystem::path folder"
TIMING = f"""  for (int i = 0; i < {RUNS}; ++i) {{
    const auto start = std::chrono::steady_clock::now();
    model.run(inputs);
    std::cerr << std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() << ' ';
  }}
"""  # noqa: E501


def branching(random: np.random.Generator) -> tuple[opref.Model, list[Array]]:
    x, weights = opref.parameter("f32", "?,256"), random.standard_normal((256, 256), np.float32)
    is_positive = ops.greater(ops.reduce_sum(x, [0, 1]), 0)
    y = ops.if_op(is_positive, [x], then_body=lambda y: ops.matmul(y, weights), else_body=ops.tanh)
    return opref.Model(y, [x]), [random.random((100, 256), np.float32)]


def seconds(model: opref.Model, inputs: list[Array]) -> float:
    start = time.perf_counter()
    model.evaluate(inputs)
    return time.perf_counter() - start


def measure(model: opref.Model, inputs: list[Array], folder: Path) -> list[str]:
    """The best time of each. They take turns, so that a slow spell of the machine hits both."""
    opref.write_code(model, folder, "net")
    example = folder / "example/main.cpp"
    original = example.read_text()
    example.write_text(original.replace(LAST_LINE, TIMING + LAST_LINE))
    start = time.perf_counter()
    program = build_folder(folder)
    building = time.perf_counter() - start
    example.write_text(original)
    assert_same(run_program(program, inputs), model.evaluate(inputs))

    command = [program.path, program.parameters, folder / "out", *input_files(folder, inputs)]
    generated, evaluator = [], []
    for _ in range(ROUNDS):
        result = subprocess.run(command, capture_output=True, text=True, check=True)
        generated += map(float, result.stderr.split())
        evaluator += (seconds(model, inputs) for _ in range(RUNS))
    speed = min(evaluator) / min(generated)
    return [f"{building:.0f}", f"{1e3 * min(generated):.3g}", f"{speed:.2f}x"]


def main() -> None:
    os.environ["OPREF_NUM_THREADS"] = "1"
    random = np.random.default_rng(0)
    jobs = {
        "small": (small_network(), [random.standard_normal((16, 3, 8, 8), np.float32)]),
        "If": branching(random),
    }
    for name in ["MobileNetV2", "MiniLM"]:
        jobs[name] = opref.read_model(MODELS[name].path()), MODELS[name].inputs()
    table = [["MODEL", "BUILD S", "RUN MS", "SPEED OF THE EVALUATOR"]]
    # They share a folder, so each later build adds only what the earlier ones lack.
    with TemporaryDirectory() as folder:
        table += ([name, *measure(*job, Path(folder))] for name, job in jobs.items())
    print_columns(table)


main()
