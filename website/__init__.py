"""The Sphinx extension that builds the site from `docs`. docs/site.md describes it."""

from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util.typing import ExtensionMetadata

from website import freshness, mathjax
from website.api import cpp, python
from website.figures.directive import FigureOf
from website.files import mirror
from website.links import LinkNames
from website.ops import indexes, page
from website.typography import Typography

OVERVIEW = "<!-- The ops, by category. -->"


def _configure_breathe(app: Sphinx, config: Config) -> None:
    config.breathe_projects = {"opref": str(Path(app.doctreedir, "doxygen"))}
    config.breathe_default_project = "opref"


def _write_generated_pages(app: Sphinx) -> None:
    xml_folder = Path(app.config.breathe_projects["opref"])
    mirror(Path(app.srcdir, "api"), cpp.pages(xml_folder) | python.pages())
    mirror(Path(app.srcdir, "catalog"), indexes.pages())


def _expand_source(_: Sphinx, docname: str, source: list[str]) -> None:
    if docname == "index":
        source[0] = source[0].replace(OVERVIEW, indexes.overview())
    source[0] = page.pages().get(docname, source[0])


def _collapse_sidebar(
    _: Sphinx, _name: str, _template: str, context: dict[str, Any], *_rest: Any
) -> None:
    """Opens only the page's own branch. Listing all pages on each one takes quadratic time."""
    whole = context["toctree"]
    context["toctree"] = lambda **options: whole(**options | {"collapse": True})


def setup(app: Sphinx) -> ExtensionMetadata:
    """Sphinx's entry point."""
    app.add_config_value("website_digest", "", "env")
    app.add_directive("figure-of", FigureOf)
    app.add_transform(LinkNames)
    app.add_transform(Typography)
    app.connect("config-inited", _configure_breathe)
    app.connect("config-inited", freshness.note_own_code)
    app.connect("builder-inited", _write_generated_pages)
    app.connect("builder-inited", mathjax.copy)
    app.connect("env-get-outdated", freshness.outdated_pages)
    app.connect("source-read", _expand_source)
    app.connect("autodoc-process-signature", python.written_signature)
    app.connect("env-updated", freshness.pages_to_relink)
    app.connect("html-page-context", _collapse_sidebar, priority=400)
    app.connect("build-finished", freshness.forget_failure)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
