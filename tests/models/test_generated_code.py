"""Real models as generated programs give the bytes of `opref run`."""

import numpy as np
import pytest

import opref
from models.zoo import MODELS
from programs import build_folder, run_program
from support import assert_same


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """One for all models, so that the kernels are built once."""
    return tmp_path_factory.mktemp("code")


@pytest.mark.parametrize(
    ("name", "options", "sizes"),
    [("MobileNetV2", {"compressed": True}, [224]), ("MiniLM", {"dynamic": True}, [128, 7])],
)
def test_a_generated_program_gives_the_same_bytes(run, folder, name, options, sizes):
    path = MODELS[name].path(**options)
    assert run(f"codegen {path} -o {folder} --name net")[0] == 0
    program = build_folder(folder)
    names = [x.name for x in opref.read_model(path).inputs]
    for size in sizes:
        inputs = MODELS[name].inputs(size)
        np.savez("in.npz", **dict(zip(names, inputs, strict=True)))
        assert run(f"run {path} --inputs in.npz -o out.npz")[0] == 0
        assert_same(run_program(program, inputs), list(np.load("out.npz").values()))
