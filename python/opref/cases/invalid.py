"""Cases that a plugin must reject: the call by which a page violates each of its constraints."""

from collections.abc import Iterator
from dataclasses import replace

from opref import _core
from opref.arrays import element_type_of
from opref.cases.case import Case, single_op_case
from opref.spec.calls import calls_of
from opref.spec.page import code_spans, page_of
from opref.values import ports_for

OWN = ("A limit of opref's:", "A rule of opref's:")
"""How a constraint starts that OpenVINO's specification does not make."""


def _holds_indices(port: _core.Port) -> bool:
    return set(_core.type_set(port.type_set)) <= set(_core.type_set("index"))


def invalid_cases(schema: _core.Schema) -> Iterator[Case]:
    """One case for each constraint, but for those that only opref has."""
    rows = page_of(schema.name).rows("Constraints")
    for row in (x for x in rows if not x["Rule"].startswith(OWN)):
        calls = calls_of(schema.name, code_spans(row["Violated by"])[0])
        call = [x for x in calls if x.op.name == schema.name][-1]
        ports = ports_for(schema.inputs, len(call.operands))
        # Axes and shapes are constants, so that the fault can be seen before the model runs.
        constants = [i for i, port in enumerate(ports) if _holds_indices(port)]
        name = f"{schema.name}/{element_type_of(call.operands[0])}/invalid/{row['No.']}"
        case = single_op_case(name, call.op, call.operands, constants, len(schema.outputs))
        yield replace(case, violates=row["No."])
