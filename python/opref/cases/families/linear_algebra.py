"""Einsum, GroupedMatMul and Inverse."""

from collections.abc import Iterator

import numpy as np

from opref import _core
from opref._core import Schema
from opref.arrays import Array, element_type_of
from opref.cases.layouts import Data, Input, Layout, layouts_for


@layouts_for("Einsum-7")
def einsum(_: Schema) -> Iterator[Layout]:
    yield Layout("heads", (2, 3, 2, 4), (2, 3, 2, 4), equation="bqhd,bkhd->bhqk")
    yield Layout("implicit", (4, 3), (2, 4), equation="b a, Cb")
    yield Layout("transpose", (2, 3, 4), equation="ijk->kij")
    yield Layout("trace", (3, 2, 3), equation="iki->k")
    yield Layout("implicit_trace", (2, 3, 3, 4), (4, 2), equation="dbbc,ca")
    yield Layout("diagonals", (3, 3, 2), (2, 3, 2), equation="iij,jij->ji")
    yield Layout("outer", (3,), (2, 3), equation="i,jk->jik")
    yield Layout("ellipses", (2, 1, 2, 3), (3, 2, 3, 1), equation="a...b,b...->a...")
    yield Layout("summed_ellipsis", (2, 3, 4), (4,), equation="...i,i->i")
    yield Layout("broadcast", (1, 4, 1), (3, 4, 5), equation="bij,bij->b")
    yield Layout("lone_sums", (3, 2, 4), (2, 3, 2), equation="iax,ayk->ik")
    yield Layout("scalar", (), (5,), equation=",i->i")
    yield Layout("three", (2, 7), (7, 3, 2), (7, 3), equation="ab,bcd,bc->ca").swept()
    yield Layout("ring", (2, 3), (2, 4), (3, 2), (4, 2), equation="ab,cd,bc,da->")
    yield Layout("no_terms", (2, 0), (0, 3), equation="ij,jk->ik")
    yield Layout("attention", (2, 33, 4, 48), (2, 35, 4, 48), equation="bqhd,bkhd->bhqk").large()
    yield Layout("bilinear", (33, 8), (20, 8, 12), (33, 12), equation="bi,oij,bj->bo").large()


@layouts_for("GroupedMatMul-17")
def grouped_matmul(_: Schema) -> Iterator[Layout]:
    yield Layout("experts", (8, 6), (3, 5, 6), Input([2, 7, 8]))
    yield Layout("empty_groups", (5, 4), (5, 4, 4), [0, 2, 2, 5, 5])
    yield Layout("one_group", (3, 7), (1, 2, 7), [3])
    yield Layout("uniform", (3, 4, 5), (3, 5, 5))
    yield Layout("long_rows", (3, 2), (2, 19, 2), [1, 3])
    yield Layout("no_rows", (0, 3), (2, 4, 3), [0, 0])
    yield Layout("no_terms", (3, 0), (2, 4, 0), [1, 3])
    yield Layout("routed", (70, 256), (4, 96, 256), Input([1, 34, 34, 70])).large()


def _well_conditioned(array: Array) -> Array:
    """Lets one element dominate each row. It lies beside the diagonal, so pivoting must find it."""
    values = _core.convert(array, "f64")
    order = values.shape[-1]
    finite = np.where(np.isfinite(values), values, 0)
    rest = finite / np.abs(finite).max(initial=2.0**-1000) * 2 / max(order, 2)
    dominant = np.roll(np.diag(np.resize([3.0, -3.0, 6.0], order)), 1, axis=1)
    return _core.convert(
        np.where(finite == values, rest + dominant, values), element_type_of(array)
    )


@layouts_for("Inverse-14")
def inverse(_: Schema) -> Iterator[Layout]:
    def matrices(*shape: int) -> Data:
        return Data(shape, adjust=_well_conditioned)

    yield Layout("batch", matrices(4, 3, 3))
    yield Layout("adjoint", matrices(2, 2, 4, 4), adjoint=True)
    yield Layout("matrix", matrices(7, 7))
    yield Layout("pairs", matrices(5, 2, 2))
    yield Layout("numbers", matrices(3, 1, 1))
    yield Layout("no_batch", (0, 2, 2))
    yield Layout("no_rows", (2, 0, 0))
    yield Layout("dominant", matrices(2, 70, 70)).large()
    yield Layout("general", (16, 12, 12)).large()
