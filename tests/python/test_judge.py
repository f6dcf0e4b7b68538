"""The judge passes honest arithmetic and catches planted faults."""

import math

import ml_dtypes
import numpy as np
import pytest

import opref
from adapters import ScaledWeights
from opref import _core, ops
from opref.arrays import element_type_of
from opref.cases.case import single_op_case
from opref.cases.generator import basic_cases
from opref.plugins import Compiled
from opref.spec.calls import calls_of
from opref.spec.page import code_spans, pages
from support import f32, i32, small_network


def normal(*shape, seed=0):
    return np.random.default_rng([seed, *shape]).standard_normal(shape, np.float32)


def through(dtype, x):
    return x.astype(dtype).astype(np.float32)


def judge(function, inputs, output, profile="f32"):
    parameters = [opref.parameter(x.dtype, x.shape) for x in inputs]
    return opref.check(opref.Model([function(*parameters)], parameters), inputs, [output], profile)


def cases_of(op, *types):
    return [case for case in basic_cases(op) if case.label.element_type in types]


@pytest.mark.parametrize("op", [schema.name for schema in _core.catalog()])
def test_the_reference_passes_and_a_gross_fault_does_not(op):
    caught = 0
    for case in cases_of(op, "f32", "f16", "f64", "i32", "u8", "boolean", "string"):
        model = case.model()
        outputs = model.evaluate(case.inputs)
        for profile in ("f32", "bf16"):
            verdict = opref.check(model, case.inputs, outputs, profile)
            assert verdict.outcome == "pass", f"{case.name}: {verdict}"
            assert verdict.compared + verdict.unspecified == sum(x.size for x in outputs)
        if case.name.endswith("/normal") and element_type_of(outputs[0]) in {
            "f32",
            "i32",
            "i64",
            "boolean",
        }:
            with np.errstate(all="ignore"):
                wrong = ~outputs[0] if outputs[0].dtype.kind != "f" else outputs[0] * 1.01 + 0.01
            wrong = np.asarray(wrong, outputs[0].dtype)
            verdict = opref.check(model, case.inputs, [wrong, *outputs[1:]])
            unchanged = verdict.compared == 0 or np.array_equal(wrong, outputs[0], equal_nan=True)
            assert verdict.outcome != "pass" or unchanged, f"{case.name}: {verdict}"
            caught += verdict.outcome == "fail"
        elif element_type_of(outputs[0]) == "string" and outputs[0].size:
            wrong = np.asarray(outputs[0] + "x", outputs[0].dtype)
            caught += opref.check(model, case.inputs, [wrong, *outputs[1:]]).outcome == "fail"
    assert caught


@pytest.mark.parametrize(
    "op", [x.name for x in _core.catalog() if x.accuracy == "composite" and x.name != "If-8"]
)
def test_an_error_model_is_centred_on_the_kernel(op):
    """The reference's own result always passes, so this asks about its two neighbours."""
    for case in cases_of(op, "f32"):
        model = case.model()
        y, *others = model.evaluate(case.inputs)
        if not case.name.endswith("/normal") or y.dtype != np.float32:
            continue
        if case.steps[0].op.attributes.get("mode") == "nearest":
            continue  # A copy has no error.
        # At least one side of each element lies towards the exact result.
        neighbours = [np.asarray(np.nextafter(y, side)) for side in np.float32([-np.inf, np.inf])]
        verdicts = [opref.check(model, case.inputs, [x, *others]) for x in neighbours]
        exact = np.isin(y, [0, 1]).sum()  # Empty sums and products allow neither.
        assert sum(verdict.failing for verdict in verdicts) <= y.size + exact, case.name


