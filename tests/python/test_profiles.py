"""Profiles: their file, and what each declaration lets pass."""

import numpy as np
import pytest

import opref
from opref import Profile, ops
from opref.cases import Selection
from opref.plugins.reference import ReferencePlugin
from opref.profile import load_profile
from support import f16, f32, f64, i32, i64

TEXT = """\
version = 1
storage = "f16"      # Größe
compute = "f16"
accumulator = "f32"
flush_to_zero = true
types = ["f16", "integer"]

[deviations]
i64 = "i32"
saturate = true
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_file_as_editors_save_it(tmp_path, encoding, newline):
    path = tmp_path / "npu.toml"
    path.write_text(TEXT, encoding, newline=newline)
    assert load_profile(path) == Profile(
        "npu.toml", "f16", "f16", "f32", True, ("f16", "integer"), {"i64": "i32"}, True
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('acumulator = "f16"', 'no key "acumulator"; did you mean "accumulator"?'),
        ("version = 2", "it has version 2"),
        ('flush_to_zero = "no"', "must be true or false"),
        ('compute = "i8"', "compute is i8, but must be f32, f16 or bf16"),
        ('storage = "half"', "half"),
        ('types = ["f31"]', '"f31" names no element type'),
        ("types = []", "types is empty"),
        ('[deviations]\ni32 = "i64"', "i32 cannot be computed as i64"),
        ("[deviations]\nflush_to_zero = true", "belongs above [deviations]"),
        ("storage = f16", "line 1"),
    ],
)
def test_a_bad_file_names_itself_and_the_cause(tmp_path, text, message):
    (tmp_path / "bad.toml").write_text(text + "\n")
    with pytest.raises(opref.Error, match=r"bad\.toml: ") as caught:
        load_profile(tmp_path / "bad.toml")
    assert message in str(caught.value)


def outcome(function, inputs, output, profile):
    parameters = [opref.parameter(x.dtype, x.shape) for x in inputs]
    model = opref.Model([function(*parameters)], parameters)
    return opref.check(model, inputs, [output], profile).outcome


@pytest.mark.parametrize(
    ("profile", "function", "inputs", "deviating", "wrong"),
    [
        (
            Profile(computed_as={"i64": "i32"}),
            ops.abs,
            [i64([2**32 + 3, -5])],
            i64([3, 5]),
            i64([3, 6]),
        ),
        (
            Profile(computed_as={"i32": "f32"}),
            ops.abs,
            [i32([2**24 + 1, -5])],
            i32([2**24, 5]),
            i32([2**24, 6]),
        ),
        (
            Profile(computed_as={"f64": "f32"}),
            ops.abs,
            [f64([0.1, 1e100])],
            f64([float(f32(0.1)), 3e38]),
            f64([0.1001, 1e100]),
        ),
        (
            Profile(saturates=True),
            ops.add,
            [i32([2**31 - 1, 1])] * 2,
            i32([2**31 - 1, 2]),
            i32([-2, 3]),
        ),
        (Profile(flush_to_zero=True), ops.abs, [f32([1e-40, 1e-30])], f32([0, 1e-30]), f32([0, 0])),
        (Profile(flush_to_zero=True), ops.abs, [f16([1e-6, 1e-3])], f16([0, 1e-3]), f16([0, 0])),
    ],
)
def test_a_deviation_passes_once_declared_and_excuses_nothing_else(
    profile, function, inputs, deviating, wrong
):
    assert outcome(function, inputs, deviating, "f32") in {"fail", "differs"}
    assert outcome(function, inputs, deviating, profile) == "pass"
    assert outcome(function, inputs, wrong, profile) == "fail"


def test_an_f16_accumulator_passes_once_declared_but_not_for_f32_tensors():
    x = np.random.default_rng(0).uniform(1, 2, (50, 100)).astype(np.float16)
    in_f16 = np.cumsum(x, axis=1, dtype=np.float16)[:, -1]
    declared = Profile(accumulator="f16")

    def total(x):
        return ops.reduce_sum(x, [1])

    assert outcome(total, [x], in_f16, "f16") == "fail"
    assert outcome(total, [x], in_f16, Profile(compute="f16")) == "fail"
    assert outcome(total, [x], in_f16, declared) == "pass"
    assert outcome(total, [x.astype("f")], in_f16.astype("f"), declared) == "fail"


def test_f16_arithmetic_passes_once_declared():
    x = np.linspace(-8, 8, 999, dtype=np.float16)
    stepwise = 1 / (1 + np.exp(-x))
    assert outcome(ops.sigmoid, [x], stepwise, "f16") == "fail"
    assert outcome(ops.sigmoid, [x], stepwise, Profile(compute="f16")) == "pass"
    assert outcome(ops.sigmoid, [x], stepwise * np.float16(1.02), Profile(compute="f16")) == "fail"


def test_types_that_the_profile_leaves_out_are_not_run():
    selection = Selection(["relu"], ["f32", "i8"])
    report = opref.validate_suite(ReferencePlugin(), selection, profile=Profile(types=("float",)))
    assert {(x.element_type, x.outcome) for x in report.results} == {
        ("f32", "pass"),
        ("i8", "unsupported"),
    }
