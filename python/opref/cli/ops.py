"""List the op versions that opref has."""

import json
from argparse import ArgumentParser, Namespace

from opref import _core
from opref.cli.common import print_columns


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print a list of objects")


def run(options: Namespace) -> int:
    from opref.spec.page import page_of  # noqa: PLC0415  Only this command needs the parser.

    schemas = sorted(_core.catalog(), key=lambda x: (x.name.lower().rpartition("-")[0], x.opsets))
    pages = [page_of(schema.name) for schema in schemas]
    if options.json:
        entries = [
            {
                "name": schema.name,
                "category": schema.category,
                "ir_type": schema.ir_type,
                "opsets": schema.opsets,
                "function": page.function,
                "accuracy": schema.accuracy,
                "description": page.summary,
            }
            for schema, page in zip(schemas, pages, strict=True)
        ]
        print(json.dumps(entries, indent=2))
    else:
        rows = [(x.title, x.path.parent.name, x.front_matter["opsets"], x.summary) for x in pages]
        print_columns([("OP", "CATEGORY", "OPSETS", "DESCRIPTION"), *rows])
    return 0