def test_a_failure_names_the_worst_element():
    a, b = f32([[1, 2], [3, 4]]), f32([10, 20])
    verdict = judge(
        lambda a, b: ops.add(a, b, name="sum"), [a, b], f32([[11.000001, 22], [13, 25]])
    )
    assert not verdict.passed
    assert str(verdict).splitlines() == [
        "fail: 2 of 4 elements miss their bounds",
        '  worst     "sum"[1,1], from Add-1 "sum"',
        "  inputs    a = 4; b = 20",
        "  expected  24",
        "  actual    25, off by 524288 ULP",
        "  bound     0 (one correctly rounded operation)",
    ]


@pytest.mark.parametrize("output", [f32([[1]]), np.float64([1]), f32([1, 1])])
def test_type_and_shape_come_first(output):
    assert judge(ops.relu, [f32([1])], output).reason.endswith("but must be f32[1]")


def test_unspecified_elements_are_counted_and_the_rest_still_judged():
    inputs = [i32([6, 6]), i32([0, 3])]
    verdict = judge(ops.divide, inputs, i32([99, 2]))
    assert (verdict.outcome, verdict.compared, verdict.unspecified) == ("pass", 1, 1)
    assert judge(ops.divide, inputs, i32([99, 3])).outcome == "fail"

    def gathered(x, indices):
        return ops.exp(opref.opset7.gather(x, indices, 0))

    inputs = [f32([0, 0]), i32([7, 1])]
    assert judge(gathered, inputs, f32([math.nan, 1])).outcome == "pass"
    assert judge(gathered, inputs, f32([1, 2])).outcome == "fail"


def test_subnormals_may_be_flushed_only_where_the_profile_says_so():
    inputs = [f32([2**-130, 2**-100, 1]), f32([2**100, 2**-30, 1])]
    assert judge(ops.multiply, inputs, f32([0, 0, 1])).outcome == "differs"
    assert judge(ops.multiply, inputs, f32([0, 0, 1]), "bf16").outcome == "pass"


def test_a_result_outside_the_range_differs():
    assert judge(ops.tanh, [f32([20])], f32([1.0000001])).outcome == "differs"


def tanh_gelu(x):
    return (
        0.5
        * x
        * (1 + np.tanh(np.float32(math.sqrt(2 / math.pi)) * (x + np.float32(0.044715) * x**3)))
    )


def mvn(x):
    return ops.mvn(x, [1], normalize_variance=True, eps=1e-5, eps_mode="inside_sqrt")


def numpy_mvn(x, eps=1e-5, ddof=0):
    return (x - x.mean(1, keepdims=True)) / np.sqrt(
        x.var(1, keepdims=True, ddof=ddof) + np.float32(eps)
    )


def numpy_softmax(x):
    powers = np.exp(x - x.max(-1, keepdims=True))
    return powers / powers.sum(-1, keepdims=True)


def attention(q, k, v):
    return ops.scaled_dot_product_attention(q, k, v, causal=False)


X, W = normal(20, 64), normal(64, 30)
QKV = [normal(2, 9, 16, seed=seed) for seed in range(3)]


@pytest.mark.parametrize(
    ("function", "inputs", "honest", "faulty"),
    [
        (ops.exp, [X], np.exp, lambda x: through(np.float16, np.exp(x))),
        (lambda x: ops.gelu(x, "tanh"), [X], tanh_gelu, ops.gelu),
        (
            ops.divide,
            [X, X + 9],
            lambda a, b: a * (1 / b),
            lambda a, b: a * through(np.float16, 1 / b),
        ),
        (ops.matmul, [X, W], np.matmul, lambda a, b: a[:, 1:] @ b[1:]),
        (ops.matmul, [X, W], np.matmul, lambda a, b: through(np.float16, a) @ b),
        (ops.matmul, [np.round(X), np.round(W)], np.matmul, lambda a, b: np.nextafter(a @ b, 99)),
        (ops.softmax, [X], numpy_softmax, lambda x: numpy_softmax(through(np.float16, x))),
        (mvn, [X], numpy_mvn, lambda x: numpy_mvn(x, ddof=1)),
        (mvn, [X / 300], numpy_mvn, lambda x: numpy_mvn(x, eps=1e-6)),
        (
            attention,
            QKV,
            lambda q, k, v: numpy_softmax(q @ k.mT / 4) @ v,
            lambda q, k, v: numpy_softmax(q @ k.mT / 4.01) @ v,
        ),
        (
            lambda x: ops.multiply(ops.add(x, 3), 0.7),
            [X],
            lambda x: x * np.float32(0.7) + np.float32(2.1),
            lambda x: (x + 3) * 0.70001,
        ),
        (
            lambda x: ops.relu(ops.add(ops.matmul(x, W), 1)),
            [X],
            lambda x: np.maximum(x @ W + 1, 0),
            lambda x: np.maximum(x @ W + 1.01, 0),
        ),
    ],
)
def test_honest_f32_passes_and_a_fault_fails(function, inputs, honest, faulty):
    assert judge(function, inputs, honest(*inputs)).outcome == "pass"
    assert judge(function, inputs, faulty(*inputs)).outcome == "fail"


