"""A model as a folder of C++ that builds without opref. docs/codegen.md describes it."""

import shutil
from os import PathLike
from pathlib import Path

from opref import _core
from opref.codegen.folder import replacing
from opref.codegen.sources import SOURCES, sources_for
from opref.model import Model

__all__ = ["write_code"]


def write_code(model: Model, folder: str | PathLike[str], name: str = "") -> str:
    """Writes the model's class, its parameter file, an example and the kernels that it needs.

    The folder may hold what an earlier call wrote, and a build of it. Returns the stem of the
    files' names, which is made from `name` or else from the model's.
    """
    stem = _core.code_name(name or model.name)
    with replacing(Path(folder)) as draft:
        code = _core.generate_code(model.graph, stem, draft / f"{stem}.params")
        project = (Path(__file__).parent / "project.cmake").read_text()
        texts = {
            f"{stem}.h": code.header,
            f"{stem}.cpp": code.source,
            "example/main.cpp": code.example,
            "CMakeLists.txt": project.replace("@name@", stem),
        }
        for file, text in texts.items():
            _with_parents(draft / file).write_text(text, encoding="ascii")
        for source in sources_for(code.ops):
            shutil.copyfile(SOURCES / source, _with_parents(draft / "opref" / source))
    return stem


def _with_parents(path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    return path
