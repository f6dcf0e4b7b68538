"""Print a model's nodes with their inferred types and shapes."""

from argparse import ArgumentParser, Namespace

from opref.cli.common import add_model, chosen_model, print_columns


def add_arguments(parser: ArgumentParser) -> None:
    add_model(parser)


def run(options: Namespace) -> int:
    model = chosen_model(options)
    rows = [("OP", "OUTPUTS", "NODE")]
    for node in model.graph.nodes:
        infos = map(model.info, node.outputs)
        rows.append(
            (node.op.name, ", ".join(f"{x.element_type}{x.shape}" for x in infos), node.name)
        )
    print_columns(rows)
    print()
    for role, tensors in (("input ", model.inputs), ("output", model.outputs)):
        for info in tensors:
            print(role, info)
    return 0