@pytest.mark.parametrize(("profile", "dtype"), [("f16", np.float16), ("bf16", ml_dtypes.bfloat16)])
def test_a_profile_allows_its_own_storage_and_no_more(profile, dtype):
    stored = through(dtype, through(dtype, X) @ through(dtype, W))
    assert judge(ops.matmul, [X, W], stored, profile).outcome == "pass"
    assert judge(ops.matmul, [X, W], stored).outcome == "fail"
    fitted = [through(dtype, X), through(dtype, W)]
    assert judge(ops.matmul, fitted, stored, profile).outcome == "pass"
    assert judge(ops.matmul, fitted, stored * np.float32(1.02), profile).outcome == "fail"


def test_a_decision_may_go_either_way_only_within_the_rounding_before_it():
    def chosen(x):
        return ops.select(ops.greater(ops.exp(x), 1), x, -5.0)

    x = f32([1e-9, 1])
    assert judge(chosen, [x], f32([1e-9, 1])).outcome != "fail"
    assert judge(chosen, [x], f32([-5, 1])).outcome == "pass"
    assert judge(chosen, [x], f32([-5, -5])).outcome == "fail"
    assert judge(lambda x: ops.greater(x, 0), [x], np.bool_([False, True])).outcome == "fail"


def test_a_small_bias_in_a_long_sum_is_seen_in_the_aggregate():
    a, b = normal(16, 2000), normal(2000, 16)
    verdict = judge(ops.matmul, [a, b], (a @ b) * np.float32(1.0001))
    assert (verdict.outcome, verdict.budget < 1, verdict.aggregate > 1) == (
        "inconclusive",
        True,
        True,
    )


def test_a_deep_model_is_screened():
    weights = [normal(64, 64, seed=seed) / 8 for seed in range(4)]

    def network(x, matmul=ops.matmul, tanh=ops.tanh):
        for matrix in weights:
            x = tanh(matmul(x, matrix))
        return x

    honest = network(X, np.matmul, np.tanh)
    verdict = judge(network, [X], honest)
    assert (verdict.outcome, verdict.reason[:19]) == ("pass", "only the screen ran")
    assert judge(network, [X], honest * np.float32(1.0001)).outcome == "fail"
    honest[3, 5] = math.nan
    assert judge(network, [X], honest).worst.position == "[3,5]"


def test_large_or_many_elements_hide_no_fault_from_the_screen():
    square, mask = normal(64, 64) / 8, normal(20, 64, seed=1) > -1

    def masked(x):
        return ops.select(mask, -1e9, ops.matmul(ops.matmul(x, square), square))

    honest = np.where(mask, np.float32(-1e9), X @ square @ square)
    assert judge(masked, [X], honest).outcome == "pass"
    assert judge(masked, [X], np.where(mask, honest, honest * np.float32(1.001))).outcome == "fail"

    tall = normal(4096, 64)
    stored = through(ml_dtypes.bfloat16, tall @ square @ square)
    assert judge(lambda x: ops.matmul(ops.matmul(x, square), square), [tall], stored, "bf16").passed
    stored[7, 7] += 4
    verdict = judge(lambda x: ops.matmul(ops.matmul(x, square), square), [tall], stored, "bf16")
    assert verdict.worst.position == "[7,7]"


