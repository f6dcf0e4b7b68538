"""Test data that seeks edges. Each flavour keeps to one kind, so that one fault hides no other."""

import math
from dataclasses import dataclass
from typing import Any

import ml_dtypes
import numpy as np

from opref import _core
from opref.arrays import INTEGER_TYPES, REAL_TYPES, Array, element_type_of

ELEMENT_FLAVOURS = ["normal", "positive", "wide", "limits", "ties", "subnormal"]
SUM_FLAVOURS = ["normal", "positive", "integers", "wide", "ties", "cancel", "spikes", "subnormal"]
SPECIAL_FLAVOURS = ["nan", "infinity", "zeros"]
RANDOM_FLAVOURS = {"normal", "positive"}
REAL_FLAVOURS = {
    "movement": ["normal", "limits", "nan", "zeros"],
    "sum": SUM_FLAVOURS + SPECIAL_FLAVOURS,
    "mean": SUM_FLAVOURS + SPECIAL_FLAVOURS,
    "composite": ["normal", "positive", "integers", "wide", "flat", "spikes", *SPECIAL_FLAVOURS],
}
STRINGS = ["", "a", "two words", 'comma, <tag> & "quote"', "größe 大小", "line\nbreak"]
# Where f16, bf16, f32 and f64 stop holding all integers; the last rounds twice through f64.
ODD_INTEGERS = [
    2**8 + 1,
    2**11 + 1,
    2**24 + 1,
    2**31,
    2**32,
    2**32 + 3,
    2**53 + 1,
    2**60 + 2**36 + 1,
]


def flavours(element_type: str, accuracy: str) -> list[str]:
    """The flavours that suit a type and an op's accuracy class."""
    if element_type in INTEGER_TYPES:
        has_room = _core.integer_range(element_type)[1] >= 2**30 and accuracy != "movement"
        return ["normal", "limits", "wide", *(["high"] if has_room else [])]
    if element_type in REAL_TYPES:
        return REAL_FLAVOURS.get(accuracy, ELEMENT_FLAVOURS + SPECIAL_FLAVOURS)
    return ["normal"]


