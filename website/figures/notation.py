"""Writes values as the pages do."""

import json
import math
from typing import Any

import numpy as np

from opref import _core
from opref.arrays import REAL_TYPES, Array, element_type_of


def _real(value: float, element_type: str) -> str:
    """The shortest decimal that stands for the value in its type; whole numbers in full."""
    if not math.isfinite(value) or (value == 0 and math.copysign(1, value) < 0):
        return str(value)
    if value.is_integer() and abs(value) < 1e7:
        return str(int(value))
    # A narrow float has so few digits that its exact value is the clearer one.
    return str(value if element_type == "f64" else np.float32(value)).replace("e+", "e")


def _text(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str) else str(value)


def elements(array: Array) -> list[str]:
    """Each element as text, in row-major order."""
    element_type = element_type_of(array)
    if element_type in REAL_TYPES:
        return [_real(x, element_type) for x in _core.convert(array, "f64").ravel().tolist()]
    return [_text(x) for x in array.ravel().tolist()]


def literal(value: Array | list[Array]) -> str:
    """Such as "f32([1, nan])"."""
    if isinstance(value, list):
        return f"[{', '.join(map(literal, value))}]"

    def nested(items: Any) -> str:
        return items if isinstance(items, str) else f"[{', '.join(map(nested, items))}]"

    texts = np.array(elements(value), dtype=object).reshape(value.shape)
    return f"{element_type_of(value)}({nested(texts.tolist())})"


def keywords(settings: dict[str, Any]) -> str:
    """Such as 'min=0, mode="tanh"'."""

    def text(value: Any) -> str:
        return _real(value, "f64") if isinstance(value, float) else _text(value)

    return ", ".join(f"{name}={text(value)}" for name, value in settings.items())
