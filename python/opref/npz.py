"""Named arrays in NumPy's .npz files. Nothing is ever pickled or unpickled."""

import zipfile
import zlib
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from opref import _core
from opref._core import Error
from opref.arrays import Array
from opref.model import TensorInfo

NUMPY_TYPES = frozenset(_core.type_set("f64|f32|f16|index|boolean|u6|u3|nf4"))


def load_arrays(
    path: Path, infos: Sequence[TensorInfo], find: Callable[[str], int]
) -> dict[str, Array]:
    """The file's arrays, by the names of a model's inputs or outputs.

    Arrays that were saved without names count in order. NumPy stores bf16 and the other types of
    ml_dtypes as bare bytes; such an array gets the type that the model has for it.
    """
    try:
        with path.open("rb") as file:
            loaded = np.load(file)
            stored = {"arr_0": loaded} if isinstance(loaded, np.ndarray) else dict(loaded)
    except (OSError, ValueError, EOFError, MemoryError, zipfile.BadZipFile, zlib.error) as error:
        raise Error(f"{path}: cannot read it as NumPy arrays: {error}") from None
    if list(stored) == [f"arr_{i}" for i in range(len(infos))]:
        stored = {info.name: array for info, array in zip(infos, stored.values(), strict=True)}
    try:
        return {name: _typed(np.asarray(x), infos[find(name)]) for name, x in stored.items()}
    except Error as error:
        raise Error(f"{path}: {error}") from None


def _typed(array: Array, info: TensorInfo) -> Array:
    if array.dtype.kind != "V" or info.element_type in {*NUMPY_TYPES, "dynamic", "string"}:
        return array
    dtype = _core.dtype(info.element_type)
    return array.view(dtype) if dtype.itemsize == array.dtype.itemsize else array


def save_arrays(path: Path, arrays: Mapping[str, Array]) -> None:
    """Writes the file whole or not at all."""
    try:
        with TemporaryDirectory(dir=path.parent, prefix=f".{path.name}.") as scratch:
            draft = Path(scratch) / path.name
            # np.savez would take an array named "file" for its own argument.
            with zipfile.ZipFile(draft, "w") as archive:
                for name, array in arrays.items():
                    with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                        np.save(member, _storable(array), allow_pickle=False)
            draft.replace(path)
    except OSError as error:
        raise Error(f"cannot write {path}: {error.strerror}") from None


def _storable(array: Array) -> Array:
    element_type = _core.element_type_of(array.dtype)
    if element_type == "string":
        return np.array(array.tolist(), dtype=bytes if array.dtype == object else str).reshape(
            array.shape
        )
    return array.view(array.dtype.str if element_type in NUMPY_TYPES else f"V{array.itemsize}")
