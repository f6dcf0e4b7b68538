"""The templates of the HTML page and of the reproducers."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape


@cache
def environment() -> Environment:
    """Escapes all that goes into HTML; a script's template quotes with `literal`."""
    result = Environment(
        loader=PackageLoader("opref.report"),
        autoescape=select_autoescape(["html.jinja"]),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    result.filters["literal"] = ascii
    return result