def judge_all(function, inputs, outputs, profile="f32"):
    parameters = [opref.parameter(x.dtype, x.shape) for x in inputs]
    model = opref.Model(list(function(*parameters)), parameters)
    return opref.check(model, inputs, list(outputs), profile).outcome


def layers(x, matmul=ops.matmul, tanh=ops.tanh, depth=4):
    for seed in range(depth):
        x = tanh(matmul(x, normal(64, 64, seed=seed) / 8))
    return x


def best(x):
    return ops.topk(x, 3, axis=1, mode="max", sort="value", index_element_type="i64")


def test_the_screen_decides_behind_a_top_k_where_no_values_are_close():
    y = layers(X, np.matmul, np.tanh)
    indices = np.argsort(-y, 1)[:, :3]
    values = np.take_along_axis(y, indices, 1)
    assert judge_all(lambda x: best(layers(x)), [X], [values, indices]) == "pass"
    assert judge_all(lambda x: best(layers(x)), [X], [values * 1.0001, indices]) == "fail"
    indices[7, 0] = np.argmin(y[7])
    verdict = judge(lambda x: best(layers(x))[1], [X], indices)
    assert (verdict.outcome, verdict.worst.position[:3]) == ("fail", "[7,")


def test_a_tie_behind_a_deep_model_excuses_only_what_it_can_change():
    def doubled(x):
        return best(ops.concat([layers(x)] * 2, 1))

    y = np.tile(layers(X, np.matmul, np.tanh), 2)
    indices = 127 - np.argsort(-y[:, ::-1], 1, stable=True)[:, :3]  # The last of equals wins.
    values = np.take_along_axis(y, indices, 1)
    assert judge_all(doubled, [X], [values, indices]) == "pass"
    assert judge_all(doubled, [X], [values * 1.0001, indices]) == "fail"
    table = normal(128)
    assert (
        judge(lambda x: ops.gather(table, doubled(x)[1], 0), [X], table[indices]).outcome != "fail"
    )


def test_the_screen_allows_the_ranks_that_bf16_gives_and_no_others():
    def stored(function):
        return lambda *xs: through(
            ml_dtypes.bfloat16, function(*(through(ml_dtypes.bfloat16, x) for x in xs))
        )

    x = normal(200, 64)
    y = layers(x, stored(np.matmul), stored(np.tanh))
    indices = np.argsort(-y, 1)[:, :3]
    assert (indices != best(layers(x))[1]).any()
    assert judge(lambda x: best(layers(x))[1], [x], indices, "bf16").outcome == "pass"
    indices[7, 2] = np.argsort(y[7])[32]
    assert judge(lambda x: best(layers(x))[1], [x], indices, "bf16").outcome == "fail"


@pytest.mark.parametrize(("other", "outcome"), [(2, "pass"), (7, "fail")])
def test_an_integer_in_doubt_opens_only_a_close_comparison(other, outcome):
    def compared(x):
        return ops.equal(ops.convert(ops.multiply(x, 30), "i32"), other)

    assert judge(compared, [f32([0.1])], np.bool_([True])).outcome == outcome


@pytest.mark.parametrize(("result", "outcome"), [(0, "differs"), (7, "fail")])
def test_a_partial_product_that_underflows_excuses_only_what_it_loses(result, outcome):
    factors = [f32([1e-30, 1e-30, 1e30])]
    assert judge(lambda x: ops.reduce_prod(x, [0]), factors, f32(result)).outcome == outcome


