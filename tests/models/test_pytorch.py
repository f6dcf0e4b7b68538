"""No false alarm: PyTorch fails nothing but faults that plain PyTorch shows."""

import signal
import subprocess
import sys
from functools import partial
from math import inf, nan

import numpy as np
import pytest
import torch
import torch.nn.functional as F

import opref
from models.pytorch_faults import FAULTS
from opref import ops
from opref.cases.selection import Selection
from opref.plugins import load_plugin
from opref.plugins.pytorch_ops import OPS
from opref.validate.expected import ExpectedFailures


def unexplained(report):
    """The report's failures that no confirmed fault accounts for."""
    left = {result.subject: result for result in report.failures}
    for fault in FAULTS:
        names = list(filter(ExpectedFailures(fault.cases).matching, left))
        if not names:
            continue
        chosen = Selection({op for x in names for op in left[x].op.split("+")}, names=names)
        with pytest.MonkeyPatch.context() as patch:
            patch.setitem(OPS, fault.op, partial(fault.mend, OPS[fault.op]))
            plugin = load_plugin("pytorch:cpu", report.profile)
            mended = opref.validate_suite(
                plugin, chosen, profile=report.profile, seed=report.seed, shrink=False
            )
        for result in mended.results:
            if result.outcome != "unsupported" and not mended.is_failure(result):
                del left[result.subject]
    return list(map(str, left.values()))


@pytest.mark.parametrize("seed", [0, 1, 2])
@pytest.mark.parametrize("profile", ["f32", "f16", "bf16"])
def test_the_suite_fails_only_confirmed_faults(profile, seed, monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "1")  # The jobs fill the cores.
    report = opref.validate_suite("pytorch:cpu", profile=profile, seed=seed, shrink=False)
    assert report.is_conclusive
    passing = {result.op for result in report.results if result.outcome == "pass" and result.counts}
    assert passing >= OPS.keys()
    left = unexplained(report)
    assert not left, "\n".join(left)


@pytest.mark.parametrize(
    ("profile", "properties", "storage", "kept_bits"),
    [
        ("bf16", None, "bf16", [7]),
        ("f16", None, "f16", [7, 10]),
        ("f32", None, "f32", [7, 10, 23]),
        ("f32", {"dtype": "f64"}, "f32", [7, 10, 23, 52]),
    ],
)
def test_tensors_are_kept_in_the_chosen_type(profile, properties, storage, kept_bits):
    x = opref.parameter("f32", "?")
    model = opref.Model([ops.subtract(ops.add(x, 1), 1)], [x])
    compiled = load_plugin("pytorch:cpu", profile, properties).compile(model)
    [y] = compiled([np.float32([2.0**-bits for bits in (7, 10, 23, 52)])])
    assert (compiled.profile, y.dtype) == (storage, np.float32)
    assert y[y != 0].tolist() == [2.0**-bits for bits in kept_bits]


def test_a_wrong_device_or_property_is_refused_at_once():
    with pytest.raises(opref.Error, match="abacus"):
        load_plugin("pytorch:abacus")
    with pytest.raises(opref.Error, match="dtype=f64"):
        load_plugin("pytorch:cpu", properties={"dtype": "f8"})


# Each test below shows one fault without opref. When one fails, remove its entry from FAULTS.


def test_a_huge_step_overflows_the_stride():
    with pytest.raises(RuntimeError, match="Negative strides"):
        torch.zeros(2, 2)[:: 2**63 - 1]


def test_roll_refuses_the_least_shift():
    with pytest.raises(RuntimeError, match="SymIntArrayRef"):
        torch.zeros(3).roll(-(2**63), 0)


def test_pixel_unshuffle_keeps_the_shape_of_an_empty_tensor():
    assert F.pixel_unshuffle(torch.zeros(1, 2, 0, 6), 2).shape == (1, 2, 0, 6)


def test_clamp_refuses_u64_bounds_on_both_sides_of_2_to_the_63():
    x = torch.tensor([1], dtype=torch.uint64)
    assert x.clamp(min=300).clamp(max=2**64 - 1).item() == 300
    with pytest.raises(RuntimeError, match="Promotion"):
        x.clamp(300, 2**64 - 1)


@pytest.mark.parametrize("bits", [32, 64])
def test_truncating_the_least_integer_over_minus_one_kills_the_process(bits):
    least = f"torch.tensor([-2**{bits - 1}], dtype=torch.int{bits})"
    script = f"import torch; {least}.div(-1, rounding_mode='trunc')"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == -signal.SIGFPE


@pytest.mark.parametrize("dtype", [torch.float16, torch.bfloat16])
def test_prod_accumulates_in_16_bits(dtype):
    eps = torch.finfo(dtype).eps
    product = torch.full([1000], 1 + eps, dtype=dtype).prod(0).item()
    assert abs(product / (1 + eps) ** 1000 - 1) > 10 * eps


def test_transposed_convolution_adds_its_windows_in_16_bits():
    x = torch.tensor([[[2.0**-11, 1, 2.0**-11]]], dtype=torch.float16)
    assert F.conv_transpose1d(x, torch.ones_like(x))[0, 0, 2] == 1


def test_prelu_multiplies_zero_by_the_slope():
    assert F.prelu(torch.tensor([0.0]), torch.tensor([inf])).isnan()


def test_attention_gives_zero_for_a_nan_query():
    ones = torch.ones(1, 1, 1)
    assert F.scaled_dot_product_attention(ones * nan, ones, ones) == 0


@pytest.mark.skipif(not torch.cpu._is_avx512_bf16_supported(), reason="seen with AVX-512 bf16")
def test_a_bf16_convolution_takes_nan_from_outside_its_window():
    x, filters = torch.tensor([[[1, 1, nan]]]), torch.ones(1, 1, 2)
    assert F.conv1d(x, filters)[0, 0, 0] == 2
    assert F.conv1d(x.bfloat16(), filters.bfloat16())[0, 0, 0].isnan()


def test_arange_overflows_on_a_span_beyond_i64():
    arguments = -(2**63), 0, 2**62 + 1
    assert (len(torch.arange(*arguments)), len(range(*arguments))) == (0, 2)


def test_f8e4m3_saturates():
    assert torch.tensor([1000, inf]).to(torch.float8_e4m3fn).tolist() == [448, 448]


def test_the_sign_of_nan_is_zero():
    assert torch.tensor([nan]).sign().item() == 0
