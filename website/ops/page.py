"""An op's page on the site: its Markdown, with all that follows from it and from the code."""

from functools import cache

from opref import _core
from opref.spec import definition
from website.api.python import call_form, prelude_paths
from website.files import render
from website.ops.catalog import Op, catalog
from website.ops.changes import changes
from website.ops.examples import examples_of, layer, names_in, variables_in
from website.ops.implementation import Code
from website.ops.programs import programs


def _helpers(op: Op) -> list[str]:
    """Links to what the definition uses of the prelude and of other pages."""
    source = op.page.python("Mathematical formulation")
    used = names_in(source) - variables_in(source)
    links = [
        f"{{py:obj}}`~{prelude_paths()[x]}.{x}`" for x in sorted(used & prelude_paths().keys())
    ]
    return links + [
        f"[`{x.definition_name}`](/{catalog()[x.title].docname}.md#mathematical-formulation)"
        for x in definition.pages_called_by(op.page)
        if x.definition_name in used
    ]


def _type_classes(op: Op) -> dict[str, list[str]]:
    """The members of each class of types that its ports name."""
    ports = [*op.schema.inputs, *op.schema.outputs]
    words = dict.fromkeys(word for port in ports for word in port.type_set.split("|"))
    return {x: _core.type_set(x) for x in words if _core.type_set(x) != [x]}


def _page(op: Op, code: Code) -> str:
    examples = examples_of(op)
    layers = [layer(op, x) for x in examples]
    return render(
        "op.md",
        op=op,
        call=call_form(op),
        type_classes=_type_classes(op),
        helpers=_helpers(op),
        examples=list(zip(examples, programs(op, examples), layers, strict=True)),
        changes=op.previous and changes(op.previous, op),
        implementation=code.implementation(op.struct),
    )


@cache
def pages() -> dict[str, str]:
    """The Markdown that Sphinx reads in place of each op's file, by its name in Sphinx."""
    code = Code()
    return {op.docname: _page(op, code) for op in catalog().values()}
