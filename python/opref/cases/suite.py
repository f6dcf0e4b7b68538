"""Suites on disk: a JSON manifest, IR, and raw tensors. docs/suite-format.md is the contract."""

import json
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeAlias

from opref import _core
from opref._core import Error
from opref.arrays import Array, element_type_of
from opref.cases.case import Case
from opref.model import Model

FORMAT = "opref-suite"
VERSION = 1
MANIFEST = "manifest.json"


@dataclass(frozen=True)
class Expected:
    """One output: `value` bit for bit or, given an `upper`, anything from one to the other."""

    value: Array
    upper: Array | None = None


def reference_outputs(case: Case, run: int) -> Sequence[Expected]:
    """What the reference gives in one of the case's runs."""
    return [Expected(array) for array in case.model().evaluate(list(case.runs[run].values()))]


Expect: TypeAlias = Callable[[Case, int], Sequence[Expected]]


def write_suite(
    cases: Iterable[Case], folder: Path, seed: int = 0, expect: Expect | None = reference_outputs
) -> int:
    """Writes the cases and returns their number. The folder appears whole or not at all.

    It replaces an empty folder, or a suite to which nothing has been added. `expect` gives the
    outputs of a run; without it, none are stored.
    """
    target = folder.resolve()
    _check_replaceable(folder)
    target.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=target.parent, prefix=f".{target.name}.") as scratch:
        draft = Path(scratch) / "suite"
        entries = [_write_case(case, draft, expect) for case in cases]
        if not entries:
            raise Error("no case matches that choice")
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


def _prefix(run: int) -> str:
    return f"run{run}_" if run else ""


def _write_case(case: Case, root: Path, expect: Expect | None) -> dict[str, Any]:
    # The name of a model's node may hold any text.
    folder = "/".join(re.sub(r"^\.|[^\w.+-]|^$", "_", x)[:100] for x in case.name.split("/")[:4])
    model = case.model()
    (root / folder).mkdir(parents=True)
    model.save(root / folder / "model.xml")

    def store(array: Array, stem: str) -> str:
        file = f"{folder}/{stem}.bin"
        (root / file).write_bytes(_core.to_bytes(array))
        return file

    def describe(array: Array, stem: str) -> dict[str, Any]:
        return {"type": element_type_of(array), "shape": array.shape, "file": store(array, stem)}

    def write_run(run: int) -> dict[str, Any]:
        prefix = _prefix(run)
        inputs = [
            {"name": info.name, **describe(array, f"{prefix}input{i}")}
            for i, (info, array) in enumerate(
                zip(model.inputs, case.runs[run].values(), strict=True)
            )
        ]
        outputs: list[dict[str, Any]] = [{"name": info.name} for info in model.outputs]
        for i, expected in enumerate(expect(case, run) if expect and not case.violates else []):
            outputs[i] |= describe(expected.value, f"{prefix}expected{i}")
            if expected.upper is not None:
                outputs[i]["upper"] = store(expected.upper, f"{prefix}upper{i}")
        return {"inputs": inputs, "outputs": outputs}

    first, *later = map(write_run, range(len(case.runs)))
    optional = {"later_runs": later, "random": case.is_random, "violates": case.violates}
    return {
        "name": case.name,
        "op": case.op,
        "model": f"{folder}/model.xml",
        **first,
        **{key: value for key, value in optional.items() if value},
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

    @property
    def violates(self) -> str:
        """If a plugin must reject the case, the number of the constraint that it violates."""
        return str(self.entry.get("violates", ""))

    @property
    def runs(self) -> list[dict[str, Any]]:
        """The manifest's `inputs` and `outputs` for each run."""
        return [self.entry, *self.entry.get("later_runs", [])]

    def model(self) -> Model:
        """Its model."""
        path = self.root / self.entry["model"]
        return Model.from_graph(_core.read_model(path, keeps_violations=bool(self.violates)))

    def inputs(self, run: int = 0) -> list[Array]:
        """The inputs of one run, in the model's order."""
        return [self._read(tensor, "file") for tensor in self.runs[run]["inputs"]]

    def expected(self, run: int = 0) -> list[Expected]:
        """The expected outputs of one run, in the model's order."""
        return [
            Expected(
                self._read(tensor, "file"),
                self._read(tensor, "upper") if "upper" in tensor else None,
            )
            for tensor in self.runs[run]["outputs"]
            if "file" in tensor
        ]

    def load(self) -> Case:
        """The whole case, in memory."""
        model = self.model()
        try:
            runs = [model.input_arrays(self.inputs(run)) for run in range(len(self.runs))]
        except Error as error:
            raise Error(f"{self.root / MANIFEST}: {self.name}: {error}") from None
        is_random = self.entry.get("random") is True
        return Case.from_model(
            model, runs, self.name, str(self.entry["op"]), is_random, self.violates
        )

    def files(self) -> list[Path]:
        """The files that opref wrote for it, relative to the suite."""
        model = Path(self.entry["model"])
        stored = [Path(x[key]) for x in self._tensors() for key in ("file", "upper") if key in x]
        return [model, model.with_suffix(".bin"), *stored]

    def answer_files(self) -> list[Path]:
        """The files that a plugin may write for it, likewise."""
        actual = [x for run in range(len(self.runs)) for x in self.actual_files(run)]
        return [self.status_file, *actual, *(x.with_suffix(".shape") for x in actual)]

    @property
    def status_file(self) -> Path:
        """Where a plugin says why it has no outputs, relative to the suite."""
        return Path(self.entry["model"]).with_name("status.txt")

    def actual_files(self, run: int) -> list[Path]:
        """Where a plugin saves the outputs of one run, likewise."""
        folder, count = Path(self.entry["model"]).parent, len(self.runs[run]["outputs"])
        return [folder / f"{_prefix(run)}actual{i}.bin" for i in range(count)]

    def _tensors(self) -> list[dict[str, Any]]:
        return [tensor for run in self.runs for tensor in [*run["inputs"], *run["outputs"]]]

    def _check(self) -> None:
        if not isinstance(self.entry["name"], str) or not isinstance(self.entry["op"], str):
            raise ValueError("a case's name and op must be text")
        for path in self.files():
            if path.is_absolute() or ".." in path.parts:
                raise ValueError(f"{path} lies outside the suite")

    def _read(self, tensor: dict[str, Any], key: str) -> Array:
        path = self.root / tensor.get(key, "")
        try:
            return _core.from_bytes(tensor["type"], tensor["shape"], path.read_bytes())
        except (OSError, Error) as error:
            raise Error(f"{path}: {error}") from None
        except (KeyError, TypeError):
            raise Error(f"{path}: the manifest gives it no valid type and shape") from None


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
            case._check()
    except KeyError as error:
        raise Error(f"{path} is not the manifest of a suite: {error} is missing") from None
    except (OSError, ValueError, TypeError, AttributeError, RecursionError) as error:
        raise Error(f"{path} is not the manifest of a suite: {error}") from None
    return cases