def test_bounds_that_outgrew_the_values_pass_no_boolean():
    wrong = layers(X, np.matmul, np.tanh, 12) < 0
    verdict = judge(lambda x: ops.greater(layers(x, depth=12), 0), [X], wrong)
    assert verdict.outcome == "inconclusive"


@pytest.mark.parametrize(("rows", "outcome"), [([0, 0], "pass"), ([0, 1], "fail")])
def test_the_screen_lets_any_colliding_update_win(rows, outcome):
    def scattered(x, updates):
        return ops.scatter_update(layers(x, depth=2), i32(rows), updates, 0)

    updates = normal(2, 64)
    y = layers(X, np.matmul, np.tanh, 2)
    y[0] = updates[0]
    assert judge(scattered, [X, updates], y).outcome == outcome


def test_f64_may_be_reordered_in_a_chain_but_not_alone():
    x = np.random.default_rng(0).standard_normal(1000)

    def scaled(x):
        return ops.multiply(ops.multiply(x, 0.7), 1.3)

    assert judge(scaled, [x], x * (0.7 * 1.3)).outcome == "pass"
    assert judge(scaled, [x], x * (0.7 * 1.3 + 1e-14)).outcome == "fail"
    assert judge(lambda x: ops.multiply(x, 0.7), [x], np.nextafter(x * 0.7, 9)).outcome == "fail"
    whole = np.round(x * 9) + 0.5
    verdict = judge(lambda x: ops.multiply(ops.multiply(x, 3), 5), [whole], whole * (15 + 2e-15))
    assert verdict.outcome == "fail"


def test_a_reading_excuses_no_output_of_another_node():
    def sliced(x):
        return x, ops.slice(x, [-5], [-9], [-1])

    assert judge_all(sliced, [f32([1, 2, 3])], [f32([]), f32([9])]) == "fail"


def test_a_gather_keeps_the_outcomes_of_a_decision_apart():
    def picked(x):
        return ops.gather(ops.floor(ops.multiply(ops.exp(x), 9)), [0], 0)

    outcomes = [judge(picked, [f32([0, 1])], f32([y])).outcome for y in (8, 8.5, 9)]
    assert outcomes == ["pass", "fail", "pass"]


def test_a_top_k_is_checked_behind_an_op_that_stands_for_a_convert():
    def ranked(x, like):
        return best(ops.convert_like(x, like))

    inputs = [f32([[1.2, 1.4, 1.1, 0]]), i32([0])]
    assert judge_all(ranked, inputs, [i32([[1, 1, 1]]), np.int64([[2, 0, 1]])]) == "pass"
    assert judge_all(ranked, inputs, [i32([[1, 1, 1]]), np.int64([[2, 0, 0]])]) == "fail"


def test_a_convention_excuses_only_its_own_elements():
    x, sizes = opref.parameter("f32", "2,2"), opref.parameter("f32", "2")
    flat = ops.reshape(ops.exp(x), ops.convert(sizes, "i64"), False)
    inputs = [f32([[0, 0], [0, 0]]), f32([1.5, 4])]
    assert opref.check(opref.Model([flat], [x, sizes]), inputs, [f32([[9] * 4])]).outcome == "fail"

    model = opref.Model([ops.matmul(x, f32([1, 1])), ops.relu(sizes)], [x, sizes])
    inputs = [f32([[1e30, -1e30], [1, 1e-3]]), f32([-1, 1])]
    assert opref.check(model, inputs, [f32([5, 1.001]), f32([-0.0, 1])]).outcome == "inconclusive"


def test_bf16_allows_no_more_than_it_declares():
    assert (
        judge(ops.greater, [f32([math.nan]), f32([1.1])], np.bool_([True]), "bf16").outcome
        == "fail"
    )
    flushed = np.zeros(1, ml_dtypes.float8_e4m3fn)
    assert (
        judge(lambda x: ops.convert(x, "f8e4m3"), [f32([2**-7])], flushed, "bf16").outcome
        == "differs"
    )
    terms = [f32([2**-100] * 8), f32([2**-27] * 8)]
    assert judge(ops.matmul, terms, f32(0), "bf16").outcome != "fail"


