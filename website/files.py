"""Where the site's sources are, and how it writes the ones that it generates."""

import hashlib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined, select_autoescape

PACKAGE = Path(__file__).parent
ROOT = PACKAGE.parent

_TEMPLATES = Environment(
    loader=FileSystemLoader(PACKAGE / "templates"),
    autoescape=select_autoescape(["html.jinja"]),
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)


def render(template: str, **names: Any) -> str:
    """Fills in one of `templates`."""
    return _TEMPLATES.get_template(f"{template}.jinja").render(names)


def digest(texts: Iterable[str]) -> str:
    """A hash by which to tell that texts have changed."""
    return hashlib.sha256("\0".join(texts).encode()).hexdigest()


def mirror(folder: Path, texts: Mapping[str, str]) -> None:
    """Makes the folder hold just these files. Unchanged ones keep their time, and Sphinx's work."""
    for path in folder.rglob("*"):
        if path.is_file() and path.relative_to(folder).as_posix() not in texts:
            path.unlink()
    for name, text in texts.items():
        path = folder / name
        if not path.exists() or path.read_text(encoding="utf-8") != text:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")
