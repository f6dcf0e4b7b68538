"""The conformance vectors: each op's cases, with the outputs that its page's definition gives.

Definitions are slow, so the vectors are cached as one suite for each op, under a hash of all that
they depend on. ``python -m conformance.vectors`` brings them up to date.
"""

import hashlib
import shutil
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from pathlib import Path

from opref import _core
from opref.cases import read_suite, write_suite
from opref.cases.generator import basic_cases
from opref.spec import definition
from opref.spec.page import page_of

OPS = [schema.name for schema in _core.catalog()]
FOLDER = Path(__file__).parents[2] / "build" / "vectors"
PACKAGE = Path(_core.__file__).parent


def page_sources(page):
    yield definition.source_of(page)
    for called in definition.pages_called_by(page):
        yield from page_sources(called)


def fingerprint(op, cases):
    page = page_of(op)
    digest = hashlib.sha256(repr([page.sections["Accuracy"], *page_sources(page)]).encode())
    for file in sorted([*PACKAGE.glob("spec/**/*.py"), PACKAGE / "cases/suite.py", Path(__file__)]):
        digest.update(file.read_bytes())
    for case in cases:
        digest.update(
            b"".join([*case.model().graph.serialize(), *map(_core.to_bytes, case.inputs)])
        )
    return digest.hexdigest()


def by_definition(case, _run):
    [node] = [node for node in case.model().graph.nodes if node.op.name == case.op][:1]
    try:
        return definition.expect(node.op, [] if case.op == "Constant-1" else case.operands)
    except Exception as error:
        error.add_note(f"in case {case.name}")
        raise


@cache
def refresh(op):
    cases = list(basic_cases(op))
    stamp, current = FOLDER / f"{op}.sha256", fingerprint(op, cases)
    if not stamp.exists() or stamp.read_text() != current:
        stamp.unlink(missing_ok=True)
        shutil.rmtree(FOLDER / op, ignore_errors=True)
        write_suite(cases, FOLDER / op, 0, by_definition)
        stamp.write_text(current)


def vectors(op):
    refresh(op)
    return read_suite(FOLDER / op)


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        list(pool.map(refresh, OPS))
