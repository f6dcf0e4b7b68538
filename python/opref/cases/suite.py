"""Suites on disk: a JSON manifest, IR, and raw tensors. docs/suite-format.md is the contract."""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from opref import _core
from opref._core import Error
from opref.arrays import Array, element_type_of
from opref.cases.generator import Case
from opref.model import Model, read_model

FORMAT = "opref-suite"
VERSION = 1
MANIFEST = "manifest.json"


@dataclass(frozen=True)
class Expected:
    """One output: `value` bit for bit or, given an `upper`, anything from one to the other."""

    value: Array
    upper: Array | None = None


def _evaluate(case: Case, model: Model) -> Sequence[Expected]:
    return [Expected(array) for array in model.evaluate(case.inputs)]


def write_suite(
    cases: Iterable[Case],
    folder: Path,
    seed: int,
    expect: Callable[[Case, Model], Sequence[Expected]] = _evaluate,
) -> int:
    """Writes the cases and returns their number. The folder appears whole or not at all.

    It replaces an empty folder, or a suite to which nothing has been added.
    """
    target = folder.resolve()
    _check_replaceable(folder)
    target.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=target.parent, prefix=f".{target.name}.") as scratch:
        draft = Path(scratch) / "suite"
        entries = [_write_case(case, draft, expect) for case in cases]
        if not entries:
            raise Error("no case matches that choice of ops and types")
        head = json.dumps({"format": FORMAT, "version": VERSION, "seed": seed})[:-1]
        lines = ",\n".join(map(json.dumps, entries))
        (draft / MANIFEST).write_text(f'{head}, "cases": [\n{lines}\n]}}\n', encoding="utf-8")
        if target.exists():
            target.rename(Path(scratch) / "replaced")
        draft.rename(target)
    return len(entries)


def _check_replaceable(folder: Path) -> None:
    if not folder.exists():
        return
    if not folder.is_dir():
        raise Error(f"{folder} is a file, not a folder")
    if Path.cwd().is_relative_to(folder.resolve()):
        raise Error(f"{folder} would be replaced, but is the current folder; name one inside it")
    files = {path.relative_to(folder) for path in folder.rglob("*") if not path.is_dir()}
    if files and Path(MANIFEST) in files:
        files -= {Path(MANIFEST), *(name for case in read_suite(folder) for name in case.files())}
    if files:
        raise Error(
            f"{folder} holds {min(files)}, which opref did not write; choose another folder"
        )


def _write_case(
    case: Case, root: Path, expect: Callable[[Case, Model], Sequence[Expected]]
) -> dict[str, Any]:
    model = case.model()
    (root / case.name).mkdir(parents=True)
    model.save(root / case.name / "model.xml")

    def store(array: Array, stem: str) -> str:
        file = f"{case.name}/{stem}.bin"
        (root / file).write_bytes(_core.to_bytes(array))
        return file

    def describe(name: str, array: Array, stem: str) -> dict[str, Any]:
        return {
            "name": name,
            "type": element_type_of(array),
            "shape": array.shape,
            "file": store(array, stem),
        }

    inputs = [
        describe(info.name, x, f"input{i}")
        for i, (info, x) in enumerate(zip(model.inputs, case.inputs, strict=True))
    ]
    outputs = []
    for i, (info, expected) in enumerate(zip(model.outputs, expect(case, model), strict=True)):
        outputs.append(describe(info.name, expected.value, f"expected{i}"))
        if expected.upper is not None:
            outputs[-1]["upper"] = store(expected.upper, f"upper{i}")
    return {
        "name": case.name,
        "op": case.op,
        "model": f"{case.name}/model.xml",
        "inputs": inputs,
        "outputs": outputs,
    }


@dataclass(frozen=True)
class StoredCase:
    """A case of a suite. Its files are read on demand."""

    root: Path
    entry: dict[str, Any]

    @property
    def name(self) -> str:
        """Its name in the manifest."""
        return str(self.entry["name"])

    def model(self) -> Model:
        """Its model."""
        return read_model(self.root / self.entry["model"])

    def inputs(self) -> list[Array]:
        """Its inputs, in the model's order."""
        return [self._read(tensor, "file") for tensor in self.entry["inputs"]]

    def expected(self) -> list[Expected]:
        """Its expected outputs, in the model's order."""
        return [
            Expected(
                self._read(tensor, "file"),
                self._read(tensor, "upper") if "upper" in tensor else None,
            )
            for tensor in self.entry["outputs"]
        ]

    def files(self) -> list[Path]:
        """The files that belong to it, relative to the suite."""
        model = Path(self.entry["model"])
        tensors = [*self.entry["inputs"], *self.entry["outputs"]]
        stored = [Path(x[key]) for x in tensors for key in ("file", "upper") if key in x]
        return [model, model.with_suffix(".bin"), *stored]

    def _read(self, tensor: dict[str, Any], key: str) -> Array:
        path = self.root / tensor[key]
        try:
            return _core.from_bytes(tensor["type"], tensor["shape"], path.read_bytes())
        except (OSError, Error) as error:
            raise Error(f"{path}: {error}") from None


def read_suite(folder: Path) -> list[StoredCase]:
    """The cases of a suite."""
    path = folder / MANIFEST
    try:
        manifest = json.loads(path.read_bytes())
        if manifest["format"] != FORMAT:
            raise ValueError(f"its format is {manifest['format']!r}")
        if manifest["version"] != VERSION:
            raise ValueError(
                f"it has version {manifest['version']}, and this opref reads {VERSION}"
            )
        cases = [StoredCase(folder, entry) for entry in manifest["cases"]]
        for case in cases:
            case.files()
    except (OSError, ValueError, LookupError, TypeError) as error:
        raise Error(f"{path} is not the manifest of a suite: {error}") from None
    return cases
