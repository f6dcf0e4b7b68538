"""The sets of ops that faults apply to. They come from the catalog, so new ops join them."""

from collections.abc import Iterable

from opref import _core
from opref.cases.selection import select_ops


def named(*families: str) -> list[str]:
    """Every version of these ops."""
    return [schema.name for schema in select_ops(families)]


def without(ops: Iterable[str], *families: str) -> list[str]:
    """The ops that are no version of these."""
    excluded = named(*families)
    return [op for op in ops if op not in excluded]


def taking(element_type: str, ops: Iterable[str]) -> list[str]:
    """The ops whose data may have this type."""

    def takes(port: _core.Port) -> bool:
        return port.variable != "" and element_type in _core.type_set(port.type_set)

    def data(op: str) -> _core.Port:
        return min(_core.find_op(op).inputs, key=lambda port: port.type_set == "boolean")

    return [op for op in ops if takes(data(op))]


def giving(element_type: str, ops: Iterable[str]) -> list[str]:
    """The ops whose first output may have this type."""
    return [x for x in ops if element_type in _core.type_set(_core.find_op(x).outputs[0].type_set)]


def of_accuracy(*classes: str) -> list[str]:
    """The kernels of these accuracy classes."""
    return [op for op in KERNELS if _core.find_op(op).accuracy in classes]


ALL = without((schema.name for schema in _core.catalog()), "Parameter", "Constant", "Result")
KERNELS = without(ALL, "If", "Reshape", "Squeeze", "Unsqueeze", "ShapeOf")
"""The ops that loop over elements."""
ARITHMETIC = [op for op in KERNELS if op not in of_accuracy("movement")]

ATTENTION = named("ScaledDotProductAttention")
CONVOLUTIONS = named("Convolution", "GroupConvolution")
PRODUCTS = named("MatMul") + CONVOLUTIONS
WINDOWS = CONVOLUTIONS + named("AvgPool", "MaxPool")
COLOR_CONVERSIONS = named(
    "NV12toRGB", "NV12toBGR", "I420toRGB", "I420toBGR", "RGBtoNV12", "BGRtoNV12"
)
SOFTMAXES = named("SoftMax", "LogSoftmax") + ATTENTION
REDUCTIONS = named("ReduceSum", "ReduceMean", "ReduceProd", "ReduceMax", "ReduceMin")
