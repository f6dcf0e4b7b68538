"""Evaluates a small network, and validates OpenVINO's CPU plugin on it and on a few ops."""

import sys
from pathlib import Path

import numpy as np

import opref
from opref import ops
from opref.cli import main

random = np.random.default_rng(0)


def weights(*shape: int) -> np.ndarray:
    return (random.standard_normal(shape) / np.sqrt(np.prod(shape[1:]))).astype(np.float32)


image = opref.parameter("f32", "1..8,3,32,32", name="image")
y = ops.convolution(image, weights(16, 3, 3, 3), auto_pad="same_upper", name="conv1")
y = ops.clamp(ops.add(y, weights(16, 1, 1), name="bias"), min=0, max=6, name="relu6")
y = ops.convolution(y, weights(32, 16, 3, 3), strides=[2, 2], name="conv2")
y = ops.reduce_mean(ops.gelu(y, name="gelu"), [2, 3], name="pool")
y = ops.matmul(y, weights(10, 32), transpose_b=True, name="logits")
model = opref.Model([ops.softmax(y, axis=-1, name="probabilities")], [image], "demo")

path = Path(sys.argv[1] if len(sys.argv) > 1 else ".") / "demo.xml"
path.parent.mkdir(parents=True, exist_ok=True)
model.save(path)

plugin = ["--plugin", "openvino:CPU"]
for command in (
    ["inspect", str(path)],
    ["run", str(path)],
    ["validate", *plugin, str(path), "--report", str(path.with_name("model-report"))],
):
    print(f"\n$ opref {' '.join(command)}")
    if status := main(command):
        sys.exit(status)

# The suite looks for trouble, and finds some: status 1 is the plugin's failure, not the demo's.
few_ops = ["--ops", "ReLU", "Exp", "Abs", "--types", "f32", "i64"]
command = ["validate", *plugin, *few_ops, "--report", str(path.with_name("suite-report"))]
print(f"\n$ opref {' '.join(command)}")
if (status := main(command)) > 1:
    sys.exit(status)
