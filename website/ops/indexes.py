"""The indexes of ops: by category, by opset and by element type."""

from dataclasses import dataclass

from opref import _core
from website.files import render
from website.ops.catalog import Op, catalog


@dataclass(frozen=True)
class Opset:
    """The ops of one opset, and how they differ from those of the one before."""

    number: int
    ops: list[Op]
    added: list[Op]
    revised: list[Op]
    """Those that take the place of an older version."""
    restored: list[Op]
    """Those that return after skipping an opset."""
    dropped: list[Op]


def categories() -> dict[str, list[Op]]:
    """The ops of each category, in alphabetical order."""
    ops = catalog().values()
    names = sorted({op.schema.category for op in ops})
    return {name: [op for op in ops if op.schema.category == name] for name in names}


def opsets() -> list[Opset]:
    """Every opset, oldest first."""
    found: list[Opset] = []
    for number in sorted({x for op in catalog().values() for x in op.schema.opsets}):
        before = found[-1].ops if found else []
        ops = [op for op in catalog().values() if number in op.schema.opsets]
        fresh = [op for op in ops if op.schema.opsets[0] == number]
        families = {op.family for op in ops}
        found.append(
            Opset(
                number,
                ops,
                added=[op for op in fresh if not op.previous],
                revised=[op for op in fresh if op.previous],
                restored=[op for op in ops if op not in before and op not in fresh],
                dropped=[op for op in before if op.family not in families],
            )
        )
    return found


def _data_types(op: Op) -> list[str]:
    """What the op's first input takes; for an op without inputs, what it gives."""
    port = [*op.schema.inputs, *op.schema.outputs][0]
    typed = [x for x in op.schema.inputs if x.variable]
    return _core.type_set((typed[0] if typed else port).type_set)


def pages() -> dict[str, str]:
    """The pages, by file name."""
    grouped, sets = categories(), opsets()
    rows = [(op, _data_types(op)) for op in catalog().values()]
    texts = {
        "index.md": render("ops_index.md", categories=grouped, count=len(catalog())),
        "opsets.md": render("opsets.md", opsets=sets),
        "types.md": render("types.md", types=_core.type_set("any"), rows=rows),
    }
    texts |= {f"{x}.md": render("category.md", name=x, ops=ops) for x, ops in grouped.items()}
    return texts | {f"opset{x.number}.md": render("opset.md", opset=x) for x in sets}


def overview() -> str:
    """Markdown for the home page: each category, with the newest version of each of its ops."""
    newest = {x: [op for op in ops if op is op.versions[-1]] for x, ops in categories().items()}
    return render("overview.md", categories=newest)
