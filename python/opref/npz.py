"""Named arrays in NumPy's .npz files. Nothing is ever pickled or unpickled.

NumPy has no names for bf16 and the other types of ml_dtypes, and stores them as bare bytes. opref
stores such an array as records of one field, named after the element type.
"""

import io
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

NUMPY_TYPES = frozenset(_core.type_set("f64|f32|f16|index|boolean|u6|u3|nf4|string"))
OTHER_TYPES = frozenset(_core.type_set("any")) - NUMPY_TYPES


def load_arrays(
    path: Path, infos: Sequence[TensorInfo], find: Callable[[str], int]
) -> dict[str, Array]:
    """The file's arrays, by the names of a model's inputs or outputs.

    Arrays that were saved without names count in order, and bare bytes take the model's type.
    """
    try:
        if path.suffix == ".npy":
            stored = {"arr_0": _read(path.read_bytes())}
        else:
            with zipfile.ZipFile(path) as archive:
                stored = {
                    x.removesuffix(".npy"): _read(archive.read(x)) for x in archive.namelist()
                }
    except (OSError, ValueError, EOFError, zipfile.BadZipFile, zlib.error) as error:
        raise Error(f"{path}: cannot read it as NumPy arrays: {error}") from None
    if list(stored) == [f"arr_{i}" for i in range(len(infos))]:
        stored = {info.name: array for info, array in zip(infos, stored.values(), strict=True)}
    try:
        return {name: _typed(array, infos[find(name)]) for name, array in stored.items()}
    except Error as error:
        raise Error(f"{path}: {error}") from None


def _read(npy: bytes) -> Array:
    # NumPy saves f8e5m2 under a type that it cannot load.
    head = npy[:64].replace(b"'descr': '<f1'", b"'descr': '|V1'")
    return np.lib.format.read_array(io.BytesIO(head + npy[64:]), allow_pickle=False)


def _typed(array: Array, info: TensorInfo) -> Array:
    element_type = array.dtype.names[0] if array.dtype.names else info.element_type
    if array.dtype.kind != "V" or element_type not in OTHER_TYPES:
        return array
    dtype = _core.dtype(element_type)
    return array.view(dtype) if dtype.itemsize == array.itemsize else array


def save_arrays(path: Path, arrays: Mapping[str, Array]) -> None:
    """Writes the file whole or not at all."""
    try:
        with TemporaryDirectory(dir=path.parent, prefix=f".{path.name}.") as scratch:
            draft = Path(scratch) / path.name
            # np.savez would take an array named "file" for its own argument.
            with zipfile.ZipFile(draft, "w") as archive:
                for name, array in arrays.items():
                    with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                        np.save(member, _storable(name, array), allow_pickle=False)
            draft.replace(path)
    except OSError as error:
        raise Error(f"cannot write {path}: {error.strerror}") from None


def _storable(name: str, array: Array) -> Array:
    element_type = _core.element_type_of(array.dtype)
    if element_type in OTHER_TYPES:
        return array.view([(element_type, f"V{array.itemsize}")])
    if element_type != "string":
        return array.view(array.dtype.str)
    fixed = np.array(array.tolist(), bytes if array.dtype == object else str).reshape(array.shape)
    if fixed.tolist() != array.tolist():
        raise Error(f'"{name}" has a string that ends in NUL, which an .npz file would cut')
    return fixed