def test_validate_names_the_node_with_scaled_weights():
    report = opref.validate_model(small_network(), ScaledWeights("conv2", 1.001))
    assert [x.subject for x in report.failures] == ['Convolution-1 "conv2"', "the whole model"]
    assert not report.passed


class Picky:
    """The reference as a plugin that refuses, or breaks on, one op."""

    def __init__(self, op, breaks=False):
        self.op, self.breaks = op, breaks

    def compile(self, model):
        if all(node.op.name != self.op for node in model.graph.nodes):
            return Compiled(model.evaluate, "bf16")
        if self.breaks:
            return lambda inputs: inputs[9]
        raise NotImplementedError("no kernel")


def test_validate_lists_what_it_could_not_judge():
    report = opref.validate_model(small_network(), Picky("MatMul-1"))
    assert 'UNSUPPORTED MatMul-1 "logits": no kernel' in str(report)
    assert (report.failures, report.passed) == ([], False)
    report = opref.validate_model(small_network(), Picky("MatMul-1", breaks=True))
    assert [x.outcome for x in report.failures] == ["crash", "crash"]


def test_validate_judges_by_the_precision_that_the_plugin_used():
    report = opref.validate_model(small_network(), Picky("If-8"), profile="f16")
    assert report.passed
    assert "precision  bf16, not the f16 asked for" in str(report)


@pytest.mark.parametrize(
    ("function", "inputs", "output", "outcome"),
    [
        (
            lambda x: ops.max_pool(x, kernel=[2], strides=[1])[1],
            [f32([[[-0.0, 0]]])],
            np.int64([[[0]]]),
            "differs",
        ),
        (
            lambda x: ops.max_pool(x, kernel=[2], strides=[1])[1],
            [f32([[[-1, 0]]])],
            np.int64([[[0]]]),
            "fail",
        ),
        (
            lambda x: ops.convert(ops.convert(x, "f16"), "i32"),
            [np.int32([2049])],
            np.int32([2049]),
            "differs",
        ),
        (
            lambda x: ops.convert(ops.convert(x, "f16"), "i32"),
            [np.int32([2049])],
            np.int32([2056]),
            "fail",
        ),
        (
            lambda x: ops.reduce_sum(x, [0]),
            [np.int8([127, 1, -2])],
            np.array(125, np.int8),
            "differs",
        ),
        (lambda x: ops.reduce_sum(x, [0]), [np.int8([126, 1, -2])], np.array(124, np.int8), "fail"),
        (lambda x: ops.clamp(x, 300, 400), [np.uint8([7])], np.uint8([44]), "differs"),
        (ops.hswish, [f32([1e38])], f32([np.inf]), "differs"),
        (ops.hswish, [f32([1e37])], f32([np.inf]), "fail"),
        (ops.log, [_core.convert(f32([-1]), "f4e2m1")], _core.convert(f32([-6]), "f4e2m1"), "pass"),
        (lambda x: ops.slice(x, [-5], [-9], [-1]), [f32([1, 2, 3])], f32([]), "differs"),
        (lambda x: ops.slice(x, [-3], [-9], [-1]), [f32([1, 2, 3])], f32([]), "fail"),
        (lambda x: ops.relu(ops.slice(x, [-5], [-9], [-1])), [f32([1, 2, 3])], f32([]), "fail"),
        (lambda x: ops.range(x, 7.5, 2.5, "i32"), [f32(1)], np.int32([1, 4, 6]), "differs"),
        (lambda x: ops.range(x, 7.0, 2.0, "i32"), [f32(1)], np.int32([1, 4, 6]), "fail"),
        (lambda x: ops.range(x, 0.75, 0.25, "f32"), [f32(0)], f32([0, 0.25, 0.5, 0.75]), "differs"),
        (lambda x: ops.range(x, 0.75, 0.25, "f32"), [f32(0)], f32([0, 0.25, 0]), "fail"),
        (
            lambda x: ops.max_pool(x, kernel=[2, 2], strides=[1, 1], axis=-1)[1],
            [f32([[[[-0.5, -0.0], [0, 0]]]])],
            np.int64([[[[1]]]]),
            "differs",
        ),
        (lambda x: ops.range(x, 0.75, 0.25, "f32"), [f32(0)], f32([9] * 4), "fail"),
        (
            lambda x: ops.mvn(x, [0, -1], False, 1, "inside_sqrt"),
            [f32([1, 3])],
            f32([9, 9]),
            "inconclusive",
        ),
        (
            lambda x: ops.reduce_mean(x, [0]),
            [np.int64([-(2**63), -1])],
            np.array(2**62 - 1),
            "differs",
        ),
        (ops.non_zero, [f32(0)], np.zeros((0, 0), np.int64), "differs"),
        (ops.non_zero, [f32([1e-30])], np.zeros((1, 0), np.int64), "fail"),
    ],
)
def test_a_convention_excuses_only_its_own_edge(function, inputs, output, outcome):
    assert judge(function, inputs, output).outcome == outcome


