"""Building and running the example program of a generated model."""

import os
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import opref
from opref import _core
from support import ROOT


@dataclass(frozen=True)
class Program:
    path: Path
    parameters: Path


def quietly(*command):
    """Runs a step of a build, which must give no warning."""
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    said = result.stdout + result.stderr
    assert result.returncode == 0, said[-4000:]
    assert "warning" not in said.lower(), said[-4000:]


def build_folder(folder, *options):
    """Builds a generated folder as its user would."""
    quietly("cmake", "-S", folder, "-B", folder / "build", *options)
    quietly("cmake", "--build", folder / "build", "-j", str(os.cpu_count()))
    return Program(folder / "build/example", next(folder.glob("*.params")))


def link_program(model, folder, *flags):
    """Generates a model's code, and compiles that alone. The kernels come from opref's build."""
    name = opref.write_code(model, folder)
    built = ROOT / "build/dev"
    quietly(
        *[
            "g++",
            "-std=c++20",
            "-Wall",
            "-Wextra",
            "-Wno-missing-field-initializers",
            "-iquote",
            folder,
            *flags,
        ],
        *[f"-I{folder}/opref/{layer}/include" for layer in ["core", "reference"]],
        *[folder / f"{name}.cpp", folder / "example/main.cpp", "-o", folder / "program"],
        *[built / "core/libopref_core.a", built / "core/libopref_ops.a"],
        *[built / "reference/libopref_reference.a", "-lfmt", "-lmpfr", "-lgmp", "-lsleef"],
    )
    return Program(folder / "program", folder / f"{name}.params")


def input_files(folder, inputs):
    """Saves the arrays, and gives the arguments that name them."""
    for i, array in enumerate(inputs):
        (folder / f"{i}.bin").write_bytes(_core.to_bytes(array))
    return [f"{folder}/{i}.bin:{','.join(map(str, x.shape))}" for i, x in enumerate(inputs)]


def run_program(program, inputs):
    """The program's outputs. Raises `opref.Error` with its message if it refuses."""
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        command = [program.path, program.parameters, folder / "out", *input_files(folder, inputs)]
        result = subprocess.run(command, capture_output=True, text=True, check=False)
        if result.returncode == 2:
            raise opref.Error(result.stderr)
        assert result.returncode == 0, result.stderr
        return [
            _core.from_bytes(kind, list(map(int, re.findall(r"\d+", shape))), Path(x).read_bytes())
            for x, kind, shape in re.findall(r"(.+) (\w+)\[(.*)\]", result.stdout)
        ]
