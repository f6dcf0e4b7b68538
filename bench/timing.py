"""Timing several contenders on one job."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

import openvino as ov

import opref
from opref.arrays import Array
from opref.plugins.openvino import OpenVINOPlugin

ROUNDS = 5
SECONDS_A_ROUND = 0.03

Job = Callable[[], object]


@dataclass(frozen=True)
class Row:
    """The seconds that each contender took; None where it cannot run the job."""

    name: str
    ours: float
    pytorch: float | None
    reference: float | None
    cpu: float | None


def _best_of_round(job: Job) -> float:
    best, deadline = float("inf"), time.perf_counter() + SECONDS_A_ROUND
    while (start := time.perf_counter()) < deadline or best == float("inf"):
        job()
        best = min(best, time.perf_counter() - start)
    return best


def _openvino_jobs(model: opref.Model, inputs: list[Array], threads: int) -> list[Job | None]:
    """OpenVINO's reference and its CPU plugin in f32."""
    plugin = OpenVINOPlugin("CPU", properties={"INFERENCE_NUM_THREADS": threads})
    converted = plugin.read(model)
    tensors = [ov.Tensor(array) for array in inputs]

    def reference() -> object:
        outputs = [ov.Tensor(port.element_type, [0]) for port in converted.outputs]
        return converted.evaluate(outputs, tensors)

    jobs: list[Job | None] = [None, None]
    with suppress(RuntimeError):
        jobs[0] = reference if reference() else None
    with suppress(RuntimeError):
        compiled = plugin.core.compile_model(converted, "CPU", plugin.properties)
        request = compiled.create_infer_request()
        request.set_input_tensors(dict(enumerate(tensors)))
        jobs[1] = lambda: request.infer(share_outputs=True)
    return jobs


def measure(
    name: str, ours: Job, pytorch: Job | None, model: opref.Model, inputs: list[Array]
) -> Row:
    """The best time of each. They take turns, so that a slow spell of the machine hits all."""
    jobs = [ours, pytorch, *_openvino_jobs(model, inputs, opref.num_threads())]
    rounds = [[job and _best_of_round(job) for job in jobs] for _ in range(ROUNDS)]
    return Row(name, *(times[0] and min(times) for times in zip(*rounds, strict=True)))