@pytest.mark.parametrize("op", pages())
def test_no_edge_that_a_page_requires_is_left_unjudged(op):
    rows = [x for x in pages()[op].rows("Edge cases") if x["Level"] == "required"]
    rows = [x for x in rows if x["Result"] != "error"]
    calls = [call for row in rows for call in calls_of(op, code_spans(row["Call"])[0])]
    for call in (x for x in calls if x.op.name == op):
        outputs = call.op.evaluate(call.operands)
        case = single_op_case(op, call.op, call.operands, range(1, 9), len(outputs))
        assert opref.check(case.model(), case.inputs, outputs).unspecified == 0, call.operands


def test_honest_ways_to_normalise_do_not_fail():
    def mvn(x):
        return ops.mvn(x, [1], True, 1e-5, "inside_sqrt")

    running_mean = f32([[-1.2247356, 3e-10, 1.2247356]])
    assert judge(mvn, [f32([[1, 2, 3]])], running_mean).outcome == "pass"
    scaled_first = np.full((12, 1), 3e-5, np.float32)
    assert judge(mvn, [np.full((12, 1), 1.5, np.float32)], scaled_first).outcome == "inconclusive"


def test_what_16_bit_storage_does_to_a_value_does_not_fail():
    def log_of_square(x):
        return ops.log(ops.multiply(ops.abs(x), x))

    x = f32([2**-14] + [3] * 11)
    underflowed = np.log(x * x)
    underflowed[0] = -np.inf
    assert judge(log_of_square, [x], underflowed, "f16").outcome != "fail"
    assert judge(log_of_square, [x], underflowed, "f32").outcome == "fail"

    def wrapped(x):
        return ops.convert(ops.convert(ops.convert(x, "f32"), "i32"), "u8")

    assert judge(wrapped, [np.int32([2049])], np.uint8([0]), "f16").outcome != "fail"
    assert judge(wrapped, [np.int32([2049])], np.uint8([0]), "f32").outcome == "fail"
    to_u8 = [lambda x: ops.convert(x, "u8"), [f32([-0.9995])], np.uint8([255])]
    assert (judge(*to_u8, "bf16").outcome, judge(*to_u8, "f32").outcome) == ("pass", "fail")


@pytest.mark.parametrize("inverse", [lambda x: ops.power(x, -1), lambda x: ops.divide(1, x)])
def test_a_pole_that_a_rounding_can_reach_does_not_fail(inverse):
    def function(x):
        return inverse(ops.subtract(ops.add(x, 2**-11), 1))

    assert judge(function, [f32([1])], f32([np.inf]), "f16").outcome == "inconclusive"
    assert judge(function, [f32([2])], f32([np.inf]), "f16").outcome == "fail"