@dataclass(frozen=True)
class Drawer:
    """Draws the operands of one case."""

    # NumPy keeps this generator's streams the same in every release.
    random: np.random.RandomState
    flavour: str
    mixes_elements: bool
    """Whether an output depends on many elements: special values are then kept sparse."""
    destination: str | None = None
    """The type that the values will be converted to, whose edges they then seek too."""
    storage: str = "f32"
    """If this has 16 bits, f32 and f64 operands are drawn in it."""

    def draw(self, element_type: str, shape: tuple[int, ...], operand: int) -> Array:
        """Values for the op's input number `operand`."""
        count = math.prod(shape)
        if element_type in {"f32", "f64"} and self.storage != "f32":
            return _core.convert(self.draw(self.storage, shape, operand), element_type)
        if element_type == "string":
            values = np.array(STRINGS, _core.dtype("string"))[
                self.random.randint(len(STRINGS), size=count)
            ]
        elif element_type == "boolean":
            values = self.random.random_sample(count) < 0.5
        elif element_type in INTEGER_TYPES:
            values = _core.convert(self._integers(element_type, count, operand), element_type)
        else:
            values = _core.convert(self._reals(element_type, count, operand), element_type)
            if self.flavour == "nan":
                self._vary_nans(values)
        return values.reshape(shape)

    def _vary_nans(self, values: Array) -> None:
        """Makes some NaNs negative, and some signalling."""
        element_type = element_type_of(values)
        if element_type in {"f8e8m0", "nf4", "f4e2m1"}:
            return
        bits = values.view(f"u{values.itemsize}")
        places = np.flatnonzero(np.isnan(values))
        if element_type != "f8e4m3":
            bits[places[2::3]] = (
                _core.convert(np.array(math.inf), element_type).view(bits.dtype) + 1
            )
        bits[places[1::2]] |= 1 << (8 * values.itemsize - 1)

    def indices(
        self, element_type: str, shape: tuple[int, ...], least: int, greatest: int
    ) -> Array:
        """Integers of a range, both of its ends among them."""
        lowest, highest = _core.integer_range(element_type)
        pool = np.arange(max(least, lowest), min(greatest, highest) + 1)
        values = self._cycle(pool, math.prod(shape))
        values[: min(2, len(values))] = pool[[-1, 0]][: len(values)]
        return _core.convert(values, element_type).reshape(shape)

    def _cycle(self, pool: Array, count: int) -> Array:
        """Every value of the pool, as far as the count allows, in random order."""
        return self.random.permutation(np.resize(self.random.permutation(pool), count))

    def _integers(self, element_type: str, count: int, operand: int) -> Array:
        lowest, highest = _core.integer_range(element_type)
        wide = np.int64 if lowest < 0 else np.uint64
        if self.flavour == "wide":
            return self.random.randint(lowest, highest + 1, count, wide)
        if self.flavour == "high" and operand == 0:
            # Sums and small multiples have more digits than a float of that width, but still fit.
            return self.random.randint(highest >> 9, highest >> 8, count, wide)
        if self.flavour == "limits":
            edges = {
                lowest,
                lowest + 1,
                -2,
                -1,
                0,
                1,
                2,
                3,
                highest - 1,
                highest,
                -(2**24) - 1,
                -(2**32),
            }
            pool = sorted(x for x in edges.union(ODD_INTEGERS) if lowest <= x <= highest)
            return self._cycle(np.array(pool, wide), count)
        return self.random.randint(max(lowest, -9), min(highest, 9) + 1, count, wide)

    def _reals(self, element_type: str, count: int, operand: int) -> Array:
        normal = self.random.standard_normal(count)
        if self.flavour in SPECIAL_FLAVOURS:
            return self._with_specials(normal)
        # Sums in f64 promise their bound only where double neither overflows nor underflows.
        like_f32 = element_type == "nf4" or (element_type == "f64" and self.mixes_elements)
        info = ml_dtypes.finfo(_core.dtype("f32" if like_f32 else element_type))
        signs = np.where(normal < 0, -1.0, 1.0)
        uniform = self.random.random_sample(count)
        match self.flavour:
            case "positive":
                values = 0.125 + 4 * uniform
            case "integers":
                values = np.round(3 * normal) + 0.0
            case "wide":
                shrink = 3 if self.mixes_elements else 1
                exponents = self.random.randint(
                    info.minexp // shrink, info.maxexp // shrink + 1, count
                )
                values = signs * np.ldexp(0.5 + 0.25 * uniform, exponents)
            case "subnormal":
                tiny = signs * np.ldexp(
                    float(info.smallest_subnormal), self.random.randint(info.nmant + 2, size=count)
                )
                values = np.where(
                    (operand == 0) | (uniform < 0.5), tiny * (1 + 2 * (uniform < 0.3)), normal
                )
            case "limits":
                values = self._cycle(_limits(info), count)
            case "ties":
                values = signs * self._cycle(self._ties(info, operand), count)
            case "cancel":
                # Neighbours are large and opposite, and other operands weigh them alike.
                large = np.ldexp(1.0 + np.arange(count) // 2 % 3, min(info.maxexp // 2, 100) - 1)
                large *= 1 - 2 * (np.arange(count) % 2)
                values = (
                    np.where(np.arange(count) // 2 % 2, normal, large)
                    if operand == 0
                    else np.ones(count)
                )
            case "spikes":
                values = normal / 16
                values[:1], values[-1:] = 96, -80
            case "flat":
                values = 1 + 0.003 * normal  # The variance is near the usual epsilon, 1e-5.
            case _:
                values = 2 * normal
        return np.asarray(values)

    def _ties(self, info: "np.finfo[Any]", operand: int) -> Array:
        """Values whose sums, products or narrowings fall on or just beside a rounding boundary."""
        half = float(info.eps) / 2
        if self.mixes_elements:
            # The last value lies beyond double's reach of the first, yet decides a tie.
            dust = max(2.0**-80, float(info.smallest_subnormal))
            return np.array(
                [1, 1 + 2 * half, half, half, half, 0, dust, dust] if operand == 0 else [1, 1, 0]
            )
        pool = [
            1,
            1 + 2 * half,
            1 + 6 * half,
            half,
            3 * half,
            half**2,
            0.5,
            0.5 - half / 2,
            1.5,
            2.5,
            3,
        ]
        if self.destination in REAL_TYPES - {"nf4"}:
            target = ml_dtypes.finfo(_core.dtype(self.destination))
            step, least = float(target.eps), float(target.smallest_subnormal)
            top = float(target.max) + step / 2 * 2.0 ** (target.maxexp - 1)
            ties = [1 + step / 2, 1 + 3 * step / 2, least / 2, 3 * least / 2, top]
            pool += [
                x * (1 + side)
                for x in ties
                for side in (0, 2.0**-40, -(2.0**-40), 2 * half, -2 * half)
            ]
        return np.array(pool)

    def _with_specials(self, values: Array) -> Array:
        specials = {"nan": [math.nan], "infinity": [math.inf, -math.inf], "zeros": [0.0, -0.0]}
        pool = np.array(specials[self.flavour])
        if self.flavour == "infinity" and not self.mixes_elements:
            values[::5] = 0  # For 0 * inf.
        if self.mixes_elements and self.flavour != "zeros":
            places = np.array([0, len(values) // 2, len(values) - 1])[
                self.random.random_sample(3) < 0.7
            ]
        else:
            places = np.flatnonzero(
                self.random.random_sample(len(values)) < (0.9 if self.mixes_elements else 0.4)
            )
        if len(values):
            places = places if len(places) else np.array([0])
            values[places] = self._cycle(pool, len(places))
        return values


def _limits(info: "np.finfo[Any]") -> Array:
    """The ends of the type, of the integer types and of the exponential's range."""
    largest, epsilon = float(info.max), float(info.eps)
    magnitudes = [
        largest,
        largest / 2,
        float(info.smallest_normal),
        1,
        1 + epsilon,
        1 - epsilon / 2,
    ]
    magnitudes += [x for x in (3, 88.5, 256, 65520, 2.0**31, 2.0**63) if x < largest]
    return np.array([sign * x for x in magnitudes for sign in (1, -1)])
