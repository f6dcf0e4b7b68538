"""What a program has left in the folder of a case that it ran. See docs/suite-format.md."""

import re
from collections.abc import Sequence
from pathlib import Path

from opref import _core
from opref._core import Error
from opref.arrays import Array, element_type_of
from opref.cases.suite import StoredCase
from opref.plugins.protocol import Crash, Timeout, WrongOutputs
from opref.text_files import read_text

STATUSES: dict[str, type[Exception]] = {
    "unsupported": NotImplementedError,
    "error": Error,
    "crash": Crash,
    "timeout": Timeout,
}


def read_status(case: StoredCase) -> Exception | None:
    """The exception that the case's status file stands for, if it has one."""
    path = case.root / case.status_file
    if not path.exists():
        return None
    try:
        word, message = re.split(r":?\s|:|$", read_text(path).strip(), maxsplit=1)
    except Error as error:
        return Crash(str(error))
    if word.lower() not in STATUSES:
        return Crash(f"{path.name} starts with none of {', '.join(STATUSES)}")
    return STATUSES[word.lower()](message.strip() or word)


def read_outputs(case: StoredCase, run: int, expected: Sequence[Array] | None) -> list[Array]:
    """The saved outputs of one run. They have the expected types and, unless they say so, shapes.

    Where nothing is expected, it counts only that they exist.
    """
    outputs = []
    for i, file in enumerate(case.actual_files(run)):
        try:
            data = (case.root / file).read_bytes()
            if expected is None:
                outputs.append(_core.from_bytes("u8", [len(data)], data))
                continue
            shape = _read_shape(case.root / file.with_suffix(".shape"), expected[i])
            outputs.append(_core.from_bytes(element_type_of(expected[i]), shape, data))
        except FileNotFoundError:
            raise WrongOutputs(f"{file.name} is missing") from None
        except Error as error:
            raise WrongOutputs(f"{file.name}: {error}") from None
    return outputs


def _read_shape(path: Path, expected: Array) -> list[int]:
    if not path.exists():
        return list(expected.shape)
    extents = re.findall(r"[^\s,\[\]()]+", read_text(path))
    if not all(x.isdecimal() and len(x) < 19 for x in extents):
        raise Error(f"{path.name} holds no shape")
    return [int(x) for x in extents]
