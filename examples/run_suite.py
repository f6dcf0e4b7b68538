"""Runs a suite on OpenVINO's CPU plugin without opref, as a board would: run_suite.py DIR

`opref check DIR` then judges the outputs. The same script serves as `--plugin command:...`.
"""

import json
import sys
from pathlib import Path

import numpy as np
import openvino as ov

suite = Path(sys.argv[1])
core = ov.Core()


def read_tensor(entry: dict) -> ov.Tensor:
    tensor = ov.Tensor(getattr(ov.Type, entry["type"]), ov.Shape(entry["shape"]))
    if tensor.size:
        tensor.data.reshape(-1).view(np.uint8)[:] = np.fromfile(suite / entry["file"], np.uint8)
    return tensor


def run_case(case: dict, folder: Path) -> str | None:
    """Saves the outputs, or returns the status that says why there are none."""
    if any(x.get("type") == "string" for x in [*case["inputs"], *case["outputs"]]):
        return "unsupported: this script reads no strings"
    try:
        model = core.compile_model(
            suite / case["model"], "CPU", {"EXECUTION_MODE_HINT": "ACCURACY"}
        )
    except RuntimeError as error:
        return f"unsupported: {error}"
    request = model.create_infer_request()
    for number, run in enumerate([case, *case.get("later_runs", [])]):
        try:
            request.set_input_tensors([read_tensor(entry) for entry in run["inputs"]])
            request.infer()
        except RuntimeError as error:
            return f"error: {error}"
        for index, output in enumerate(request.output_tensors):
            stem = f"run{number}_actual{index}" if number else f"actual{index}"
            (folder / f"{stem}.bin").write_bytes(output.data.tobytes() if output.size else b"")
            (folder / f"{stem}.shape").write_text(str(list(output.shape)))
    return None


for case in json.loads((suite / "manifest.json").read_bytes())["cases"]:
    folder = (suite / case["model"]).parent
    status = folder / "status.txt"
    # If the process dies, this status stays, and the next start goes on after the case.
    if not status.exists() and not (folder / "actual0.bin").exists():
        status.write_text("crash: the runner died")
        if text := run_case(case, folder):
            status.write_text(text)
        else:
            status.unlink()
