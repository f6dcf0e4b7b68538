"""The cases that are made for plugins, beyond those of the conformance tests."""

import pickle
import re

import pytest

import opref
from opref import _core
from opref.cases import Selection, generate_cases, read_suite, write_suite
from opref.cases.fusions import recipes
from opref.cases.generator import basic_cases, batches
from opref.cases.invalid import OWN, invalid_cases
from opref.cases.planner import Draw
from opref.plugins.reference import ReferencePlugin
from opref.spec.page import page_of
from support import assert_same

CATALOG = {schema.name: schema for schema in _core.catalog()}
WITHOUT_DATA_OPERAND = {"Constant-1", "Eye-9", "Range-1", "Range-4"}


def chosen(seed=0, **choices):
    return [case for batch in batches(Selection(**choices), Draw(seed)) for case in batch]


@pytest.mark.parametrize("op", sorted(CATALOG.keys() - WITHOUT_DATA_OPERAND))
def test_each_op_gets_every_mode_and_a_large_case(op):
    taken = {x.label.element_type for x in basic_cases(op)}
    element_type = next(x for x in ["f32", "i64", "boolean", "string"] if x in taken)
    cases = [x for x in generate_cases([op], [element_type]) if x.op == op and not x.violates]
    assert len({case.name for case in cases}) == len(cases)
    assert max(sum(x.size for x in case.evaluate().values()) for case in cases) > 10_000
    if op in {"Parameter-1", "Result-1"}:
        return
    assert any(not case.constants for case in cases)
    all_constant = {x.name.replace(".constant", "") for x in cases if not x.inputs}
    assert {x.name for x in cases if "." not in x.name and x.size < 2000} - all_constant <= {
        x.name for x in cases if x.label.layout == "feature_map"
    }
    for case in (x for x in cases if x.dynamic_axes):
        assert len({tuple(x.shape for x in run.values()) for run in case.runs}) == 3
        assert not all(info.shape.is_static for info in case.model().inputs)
    # Broadcast-1's fixed target shape allows no other size.
    assert any(case.dynamic_axes for case in cases) or op == "Broadcast-1"


@pytest.mark.parametrize("op", CATALOG)
def test_each_constraint_has_a_case_that_still_violates_it_as_ir(op):
    cases = list(invalid_cases(CATALOG[op]))
    rows = page_of(op).rows("Constraints")
    assert [x.violates for x in cases] == [x["No."] for x in rows if not x["Rule"].startswith(OWN)]
    for case in cases:
        with pytest.raises(opref.Error, match=f"{op} .*violates {case.violates}:"):
            ReferencePlugin().compile(pickle.loads(pickle.dumps(case.model())))(case.inputs)


@pytest.mark.parametrize("op", ["Col2Im-15", "Roll-7"])
def test_an_invalid_case_has_constant_axes_and_sizes_whichever_integers_they_take(op):
    assert {tuple(sorted(case.constants)) for case in invalid_cases(CATALOG[op])} == {(1, 2)}


def test_graphs_have_two_to_six_ops_in_the_patterns_that_plugins_fuse():
    graphs = [case for recipe in recipes(Draw()) for case in recipe.cases(Draw())]
    assert {len(case.steps) for case in graphs} == {2, 3, 4, 5, 6}
    assert len({case.name for case in graphs}) == len(graphs)
    for pattern in [
        r"Reduce\w+-1\+Transpose-1",
        r"Reduce\w+-1\+Reshape-1",
        r"Convolution-1\+ReLU-1",
        r"Convert-1\+Convert-1/f32_f16_f32",
    ]:
        assert any(re.match(pattern, case.name) for case in graphs), pattern


def test_a_case_is_the_same_however_it_is_chosen():
    everything = {case.name: case for case in chosen(3, ops=["relu", "convolution"])}
    names = [name for name in everything if "+" in name or "dynamic" in name][::7]
    for case in chosen(3, names=names):
        assert_same(case.operands, everything[case.name].operands)
        names.remove(case.name)
    assert names == []


@pytest.mark.parametrize("op", ["OneHot-1", "OneHot-16", "Eye-9"])
def test_an_op_on_indices_is_chosen_by_the_type_of_its_output(op):
    cases = chosen(ops=[op], types=["f32"])
    assert {case.model().outputs[0].element_type for case in cases} == {"f32"}


def test_shards_part_the_cases():
    choice = {"ops": ["relu", "matmul"], "types": ["f32", "i8"]}
    shards = [[x.name for x in chosen(shard=(i, 3), **choice)] for i in (1, 2, 3)]
    assert all(shards)
    assert sorted(x for shard in shards for x in shard) == sorted(x.name for x in chosen(**choice))


def test_data_for_a_16_bit_profile_fits_it():
    for case in generate_cases(["exp"], ["f32"], storage="bf16"):
        [x] = case.operands
        assert_same(_core.convert(_core.convert(x, "bf16"), "f32")[x == x], x[x == x])  # noqa: PLR0124


def test_a_suite_keeps_all_of_each_case(tmp_path):
    cases = chosen(ops=["clamp"], types=["f32"])
    write_suite(cases, tmp_path / "suite")
    for case, stored in zip(cases, read_suite(tmp_path / "suite"), strict=True):
        read = stored.load()
        assert (read.name, read.violates, read.is_random) == (
            case.name,
            case.violates,
            case.is_random,
        )
        assert_same([list(x.values()) for x in read.runs], [list(x.values()) for x in case.runs])
        assert read.model().inputs == case.model().inputs
